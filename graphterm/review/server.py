"""Serving a review to its user's browser, and to nobody else."""

import asyncio
import json
import os
import secrets
import warnings
from collections.abc import Callable, Mapping
from contextlib import closing
from http import HTTPStatus
from socket import socket
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application, RequestHandler

from graphterm.api.result import MAP_TERMS, Result
from graphterm.errors import GraphtermError, GraphtermWarning
from graphterm.review.session import Session, Versions
from graphterm.termbase import Change, EditConflictError, TermbaseFile

_LOOPBACK = "127.0.0.1"
_LARGEST_REQUEST = 10_000_000  # bytes


def serve(
    result: Result,
    termbase: str | os.PathLike[str],
    *,
    port: int = 0,
    title: str = "Terms",
    map_terms: int = MAP_TERMS,
    translations: Mapping[str, str] | None = None,
    announce: Callable[[str], object] = print,
) -> None:
    """Serve the review of a result on loopback, until the process is interrupted.

    Parameters
    ----------
    result
        The terms to review.
    termbase
        The CSV or TSV file that keeps the decisions. It is created if need be.
    port
        By default, any free one.
    title, map_terms
        As for `Result.explore`.
    translations
        A suggested translation for some terms, which is saved when the term is accepted.
    announce
        Called with the page's secret address, once that answers.
    """
    file = TermbaseFile(termbase, encoding=result.settings.encoding)
    with closing(listening_socket(port)) as listener:
        session = Session(
            result, file, title=title, map_terms=map_terms, translations=translations or {}
        )
        with closing(session), warnings.catch_warnings():
            # Every new ranking would repeat the warnings of the first.
            warnings.simplefilter("ignore", GraphtermWarning)
            asyncio.run(_serve(session, listener, announce))


def listening_socket(port: int) -> socket:
    """A socket on loopback, or an error that says why the port cannot be had."""
    if not 0 <= port <= 65535:
        raise GraphtermError(f"a port is a number up to 65535, not {port}")
    try:
        return bind_sockets(port, _LOOPBACK)[0]
    except OSError as error:
        raise GraphtermError(f"cannot listen on port {port}: {error.strerror}") from error


async def _serve(session: Session, listener: socket, announce: Callable[[str], object]) -> None:
    token, port = secrets.token_urlsafe(24), listener.getsockname()[1]
    routes = {"": _Page, "sync": _Sync, "glossary": _Glossary}
    application = Application(
        [(f"/([^/]*)/{path}", handler) for path, handler in routes.items()],
        session=session,
        token=token,
        log_function=lambda handler: None,  # a log would hold the token
    )
    server = HTTPServer(application, max_body_size=_LARGEST_REQUEST)
    server.add_socket(listener)
    try:
        # A browser that runs in the terminal does not return until it is closed.
        await asyncio.to_thread(announce, f"http://{_LOOPBACK}:{port}/{token}/")
        await asyncio.Event().wait()
    finally:
        server.stop()
        await server.close_all_connections()


class _Guarded(RequestHandler):
    @property
    def session(self) -> Session:
        return self.settings["session"]

    def set_default_headers(self) -> None:
        self.set_header("Cache-Control", "no-store")
        self.set_header("Content-Security-Policy", "frame-ancestors 'none'")
        self.set_header("Referrer-Policy", "same-origin")
        self.set_header("X-Content-Type-Options", "nosniff")

    def prepare(self) -> None:
        """The token keeps other users out, and the Host and Origin keep other sites out."""
        request, own = self.request, f"http://{self.request.host}"
        origin = request.headers.get("Origin", own if request.method == "GET" else None)
        is_local = request.host_name in (_LOOPBACK, "localhost") and origin == own
        token = self.settings["token"].encode()
        if not (is_local and secrets.compare_digest(self.path_args[0].encode(), token)):
            self.refuse(HTTPStatus.FORBIDDEN, "use the address that `graphterm review` printed")

    def refuse(self, status: HTTPStatus, cause: object, **details: Any) -> None:
        self.set_status(status)
        self.finish({"problem": str(cause), **details})


class _Page(_Guarded):
    def get(self, _token: str) -> None:
        self.write(self.session.html())


class _Sync(_Guarded):
    """Saves the changes that a page sends, if any, and answers with what is new to it."""

    def post(self, _token: str) -> None:
        try:
            sent = json.loads(self.request.body)
            known, changes = Versions(*map(int, sent["versions"])), [*map(_change, sent["changes"])]
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            return self.refuse(HTTPStatus.BAD_REQUEST, f"a malformed request: {error}")
        try:
            if changes:
                self.session.save(changes)
        except EditConflictError as error:
            conflict = {"term": error.term, "column": error.column, "found": error.found}
            return self.refuse(HTTPStatus.CONFLICT, error, conflict=conflict)
        except GraphtermError as error:
            return self.refuse(HTTPStatus.SERVICE_UNAVAILABLE, error)
        return self.write(self.session.news(known))


def _change(sent: dict[str, Any]) -> Change:
    change = Change(**sent)
    texts = [change.term, *change.variants, *change.cells.values(), *change.expected.values()]
    if not all(isinstance(text, str) for text in texts) or not isinstance(change.exact, int | None):
        raise TypeError("terms and cells are text")
    if not change.term.strip() or not change.cells.get("term", change.term).strip():
        raise ValueError("a term cannot be empty")
    return change


class _Glossary(_Guarded):
    async def get(self, _token: str) -> None:
        accepted_only = self.get_argument("only", "") == "accepted"
        format = self.get_argument("format", "")  # or Tornado would log the token with its error
        writing = self.session.glossary(format, accepted_only=accepted_only)
        try:
            self.write(await asyncio.wrap_future(writing))
        except GraphtermError as error:
            self.refuse(HTTPStatus.BAD_REQUEST, error)
        else:
            self.set_header("Content-Type", "application/octet-stream")
