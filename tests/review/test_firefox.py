"""The main paths again in Firefox, which Playwright can drive only in a build of its own."""

import shutil

import pytest

from graphterm.termbase import read_termbase

pytestmark = pytest.mark.browser


class Firefox:
    def __init__(self, downloads):
        from selenium import webdriver

        browser = shutil.which("firefox-esr") or shutil.which("firefox")
        driver = shutil.which("geckodriver")
        assert browser and driver, "these tests need Firefox and geckodriver on PATH"
        options = webdriver.FirefoxOptions()
        options.binary_location = browser
        options.add_argument("-headless")
        options.set_preference("intl.accept_languages", "zh-CN")
        options.set_preference("browser.download.folderList", 2)
        options.set_preference("browser.download.dir", str(downloads))
        self.driver = webdriver.Firefox(options, webdriver.FirefoxService(driver))
        self.driver.set_window_size(1280, 900)

    def wait_for(self, condition):
        from selenium.webdriver.support.wait import WebDriverWait

        return WebDriverWait(self.driver, 60, 0.1).until(lambda _: condition())

    def find(self, selector):
        return self.wait_for(lambda: self.driver.find_element("css selector", selector))

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map(one => one.textContent)"
        return self.driver.execute_script(script, selector)

    def open(self, address):
        self.driver.get(address)
        self.find("body[data-ready]")

    def actions(self):
        from selenium.webdriver import ActionChains

        return ActionChains(self.driver)

    def type(self, keys):
        self.actions().send_keys(keys.replace("\n", "\ue007")).perform()  # WebDriver's Enter


@pytest.fixture(scope="module")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="module")
def firefox(downloads):
    firefox = Firefox(downloads)
    yield firefox
    firefox.driver.quit()


def test_the_offline_page(firefox, downloads, bakery, tmp_path):
    bakery.explore(tmp_path / "page.html")
    first, second, third = bakery.terms["term"][:3]
    firefox.open((tmp_path / "page.html").as_uri())
    firefox.type("jt译文\nar")
    firefox.actions().double_click(firefox.find(".verdicts .accepted")).perform()
    selected = firefox.texts("#details h2")
    firefox.driver.refresh()
    firefox.find("body[data-ready]")
    assert firefox.texts("#progress, #details h2") == ["已判定 3 个，接受 2 个", *selected]
    firefox.type("/ovens\n")
    assert firefox.texts("#details h2") == ["oven"]
    firefox.find(".chips > button").click()
    firefox.driver.back()
    firefox.wait_for(lambda: firefox.texts("#details h2") == ["oven"])
    painted = """const map = document.querySelector("canvas");
        return map.getContext("2d").getImageData(0, 0, map.width, map.height).data.some(Boolean)"""
    assert firefox.driver.execute_script(painted)
    firefox.find("#open-downloads").click()
    firefox.find("#download-termbase").click()
    file = downloads / "terms.csv"
    firefox.wait_for(lambda: file.exists() and file.stat().st_size)
    termbase = read_termbase(file)
    assert (termbase.terms("accepted"), termbase.terms("rejected")) == ([first, third], [second])
    assert termbase.entry(first)["translation"] == "译文"


def test_the_live_page(firefox, start, termbase):
    firefox.open(start("--top", "10")[1])
    before = firefox.texts("#rows .term")
    firefox.type("jar")
    firefox.wait_for(lambda: firefox.texts("#saved") == ["已保存到 terms.csv"])
    firefox.wait_for(lambda: len(firefox.texts("#rows .term")) > 10)  # another has come in
    assert firefox.texts("#rows .term")[:4] == before[:4]
    assert read_termbase(termbase).terms("rejected") == [before[1]]
