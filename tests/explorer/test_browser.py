import itertools
from dataclasses import replace

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import graphterm

pytestmark = pytest.mark.browser

RANKED = ["starter", "dough", "rye flour", "steam", "flour", "oven"]
MARKUP = '</script><img src=x onerror="document.title=1">'
# Notes where the map last wrote each label.
WATCH_LABELS = """{
  const { fillText, clearRect } = CanvasRenderingContext2D.prototype;
  Object.assign(CanvasRenderingContext2D.prototype, {
    clearRect(...area) { window.labels = {}; clearRect.apply(this, area); },
    fillText(text, x, y) {
      window.labels[text] = { x, y, width: this.measureText(text).width, font: this.font };
      fillText.call(this, text, x, y);
    },
  });
}"""


@pytest.fixture
def review(visit, tmp_path):
    def review(result, *, before=WATCH_LABELS, name="page.html", **options):
        result.explore(tmp_path / name, **options)
        return visit(tmp_path / name, before=before)

    return review


def listed(page, verdict="row"):
    return page.locator(f"#rows .{verdict} .term").all_text_contents()


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def download(page, verdict, folder):
    with page.expect_download() as started:
        page.click(f"#download-{verdict}")
    path = folder / started.value.suggested_filename
    started.value.save_as(path)
    return path


def click_label(page, label):
    place = page.wait_for_function("label => window.labels?.[label]", arg=label).json_value()
    page.click(".canvas", position={"x": place["x"] + place["width"] / 2, "y": place["y"]})


def test_searching_and_sorting(review, bakery):
    page = review(bakery)
    assert listed(page) == RANKED
    page.click("[data-sort=term]")
    assert listed(page) == sorted(RANKED)
    page.click("[data-sort=documents]")
    assert listed(page)[:3] == ["dough", "flour", "oven"]
    page.click("[data-sort=rank]")
    press(page, "/ F l o u r")  # typing an r or a u here decides nothing
    assert listed(page) == ["flour", "rye flour"]
    press(page, "Enter")
    assert page.text_content("#details h2") == "flour"
    page.fill("#search", "ｄｏｕｇｈｓ")
    assert listed(page) == ["dough"]
    press(page, "Escape")
    assert listed(page) == RANKED
    assert page.text_content("#progress") == "0 decided"


def test_the_selected_term_shows_its_evidence(review, bakery):
    page = review(bakery)
    page.click("#rows >> text=dough")
    assert page.locator("#details mark").all_text_contents() == ["dough", "dough", "doughs"]
    assert page.text_content(".context") == "The starter lifts the dough.a.txt"
    assert page.text_content(".variants") == "doughs"
    assert page.locator(".documents > *").all_text_contents() == ["b.txt", "2", "a.txt", "1"]
    assert "1.22 · no. 2" in page.text_content(".scores")  # 3 × ln(3/2)
    page.click(".chips >> text=oven")
    assert page.text_content("#details h2") == "oven"


def test_variants_of_case_alone_are_folded_away(review):
    text = "The dough rests. " * 3 + "Dough rises. " * 2 + "The DOUGH falls. " * 2 + "Two doughs."
    page = review(graphterm.extract(texts=text, method="cc", candidates=["dough"]))
    press(page, "j")
    shown, folded = page.locator(".variants").all_text_contents()
    assert (shown, set(folded.split(" · "))) == ("doughs", {"Dough", "DOUGH"})


def test_reasons_come_strongest_first(review, bakery):
    result = bakery.rescore()
    effects = {"length": 0.5, "rarity": -2.0, "script": 0.0}
    result.ranking = replace(result.ranking, reasons=lambda rows: pd.DataFrame(effects, rows))
    page = review(result)
    press(page, "j")
    assert page.text_content(".reasons") == "rarity−2.00length+0.50"


def test_an_abbreviation_finds_its_row_and_shares_its_verdict(review, sample, tmp_path):
    page = review(sample)
    press(page, "/ b m s Enter")
    assert page.text_content("#details h2") == "电池管理系统"
    assert page.text_content(".variants") == "BMS"
    assert "Probability of being a term" in page.text_content(".scores")
    assert "PageRank" in " ".join(page.locator(".reasons").all_text_contents())
    press(page, "r")
    again = sample.rescore(reject=download(page, "reject", tmp_path), top="all")
    assert {"BMS", "电池管理系统"}.isdisjoint(again.terms["term"])


def test_decisions_outlast_a_reload_and_reach_the_next_run(review, bakery, tmp_path):
    page = review(bakery)
    press(page, "ArrowDown a r a r z j a k u Control+a")
    page.reload()
    page.wait_for_selector("body[data-ready]")
    assert (listed(page, "accept"), listed(page, "reject")) == (["starter", "rye flour"], ["dough"])
    page.click("[data-filter=open]")
    assert listed(page) == ["steam", "flour", "oven"]
    files = {verdict: download(page, verdict, tmp_path) for verdict in ("accept", "reject")}
    assert bakery.rescore(**files, top=2).terms["term"].tolist() == ["starter", "rye flour"]


def test_a_second_round_keeps_the_first_and_can_overrule_it(review, bakery, tmp_path):
    page = review(bakery.rescore(accept=["Doughs", "steam"], reject=["oven"]))
    assert listed(page, "accept") == ["dough", "steam"]
    press(page, "j j r")
    files = [download(page, verdict, tmp_path) for verdict in ("accept", "reject")]
    accepted, rejected = (sorted(path.read_text("utf-8-sig").splitlines()) for path in files)
    assert (accepted, rejected) == (["steam"], ["dough", "oven"])


def test_a_list_edited_since_overrules_the_browser(review, bakery):
    press(review(bakery), "j r r")
    page = review(bakery.rescore(accept=["starter"]))
    assert (listed(page, "accept"), listed(page, "reject")) == (["starter"], ["dough"])


def test_two_tabs_keep_each_others_decisions(review, bakery):
    one, other = review(bakery), review(bakery, name="copy.html")
    press(one, "j a")
    other.wait_for_selector("#rows .accept")
    press(other, "End r")
    one.wait_for_selector("#rows .reject")
    assert (listed(one, "accept"), listed(one, "reject")) == (["starter"], ["oven"])


def test_other_documents_get_earlier_decisions_only_on_request(review, bakery):
    press(review(bakery), "j a")
    page = review(graphterm.extract(texts="Feed the starter.", method="cd"))
    assert listed(page, "accept") == []
    page.click("text=Carry them over")
    assert listed(page, "accept") == ["starter"]
    page.click("#open-help")
    page.once("dialog", lambda dialog: dialog.accept())
    page.click("#forget")
    assert listed(page, "accept") == []


def test_blocked_storage_is_said_and_downloads_still_work(review, bakery, tmp_path):
    blocked = "Object.defineProperty(window, 'localStorage', { get() { throw new Error() } })"
    page = review(bakery, before=blocked)
    press(page, "j a")
    assert "Download them" in page.text_content("#notice")
    assert download(page, "accept", tmp_path).read_text("utf-8-sig") == "starter\n"


def test_markup_stays_text(review):
    texts = {MARKUP: f"The dough {MARKUP} rises beside rye<b flour, constructor."}
    terms = ["dough", "rye<b flour", "constructor"]
    page = review(graphterm.extract(texts=texts, method="cd", candidates=terms), title=MARKUP)
    assert listed(page) == terms
    press(page, "j a")
    assert MARKUP in page.text_content(".context")
    assert page.text_content(".documents dt") == page.text_content("h1") == page.title() == MARKUP
    assert page.locator("img, b").count() == 0


def test_a_page_without_terms_opens(review, bakery):
    page = review(bakery.rescore(reject=RANKED))
    press(page, "j a End z Escape")
    assert page.text_content("#shown") == "0 terms"


def test_the_map_has_legible_labels_that_lead_to_their_terms(review, sample):
    page = review(sample)
    labels = page.evaluate("window.labels")
    assert len(labels) > 30
    for one, other in itertools.combinations(labels.values(), 2):
        left, right = sorted([one, other], key=lambda label: label["x"])
        assert left["x"] + left["width"] < right["x"] or abs(one["y"] - other["y"]) >= 12
    best = sample.terms["term"][0]
    page.click(".zoom-out")
    page.wait_for_function("many => Object.keys(window.labels).length < many", arg=len(labels))
    page.reload()
    click_label(page, best)
    assert page.text_content("#details h2") == best


# Notes the middle and the radius of each dot that the map last drew.
WATCH_DOTS = """{
  const { arc, clearRect } = CanvasRenderingContext2D.prototype;
  Object.assign(CanvasRenderingContext2D.prototype, {
    clearRect(...area) { window.dots = []; clearRect.apply(this, area); },
    arc(...shape) { window.dots.push(shape.slice(0, 3)); arc.apply(this, shape); },
  });
}"""


def dots(page):
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    return np.array(page.evaluate("window.dots"))


@pytest.fixture
def club(visit, tmp_path):
    graphterm.draw(nx.karate_club_graph()).save(tmp_path / "club.html")
    return visit(tmp_path / "club.html", before=WATCH_DOTS)


def corner(page):
    box = page.locator("canvas").bounding_box()
    return np.array([box["x"], box["y"]])


def test_dragging_moves_the_map_and_picks_nothing(club):
    before = dots(club)
    start = corner(club) + before[33, :2]
    club.mouse.move(*start)
    club.mouse.down()
    club.mouse.move(start[0] + 60, start[1] - 40)
    club.mouse.up()
    assert dots(club) - before == pytest.approx(np.tile([60, -40, 0], (34, 1)), abs=1)
    assert club.is_hidden("#card")
    club.mouse.click(start[0] + 60, start[1] - 40)
    assert club.text_content("#card strong") == "33"


def test_the_wheel_zooms_about_the_pointer_within_limits(club):
    x, y, radius = dots(club)[33]
    club.mouse.move(*(corner(club) + np.array([x, y])))
    club.mouse.wheel(0, -400)
    club.wait_for_function("radius => window.dots[33][2] > radius", arg=radius)
    assert dots(club)[33] == pytest.approx([x, y, 2 * radius], abs=1.5)
    club.mouse.wheel(0, 40_000)
    club.wait_for_function("radius => window.dots[33][2] < radius", arg=radius)
    assert dots(club)[33, 2] == pytest.approx(radius / 4)


def test_two_fingers_zoom(club):
    radius = dots(club)[0, 2]
    screen = club.context.new_cdp_session(club)
    for kind, right in (("touchStart", 600), ("touchMove", 700)):
        fingers = [{"x": 500, "y": 400, "id": 0}, {"x": right, "y": 400, "id": 1}]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    assert dots(club)[0, 2] == pytest.approx(2 * radius)


def test_hiding_the_list_gives_the_map_its_room(review, sample):
    page = review(sample)
    narrow = page.locator("canvas").bounding_box()["width"]
    page.click("text=Hide list")
    assert page.locator("canvas").bounding_box()["width"] > narrow + 300
    page.click("text=Show list")
    assert page.locator("canvas").bounding_box()["width"] == narrow


def test_a_held_key_decides_one_term(review, bakery):
    page = review(bakery)
    for key in "jaaa":
        page.keyboard.down(key)
    assert listed(page, "accept") == ["starter"]


def test_a_community_filters_the_list(review, sample):
    page = review(sample, map_terms=60)
    members = [term for term, n in sample.term_graph(60).nodes(data="community") if n == 0]
    page.click(".legend button")
    assert sorted(listed(page)) == sorted(members)


def test_five_thousand_terms_are_light_and_all_within_reach(review, tmp_path):
    corpus = graphterm.sample_corpus()
    result = graphterm.extract(corpus, method="tf-idf", top=5000)
    page = review(result, map_terms=1000)
    assert (tmp_path / "page.html").stat().st_size < 10_000_000
    press(page, "End")
    assert page.text_content("#details h2") == listed(page)[-1] == result.terms["term"][4999]
    assert len(listed(page)) < 60


def test_a_drawing_works_inside_a_notebooks_frame(visit, bakery, tmp_path):
    graph = bakery.sentence_graph("c.txt")
    graph.add_edge(1, MARKUP)
    path = tmp_path / "notebook.html"
    path.write_text("<meta charset=utf-8>" + graphterm.draw(graph)._repr_html_(), "utf-8")
    frame = visit(path, ready="iframe").frame_locator("iframe")
    frame.locator("body[data-ready]").wait_for()
    frame.locator("#search").fill("needs")
    assert "An oven needs steam." in frame.locator("#card").text_content()
    frame.locator("#search").fill("<img")
    assert frame.locator("#card strong").text_content() == MARKUP


def test_a_drawing_takes_the_wheel_only_once_it_is_clicked(visit, tmp_path):
    path = tmp_path / "notebook.html"
    cell = graphterm.draw(nx.path_graph(3))._repr_html_()
    path.write_text(f"<meta charset=utf-8>{cell}<p style='height: 300vh'>", "utf-8")
    page = visit(path, ready="iframe", before=WATCH_LABELS)
    frame = page.query_selector("iframe").content_frame()
    before = frame.wait_for_function("window.labels?.[0]").json_value()
    page.mouse.move(50, 300)
    page.mouse.wheel(0, 50)
    page.wait_for_function("scrollY === 50")
    page.mouse.click(50, 300)
    page.mouse.wheel(0, 50)
    frame.wait_for_function("x => window.labels[0]?.x !== x", arg=before["x"])
    assert page.evaluate("scrollY") == 50


def test_clicking_a_drawn_node_shows_its_attributes(visit, tmp_path):
    graphterm.draw(nx.karate_club_graph()).save(tmp_path / "club.html")
    page = visit(tmp_path / "club.html", before=WATCH_LABELS)
    click_label(page, "33")
    assert page.text_content("#card") == "33clubOfficer"
