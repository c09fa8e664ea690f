import pytest

from graphterm.api.extraction import read_study
from graphterm.candidates.listed import find
from graphterm.candidates.spellings import spellings
from graphterm.candidates.table import Candidates
from graphterm.settings import Settings


@pytest.mark.parametrize(
    ("text", "headword", "variants"),
    [
        ("Two blades, three blades, one blade.", "blade", "blades"),
        ("See Wind Farm, then Wind Farm, and the wind farm.", "wind farm", "Wind Farm"),
        ("WARRANTY\nWARRANTY\nThe warranty ends.", "warranty", "WARRANTY"),
        ("Rotor\nAll rotors turn.", "rotor", "Rotor|rotors"),
        ("All gears, and more gears.", "gears", ""),
        ("Use DNA, more DNA, and dna.", "DNA", "dna"),
        ("Two GPUs, six GPUs, a GPU.", "GPU", "GPUs"),
        ("Get Debian, run Debian, or debian.", "Debian", "debian"),
        ("A Markov Chain, a Markov Chain, a Markov chain.", "Markov chain", "Markov Chain"),
        ("We like Python. " * 12 + "Run python.", "Python", "python"),
        (
            "Six points of sale, ten points of sale, a point of sale.",
            "point of sale",
            "points of sale",
        ),
        ("电池和電池，電池。", "電池", "电池"),
    ],
)
def test_the_headword_is_singular_and_lower_case_but_for_names(text, headword, variants):
    tokens = read_study(None, Settings(language="en"), texts=text).tokens
    candidates = Candidates.of(tokens, find(tokens, [headword]).spans)
    assert spellings(candidates).to_numpy().tolist() == [[headword, variants]]
