import errno
import io
import threading
import time
from contextlib import ExitStack, closing

import pandas as pd
import pytest

import graphterm
from graphterm.explorer.page import given_work
from graphterm.review.session import Session, Versions
from graphterm.termbase import Change, TermbaseFile, read_termbase

NOTHING = Versions(-1, -1, 0)


@pytest.fixture
def session_of(termbase):
    with ExitStack() as stack:

        def session_of(result):
            options = {"title": "", "map_terms": 5, "translations": {}}
            return stack.enter_context(closing(Session(result, TermbaseFile(termbase), **options)))

        yield session_of


def learnt(session, known=NOTHING):
    while (news := session.news(known))["learning"]:
        time.sleep(0.01)
    return news


def test_the_review_ranks_as_the_command_does_and_sends_only_new_terms(session_of, termbase):
    result = graphterm.extract(graphterm.sample_corpus("en"), top=10)
    session, first = session_of(result), result.terms["term"].tolist()
    known = learnt(session)["versions"]
    session.save([Change(term, {"status": "rejected"}) for term in first[:3]])
    news = learnt(session, known)
    again = graphterm.extract(graphterm.sample_corpus("en"), top=10, termbase=termbase)
    expected = again.terms["term"].tolist()
    assert news["ranking"]["terms"][:10] == expected
    assert set(news["ranking"]["terms"][10:]) == set(first[:3])
    [batch] = news["batches"]
    assert [term["term"] for term in batch["terms"]] == [t for t in expected if t not in first]
    for row, _, _, own, _ in batch["contexts"]:
        assert own in (batch["terms"][row]["term"], *batch["terms"][row]["variants"])
    assert learnt(session, news["versions"]).keys() == {"versions", "learning", "problem"}


def test_saving_never_waits_for_the_ranking(session_of, bakery, termbase, monkeypatch):
    session, gate, rescore = session_of(bakery), threading.Event(), graphterm.Result.rescore
    monkeypatch.setattr(
        graphterm.Result, "rescore", lambda *a, **k: gate.wait(60) and rescore(*a, **k)
    )
    for term in ("oven", "steam"):
        session.save([Change(term, {"status": "rejected"})])
        assert session.news(NOTHING)["learning"]
    assert read_termbase(termbase).terms("rejected") == ["oven", "steam"]
    gate.set()
    assert learnt(session)["ranking"]["listed"] == 4


def test_a_note_does_not_start_a_ranking(session_of, bakery):
    session = session_of(bakery)
    session.save([Change("oven", {"note": "hot"})])
    assert learnt(session)["versions"].ranking == 0


def test_a_full_disk_spares_the_file(session_of, bakery, termbase, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    session = session_of(bakery)
    session.save([Change("oven", {"status": "accepted"})])
    before = termbase.read_bytes()
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(graphterm.GraphtermError, match="No space left"):
        session.save([Change("steam", {"status": "accepted"})])
    assert termbase.read_bytes() == before
    assert [entry["term"] for entry in session.news(NOTHING)["termbase"]["entries"]] == ["oven"]


def test_a_spoilt_file_is_named_and_the_review_goes_on_once_it_is_mended(
    session_of, bakery, termbase
):
    session = session_of(bakery)
    termbase.write_text("")
    assert "emptied" in learnt(session)["problem"]
    termbase.write_text("term,status\noven,accepted\novens,rejected\n")
    assert "both accepted and rejected" in learnt(session)["problem"]
    termbase.write_text("term,status\novens,rejected\n")
    news = learnt(session)
    assert (news["problem"], news["ranking"]["listed"]) == (None, 5)


@pytest.mark.parametrize("content", [None, "term,note\nsteam,wet\n"])
def test_the_lists_verdicts_move_into_the_termbase(content, session_of, bakery, termbase):
    if content:
        termbase.write_text(content)
    session = session_of(bakery.rescore(accept=["steam"], reject=["oven"]))
    assert read_termbase(termbase).terms("accepted") == ["steam"]
    session.save([Change("oven", {"status": "accepted"})])  # and so can be taken back
    news = learnt(session)
    assert (news["problem"], news["ranking"]["listed"]) == (None, 6)


def test_the_glossary_has_the_latest_work(session_of, bakery):
    session = session_of(bakery)
    session.save([Change("oven", {"status": "accepted", "translation": "烤箱"})])
    whole, accepted = (
        pd.read_excel(io.BytesIO(session.glossary("xlsx", accepted_only=only).result()))
        for only in (False, True)
    )
    assert len(whole) == 6
    assert accepted[["term", "translation"]].to_numpy().tolist() == [["oven", "烤箱"]]


PETS = (
    "The bottle is made of PET resin. We recycle PET film, and PET fibre is strong. "
    "My pet sleeps all day. A pet needs food, and every pet likes a walk."
)


def test_a_verdict_on_a_word_stays_off_the_acronym_that_looks_like_it(session_of, termbase):
    termbase.write_text("term,status\nPET,accepted\n", "utf-8")
    result = graphterm.extract(texts=PETS, method="cc", termbase=termbase, reject=["pet"])
    both = [{"term": "PET", "status": "accepted"}, {"term": "pet", "status": "rejected"}]
    assert given_work(result.study)["termbase"]["entries"] == both  # the offline page
    session = session_of(result)
    assert read_termbase(termbase).entries == both
    session.save([Change("pets", {"status": ""})])
    assert [entry["status"] for entry in read_termbase(termbase).entries] == ["accepted", ""]
