"""No output replaces a file that the run reads."""

import shutil
from pathlib import Path

import pytest

import graphterm
from graphterm import GraphtermError
from graphterm.cli import main

pytestmark = pytest.mark.filterwarnings("ignore::graphterm.GraphtermWarning")

QUICK = ["--method", "cd"]
REFUSED = "would overwrite an input"


@pytest.fixture(autouse=True)
def place(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(graphterm.sample_corpus("en"), "docs")
    for name, text in {
        "docs/index.html": "<p>The dough rests in the bowl.</p>",
        "docs/deep/results.csv": "text\nThe dough rests in the bowl.\n",
        "docs/broken.json": '[{"text": "The dough',
        "docs/my-terms.txt": "dough\ngluten\nflour\nstarter\n",
        "outside.txt": "The crust browns in the oven.",
        "list.csv": "term,score,frequency,documents\ndough,1,1,1\n",
        "config.toml": 'accept = "list.csv"\n',
        "experiment.toml": "[settings]\nskip_broken = true\n[runs.cd]\n",
    }.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text)
    Path("docs/linked.txt").symlink_to("../outside.txt")
    Path("link.txt").symlink_to("docs/1-flour.txt")
    Path("alias").symlink_to("docs")
    Path("hard.txt").hardlink_to("docs/2-mixing.txt")
    return tmp_path


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def extract(inputs="docs", **settings):
    return graphterm.extract(inputs, method="cd", skip_broken=True, **settings)


def command(line):
    return main([*line.split(), *QUICK, "--skip-broken"])


@pytest.mark.parametrize(
    "line",
    [
        "extract docs -o docs/1-flour.txt",
        "extract . -o docs/deep/../1-flour.txt",
        "extract docs -o alias/1-flour.txt",
        "extract alias -o docs/1-flour.txt",
        "extract docs -o link.txt",
        "extract docs -o hard.txt",
        "extract docs -o outside.txt",
        "extract docs -o docs/deep/results.csv",
        "extract docs -o docs/broken.json",
        "extract docs -o docs/my-terms.txt",
        "extract docs --known list.csv -o list.csv",
        "extract docs --config config.toml -o list.csv",
        "extract docs --config config.toml -o config.toml --format txt",
        "explore docs -o docs/index.html",
        "graph docs -o docs/1-flour.txt --format gexf",
        "learn-delimiters docs --lexicon list.csv -o docs/deep/results.csv",
        "learn-delimiters docs --lexicon list.csv -o list.csv",
        "experiment experiment.toml --corpus docs --gold list.csv -o docs/deep",
    ],
)
def test_a_command_is_refused_before_the_work(line, place, capsys, monkeypatch):
    monkeypatch.setattr("graphterm.corpus.inputs._load", lambda *_: pytest.fail("work started"))
    before = contents(place)
    assert main(line.split()) == 1
    assert REFUSED in capsys.readouterr().err
    assert contents(place) == before


def test_nor_is_the_file_behind_standard_input_replaced(monkeypatch, capsys):
    with Path("outside.txt").open() as file:
        monkeypatch.setattr("sys.stdin", file)
        assert command("extract - -o outside.txt") == 1
    assert REFUSED in capsys.readouterr().err


def test_a_result_knows_its_sources_after_rescoring_and_from_another_folder(place, monkeypatch):
    Path("later.txt").write_text("crust\n")
    result = extract(config="config.toml").rescore(accept=None, reject="later.txt")
    result = result.rescore(reject=None, max_sentence_tokens=50)  # which segments again
    before = contents(place)
    monkeypatch.chdir("docs/deep")
    for name in ("results.csv", "../1-flour.txt", "../../list.csv", "../../later.txt"):
        with pytest.raises(GraphtermError, match=REFUSED):
            result.save(name)
    with pytest.raises(GraphtermError, match=REFUSED):
        result.explore("../index.html")
    assert contents(place) == before


def test_an_experiments_outcome_knows_its_sources():
    corpora = {"bread": {"documents": "docs", "gold": "docs/my-terms.txt"}}
    outcome = graphterm.experiment("experiment.toml", corpora=corpora)
    with pytest.raises(GraphtermError, match=REFUSED):
        outcome.save("docs/deep")
    outcome.save("docs/out")
    outcome.save("docs/out")


def test_a_result_outlives_its_documents():
    result = extract()
    shutil.rmtree("docs")
    result.save("list.csv")
    assert len(Path("list.csv").read_text().splitlines()) == len(result.terms) + 1


@pytest.mark.parametrize(
    "line",
    [
        *[f"extract docs -o docs/old.{end}" for end in ("txt", "csv", "xlsx", "json", "tbx")],
        "extract docs --format jieba -o docs/old.txt",
        "explore docs -o docs/old.html",
        "graph docs -o docs/old.gexf",
    ],
)
def test_earlier_output_is_replaced(line):
    output = Path(line.split()[-1])
    assert command(f"{line} --top 2") == 0
    first = output.read_bytes()
    assert command(f"{line} --top 30") == 0
    assert output.read_bytes() != first


def test_so_is_a_table_that_has_no_receipt_or_that_a_wildcard_names():
    extract(top=2).save("old.csv")
    shutil.move("old.csv", "docs")
    assert command("extract docs/1-flour.txt docs/old.csv -o docs/old.csv --top 5") == 0
    assert len(Path("docs/old.csv").read_text().splitlines()) == 6


@pytest.mark.parametrize("name", ["docs/old.txt", "docs/old.csv"])
def test_a_list_that_was_edited_is_kept(name):
    extract(top=20).save(name)
    edited = b"".join(Path(name).read_bytes().splitlines(keepends=True)[:-1])
    Path(name).write_bytes(edited)
    assert command(f"extract docs -o {name}") == 1
    assert Path(name).read_bytes() == edited


def test_a_judges_workbook_is_kept():
    assert main(["sample", "docs/my-terms.txt", "--every", "1", "-o", "docs/sheet.xlsx"]) == 0
    assert command("extract docs -o docs/sheet.xlsx") == 1


def test_output_elsewhere_gets_no_receipt(place):
    before = contents(place)
    extract().save("terms.txt")
    assert contents(place).keys() - before.keys() == {place / "terms.txt"}
