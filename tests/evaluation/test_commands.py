import argparse
import json
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

from graphterm.cli import evaluate, sample
from graphterm.errors import GraphtermError
from graphterm.evaluation.rankings import named
from graphterm.export.terms import write_terms

TABLE = pd.DataFrame(
    {
        "term": ["缓存", "-阶导数", "方法"],
        "variants": ["快取", "", ""],
        "example": ["缓存很快。", "-阶导数为零。", "方法很多。"],
    }
)


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    write_terms(TABLE, "a.csv")
    write_terms(TABLE[::-1], "b.json")
    Path("gold.txt").write_text("缓存\n快取\n-阶导数\n总线\n", "utf-8")
    parser = argparse.ArgumentParser()
    commands = parser.add_subparsers()
    evaluate.register(commands)
    sample.register(commands)

    def run(line):
        arguments = parser.parse_args(line.split())
        arguments.run(arguments)
        return capsys.readouterr().out

    return run


def test_rankings_side_by_side(command):
    printed = command("evaluate a.csv b.json --gold gold.txt --resamples 0").splitlines()
    assert [line.split() for line in printed if line.startswith("AP")] == [
        ["AP", "a", "0.7500"],
        ["AP", "b", "0.4792"],  # (1/2 + 2/3 + 3/4) / 4
    ]
    assert printed[0] == "Terms: 4 in the gold list, 4 in a, 4 in b."
    result = json.loads(command("evaluate a.csv --gold gold.txt --at 2 --json"))["rankings"]["a"]
    assert result["figures"]["R@2"] == 0.5
    assert result["intervals"].keys() == result["figures"].keys()


@pytest.mark.parametrize("ranking", ["r.csv", "r.tsv", "r.json", "r.xlsx"])
def test_from_a_ranking_to_the_judges_figures(command, ranking):
    write_terms(TABLE, ranking)
    command(f"sample {ranking} -o sheet.xlsx --every 1 --top all")
    assert "0 of 3 sampled terms are decided" in command("evaluate sheet.xlsx")
    book = openpyxl.load_workbook("sheet.xlsx")
    answers = {"缓存": (1, 1), "方法": (0, 0), "-阶导数": (1, 0)}
    for term, example, first, second, _ in book.active.iter_rows(min_row=2):
        assert example.value.startswith(term.value)
        first.value, second.value = answers[term.value]
    book.save("sheet.xlsx")
    printed = command("evaluate sheet.xlsx --resamples 0")
    assert "agree on 66.7% of the 3 that both judged; kappa is 0.40" in printed
    assert "precision r 0.5000" in " ".join(printed.split())
    assert printed.endswith("-阶导数  the judges differ\n")
    assert json.loads(command("evaluate sheet.xlsx --json"))["undecided"][0]["term"] == "-阶导数"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("evaluate a.csv", "give --gold"),
        ("evaluate ranking.xlsx", "ranking.xlsx: not a workbook from .* give --gold"),
        ("evaluate missing.xlsx", "missing.xlsx: no such file"),
        ("evaluate broken.xlsx", "broken.xlsx: damaged"),
        ("evaluate a.csv --gold empty.txt", "empty.txt"),
        ("evaluate a.csv a.csv --gold gold.txt", "a.csv is given twice"),
        ("evaluate a.csv --gold gold.txt --random-state -1", "negative"),
        ("sample a.csv -o sheet.csv", "ends in .xlsx"),
        ("sample ranking.xlsx -o ranking.xlsx", "choose another name"),
    ],
)
def test_mistakes_are_explained(command, line, message):
    write_terms(TABLE, "ranking.xlsx")
    Path("broken.xlsx").write_text("not a workbook")
    Path("empty.txt").touch()
    with pytest.raises(GraphtermError, match=message):
        command(line)


@pytest.mark.parametrize(
    "line",
    [
        "evaluate sheet.xlsx --gold gold.txt",
        "evaluate a.csv --gold sheet.xlsx",
        "sample sheet.xlsx -o other.xlsx --every 1",
    ],
)
def test_the_judges_workbook_is_no_ranking_and_no_gold_list(command, line):
    command("sample a.csv -o sheet.xlsx --every 1")
    with pytest.raises(GraphtermError, match=r"sheet\.xlsx is a judges' workbook"):
        command(line)


def test_files_of_one_name_are_told_apart():
    assert list(named(["x/terms.csv", "y/terms.csv"])) == ["x/terms.csv", "y/terms.csv"]
