import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graphterm.corpus import documents_from_texts, read_documents
from graphterm.corpus.superscripts import raised, without_note_marks
from graphterm.corpus.typesetting import BLANK, without_typesetting


def read(text):
    """Read text in which ^{…} is raised."""
    return without_note_marks(re.sub(r"\^\{(.*?)\}", lambda match: raised(match[1]), text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a steam trap^{12} leaks", "a steam trap leaks"),
        ("a steam trap^{2} leaks", "a steam trap leaks"),
        ("a steam trap^{3,4, 7–9}.", "a steam trap."),
        ("a steam trap^{3}^{,}^{4} leaks", "a steam trap leaks"),
        ("a steam trap^{3},^{4} leaks", "a steam trap leaks"),
        ("a steam trap^{(5)} leaks", "a steam trap leaks"),
        ("a steam trap^{5 }leaks", "a steam trap leaks"),
        ("It leaks.^{5}A seal helps.", "It leaks. A seal helps."),
        ("a steam trap^{[citation needed]} leaks", "a steam trap leaks"),
        ("net yield^{a,b} and loss^{*} and gain^{†}", "net yield and loss and gain"),
        ("BRCA1^{2}, DNA^{3} and vitamin D^{14}", "BRCA1, DNA and vitamin D"),
        ("Teflon^{TM} tape", "Teflon tape"),
        ("^{1}Department of Physics", "Department of Physics"),
        ("疏水阀^{[12]}的阀芯^{3}与阀座^{①}", "疏水阀的阀芯与阀座"),
    ],
)
def test_a_mark_is_no_part_of_a_word(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("9 m^{2}, 4cm^{3}, kg/m^{3} and 5米^{2}", "9 m², 4cm³, kg/m³ and 5米²"),
        ("Ca^{2+}, Ca^{2}^{+}, Cl^{−} and CD4^{+} cells", "Ca2+, Ca2+, Cl− and CD4+ cells"),
        ("10^{6} cells mol^{-1}", "10⁶ cells mol-1"),
        ("R^{2}, χ^{2}, sp^{3} and (a+b)^{2}", "R², χ², sp³ and (a+b)²"),
        ("^{14}C dating, δ^{18}O and 用^{32}P标记", "¹⁴C dating, δ¹⁸O and 用³²P标记"),
        ("the 2^{nd} A^{*} search for p27^{Kip1}", "the 2nd A* search for p27Kip1"),
    ],
)
def test_powers_charges_and_isotopes_stay(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("PaCO<sub>2</sub>升高，Cl<sup>-</sup>达10<sup>9</sup>", "PaCO2升高，Cl-达10⁹"),
        ("<b><i>k</i><sub>cat</sub></b> of a trap<sup>3,4</sup>", "kcat of a trap"),
        ("a trap¹², a seal³⁻⁵ and 阀芯⁷", "a trap, a seal and 阀芯"),
        ("9 m², Ca²⁺, mol⁻¹, 10⁶, ¹⁴C, χ² and CO₂", "9 m², Ca²⁺, mol⁻¹, 10⁶, ¹⁴C, χ² and CO₂"),
        ("用<sup>14</sup>C标记", "用¹⁴C标记"),
        ("维生素K1</sub>和B<sub>6", "维生素K1和B6"),
        ("a <b> tag, and x</i>", "a <b> tag, and x</i>"),
    ],
)
def test_plain_text(text, expected):
    blanked = without_typesetting(text)
    assert (blanked.replace(BLANK, ""), len(blanked)) == (expected, len(text))
    assert without_typesetting(blanked) == blanked


@pytest.mark.parametrize("text", ["0A²¹ is a heat pump¹².", "The CO<sub>2</sub> <i>pump</i>."])
def test_plain_text_stays_as_the_user_gave_it(save, text):
    assert read_documents([save("a.txt", text)])[0].text == text
    assert documents_from_texts(text)[0].text == text


@settings(derandomize=True, max_examples=50)
@given(st.from_regex(r"[a-z]{4,15}", fullmatch=True), st.lists(st.integers(1, 999), min_size=1))
def test_any_citation_after_any_word_goes(word, numbers):
    assert read(f"the {word}^{{{','.join(map(str, numbers))}}} is") == f"the {word} is"
