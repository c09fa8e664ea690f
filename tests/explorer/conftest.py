import pytest

import graphterm

# Short enough to count in.
BAKERY = {
    "a.txt": "My rye flour feeds the starter. The starter lifts the dough. Salt slows starter.",
    "b.txt": "Wheat flour makes the dough. The doughs rest in the oven.",
    "c.txt": "An oven needs steam.",
}
BAKERY_TERMS = ["rye flour", "flour", "starter", "dough", "oven", "steam"]


@pytest.fixture(scope="session")
def bakery():
    """By TF-IDF: starter, dough, then rye flour and steam, then flour and oven."""
    return graphterm.extract(texts=BAKERY, method="cd", candidates=BAKERY_TERMS)


@pytest.fixture(scope="session")
def sample():
    return graphterm.extract(graphterm.sample_corpus())
