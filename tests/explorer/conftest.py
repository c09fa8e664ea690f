import base64
import gzip
import json
import re
import shutil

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


@pytest.fixture(scope="session")
def unpack():
    """The data of a page, from its HTML."""

    def unpack(html):
        packed = re.search('<script id="data"[^>]*>([^<]*)</script>', html)[1]
        return json.loads(gzip.decompress(base64.b64decode(packed)))

    return unpack


@pytest.fixture(scope="session")
def chromium():
    from playwright.sync_api import sync_playwright

    path = shutil.which("chromium") or shutil.which("chromium-browser")
    assert path, "these tests need chromium on PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])


@pytest.fixture
def visit(chromium):
    """Opens a file with the network off. A request or a script error fails the test."""
    context = chromium.new_context(offline=True, viewport={"width": 1400, "height": 850})
    faults = []
    context.on("request", lambda r: r.url.startswith(("file:", "blob:")) or faults.append(r.url))
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("console", lambda said: said.type == "error" and faults.append(said.text))

    def visit(path, *, before=None, ready="body[data-ready]"):
        page = context.new_page()
        if before:
            page.add_init_script(before)
        page.goto(path.as_uri())
        page.wait_for_selector(ready)
        return page

    yield visit
    context.close()
    assert not faults
