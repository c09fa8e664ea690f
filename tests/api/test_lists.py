"""The user's lists, under the default method and the paper's."""

import pytest

import graphterm
from graphterm import GraphtermError, GraphtermWarning

TEXTS = [
    "The wind turbine has a rotor. The angle of attack of the blades. A blade is on the rotor.",
    "The wind turbines and the tower. The rotor and the hub.",
    "这是发电机和电网。电网的电压。",
]


@pytest.fixture(params=sorted({graphterm.Settings().method, "cc+cs+cd"}))
def listed(request):
    def run(top="all", **settings):
        result = graphterm.extract(texts=TEXTS, method=request.param, top=top, **settings)
        return dict(zip(result.terms["term"], result.terms["frequency"], strict=True))

    return run


@pytest.mark.parametrize("top", [None, 3, "all"])
def test_accepted_terms_are_always_listed(listed, top):
    terms = listed(top, accept=["angle of attack", "电机", "Hubs"])
    assert terms.items() >= {"angle of attack": 1, "电机": 1, "hub": 1}.items()


def test_accepted_terms_count_towards_top_but_are_never_cut(listed):
    assert len(listed(3, accept=["hub"])) == 3
    assert listed(1, accept=["hub", "tower"]).keys() == {"hub", "tower"}


@pytest.mark.parametrize("role", ["reject", "known"])
@pytest.mark.parametrize(
    "spelling", ["wind turbine", "Wind Turbines", "windturbines", "ｗｉｎｄ turbine"]
)
def test_any_spelling_hides_its_whole_row_and_no_other(listed, role, spelling):
    before = listed().keys()
    assert before - listed(**{role: [spelling, "電網"]}).keys() == {"wind turbine", "电网"}


def test_top_is_filled_after_rejecting(listed):
    best = list(listed(3))
    after = listed(3, reject=best[:2])
    assert len(after) == 3
    assert not after.keys() & best[:2]


def test_only_the_given_candidates_are_ranked(listed):
    given = ["rotor", "angle of attack", "turbine", "电机"]
    assert listed(candidates=given) == {"rotor": 3, "angle of attack": 1, "turbine": 2, "电机": 1}


@pytest.mark.parametrize("role", ["accept", "candidates"])
def test_strings_that_the_text_lacks_are_named(listed, role):
    with pytest.warns(GraphtermWarning, match="2 of the .* do not occur in the text: rot, 叶片"):
        terms = listed(**{role: ["rot", "rotor", "叶片"]})
    assert terms.keys() & {"rot", "rotor", "叶片"} == {"rotor"}


def test_no_given_candidate_occurs(listed):
    with pytest.warns(GraphtermWarning, match="do not occur"):
        assert listed(candidates=["nacelle"]) == {}


@pytest.mark.parametrize("rejected", ["blade", "Blades"])
def test_contradicting_lists_are_refused(listed, rejected):
    with pytest.raises(GraphtermError, match=r"'blades?' is both accepted and rejected"):
        listed(accept=["blade"], reject=[rejected])


@pytest.mark.filterwarnings("ignore:skipped")
def test_a_list_in_the_corpus_folder_is_read_as_a_list_and_not_as_a_document(write_files):
    folder = write_files({"a.txt": TEXTS[1], "no.txt": "\ufefftower\r\n\r\nhub\r\n"})
    result = graphterm.extract(folder, method="cd", reject=folder / "no.txt")
    assert result.documents == ["a.txt"]
    assert result.terms["term"].tolist() == ["wind turbines", "rotor"]


@pytest.mark.parametrize("role", ["accept", "reject", "known", "candidates", "dictionary"])
def test_a_string_is_a_path_and_a_missing_one_is_named(role, tmp_path):
    with pytest.raises(GraphtermError, match=r"absent\.txt"):
        graphterm.extract(texts=TEXTS, **{role: str(tmp_path / "absent.txt")})
