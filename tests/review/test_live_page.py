import resource

import pytest

import graphterm
from graphterm.termbase import read_termbase

pytestmark = pytest.mark.browser


@pytest.fixture
def tab(chromium):
    """Opens an address in a new tab. A script error fails the test."""
    context, faults = chromium.new_context(viewport={"width": 1280, "height": 900}), []
    context.on("weberror", lambda error: faults.append(error.error))

    def tab(address):
        page = context.new_page()
        page.goto(address)
        page.wait_for_selector("body[data-ready]")
        return page

    yield tab
    context.close()
    assert not faults


def listed(page, verdict="row"):
    return page.locator(f"#rows .{verdict} .term").all_text_contents()


def saved(page):
    page.wait_for_selector("#saved:text-is('Saved in terms.csv')")


def work(termbase):
    entries = read_termbase(termbase).entries
    return {entry.pop("term"): {k: v for k, v in entry.items() if v} for entry in entries}


def test_a_review_learns_below_the_cursor_and_saves_each_step(start, tab, termbase, tmp_path):
    [best] = graphterm.extract(graphterm.sample_corpus("en"), top=1).terms["term"]
    (tmp_path / "pairs.csv").write_text(f"zh,en\n面筋,{best}\n", "utf-8")
    page = tab(start("--top", "20", "--translations", tmp_path / "pairs.csv")[1])
    before = listed(page)
    page.keyboard.type("jrrr")
    page.wait_for_selector("#term-23")  # three others have come in
    assert listed(page)[:5] == before[:5]
    assert page.text_content("#details h2") == before[3]
    page.keyboard.type("zzz")
    saved(page)
    assert work(termbase) == {}

    page.keyboard.type(f"/{best}\na")
    page.fill("#search", "of the dough")
    page.click("#add")
    page.wait_for_selector(".documents")  # the server has found it in the text
    page.keyboard.type("nadded\n")
    saved(page)
    assert work(termbase) == {
        best: {"status": "accepted", "translation": "面筋"},
        "of the dough": {"status": "accepted", "note": "added"},
    }
    page.click("#open-downloads")
    with page.expect_download() as started:
        page.click("#download-glossary")
    started.value.save_as(tmp_path / "glossary.xlsx")
    assert read_termbase(tmp_path / "glossary.xlsx").entry(best)["translation"] == "面筋"


def test_two_tabs_a_full_disk_and_a_killed_server_lose_nothing(start, tab, termbase, tmp_path):
    process, address = start()
    one, other = tab(address), tab(address)
    first, second, third = listed(one)[:3]
    one.keyboard.type("jnmine")
    assert one.text_content("#saved") == "Enter saves what you write"
    other.keyboard.type("jntheirs\na")
    one.wait_for_selector("#rows .accepted")
    one.keyboard.press("Enter")
    one.wait_for_selector("#notices >> text=“mine”")
    assert work(termbase) == {first: {"status": "accepted", "note": "theirs"}}
    one.click("text=Save mine")
    saved(one)
    assert work(termbase)[first]["note"] == "mine"
    other.close()

    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (10, resource.RLIM_INFINITY))
    one.keyboard.type(f"/{second}\nr")
    one.wait_for_selector("#saved:text-is('1 change not saved')")
    assert (listed(one, "unsaved"), list(work(termbase))) == ([second], [first])
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    saved(one)
    assert work(termbase)[second] == {"status": "rejected"}

    process.kill()
    one.keyboard.type(f"/{third}\na")
    with one.expect_download() as started:
        one.click("text=with your unsaved changes")
    started.value.save_as(tmp_path / "rescued.csv")
    assert work(tmp_path / "rescued.csv") == work(termbase) | {third: {"status": "accepted"}}


def test_every_kind_of_edit_is_undone_and_redone_in_the_file(start, tab, termbase, tmp_path):
    termbase.write_text("term,status,client\nDoughs,accepted,ACME\n")
    (tmp_path / "listed.txt").write_text("dough\nloaf\noven\nflour\n")
    page = tab(start("--candidates", tmp_path / "listed.txt")[1])
    page.keyboard.type("/dough\nc\n")  # the same term, spelt better
    page.keyboard.type("/flour\nnwhite\nc")
    page.keyboard.press("Home")
    page.keyboard.type("wheat \n/loaf\n")
    page.click(".variant:has-text('loaves') button")
    page.keyboard.type("/loaves\nr")
    expected = {
        "dough": {"status": "accepted", "client": "ACME"},
        "flour": {"status": "rejected", "note": "white"},
        "wheat flour": {"status": "accepted", "note": "white"},
        "loaves": {"status": "rejected", "parted_from": "loaf"},
    }
    original = {"Doughs": expected["dough"]}
    for keys, entries in (("", expected), ("zzzzz", original), ("yyyyy", expected)):
        page.keyboard.type(keys)
        saved(page)
        assert work(termbase) == entries
    page.keyboard.press("Escape")
    page.reload()
    page.wait_for_selector("#rows .open >> text='loaf'")
    assert page.text_content("#notices") == ""
