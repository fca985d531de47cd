"""Who may use the review page: a browser on this machine that has the token, and no other site in that browser."""

import secrets
from typing import Any

import flask
from werkzeug.exceptions import HTTPException

# Any port, so that a tunnel may lead here from another. A name that merely resolves to this machine is refused.
_HOSTS = ("127.0.0.1", "localhost")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; style-src-attr 'unsafe-inline'; img-src data:; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    # The address holds the token, so it never goes to another site.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def guard(app: flask.Flask, token: str) -> None:
    """The token travels in each address. A cookie would also go to every other port of this machine."""

    @app.before_request
    def refuse_strangers() -> None:
        request = flask.request
        host = request.headers.get("Host", "")
        if host.partition(":")[0] not in _HOSTS:
            flask.abort(403, "This page answers only as 127.0.0.1.")
        if request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            flask.abort(403, "This page takes no requests from other sites.")
        if not secrets.compare_digest(request.args.get("token", "").encode(errors="replace"), token.encode()):
            flask.abort(403, "Open the whole address that reac review printed, with its token.")

    @app.url_defaults
    def add_token(endpoint: str, values: dict[str, Any]) -> None:
        values["token"] = token

    @app.after_request
    def add_headers(response: flask.Response) -> flask.Response:
        response.headers.update(_HEADERS)
        return response

    @app.errorhandler(HTTPException)
    def as_text(error: HTTPException) -> flask.Response:
        return flask.Response(error.description, error.code, mimetype="text/plain")
