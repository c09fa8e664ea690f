"""The size and speed of a page of 5,000 terms with a map of 1,000: `page.py DOCUMENTS`."""

import shutil
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

import graphterm

# Each is JavaScript, run with i from 0. The first run is not timed.
ACTIONS = {
    "zoom": """document.querySelector("canvas").dispatchEvent(new WheelEvent("wheel",
        {deltaY: i % 2 ? 9 : -9, clientX: 700, clientY: 400, bubbles: true}))""",
    "search": """Object.assign(document.querySelector("#search"), {value: i % 2 ? "人" : ""})
        .dispatchEvent(new Event("input"))""",
    "sort by term": 'document.querySelector("[data-sort=term]").click()',
    "accept and go on": 'for (let key of "ja") dispatchEvent(new KeyboardEvent("keydown", {key}))',
    "the same, with 2,000 decided": """
        for (let key of i ? "ja" : [...Array(90).fill("PageDown"), "r"])
            dispatchEvent(new KeyboardEvent("keydown", {key, shiftKey: !i}))""",
}
REPEATS = 15
REPEATED = """async ([from, to]) => {
    for (let i = from; i < to; i++) {
        ACTION;
        await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    }
}"""


def main(documents: str) -> None:
    result = graphterm.extract(documents, top=5000)
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        path = Path(folder, "page.html")
        start = time.process_time()
        result.explore(path, map_terms=1000)
        print(f"write: {time.process_time() - start:.1f} s, {path.stat().st_size / 1e6:.1f} MB")
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1440, "height": 860}, offline=True)
        meter = page.context.new_cdp_session(page)
        meter.send("Performance.enable")

        def spent() -> float:
            """The processor time of the page's main thread, which a busy machine does not raise."""
            metrics = meter.send("Performance.getMetrics")["metrics"]
            return next(metric["value"] for metric in metrics if metric["name"] == "ThreadTime")

        page.goto(path.as_uri())
        page.wait_for_selector("body[data-ready]")
        print(f"open: {spent():.1f} s")
        for name, action in ACTIONS.items():
            repeated = REPEATED.replace("ACTION", action)
            page.evaluate(repeated, [0, 1])
            start = spent()
            page.evaluate(repeated, [1, 1 + REPEATS])
            print(f"{name}: {1000 * (spent() - start) / REPEATS:.0f} ms")


if __name__ == "__main__":
    main(sys.argv[1])
