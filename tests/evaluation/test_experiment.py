import json
import re
from pathlib import Path

import pandas as pd
import pytest

import graphterm
from graphterm import GraphtermError
from graphterm.api import analysis
from graphterm.cli import main
from graphterm.corpus import read_terms
from graphterm.evaluation.experiments import plots
from graphterm.evaluation.experiments.plan import read_plan
from graphterm.evaluation.experiments.running import Trial
from graphterm.evaluation.metrics import score
from graphterm.languages.vocabulary import variant_key

ROOT = Path(__file__).parents[2]
SAMPLE = graphterm.sample_corpus("en")
GOLD = SAMPLE.with_name("en-terms.txt")
ON_SAMPLE = 'resamples = 20\n[corpora.bread]\nsample = "en"\n'


@pytest.fixture
def config(tmp_path):
    def write(text):
        (tmp_path / "runs.toml").write_text(text, encoding="utf-8")
        return tmp_path / "runs.toml"

    return write


@pytest.fixture
def folder(tmp_path):
    """cd ranks this as rye, oat, salt, egg, and each run's candidates say which it keeps."""
    corpus = tmp_path / "tiny"
    (corpus / "docs").mkdir(parents=True)
    (corpus / "docs/a.txt").write_text("Take rye, rye, rye, rye, rye, oat, oat, oat, salt, salt.")
    (corpus / "docs/b.txt").write_text("An egg.")
    (corpus / "gold.txt").write_text("rye\nsalt\negg\nmalt\n")
    return corpus


def figures(outcome, run):
    rows = outcome.results[outcome.results["run"] == run]
    return dict(zip(rows["measure"], rows["value"], strict=True))


def test_figures_worked_out_by_hand(config, folder):
    file = config("""cutoff = 2
        resamples = 0
        [settings]
        method = "cd"
        [runs.all]
        [runs."a|b"]
        candidates = ["salt", "egg"]""")
    outcome = graphterm.experiment(file, corpora=[folder])
    own = figures(outcome, "all")
    assert (own["P@2"], own["R@2"], own["pooled recall"], own["pooled F"]) == (
        0.5,
        0.25,
        0.3333,
        0.4,
    )
    assert outcome.curves["precision"].tolist() == [1, 0.5, 1, 1]
    assert outcome.top_terms["term"].tolist() == ["rye", "oat", "salt", "egg"]
    assert "| a\\|b | 100.0 | 66.7 | 80.0 | 50.0 |\n" in repr(outcome)


def test_with_nothing_withheld_the_figures_are_those_of_extract(config, tmp_path):
    file = config(ON_SAMPLE + '[runs.cc]\n[runs.near]\nmethod = "cc"\nwindow = 3')
    outcome = graphterm.experiment(file)
    for run, window in (("cc", None), ("near", 3)):
        graphterm.extract(SAMPLE, method="cc", window=window, top="all").save(tmp_path / "a.csv")
        expected = score(read_terms(tmp_path / "a.csv", variants=True), read_terms(GOLD))
        assert figures(outcome, run).items() >= expected.items()
    assert figures(outcome, "cc") != figures(outcome, "near")


def test_each_document_is_segmented_once(config, monkeypatch):
    names, tokenise = [], analysis.tokenise

    def counting(documents, *arguments, **options):
        names.extend(document.name for document in documents)
        return tokenise(documents, *arguments, **options)

    monkeypatch.setattr(analysis, "tokenise", counting)
    graphterm.experiment(config(ON_SAMPLE + "[runs.cc]\n[runs.svm]\n[runs.te-del]\n[runs.te-kno]"))
    assert sorted(names) == sorted(path.name for path in SAMPLE.iterdir())


@pytest.mark.parametrize("language", ["zh", "en"])
def test_no_run_is_scored_on_what_any_run_was_taught(config, language):
    runs = "[runs.svm]\n[runs.te-kno]\n[runs.te-del]\n[runs.tf-idf]\n"
    runs += "[runs.cd]\nknown = ['Flours', '叶片']"
    plan = read_plan(config(f"[corpora.a]\nsample = '{language}'\n{runs}"), None, {})
    corpus = plan.corpora["a"]
    trial = Trial(plan, corpus)
    results = {name: trial.run(settings) for name, settings in corpus.runs.items()}
    labels, lexicon = results["svm"].settings.labels, results["te-kno"].settings.lexicon
    assert set(labels.values()) == {True, False}
    assert 0.1 < len(lexicon) / len(corpus.gold) < 0.3
    taught = set(map(variant_key, [*labels, *lexicon, "flour", "叶片"]))
    training = {document.name for document in trial.training.tokens.documents}
    for result in results.values():
        scored = set(map(variant_key, trial.scored_terms(result)))
        assert scored and not scored & taught
        assert training and not training & set(result.documents)
    assert not set(map(variant_key, trial.gold)) & taught
    text = variant_key(" ".join(document.text for document in trial.study.tokens.documents))
    assert all(variant_key(term) in text for term in trial.gold)


def test_the_command_writes_the_same_bytes_twice(config, folder, capsys):
    file = config("""resamples = 20
        [settings]
        link_analyses = { degree = "networkx:degree_centrality" }
        [runs.degree]
        [runs."=$_x^$"]
        method = "cc"
        damping = 0.5""")
    output = folder / "docs/out"  # the second run must not read the first one's files
    given = ["experiment", file, "--corpus", folder / "docs", "--gold", folder / "gold.txt"]
    written = []
    for _ in range(2):
        assert main([*map(str, given), "-o", str(output)]) == 0
        written.append({path.name: path.read_bytes() for path in output.iterdir()})
    assert written[0] == written[1]
    assert written[0]["precision.png"].startswith(b"\x89PNG")
    assert "against 4 gold terms" in capsys.readouterr().out
    results = pd.read_csv(output / "results.csv").query("measure == 'AP'")
    assert results["run"].tolist() == ["degree", "'=$_x^$"]
    assert (results["low"] < results["high"]).all()
    record = json.loads(written[0]["record.json"])
    settings = record["corpora"]["docs"]["runs"]["=$_x^$"]["settings"]
    assert settings["damping"] == 0.5
    assert settings["link_analyses"]["degree"]["function"].endswith(":degree_centrality")
    assert record["versions"]["pandas"] == pd.__version__


def test_lines_differ_in_more_than_their_small_markers():
    curves = pd.DataFrame({"corpus": "a", "run": list(map(str, range(25))), "n": 1, "precision": 1})
    lines = plots._draw(curves).axes[0].lines
    assert len({(line.get_color(), line.get_linestyle()) for line in lines}) == 25


def test_a_failed_run_is_named_and_leaves_the_output_alone(config, folder, tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/tables.md").write_text("old")
    file = config("[runs.cd]\n[runs.te-kno]\nlexicon = ['turbine']")
    with pytest.raises(GraphtermError, match="corpus tiny: run te-kno: lexicon: none of its"):
        graphterm.experiment(file, tmp_path / "out", corpora=[folder])
    assert [path.read_text() for path in (tmp_path / "out").iterdir()] == ["old"]


def test_an_error_about_a_list_that_was_not_given_says_where_it_came_from(config, folder):
    file = config("training = 0.001\n[runs.te-kno]")
    with pytest.raises(GraphtermError, match="te-kno, with lexicon from the training part: "):
        graphterm.experiment(file, corpora=[folder])


def test_the_output_never_replaces_the_gold_list(config, folder):
    gold = (folder / "gold.txt").rename(folder / "results.csv")
    corpora = {"a": {"documents": folder / "docs", "gold": gold}}
    with pytest.raises(GraphtermError, match="would overwrite an input"):
        graphterm.experiment(config("[runs.cd]"), folder, corpora=corpora)


def test_paths_are_relative_to_the_config(config, folder):
    file = config("[corpora.a]\ndocuments = ['tiny/docs']\ngold = 'tiny/gold.txt'\n[runs.cd]")
    assert figures(graphterm.experiment(file), "cd")["recall"] == 0.75


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (ON_SAMPLE, "no runs"),
        ("[runs.cc]", "no corpora"),
        ("cutof = 3\n", "did you mean 'cutoff'"),
        ("cutoff = 0\n", "cutoff: expected a whole number"),
        ("damping = 0.5\n", r"put it under \[settings\]"),
        ("runs = ['cc']\n", r"a table \[runs.NAME\]"),
        (ON_SAMPLE + "[runs.best]", "run best: unknown method 'best'"),
        (ON_SAMPLE + "[runs.cc]\ndampng = 1", "run cc: unknown setting 'dampng'; did you mean"),
        (ON_SAMPLE + "[runs.cc]\ntop = 5", "run cc: .* set `cutoff`"),
        ("training = 0\n" + ON_SAMPLE + "[runs.svm]", "run svm: .*`training`"),
        ("[runs.cc]\n[corpora.a]\ndocuments = 'x'", "corpus a: give `documents` and `gold`"),
        ("[runs.cc]\n[corpora.a]\ndocuments = 'x'\ngold = 'y'", "corpus a: .*x: no such file"),
        ("[runs.cc]\n[corpora.a]\nfolder = '.'", "corpus a: .* nothing called docs"),
    ],
)
def test_a_mistake_in_the_config_is_named(config, text, message):
    with pytest.raises(GraphtermError, match=f"runs.toml: .*{message}"):
        graphterm.experiment(config(text))


def test_the_shipped_and_the_documented_configs_run(config):
    shipped = (ROOT / "configs/papers.toml").read_text(encoding="utf-8")
    page = (ROOT / "docs/experiments.md").read_text(encoding="utf-8")
    for text, rows in ((shipped, 2 * 14), (re.search("```toml\n(.*?)```", page, re.S)[1], 3)):
        results = graphterm.experiment(config("resamples = 0\n" + text)).results
        precision = results.query("measure == 'AP'")["value"]
        assert len(precision) == rows
        assert precision.between(0.05, 0.9).all()
