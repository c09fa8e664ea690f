import json
import os
import secrets
import subprocess
import sys
import time

import pytest

pytestmark = pytest.mark.browser

CELL = """\
import graphterm, networkx as nx
graphterm.draw(nx.karate_club_graph(), height=400)"""


@pytest.fixture
def lab(tmp_path):
    """The address of a JupyterLab on loopback, with a notebook whose one cell draws a graph."""
    import nbformat.v4 as notebooks

    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    notebook = notebooks.new_notebook(cells=[notebooks.new_code_cell(CELL)], metadata=kernel)
    (tmp_path / "club.ipynb").write_text(notebooks.writes(notebook))
    token = secrets.token_hex()
    own = {f"JUPYTER_{name}_DIR": str(tmp_path / name) for name in ("CONFIG", "DATA", "RUNTIME")}
    options = [
        *("--no-browser", "--allow-root", "--ip=127.0.0.1"),
        "--LabApp.news_url=None",  # nothing may go to the network
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    environment = os.environ | own | {"JUPYTER_TOKEN": token, "IPYTHONDIR": str(tmp_path)}
    command = [sys.executable, "-m", "jupyterlab", *options]
    with subprocess.Popen(command, cwd=tmp_path, env=environment) as server:
        try:
            while not list(tmp_path.glob("RUNTIME/*-open.html")):
                assert server.poll() is None
                time.sleep(0.2)
            [about] = tmp_path.glob("RUNTIME/jpserver-*.json")
            yield f"{json.loads(about.read_text())['url']}lab/tree/club.ipynb?token={token}"
        finally:
            server.terminate()


def test_a_drawing_works_in_jupyterlab_and_keeps_its_keys_to_itself(lab, chromium):
    page = chromium.new_page(viewport={"width": 1280, "height": 900})
    page.set_default_timeout(120_000)
    page.goto(lab)
    page.wait_for_selector("text=/\\| Idle/")
    page.click(".jp-Cell .cm-content")
    page.keyboard.press("Control+Enter")
    frame = page.frame_locator(".jp-OutputArea iframe")
    frame.locator("body[data-ready]").wait_for()
    assert frame.locator("canvas").bounding_box()["height"] > 300
    frame.locator("#search").press_sequentially("ab")  # to the notebook, these add cells
    frame.locator("#search").fill("33")
    assert "Officer" in frame.locator("#card").text_content()
    assert page.locator(".jp-Cell").count() == 1
    page.close()
