"""The command's arguments, output and errors."""

import io
import sys
from pathlib import Path

import pandas as pd
import pytest

import graphterm
from graphterm.cli import main

FILES = {
    "docs/a.txt": "The blade, the blades and the blade. The hub of the hub. The angle of attack.",
    "docs/b.txt": "这是发电机。",
    "empty.txt": "",
    "list.txt": "hub\n",
    "bad.toml": "metod = 'cc'",
}


@pytest.fixture(autouse=True)
def folder(write_files, monkeypatch):
    monkeypatch.chdir(write_files(FILES))


def listed(capsys, options):
    assert main(["extract", "--method", "cd", "--format", "txt", *options.split()]) == 0
    return capsys.readouterr().out.splitlines()


@pytest.mark.parametrize(
    ("options", "language"), [(["--sample"], "zh"), (["--sample", "en"], "en")]
)
def test_the_sample_prints_a_short_table_of_mostly_terms(capsys, options, language):
    assert main(["extract", *options]) == 0
    out, err = capsys.readouterr()
    terms = graphterm.sample_corpus().with_name(f"{language}-terms.txt").read_text(encoding="utf-8")
    assert len({line.split("  ")[0] for line in out.splitlines()} & set(terms.splitlines())) > 15
    assert len(out.splitlines()) <= 31
    assert "-o FILE saves all" in err


def test_the_file_holds_what_python_returns(capsys):
    assert main(["extract", "docs", "-o", "terms.csv", "--top", "all", "-q"]) == 0
    assert capsys.readouterr() == ("", "")
    written = pd.read_csv("terms.csv", keep_default_na=False)
    expected = graphterm.extract("docs", top="all").terms
    pd.testing.assert_frame_equal(written, expected, check_dtype=False)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("docs --top 2", ["blade", "hub"]),
        ("docs --top 2 --reject list.txt", ["blade", "angle"]),
        ("docs --top 2 --known list.txt", ["blade", "angle"]),
        ("docs --top 1 --accept list.txt", ["hub"]),
        ("docs --candidates list.txt", ["hub"]),
        ("docs/b.txt --top 1 docs/a.txt --no-nested", ["blade"]),
    ],
)
def test_flags(capsys, options, expected):
    assert listed(capsys, options) == expected


def test_flags_overrule_the_config(capsys):
    Path("run.toml").write_text("top = 1\nmethod = 'cc'")
    assert listed(capsys, "docs --config run.toml") == ["blade"]
    assert listed(capsys, "docs --config run.toml --top 2") == ["blade", "hub"]


def test_standard_input(capsys, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("我们的电网。".encode())))
    assert listed(capsys, "-") == ["电网"]


def test_a_link_analysis_by_name():
    options = "--link-analysis deg=networkx:degree_centrality --method deg -o out.csv"
    assert main(["extract", "docs", *options.split()]) == 0
    scores = pd.read_csv("out.csv").set_index("term")["deg"]
    assert scores[["angle", "hub"]].tolist() == pytest.approx([1 / 3, 0])


def test_a_run_does_not_read_its_own_earlier_output():
    outputs = []
    for _ in range(2):
        assert main(["extract", "docs", "--method", "cd", "-o", "docs/terms.csv"]) == 0
        outputs.append(Path("docs/terms.csv").read_bytes())
    assert outputs[0] == outputs[1]


def test_a_model_that_goes_unused_is_named(capsys):
    assert main(["extract", "docs", "--pkuseg-model", "medicine"]) == 0
    assert "medicine: the pkuseg model is unused" in capsys.readouterr().err


def test_a_warning_is_one_line_even_when_quiet(capsys):
    assert main(["extract", "docs/b.txt", "--accept", "list.txt", "-q"]) == 0
    message = "graphterm: 1 of the accepted terms do not occur in the text: hub\n"
    assert capsys.readouterr().err == message


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("", "name a command"),
        ("extrct", "extrct"),
        ("extract", "name a file or folder"),
        ("extract absent", "absent"),
        ("extract empty.txt", "empty.txt"),
        ("extract \x1b[2Jname", r"\x1b[2Jname"),
        ("extract docs --method cc+cz", "unknown method"),
        ("extract docs --metod cc", "did you mean '--method'"),
        ("extract docs --config bad.toml", "bad.toml: unknown setting 'metod'"),
        ("extract docs --config absent.toml", "absent.toml"),
        ("extract docs --top 0", "top: expected a whole number"),
        ("extract docs --accept absent.txt", "absent.txt"),
        ("extract docs --link-analysis networkx:pagerank", "NAME=MODULE:FUNCTION"),
        ("extract docs --segmenter pkuseg --pkuseg-model docs", "not a pkuseg model"),
        ("extract absent -o terms.doc", "terms.doc"),
        ("extract absent -o list.txt/terms.csv", "list.txt"),
        ("extract docs/a.txt -o docs/a.txt", "would overwrite an input"),
        ("extract docs --reject list.txt -o list.txt", "would overwrite an input"),
        ("extract empty.txt -o list.txt", "empty.txt"),
    ],
)
def test_a_mistake_gets_one_line_and_changes_no_file(capsys, command, message):
    with pytest.raises(SystemExit) as stopped:
        sys.exit(main(command.split()))
    out, err = capsys.readouterr()
    assert stopped.value.code in (1, 2)
    assert out == ""
    assert err.startswith("graphterm: error: ")
    assert message in err
    assert err.count("\n") == 1
    files = (path for path in Path().rglob("*") if path.is_file())
    assert {path.as_posix(): path.read_text(encoding="utf-8") for path in files} == FILES
