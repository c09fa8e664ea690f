import json

import pandas as pd
import pytest

import graphterm
from graphterm.errors import GraphtermError, GraphtermWarning

pytestmark = pytest.mark.filterwarnings("ignore:.*do not occur in the text")

TERMBASE = """\
term,status,translation,note,client id,frequency
Sourdough Starters,accepted,酸面种,"Two
lines",007,daily
dough,rejected,,,,
stollen,accepted,史多伦,,008,
panettone,,,not sure,,
"""


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    path = tmp_path_factory.mktemp("termbase") / "terms.csv"
    path.write_text(TERMBASE, "utf-8")
    return path


@pytest.fixture(scope="module")
def result(path):
    return graphterm.extract(graphterm.sample_corpus("en"), termbase=path)


def test_its_verdicts_rank_as_the_two_lists_do(result):
    lists = result.rescore(termbase=None, accept=["Sourdough Starters"], reject=["dough"]).terms
    pd.testing.assert_frame_equal(result.terms[:-1][list(lists)], lists)
    assert "dough" not in set(lists["term"])


def test_the_user_s_columns_join_the_terms(result):
    rows = result.terms.set_index("term")
    columns = ["status", "translation", "note", "client id", "frequency (termbase)"]
    assert list(rows.loc["sourdough starter", columns]) == [
        *("accepted", "酸面种", "Two\nlines", "007", "daily")
    ]
    assert set(rows["status"]) == {"", "accepted"}


def test_an_accepted_term_that_the_text_lacks_comes_last(result):
    last = result.terms.iloc[-1]
    assert list(last[["term", "frequency", "language", "translation"]]) == [
        *("stollen", 0, "en", "史多伦")
    ]
    assert pd.isna(last["score"])


def test_exports_carry_it(result, tmp_path):
    for name in ("t.csv", "t.xlsx", "t.json"):
        result.save(tmp_path / name)
    for table in (
        pd.read_csv(tmp_path / "t.csv", dtype=str),
        pd.read_excel(tmp_path / "t.xlsx", dtype=str),
        pd.DataFrame(json.loads((tmp_path / "t.json").read_bytes())),
    ):
        row = table.set_index("term").loc["sourdough starter"]
        assert (row["note"], row["client id"]) == ("Two\nlines", "007")


def test_so_does_the_map(result):
    assert result.term_graph().nodes["sourdough starter"]["translation"] == "酸面种"


def test_the_output_never_replaces_it(result, path):
    with pytest.raises(GraphtermError, match="overwrite"):
        result.save(path)
    assert path.read_text("utf-8") == TERMBASE


def test_nor_a_termbase_that_the_run_was_not_given(result, tmp_path):
    for _ in range(2):  # an export has a status column too, and may be replaced
        result.save(tmp_path / "export.csv")
    judged = (tmp_path / "export.csv").read_text("utf-8").replace(",accepted,", ",rejected,")
    for text in (TERMBASE, judged, "术语;状态\n风轮;接受\n"):
        (tmp_path / "other.csv").write_text(text, "utf-8")
        with pytest.raises(GraphtermError, match="overwrite a termbase"):
            result.save(tmp_path / "other.csv")
        assert (tmp_path / "other.csv").read_text("utf-8") == text


def test_given_as_a_plain_list_it_keeps_its_verdicts(result, path):
    with pytest.warns(GraphtermWarning, match="left out its 1 rejected"):
        accepted = result.rescore(termbase=None, accept=path).study.lists.accept
    assert "stollen" in accepted
    assert "dough" not in accepted


@pytest.mark.parametrize(("name", "format"), [("g.txt", "omegat"), ("g.xlsx", "memoq")])
def test_a_glossary_among_the_documents_is_not_read_as_one(tmp_path, name, format):
    (tmp_path / "a.txt").write_text("A nacelle is a housing that holds the gearbox.")
    graphterm.extract(tmp_path).save(tmp_path / name, format=format)
    with pytest.warns(GraphtermWarning, match="earlier output"):
        assert graphterm.extract(tmp_path).documents == ["a.txt"]


def rows_with(tmp_path, text, *lines):
    header = "term,status,note,parted_from"
    (tmp_path / "t.csv").write_text("\n".join([header, *lines]), "utf-8")
    result = graphterm.extract(texts=text, top="all").rescore(termbase=tmp_path / "t.csv")
    return result.terms.set_index("term")


def test_a_parted_plural_is_counted_and_judged_apart(tmp_path):
    text = "The damage is slight. The damage is old. He claims damages. Damages are due."
    rows = rows_with(tmp_path, text, "damage,rejected,,", "damages,accepted,money,damage")
    assert list(rows.loc["damages", ["frequency", "variants", "note"]]) == [2, "Damages", "money"]
    assert "damage" not in rows.index


def test_so_is_a_parted_abbreviation(tmp_path):
    text = "The state of charge (SOC) is low. The SOC falls at night."
    assert rows_with(tmp_path, text, "state of charge,accepted,,").loc[
        "state of charge", "variants"
    ]
    rows = rows_with(tmp_path, text, "state of charge,accepted,,", "SOC,,chip,state of charge")
    assert list(rows.loc["state of charge", ["variants", "note"]]) == ["", ""]
    assert list(rows.loc["SOC", ["frequency", "note"]]) == [2, "chip"]


def test_a_spelling_that_cannot_be_counted_apart_leaves_the_variants_and_has_no_say(tmp_path):
    text = "专利权受保护。专利权可以转让。專利權有期限。"
    rows = rows_with(tmp_path, text, "专利权,accepted,,", "專利權,rejected,,专利权")
    assert list(rows.loc["专利权", ["variants", "status"]]) == ["", "accepted"]


def test_an_acronym_and_the_word_that_it_looks_like_keep_their_own_entries(tmp_path):
    text = "A LED lamp glows. The LED is dim. That led to faults, which led to a fire. " * 2
    rows = rows_with(tmp_path, text, "LED,accepted,a,", "led,rejected,b,", "led lamp,accepted,c,")
    assert list(rows.loc[["LED", "LED lamp"], "note"]) == ["a", "c"]
    assert "led lamp" not in rows.index
