import json
import signal
import socket
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from graphterm.cli import main
from graphterm.termbase import read_termbase

ACCEPT = {"term": "gluten", "cells": {"status": "accepted"}}


def ask(address, path="", body=None, **headers):
    """The status and the body. A POST has the page's own Origin, unless one is given."""
    place = urlsplit(address)
    if body is not None:
        headers = {"Origin": f"http://{place.netloc}"} | headers
    with closing(HTTPConnection(place.netloc)) as connection:
        sent = {name: value for name, value in headers.items() if value}
        connection.request("GET" if body is None else "POST", place.path + path, body, sent)
        response = connection.getresponse()
        return response.status, response.read()


def save(address, *changes, **headers):
    return ask(address, "sync", json.dumps({"versions": [0, 0, 1], "changes": changes}), **headers)


def test_only_its_own_page_is_answered_and_bad_requests_change_nothing(start, termbase):
    process, address = start()
    place, empty = urlsplit(address), termbase.read_bytes()
    assert place.hostname == "127.0.0.1"
    assert ask(address)[0] == ask(address, Host=f"localhost:{place.port}")[0] == 200
    assert ask(f"http://{place.netloc}/")[0] == 404
    for wrong in (f"http://{place.netloc}/{token}/" for token in ("guess", "%E4%B8%AD")):
        assert ask(wrong)[0] == ask(wrong, "glossary?format=csv")[0] == 403
        assert save(wrong, ACCEPT)[0] == 403
    elsewhere = f"site.example:{place.port}"
    assert ask(address, Host=elsewhere)[0] == 403
    assert save(address, ACCEPT, Host=elsewhere, Origin=f"http://{elsewhere}")[0] == 403
    for origin in (f"http://{elsewhere}", "http://127.0.0.1:1", "null", None):
        assert save(address, ACCEPT, Origin=origin)[0] == 403
    for change in ({}, "x", ACCEPT | {"term": " "}, ACCEPT | {"cells": {"note": 1}}):
        assert save(address, ACCEPT, change)[0] == 400
    assert ask(address, "sync", "{")[0] == ask(address, "glossary?format=../x")[0] == 400
    assert termbase.read_bytes() == empty

    process.send_signal(signal.SIGINT)
    assert process.wait(60) == 0
    assert len(process.stderr.read().splitlines()) == 1


def test_what_was_answered_outlasts_a_kill_and_no_edit_is_overwritten(start, termbase):
    process, address = start()
    termbase.write_text("term,note,client\ngluten,theirs,ACME\n")
    note = {"term": "gluten", "cells": {"note": "mine"}, "expected": {"note": ""}}
    status, body = save(address, note)
    assert (status, json.loads(body)["conflict"]["found"]) == (409, "theirs")
    assert save(address, ACCEPT)[0] == 200
    process.kill()
    assert read_termbase(termbase).entries == [
        {"term": "gluten", "note": "theirs", "client": "ACME", "status": "accepted"}
    ]
    _, again = start("--port", str(urlsplit(address).port))
    assert ask(address)[0] == 403  # each run has its own token
    assert ask(again, "glossary?format=txt&only=accepted") == (200, b"gluten\n")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ([], "--termbase terms.csv"),
        (["--termbase", "terms.xlsx"], "only a .csv or .tsv"),
        (["--termbase", "nowhere/terms.csv"], "there is no folder"),
        (["--termbase", "terms.csv", "--port", "70000"], "up to 65535"),
        (["--termbase", "terms.csv", "--port", "{taken}"], "cannot listen on port"),
        (["--termbase", "terms.csv", "--translations", "pairs.csv"], "pairs.csv"),
        (["--termbase", "terms.csv"], "missing.txt"),
    ],
)
def test_a_mistake_is_one_line_and_leaves_no_file(options, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    with socket.create_server(("127.0.0.1", 0)) as other:
        options = [option.format(taken=other.getsockname()[1]) for option in options]
        assert main(["review", "missing.txt", *options]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert cause in line
    assert not list(tmp_path.iterdir())
