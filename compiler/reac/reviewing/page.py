"""The review page: one HTML page, and the fragments and actions that its script asks for."""

import json
import re
import secrets
import threading
from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any

import flask
import jinja2
from flask.typing import ResponseReturnValue

from reac.errors import ReacError
from reac.grading.worker import read_ending
from reac.refining.planning import Plan, apply, open_questions, plan_refinement
from reac.resources import TEMPLATES
from reac.reviewing import wording
from reac.reviewing.exhibits.homes import exhibits
from reac.reviewing.exhibits.parts import short_title
from reac.reviewing.flips import flips_under
from reac.reviewing.grouping import Group
from reac.reviewing.guard import guard
from reac.reviewing.review import rollout_path
from reac.reviewing.session import Session
from reac.task.wording import counted, escaped

_FOLDER = TEMPLATES / "review"
_REQUEST_LIMIT = 1 << 20

View = Callable[..., ResponseReturnValue]


def create_app(session: Session, token: str) -> flask.Flask:
    app = flask.Flask(__name__, template_folder=_FOLDER, static_folder=_FOLDER / "static")
    app.config["MAX_CONTENT_LENGTH"] = _REQUEST_LIMIT
    app.jinja_options = {
        "autoescape": True,
        "finalize": lambda value: _visible(value) if type(value) is str else value,
        "undefined": jinja2.StrictUndefined,
        "trim_blocks": True,
        "lstrip_blocks": True,
    }
    app.jinja_env.filters.update(counted=counted, gist=wording.gist, place=short_title, number="{:,}".format)
    app.jinja_env.tests["web_address"] = lambda text: bool(re.fullmatch(r"https?://\S+", text))
    guard(app, token)

    views = _Views(session)
    app.get("/")(views.in_turn(views.page))
    app.get("/groups/<id>")(views.in_turn(views.group))
    app.post("/groups/<id>/label")(views.in_turn(views.label))
    app.post("/undo")(views.in_turn(views.undo))
    app.post("/preview")(views.in_turn(views.preview))
    app.post("/apply")(views.in_turn(views.apply))
    # Drafting may take seconds, and reads nothing of the session.
    app.get("/questions")(views.questions)
    for expected in (ReacError, OSError, ValueError):
        app.register_error_handler(expected, _explain)
    return app


class _Views:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._lock = threading.Lock()
        # The last preview, by the ticket that applies it. A label makes it out of date.
        self._previewed: dict[str, Plan] = {}

    def in_turn(self, view: View) -> View:
        @wraps(view)
        def locked(**arguments: str) -> ResponseReturnValue:
            with self._lock:
                return view(**arguments)

        return locked

    def page(self) -> str:
        review = self._session.review
        return flask.render_template(
            "page.html.jinja",
            review=review,
            prompt=self._session.loaded.prompt,
            sections=wording.sections(review),
            progress=self._progress(),
        )

    def group(self, id: str) -> str:
        group = self._group(id)
        _, reply, keys = read_ending(rollout_path(self._session.rollouts, group.rollouts[0]))
        with self._session.home_of(group.rollouts[0]) as home:
            found = exhibits(self._session.noise, home, group.differences)
        return flask.render_template(
            "group.html.jinja",
            group=group,
            exhibits=found,
            replies=(reply, self._session.loaded.states.replies.get("end")),
            keys={key: value if isinstance(value, str) else json.dumps(value) for key, value in keys.items()},
        )

    def label(self, id: str) -> Mapping[str, Any]:
        verdict = _given("verdict")
        if verdict not in ("pass", "fail", None):
            flask.abort(400, "A label is pass, fail or null.")
        self._previewed.clear()
        warnings = self._session.set_label(self._group(id), verdict)
        return {**self._progress(), "warnings": [_visible(warning.message) for warning in warnings]}

    def undo(self) -> Mapping[str, Any]:
        self._previewed.clear()
        group = self._session.undo()
        return {**self._progress(), "group": group.id if group else None}

    def questions(self) -> str:
        return flask.render_template("questions.html.jinja", questions=open_questions(self._session.task))

    def preview(self) -> str:
        answers = _given("answers") or {}
        if not isinstance(answers, dict) or not all(isinstance(option, str) for option in answers.values()):
            flask.abort(400, "Answers are the ids of options, by the ids of their questions.")
        self._previewed.clear()
        plan = plan_refinement(self._session.task, answers)
        flips = flips_under(plan.loaded, self._session) if plan.diff else []
        ticket = secrets.token_hex(8)
        self._previewed[ticket] = plan
        labels = self._session.labels
        return flask.render_template("preview.html.jinja", plan=plan, flips=flips, ticket=ticket, labels=labels)

    def apply(self) -> Mapping[str, Any]:
        plan = self._previewed.pop(str(_given("ticket")), None)
        if plan is None:
            raise ReacError("the labels or answers have changed since that preview; preview it again")
        apply(plan)
        self._session.reload()
        return {}

    def _group(self, id: str) -> Group:
        if id not in self._session.groups:
            flask.abort(404, "There is no such group now. Load the page again.")
        return self._session.groups[id]

    def _progress(self) -> dict[str, Any]:
        return {"labels": self._session.labels, "can_undo": self._session.can_undo}


def _given(name: str) -> Any:
    body = flask.request.get_json()
    if not isinstance(body, dict):
        flask.abort(400, "The request is a JSON object.")
    return body.get(name)


def _explain(error: Exception) -> flask.Response:
    return flask.Response(_visible(str(error)), 409, mimetype="text/plain")


def _visible(text: str) -> str:
    return escaped(text, but="\n\t\xa0")
