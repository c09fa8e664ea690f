import json

import pandas as pd
import pytest

import graphterm
from graphterm.cli import main

GOLD = ["starter", "rye flour", "levain"]


def test_a_result_counts_with_its_variants_and_beyond_its_list(bakery):
    # starter, dough, doughs, rye flour: hits at 1 and 4.
    figures = graphterm.evaluate(bakery.rescore(top=1), GOLD, at=2)
    assert figures[["AP", "recall", "P@2"]].tolist() == [0.5, 0.6667, 0.5]
    assert graphterm.evaluate(bakery.rescore(top=1).terms, GOLD)["AP"] == 0.3333


def test_every_form_agrees_with_the_command(bakery, tmp_path, capsys):
    ranking, gold = tmp_path / "terms.csv", tmp_path / "gold.txt"
    bakery.save(ranking)
    gold.write_text("\n".join(GOLD))
    main(["evaluate", str(ranking), "--gold", str(gold), "--json", "--resamples", "0"])
    expected = json.loads(capsys.readouterr().out)["rankings"]["terms"]["figures"]
    forms = {"result": bakery, "table": pd.read_csv(ranking), "file": str(ranking)}
    table = graphterm.evaluate(forms, gold)
    assert table.to_dict("index") == dict.fromkeys(forms, expected)


@pytest.mark.parametrize(
    ("ranking", "cause"),
    [
        (pd.DataFrame({"word": ["dough"]}), "no `term` column"),
        (pd.Series({"dough": 0.5}), "one is 0.5"),
        ({"dough": 0.5}, "not a float"),
        ("dough", "dough"),
    ],
)
def test_what_is_no_ranking_is_refused(ranking, cause):
    with pytest.raises(graphterm.GraphtermError, match=cause):
        graphterm.evaluate(ranking, GOLD)
