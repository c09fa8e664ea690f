"""What all tests share."""

import base64
import gzip
import json
import re
import shutil

import pytest
from hypothesis import HealthCheck, settings

# The same examples on every run, and no verdict that depends on the machine's speed.
settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    max_examples=40,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile(
    "thorough", settings.get_profile("quick"), derandomize=False, max_examples=1000
)
settings.load_profile("quick")


@pytest.fixture
def write_files(tmp_path):
    """Writes `{relative path: text}` as UTF-8, and returns the folder that holds the files."""

    def write(files):
        for name, text in files.items():
            path = tmp_path / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode())
        return tmp_path

    return write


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
