"""The Flask app: its routes, its error answers, and the headers on every response."""

import threading
from collections.abc import Iterable
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from flask import Flask, Response, g, jsonify, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from service.limits import Limits
from service.sparql.pool import BusyError, Pool
from service.web import api, linked_data, pages, reconcile, sparql_protocol
from service.web.context import Service, href
from service.web.negotiation import status_of, wants_html
from service.workspace import Workspace
from tracer.errors import ConceptraceError, WorkspaceError

if TYPE_CHECKING:
    from wsgiref.types import StartResponse, WSGIEnvironment

# Each kind of work that can keep a request waiting has its own room, so that it cannot shut out the rest.
ROOM = {"sparql": 24, "dumps": 4, "check": 8, "other": 16}
MOST_BODY_BYTES = 1 << 20
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}
CORS = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Allow-Methods": "GET, POST, HEAD, OPTIONS",
    "Access-Control-Allow-Headers": "Accept, Content-Type, If-None-Match",
    "Access-Control-Expose-Headers": "ETag, Content-Location, Retry-After",
}
_DATA = (api.routes, linked_data.routes, reconcile.routes, sparql_protocol.routes)
# Their links lead to ever more traces, each worked out on request, so a crawler would never finish.
_ENDLESS = ("trace", "compare", "word", "check")


def create_app(workspace: Workspace, *, show_passages: bool = False, limits: Limits | None = None) -> Flask:
    """A WSGI app that only reads the workspace, and sees each new state of it."""
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = app.config["MAX_FORM_MEMORY_SIZE"] = MOST_BODY_BYTES
    app.json.sort_keys = app.json.ensure_ascii = False  # type: ignore[attr-defined]
    app.extensions["conceptrace"] = Service(workspace, Pool(workspace, limits or Limits()), show_passages)
    app.add_template_global(href)
    _limit_room(app)
    for routes in _DATA:
        app.register_blueprint(routes)
    pages.register(app)
    app.register_error_handler(ConceptraceError, _refusal)
    app.register_error_handler(HTTPException, _refusal)
    app.after_request(_finish)
    _mount_at_base(app, workspace)
    return app


def _mount_at_base(app: Flask, workspace: Workspace) -> None:
    """Serve under the base IRI's path, whether or not a proxy has taken that prefix off."""
    inner = app.wsgi_app

    def mounted(environ: "WSGIEnvironment", start_response: "StartResponse") -> Iterable[bytes]:
        prefix = urlsplit(workspace.state().base_iri).path.removesuffix("/")
        if prefix and not environ.get("SCRIPT_NAME"):
            environ["SCRIPT_NAME"] = prefix
            path = environ.get("PATH_INFO", "")
            if f"{path}/".startswith(f"{prefix}/"):
                environ["PATH_INFO"] = path[len(prefix) :] or "/"
        return inner(environ, start_response)

    app.wsgi_app = mounted  # type: ignore[method-assign]


def _limit_room(app: Flask) -> None:
    rooms = {name: threading.Semaphore(places) for name, places in ROOM.items()}

    @app.before_request
    def enter() -> None:
        if request.path.startswith("/static/"):
            return
        name = "dumps" if request.endpoint == "linked.dump" else request.blueprint
        room = rooms.get(name or "", rooms["other"])
        if not room.acquire(blocking=False):
            raise BusyError
        g.room = room

    @app.after_request
    def stay_while_streaming(response: Response) -> Response:
        if request.endpoint == "linked.dump" and response.is_streamed and "room" in g:
            response.call_on_close(g.pop("room").release)
        return response

    @app.teardown_request
    def leave(_: BaseException | None) -> None:
        if "room" in g:
            g.pop("room").release()


def _refusal(error: ConceptraceError | HTTPException) -> Response:
    status = status_of(error)
    message = (error.description or error.name) if isinstance(error, HTTPException) else str(error)
    if isinstance(error, WorkspaceError):
        message = "The workspace cannot be read."  # The cause names the server's own files.
    if request.path.startswith(("/api/", "/reconcile")):
        response = jsonify(error=message)
    elif wants_html():
        response = Response(pages.render_page("error.html", status=status, message=message))
    else:
        response = Response(message + "\n", mimetype="text/plain")
    response.status_code = status
    response.vary.add("Accept")
    if isinstance(error, BusyError):
        response.headers["Retry-After"] = "2"
    if isinstance(error, MethodNotAllowed):
        response.allow.update(error.valid_methods or ())
    return response


def _finish(response: Response) -> Response:
    for name, value in HEADERS.items():
        response.headers.setdefault(name, value)
    if request.blueprint in _ENDLESS:
        response.headers["X-Robots-Tag"] = "nofollow"
    # Pages may hold corpus passages, so other sites get the data alone.
    if any(request.blueprint == routes.name for routes in _DATA) or (
        request.path == "/" and response.mimetype != "text/html"
    ):
        response.headers.update(CORS)
    if request.method in ("GET", "HEAD") and response.status_code == 200 and not response.direct_passthrough:
        response.headers.setdefault("Cache-Control", "no-cache")
        if not response.is_streamed:
            response.add_etag()
        if request.if_none_match.contains_weak(response.get_etag()[0] or ""):
            response.status_code = 304
    return response
