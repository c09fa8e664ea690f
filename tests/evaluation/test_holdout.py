"""The split between what runs are taught and what they are scored on."""

import pytest

import graphterm
from graphterm.candidates.spellings import spellings
from graphterm.evaluation.experiments.holdout import Withheld


@pytest.mark.parametrize("gold", ["LED lamp", "led lamp"])
def test_an_acronym_is_withheld_just_when_its_gold_term_is(gold):
    text = "The LED lamp led to savings. An LED is cheap, which led us to the LED panel."
    candidates = graphterm.extract(texts=text).ranking.candidates
    row = spellings(candidates)["term"].tolist().index("LED lamp")
    for random_state in range(20):
        withheld = Withheld(0.5, random_state, [])
        assert withheld.among(candidates)[row] == (withheld.scored([gold]) == [])
