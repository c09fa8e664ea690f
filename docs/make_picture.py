"""Make page.png, the README's picture of the page, from the sample corpus."""

import io
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

import graphterm

SELECTED, TRANSLATION = "逆变器", "inverter"


def screenshot(path: Path) -> bytes:
    """The page part way through a review, with one term selected."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1280, "height": 800}, reduced_motion="reduce")
        page.goto(path.as_uri())
        page.wait_for_selector("body[data-ready]")
        for key in "jaaa":
            page.keyboard.press(key)
        page.click(f"#rows >> text='{SELECTED}'")
        page.keyboard.type(f"t{TRANSLATION}\n")
        page.wait_for_timeout(1000)  # the map follows after a pause
        page.click(".zoom-all")
        page.mouse.move(0, 0)
        page.wait_for_timeout(1000)
        return page.screenshot()


def main() -> None:
    with TemporaryDirectory() as folder:
        path = Path(folder, "report.html")
        graphterm.extract(graphterm.sample_corpus()).explore(path, title="Renewable energy")
        picture = Image.open(io.BytesIO(screenshot(path))).convert("RGB")
    small = picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1, dither=Image.Dither.NONE)
    small.save(Path(__file__).with_name("page.png"), optimize=True)


if __name__ == "__main__":
    main()
