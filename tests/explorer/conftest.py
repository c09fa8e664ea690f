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


@pytest.fixture
def review(visit, tmp_path):
    """Writes a result's page and opens it, after running the script `before`."""

    def review(result, *, before=None, name="page.html", **options):
        result.explore(tmp_path / name, **options)
        return visit(tmp_path / name, before=before)

    return review
