import json
from dataclasses import replace

import pandas as pd
import pytest

import graphterm
from graphterm.corpus import read_terms
from graphterm.termbase import read_termbase

pytestmark = pytest.mark.browser

RANKED = ["starter", "dough", "rye flour", "steam", "flour", "oven"]
MARKUP = '</script><img src=x onerror="document.title=1">'


def listed(page, verdict="row"):
    return page.locator(f"#rows .{verdict} .term").all_text_contents()


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def download(page, what, folder, format=None):
    page.click("#open-downloads")
    if format:
        page.select_option("#format", format)
    with page.expect_download() as started:
        page.click(f"#download-{what}")
    page.keyboard.press("Escape")
    path = folder / started.value.suggested_filename
    started.value.save_as(path)
    return path


def test_a_search_without_a_match_judges_nothing(review, bakery):
    page = review(bakery)
    press(page, "j / x Enter r")
    assert page.input_value("#search") == "xr"
    assert page.text_content("#progress") == "0 decided, 0 accepted"


def test_no_term_offers_a_way_back_to_itself(review, bakery):
    page = review(bakery)
    press(page, "j / o v e n Enter")
    assert "Back to starter" in page.text_content("#details")
    press(page, "Escape")
    assert page.text_content("#details h2") == "starter"
    assert "Back to" not in page.text_content("#details")


def test_a_verdict_on_an_acronym_stays_off_the_unlisted_word_that_looks_like_it(review, tmp_path):
    text = "We recycle PET film, and PET resin is strong. My pet sleeps, and a pet needs food."
    termbase = tmp_path / "given.csv"
    termbase.write_text("term,status,note\npet,,animal\n", "utf-8")
    page = review(graphterm.extract(texts=text, method="cc", candidates=["PET"], termbase=termbase))
    press(page, "j a")
    assert read_termbase(download(page, "termbase", tmp_path)).entries == [
        {"term": "pet", "status": "", "note": "animal"},
        {"term": "PET", "status": "accepted", "note": ""},
    ]


def test_searching_and_sorting(review, bakery):
    page = review(bakery)
    assert listed(page) == RANKED
    page.click("[data-sort=term]")
    assert listed(page) == sorted(RANKED)
    page.click("[data-sort=term]")
    press(page, "/ f l o u r Enter")  # the exact match, though "rye flour" now sorts before it
    assert page.text_content("#details h2") == "flour"
    press(page, "Escape")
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
    assert page.text_content("#progress") == "0 decided, 0 accepted"


def test_the_selected_term_shows_its_evidence(review, bakery):
    page = review(bakery)
    page.click("#rows >> text=dough")
    assert page.locator("#details mark").all_text_contents() == ["dough", "dough", "doughs"]
    assert page.text_content(".context") == "The starter lifts the dough.a.txt"
    assert page.text_content(".variant") == "doughs×"
    assert page.locator(".documents > *").all_text_contents() == ["b.txt", "2", "a.txt", "1"]
    assert page.get_attribute(".scores dd", "title") == "cd = 1.22"  # 3 × ln(3/2)
    assert page.text_content(".scores dd") == "no. 2"
    page.click(".chips >> text=oven")
    assert page.text_content("#details h2") == "oven"


def test_variants_of_case_alone_are_folded_away(review):
    text = "The dough rests. " * 3 + "Dough rises. " * 2 + "The DOUGH falls. " * 2 + "Two doughs."
    page = review(graphterm.extract(texts=text, method="cc", candidates=["dough"]))
    press(page, "j")
    assert page.locator(".variant:visible").all_text_contents() == ["doughs×"]
    assert set(page.locator("details .variant").all_text_contents()) == {"Dough×", "DOUGH×"}


def test_reasons_come_strongest_first(review, bakery):
    result = bakery.rescore()
    effects = {"length": 0.5, "rarity": -2.0, "script": 0.0}
    result.ranking = replace(result.ranking, reasons=lambda rows: pd.DataFrame(effects, rows))
    page = review(result)
    press(page, "j")
    assert page.locator(".reason").all_text_contents() == ["rarity−2.0", "length+0.5"]


def test_an_abbreviation_finds_its_row_and_shares_its_verdict(review, sample, tmp_path):
    page = review(sample)
    press(page, "/ b m s Enter")
    assert page.text_content("#details h2") == "电池管理系统"
    assert page.text_content(".variant") == "BMS×"
    assert "Chance that it is a whole term" in page.text_content(".scores")
    assert "shares a sentence with" in " ".join(page.locator(".reason").all_text_contents())
    press(page, "r")
    again = sample.rescore(reject=download(page, "rejected", tmp_path), top="all")
    assert {"BMS", "电池管理系统"}.isdisjoint(again.terms["term"])


def test_decisions_outlast_a_reload_and_reach_the_next_run(review, bakery, tmp_path):
    page = review(bakery)
    press(page, "ArrowDown a r a r z j a k u Control+a")
    page.reload()
    page.wait_for_selector("body[data-ready]")
    assert page.text_content("#details h2") == "flour"
    assert (listed(page, "accepted"), listed(page, "rejected")) == (
        ["starter", "rye flour"],
        ["dough"],
    )
    page.click("[data-filter=open]")
    assert listed(page) == ["steam", "flour", "oven"]
    files = {verdict[:6]: download(page, verdict, tmp_path) for verdict in ("accepted", "rejected")}
    assert bakery.rescore(**files, top=2).terms["term"].tolist() == ["starter", "rye flour"]


def test_a_second_round_keeps_the_first_and_can_overrule_it(review, bakery, tmp_path):
    page = review(bakery.rescore(accept=["Doughs", "steam"], reject=["oven"]))
    assert listed(page, "accepted") == ["dough", "steam"]
    press(page, "j j r")
    files = [download(page, verdict, tmp_path) for verdict in ("accepted", "rejected")]
    accepted, rejected = (sorted(path.read_text("utf-8-sig").splitlines()) for path in files)
    assert (accepted, rejected) == (["steam"], ["dough", "oven"])


def test_a_list_edited_since_overrules_the_browser(review, bakery):
    press(review(bakery), "j r r")
    page = review(bakery.rescore(accept=["starter"]))
    assert (listed(page, "accepted"), listed(page, "rejected")) == (["starter"], ["dough"])


def test_two_tabs_keep_each_others_decisions(review, bakery):
    one, other = review(bakery), review(bakery, name="copy.html")
    press(one, "j a")
    other.wait_for_selector("#rows .accepted")
    press(other, "End r")
    one.wait_for_selector("#rows .rejected")
    assert (listed(one, "accepted"), listed(one, "rejected")) == (["starter"], ["oven"])


def test_other_documents_get_earlier_decisions_only_on_request(review, bakery):
    press(review(bakery), "j a")
    page = review(graphterm.extract(texts="Feed the starter.", method="cd"))
    assert listed(page, "accepted") == []
    page.click("text=Carry them over")
    assert listed(page, "accepted") == ["starter"]
    page.click("#open-help")
    page.once("dialog", lambda dialog: dialog.accept())
    page.click("#forget")
    assert listed(page, "accepted") == []


def test_blocked_storage_is_said_and_downloads_still_work(review, bakery, tmp_path):
    blocked = "Object.defineProperty(window, 'localStorage', { get() { throw new Error() } })"
    page = review(bakery, before=blocked)
    press(page, "j a")
    assert "Download them" in page.text_content("#notices")
    assert download(page, "accepted", tmp_path).read_text("utf-8-sig") == "starter\n"


def test_markup_stays_text(review):
    texts = {MARKUP: f"The dough {MARKUP} rises beside rye<b flour, constructor."}
    terms = ["dough", "rye<b flour", "constructor"]
    page = review(graphterm.extract(texts=texts, method="cd", candidates=terms), title=MARKUP)
    assert listed(page) == terms
    press(page, "j a t")
    page.keyboard.insert_text(MARKUP)
    press(page, "Enter")
    assert page.text_content("#rows small") == MARKUP
    assert MARKUP in page.text_content(".context")
    assert page.text_content(".documents dt") == page.text_content("h1") == page.title() == MARKUP
    assert page.locator("img, .term b").count() == 0


def test_a_page_without_terms_opens(review, bakery):
    page = review(graphterm.extract(texts="Of the, and so.", method="cd"))
    press(page, "j a End z Escape")
    assert page.text_content("#shown") == "0 terms"


def test_a_held_key_decides_one_term(review, bakery):
    page = review(bakery)
    for key in "jaaa":
        page.keyboard.down(key)
    assert listed(page, "accepted") == ["starter"]


def test_a_community_filters_the_list(review, sample):
    page = review(sample, map_terms=60)
    members = [term for term, n in sample.term_graph(60).nodes(data="community") if n == 0]
    page.click(".legend button")
    assert sorted(listed(page)) == sorted(members)
    outside = next(term for term in sample.terms["term"] if term not in members)
    page.fill("#search", outside)
    assert "The filters hide" in page.text_content("#hints")
    page.click("#hints button >> nth=-1")
    assert listed(page)[0] == outside


def test_five_thousand_terms_are_light_and_all_within_reach(review, tmp_path):
    corpus = graphterm.sample_corpus()
    result = graphterm.extract(corpus, method="tf-idf", top=5000)
    page = review(result, map_terms=1000)
    assert (tmp_path / "page.html").stat().st_size < 10_000_000
    press(page, "End")
    assert page.text_content("#details h2") == listed(page)[-1] == result.terms["term"][4999]
    assert len(listed(page)) < 60


def test_typing_a_search_judges_nothing_when_the_list_is_hidden(review, bakery):
    page = review(bakery)
    press(page, "j")
    page.click("text=Hide list")
    page.keyboard.type("/rotor area")
    assert page.input_value("#search") == "rotor area"
    assert page.text_content("#progress") == "0 decided, 0 accepted"
    assert "No listed term matches." in page.text_content("#hints")


def test_a_double_click_accepts_one_term(review, bakery):
    page = review(bakery)
    press(page, "j")
    page.dblclick(".verdicts .accepted")
    assert listed(page, "accepted") == ["starter"]


def test_a_search_sees_through_plurals_hyphens_and_traditional_characters(review):
    terms = ["gearbox", "VAWT", "feed-in tariff", "battery life", "专利权", "C++"]
    page = review(graphterm.extract(texts=". ".join(terms), method="cd", candidates=terms))
    typed = ["gearboxes", "VAWTs", "feed in tariff", "batteries", "專利權", "c++"]
    for query, term in zip(typed, terms, strict=True):
        page.fill("#search", query)
        assert listed(page) == [term]


def test_there_is_a_way_back_from_a_followed_term_and_from_a_search(review, bakery):
    page = review(bakery)
    press(page, "j j")
    page.click(".chips >> text=oven")
    page.click(".chips >> text=steam")
    page.click("#back")
    page.wait_for_selector("#details h2:text-is('oven')")
    page.go_back()
    page.wait_for_selector("#details h2:text-is('dough')")
    press(page, "/ s t e a m Enter Escape")
    assert (page.text_content("#details h2"), listed(page)) == ("dough", RANKED)


def test_no_term_is_cut_off_at_1280_pixels(review):
    term = "horizontal-axis wind turbine blade element theory"
    page = review(graphterm.extract(texts=f"We use {term}.", method="cd", candidates=[term]))
    page.set_viewport_size({"width": 1280, "height": 720})
    fits = "one => one.scrollWidth <= one.clientWidth && one.scrollHeight <= one.clientHeight + 2"
    assert page.locator("#rows .name").evaluate(fits)


def test_several_rows_are_judged_undone_and_redone_at_once(review, bakery):
    page = review(bakery)
    press(page, "j Shift+ArrowDown")
    page.click("#rows >> text=oven", modifiers=["Control"])
    press(page, "r")
    assert listed(page, "rejected") == ["starter", "dough", "oven"]
    press(page, "z")
    assert listed(page, "rejected") == []
    press(page, "Shift+Z")
    assert listed(page, "rejected") == ["starter", "dough", "oven"]


def test_corrections_additions_and_notes_reach_the_termbase(review, bakery, tmp_path):
    (tmp_path / "old.csv").write_text("术语,client\nlevain,=ACME\n", "utf-8")
    with pytest.warns(graphterm.GraphtermWarning):
        page = review(bakery.rescore(termbase=tmp_path / "old.csv"))
    page.click("#rows >> text='flour'")
    page.keyboard.type('nsay "fine", twice\n')
    press(page, "c Home")
    page.keyboard.type("wheat \n")
    assert page.text_content("#details mark") == "Wheat flour"
    page.click("#rows >> text='starter'")
    page.locator(".quote", has_text="Salt slows").dblclick(position={"x": 8, "y": 8})
    page.click("text=Add as another")
    page.click("#rows >> text='dough'")
    page.click(".variant button")
    page.fill("#search", "proofing basket")
    page.click("#add")
    press(page, "z y")
    page.reload()
    termbase = read_termbase(download(page, "termbase", tmp_path))
    assert termbase.header[:2] == ("术语", "client")
    assert [{k: v for k, v in entry.items() if v} for entry in termbase.entries] == [
        {"term": "levain", "client": "=ACME"},
        {"term": "flour", "status": "rejected", "note": 'say "fine", twice'},
        {"term": "wheat flour", "status": "accepted", "note": 'say "fine", twice'},
        {"term": "Salt", "status": "accepted"},
        {"term": "doughs", "parted_from": "dough"},
        {"term": "proofing basket", "status": "accepted"},
    ]


def test_the_offline_glossary_opens_in_every_format(review, bakery, tmp_path):
    page = review(bakery)
    page.keyboard.type("jr")
    press(page, "d")
    page.keyboard.insert_text("=面 & <b>")
    press(page, "Enter a")
    for format in ("csv", "tsv", "xlsx", "json", "tbx", "txt"):
        path = download(page, "glossary", tmp_path, format)
        assert [term for term in read_terms(path) if term != "doughs"] == RANKED[1:]
        if format not in ("json", "txt"):
            assert read_termbase(path).entry("dough")["definition"] == "=面 & <b>"


def test_a_verdict_on_a_page_with_lists_holds_on_one_without(review, bakery):
    press(review(bakery.rescore(accept=["starter"])), "j r")
    assert listed(review(bakery), "rejected") == ["starter"]


def test_earlier_rejections_and_known_terms_are_shown_and_carried_on(review, bakery, tmp_path):
    page = review(bakery.rescore(known=["steam"], reject=["oven"]))
    page.click("[data-filter=rejected]")
    press(page, "j a")
    assert set(read_terms(download(page, "accepted", tmp_path))) == {"steam", "oven"}


def test_a_line_deleted_by_hand_stays_deleted_unless_asked_back(review, bakery, tmp_path):
    page = review(bakery)
    press(page, "j a a r")
    download(page, "accepted", tmp_path)
    press(page, "a")  # after the download, so no list can know of it
    page = review(bakery.rescore(accept=["starter"]))
    assert listed(page, "accepted") == ["starter", "steam"]
    assert listed(page, "rejected") == ["rye flour"]
    page.click("text=Bring them back")
    assert listed(page, "accepted") == ["starter", "dough", "steam"]


def test_the_first_releases_decisions_are_offered_whatever_their_key_and_spelling(
    review, bakery, tmp_path
):
    old = {"Starter": "accept", "Doughs": "reject", "lifts the dough": "reject", "levain": "accept"}
    records = json.dumps([[term, [verdict, "open"]] for term, verdict in old.items()])
    storage = {"graphterm:0123456789abcdef": records, "graphterm:damaged": "[[1"}
    page = review(bakery)
    page.evaluate("storage => Object.assign(localStorage, storage)", storage)
    page.reload()
    page.wait_for_selector("#notices >> text=4 decisions")
    press(page, "End a")
    page.reload()  # a decision and a reload do not withdraw the offer
    page.click("#notices >> text=Carry them over")
    assert listed(page, "accepted") == ["starter", "oven", "levain"]
    assert listed(page, "rejected") == ["dough", "lifts the dough"]
    assert page.text_content("#notices") == ""
    assert page.evaluate("localStorage['graphterm:0123456789abcdef']") == records


def test_it_says_when_few_terms_are_left(review, sample):
    page = review(sample, map_terms=10)
    press(page, "j a Shift+PageDown Shift+PageDown r")
    assert page.text_content("#outlook") == ""
    press(page, "Shift+PageDown r")
    assert page.text_content("#outlook").endswith("0 of the last 50. Few terms are left to find.")


def test_the_page_follows_the_browsers_language(review, bakery):
    page = review(bakery, before="Object.defineProperty(navigator, 'language', {value: 'zh-TW'})")
    press(page, "j a")
    assert page.text_content("#progress") == "已判定 1 个，接受 1 个"
    assert page.text_content("#open-help") == "帮助"


def test_names_can_be_set_aside(review, bakery):
    result = bakery.rescore()
    is_name = result.ranking.candidates.frequency == 1
    result.ranking = replace(result.ranking, is_name=is_name)
    page = review(result)
    page.select_option("#kind", "name")
    assert listed(page) == ["rye flour", "steam"]
    page.select_option("#kind", "term")
    assert listed(page) == ["starter", "dough", "flour", "oven"]
