import itertools

import networkx as nx
import numpy as np
import pytest

import graphterm

pytestmark = pytest.mark.browser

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


def click_label(page, label):
    place = page.wait_for_function("label => window.labels?.[label]", arg=label).json_value()
    page.click(".canvas", position={"x": place["x"] + place["width"] / 2, "y": place["y"]})


def test_the_map_has_legible_labels_that_lead_to_their_terms(review, sample):
    page = review(sample, before=WATCH_LABELS)
    labels = page.wait_for_function("window.labels").json_value()
    assert len(labels) > 20
    for one, other in itertools.combinations(labels.values(), 2):
        left, right = sorted([one, other], key=lambda label: label["x"])
        assert left["x"] + left["width"] < right["x"] or abs(one["y"] - other["y"]) >= 12
    best = sample.terms["term"][0]
    page.click(".zoom-out")
    page.wait_for_function("many => Object.keys(window.labels).length < many", arg=len(labels))
    page = review(sample, before=WATCH_LABELS, map_terms=8)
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


def test_hiding_the_list_gives_the_map_its_room_and_keeps_its_zoom(review, sample):
    page = review(sample, before=WATCH_DOTS, map_terms=60)
    narrow = page.locator("canvas").bounding_box()["width"]
    radius = dots(page)[0, 2]
    page.click("text=Hide list")
    assert page.locator("canvas").bounding_box()["width"] > narrow + 300
    assert dots(page)[0, 2] == radius
    page.click("text=Show list")
    assert page.locator("canvas").bounding_box()["width"] == narrow


def test_every_dot_takes_its_click_and_lights_the_terms_that_are_joined_to_it(review, sample):
    graph = sample.term_graph(25)
    page = review(sample, before=WATCH_DOTS, map_terms=25)
    places = dots(page)[:, :2]
    for term, place in zip(graph, places, strict=True):
        page.mouse.click(*(corner(page) + place))
        assert page.text_content("#details h2") == term
    best = next(iter(graph))
    page.mouse.click(*(corner(page) + places[0]))
    page.wait_for_function(
        "([x]) => window.dots.length > 25 && dots.at(-1)[0] === x", arg=[*places[0]]
    )
    lit = {list(graph)[(places == dot[:2]).all(axis=1).argmax()] for dot in dots(page)[25:]}
    assert lit == {best, *graph[best]}


def test_the_legend_shows_every_community(review, sample):
    page = review(sample)
    communities = set(nx.get_node_attributes(sample.term_graph(), "community").values())
    assert page.locator(".legend button").count() == len(communities)
    assert page.locator(".legend").evaluate("one => one.scrollHeight <= one.clientHeight")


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
    assert page.locator("#card .pairs > *").all_text_contents() == ["club", "Officer"]
    assert page.text_content("h1") == "Zachary's Karate Club"
    assert "34 nodes and 78 links" in page.text_content("#key")
    page.click("#close")
    assert page.is_hidden("#card")


def test_a_drawn_term_is_found_by_a_variant_and_told_in_words(visit, sample, tmp_path):
    graphterm.draw(sample.term_graph(60)).save(tmp_path / "map.html")
    page = visit(tmp_path / "map.html")
    page.fill("#search", "bms")
    assert page.text_content("#card strong") == "电池管理系统"
    assert "Occurrences" in page.text_content("#card")
    assert "community_name" not in page.text_content("#card")
