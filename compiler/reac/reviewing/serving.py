"""Serving the review page, to this machine alone."""

import secrets
import socket

from werkzeug.serving import WSGIRequestHandler, make_server

from reac.errors import ReacError
from reac.reviewing.page import create_app
from reac.reviewing.session import Session

HOST = "127.0.0.1"


class _QuietHandler(WSGIRequestHandler):
    def log_request(self, code: int | str = "-", size: int | str = "-") -> None:
        """Each line would repeat the token."""


class PageServer:
    """It listens at `address` from the start, and answers while `http.serve_forever()` runs."""

    def __init__(self, session: Session, port: int = 0) -> None:
        token = secrets.token_urlsafe(24)
        # Left to bind a port that is taken, werkzeug would print its own advice and exit.
        try:
            listener = socket.create_server((HOST, port))
        except OSError as error:
            raise ReacError(f"port {port} cannot be used ({error.strerror}); give another --port, or none") from None
        with listener:
            app = create_app(session, token)
            self.http = make_server(HOST, port, app, threaded=True, request_handler=_QuietHandler, fd=listener.fileno())
            self.address = f"http://{HOST}:{listener.getsockname()[1]}/?token={token}"
