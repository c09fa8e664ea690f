import json
import os
import re
import subprocess
import sys
from dataclasses import replace
from importlib import resources

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import html as markup

import graphterm
from graphterm.cli import main
from graphterm.combined.reasons import FAMILIES


@pytest.fixture
def data_of(tmp_path, unpack):
    def data_of(result, **options):
        result.explore(tmp_path / "page.html", **options)
        return unpack((tmp_path / "page.html").read_text(encoding="utf-8"))

    return data_of


def about(data, part, term):
    [batch] = data["batches"]
    row = data["ranking"]["terms"].index(term)
    if part == "contexts":
        return [entry[1:] for entry in batch["contexts"] if entry[0] == row]
    return batch["terms"][row][part]


def test_a_term_has_its_contexts_documents_and_variants(bakery, data_of):
    data = data_of(bakery)
    assert data["ranking"]["terms"] == bakery.terms["term"].tolist()
    assert about(data, "variants", "dough") == ["doughs"]
    assert about(data, "contexts", "dough") == [
        [0, "The starter lifts the ", "dough", "."],
        [1, "Wheat flour makes the ", "dough", "."],
        [1, "The ", "doughs", " rest in the oven."],
    ]
    assert about(data, "places", "dough") == [[1, 2], [0, 1]]


def test_neighbours_are_apart_from_the_terms_that_nest(bakery, data_of):
    data = data_of(bakery)
    # 1/√(2·1) before 1/√(2·3)
    assert about(data, "neighbours", "oven") == [["steam", 1], ["dough", 1]]
    assert about(data, "neighbours", "rye flour") == [["starter", 1]]
    assert about(data, "shorter", "rye flour") == ["flour"]
    assert about(data, "longer", "flour") == ["rye flour"]


def test_the_facts_beside_the_reasons_can_be_counted_in_the_text(data_of):
    text = "Use rye flour and sea salt. Sift wheat flour. Weigh rye flour, then rye flour again."
    terms = ["rye flour", "wheat flour", "sea salt"]
    data = data_of(graphterm.extract(texts=text, method="cd", candidates=terms))
    counts = ("sentences", "companions", "wordsBefore", "wordsAfter")
    assert [about(data, name, "rye flour") for name in counts] == [2, 1, 3, 3]
    assert about(data, "shares", "rye flour") == [["head", "wheat flour"], ["list", "sea salt"]]


def test_the_map_has_the_first_rows(sample, data_of):
    data = data_of(sample, map_terms=40)
    assert {node["label"] for node in data["map"]["nodes"]} == set(data["ranking"]["terms"][:40])


def test_reasons_stay_with_their_terms(bakery, data_of):
    result = bakery.rescore()
    frequency = result.ranking.candidates.frequency
    result.ranking = replace(
        result.ranking, reasons=lambda rows: pd.DataFrame({"often": frequency[rows] / 4})
    )
    ranking = data_of(result)["ranking"]
    [reason] = ranking["reasons"]
    effects = dict(zip(ranking["terms"], reason["effects"], strict=True))
    assert (reason["text"], effects["rye flour"], effects["flour"]) == ("often", 0.25, 0.5)


def test_contexts_are_capped_and_spread_over_the_corpus(data_of):
    texts = {f"{n:03}": f"Batch {n} of dough rose." for n in range(300)}
    data = data_of(graphterm.extract(texts=texts, method="cd", candidates=["dough"]))
    assert [document for document, *_ in about(data, "contexts", "dough")] == [*range(0, 300, 10)]
    assert len(about(data, "places", "dough")) == 20


def test_a_cut_context_says_so(data_of):
    text = "very " * 40 + "wet dough " + "and more " * 20 + "water."
    data = data_of(graphterm.extract(texts=text, method="cd", candidates=["dough"]))
    [[_, left, _, right]] = about(data, "contexts", "dough")
    assert left == "…" + "very " * 29 + "wet "
    assert right == " and more" * 15 + "…"


@pytest.mark.parametrize("ending", ["", "。", "。\n\n", "。”\n \n", "！？ \r\n"])
def test_a_whole_sentence_is_not_marked_as_cut(ending, data_of):
    result = graphterm.extract(texts="\n\n电池老化" + ending, method="cd", candidates=["电池"])
    assert "…" not in str(data_of(result)["batches"])


def test_every_earlier_verdict_is_carried_and_a_rejected_term_keeps_its_contexts(bakery, data_of):
    with pytest.warns(graphterm.GraphtermWarning, match="levain"):
        data = data_of(bakery.rescore(accept=["levain"], reject=["Ovens"], known=["steam"]))
    verdicts = {entry["term"]: entry["status"] for entry in data["termbase"]["entries"]}
    assert verdicts == {"steam": "accepted", "levain": "accepted", "Ovens": "rejected"}
    assert len(about(data, "contexts", "oven")) == 2


def test_suggested_translations_find_their_rows_in_either_direction(tmp_path, write_files, unpack):
    write_files({"docs/a.txt": "The doughs.", "pairs.csv": "zh,en,confidence\n面团,Dough,1\n"})
    options = ["--method", "cd", "--translations", str(tmp_path / "pairs.csv")]
    assert main(["explore", str(tmp_path / "docs"), *options, "-o", str(tmp_path / "a.html")]) == 0
    [batch] = unpack((tmp_path / "a.html").read_text("utf-8"))["batches"]
    assert [term["suggested"] for term in batch["terms"] if term["key"] == "dough"] == ["面团"]


def test_every_text_has_its_chinese_with_the_same_values():
    assets = resources.files("graphterm.explorer") / "assets"
    texts = set(FAMILIES.values())
    for asset in assets.iterdir():
        source = asset.read_text("utf-8")
        if asset.name.endswith(".js"):
            for template in re.findall(r"\bt`([^`]*)`", source):
                pieces = re.split(r"\$\{[^}]*\}", template)
                texts.add(pieces[0] + "".join(f"{{{n}}}{p}" for n, p in enumerate(pieces[1:])))
        elif asset.name in ("page.html", "map.html", "drawing.html"):
            tree = markup.fromstring(source.replace("$map", ""))
            words = "//text()[not(parent::kbd | parent::pre)] | //@title | //@aria-label"
            texts |= {text.strip() for text in tree.xpath(words) if re.search("[a-z]", text)}
    chinese = json.loads((assets / "chinese.json").read_text("utf-8"))
    assert texts - chinese.keys() == {"terms.csv", "accept.txt", "reject.txt"}
    for english, own in chinese.items():
        assert sorted(re.findall(r"\{\d\}", english)) == sorted(re.findall(r"\{\d\}", own))


def test_a_list_past_the_limit_is_cut_aloud(bakery, data_of, monkeypatch):
    monkeypatch.setattr("graphterm.api.page.PAGE_TERMS", 4)
    with pytest.warns(graphterm.GraphtermWarning, match="first 4 of 6 terms"):
        data = data_of(bakery, map_terms=3)
    assert (len(data["ranking"]["terms"]), data["ranking"]["listed"]) == (4, 6)


def test_every_context_is_the_users_own_text(tmp_path, unpack):
    pieces = [
        "电池",
        "電池",
        "的",
        "。",
        "\n",
        " ",
        "dough",
        "ＤＯＵＧＨ",
        "😀",
        "</script>",
        "$x",
        "\u200b",
    ]

    @settings(derandomize=True, deadline=None, max_examples=25, database=None)
    @given(st.lists(st.sampled_from(pieces), max_size=25).map("".join))
    def check(text):
        text = "风电机组。" + text
        graphterm.extract(texts=text, method="cd").explore(tmp_path / "page.html")
        html = (tmp_path / "page.html").read_text(encoding="utf-8")
        data = unpack(html)
        assert html.count("</script>") == 2
        [batch] = data["batches"]
        assert {row for row, *_ in batch["contexts"]} == set(range(len(batch["terms"])))
        assert all("".join(quote).strip("…") in text for _, _, *quote in batch["contexts"])

    check()


def test_the_command_gives_the_same_bytes_and_never_reads_its_own_page(tmp_path):
    for path in graphterm.sample_corpus("en").iterdir():
        (tmp_path / path.name).write_bytes(path.read_bytes())
    for seed in "12":
        command = [sys.executable, "-m", "graphterm", "explore", ".", "-o", f"{seed}.html"]
        environment = os.environ | {"PYTHONHASHSEED": seed}
        subprocess.run(command, cwd=tmp_path, env=environment, check=True, capture_output=True)
    first = (tmp_path / "1.html").read_bytes()
    assert first == (tmp_path / "2.html").read_bytes()
    assert f"<title>{tmp_path.name}</title>".encode() in first


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["-o", "terms.csv"], "end its name in .html"),
        (["-o", "nowhere/page.html"], "there is no folder"),
        (["-o", "page.html", "--map-terms", "0"], "--map-terms"),
        (["-o", "page.html", "--map-terms", "5001"], "at most 5,000"),
        (["-o", "page.html"], "missing.txt"),
    ],
)
def test_a_mistake_is_one_line_and_spares_the_old_page(
    options, cause, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "page.html").write_text("old")
    assert main(["explore", "missing.txt", *options]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert cause in line
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_more_frequent_term_never_gains_less_from_how_often_it_occurs(sample, data_of):
    data = data_of(sample)
    [often] = [one["effects"] for one in data["ranking"]["reasons"] if one["family"] == "frequency"]
    table = pd.DataFrame(data["batches"][0]["terms"]).assign(effect=often)
    # An abbreviation's occurrences count for the row, but not for its words.
    plain = table[table["variants"].str.len() == 0].sort_values("frequency")
    assert plain["frequency"].nunique() > 8
    assert plain["effect"].is_monotonic_increasing
