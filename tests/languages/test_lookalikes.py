"""Spellings that differ in case or number are one row or two, and the user's lists agree."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import graphterm

TWO = [
    ("RAM", "ram", "The data is in RAM. It was hit by a ram, and the ram was old."),
    ("PET", "pet", "The bottle is made of PET. PET is clear. Her pet is in the garden."),
    ("AIDS", "aids", "He has AIDS. There are aids for the deaf."),
    ("CAN", "can", "The nodes are on a CAN, and they can be reset."),
    ("CO", "Co", "The CO is bound to the Co in the film."),
    ("SPICE", "spice", "It is in the simulator (SPICE). There is a spice in the dough."),
    ("damages", "damage", "The damages were paid in full. There was damage to the roof."),
    ("goods", "good", "The goods are in the store. The weather is good."),
    ("customs", "custom", "It was held by customs for a day. It is a custom in the town."),
]
ONE = [
    ("WIND TURBINE", "wind turbine", "WIND TURBINE\nIt is a wind turbine."),
    ("WINDMILLS", "windmill", "WINDMILLS\nIt is a windmill."),
    ("PINS", "pin", "PINS\nIt is a pin."),
    ("FUEL", "fuel", "FUEL: It is in the tank. There is no fuel in the can."),
    ("SELLER", "seller", "It is for the SELLER to pay, if the seller is late."),
    ("CPU", "cpu", "It is in the CPU. It is for the cpu to do."),
    ("LED lamp", "led lamp", "It is an LED lamp. It is a led lamp."),
    ("LED灯", "led灯", "这是LED灯。那是led灯。"),
    ("securities", "security", "A security is on sale. The securities are in the fund."),
    ("robot arms", "robot arm", "The robot arm is up. The robot arms are down."),
    ("axes", "axis", "It is on one axis. It is on both axes."),
    ("bases", "basis", "It is a basis of the space. There are other bases."),
    ("metastases", "metastasis", "It is a metastasis. There are no metastases."),
    ("weak bases", "weak base", "It is a weak base, on this basis. They are weak bases."),
]


def listed(text, **lists):
    """The spellings of each row."""
    terms = graphterm.extract(texts=text, method="cd", top="all", **lists).terms
    return [{row.term, *row.variants.split("|")} for row in terms.itertuples()]


def has(rows, spelling):
    return any(spelling in row for row in rows)


@pytest.mark.parametrize(("one", "other", "text"), TWO)
def test_two_words_are_two_rows_and_two_terms_to_the_lists(one, other, text):
    rows = listed(text, candidates=[one, other])
    assert [(one in row) + (other in row) for row in rows] == [1, 1]
    for accepted, rejected in ((one, other), (other, one)):
        rows = listed(text, accept=[accepted], reject=[rejected])
        assert has(rows, accepted)
        assert not has(rows, rejected)


@pytest.mark.parametrize(("one", "other", "text"), ONE)
def test_one_word_is_one_row_and_one_term_to_the_lists(one, other, text):
    for spelling in (one, other):
        assert any({one, other} <= row for row in listed(text, accept=[spelling]))
        rows = listed(text, reject=[spelling])
        assert not has(rows, one)
        assert not has(rows, other)


def test_the_default_method_counts_an_acronym_without_the_word():
    text = "An LED is on the board. Both LEDs are red. Heat led to a fault, which led to a fire."
    row = graphterm.extract(texts=text, top="all").terms.set_index("term").loc["LED"]
    assert (row["frequency"], row["variants"]) == (2, "LEDs")


def test_an_acronym_does_not_take_the_words_frequency_in_general_language():
    text = "It is an LED. It led to it."
    result = graphterm.extract(texts=text, method="weirdness", candidates=["LED", "led"])
    scores = result.terms.set_index("term")["score"]
    assert scores["LED"] > scores["led"]


def test_a_listed_phrase_in_other_letters_still_finds_its_only_row():
    text = "It is an LED driver. Heat led to a fault, and that led to a fire."
    assert has(listed(text), "LED driver")
    assert not has(listed(text, known=["led drivers"]), "LED driver")


@given(st.lists(st.sampled_from([text for _, _, text in TWO + ONE]), min_size=1, max_size=5))
def test_every_spelling_of_a_row_finds_that_row_alone(texts):
    result = graphterm.extract(texts=texts, method="cd", top="all")
    for row in result.terms.head(6).itertuples():
        for spelling in filter(None, [row.term, *row.variants.split("|")]):
            assert len(result.contexts(spelling)) == row.frequency
