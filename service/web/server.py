"""Running the app on waitress."""

import errno
import ipaddress
import logging
import signal
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import closing
from urllib.parse import urlsplit

from waitress.server import create_server

from service.graphs import store_folder
from service.limits import Limits
from service.publishing.naming import Names
from service.web.app import MOST_BODY_BYTES, ROOM, create_app
from service.workspace import Workspace
from tracer.errors import InputError
from tracer.progress import note


def serve(
    workspace: Workspace,
    host: str = "127.0.0.1",
    port: int = 8000,
    *,
    show_passages: bool = False,
    limits: Limits | None = None,
    on_ready: Callable[[str], object] = print,
) -> None:
    """Serve the workspace until interrupted. `on_ready` gets the URL; port 0 picks a free port."""
    with _listen(host, port) as listener:
        address = _address(listener)
        _follow(workspace, address)
        if not workspace.state().parts:
            note(f"The workspace {workspace.path} is empty. Choose another with --workspace, or fill it.")
        store_folder(workspace)
        app = create_app(workspace, show_passages=show_passages, limits=limits)
        server = create_server(
            app,
            sockets=[listener],
            threads=sum(ROOM.values()) + 4,  # Some are always free, to answer 503.
            connection_limit=400,
            channel_timeout=30,
            max_request_body_size=MOST_BODY_BYTES,
            ident="conceptrace",
        )
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        if threading.current_thread() is threading.main_thread():
            signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        with closing(app.extensions["conceptrace"].pool) as pool:
            pool.warm_up()
            threading.Thread(target=_warm_up, args=[workspace], daemon=True).start()
            on_ready(address + urlsplit(workspace.state().base_iri).path[1:])
            server.run()


def _warm_up(workspace: Workspace) -> None:
    """Index the catalogue and calibrate the advice before the first visitor has to wait for them."""
    Names(workspace)
    if workspace.published_ontologies():
        from service.advice.checking import calibrate_published

        calibrate_published(workspace)


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise InputError(f"Port {port} is in use. Choose another with --port.") from None
        raise InputError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None


def _address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    if ipaddress.ip_address(host).is_unspecified:
        note("Listening on every interface. Set the public address with `conceptrace config base-iri`.")
        host = "::1" if ":" in host else "127.0.0.1"
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def _follow(workspace: Workspace, address: str) -> None:
    """Until the owner sets a public base IRI, it follows the server, so that every IRI dereferences."""
    state = workspace.state()
    base = urlsplit(state.base_iri)
    if (
        state.parts
        and base.hostname in ("127.0.0.1", "::1")
        and base.path == "/"
        and state.base_iri != address
    ):
        workspace.configure(base_iri=address)
        note(f"IRIs now start with {address}")
