import json

import pandas as pd
import pytest

import graphterm
from graphterm.errors import GraphtermError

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


def test_the_output_never_replaces_it(result, path):
    with pytest.raises(GraphtermError, match="overwrite"):
        result.save(path)
    assert path.read_text("utf-8") == TERMBASE
