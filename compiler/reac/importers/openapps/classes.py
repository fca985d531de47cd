"""The fields of each task class, and reading one task's YAML into a Step."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from reac.errors import Diagnostic, Refusal
from reac.importers.openapps.yaml_file import Mapping, Place
from reac.task.problems import quote, suggestion


@dataclass(frozen=True)
class Step:
    """A task or sub-task. Two are equal when they differ in wording alone."""

    kind: str
    fields: dict[str, Any]
    written: Mapping = field(compare=False)

    def __getitem__(self, name: str) -> Any:
        return self.fields[name]


@dataclass(frozen=True)
class _Type:
    wanted: str
    accepts: Callable[[Any], bool]
    required: bool = True
    default: Any = None

    def optional(self, default: Any = None) -> "_Type":
        return _Type(self.wanted, lambda value: value is None or self.accepts(value), False, default)


def _number(least: float, most: float) -> _Type:
    return _Type(f"a number from {least} to {most}", lambda n: type(n) in (int, float) and least <= n <= most)


def _is_text(value: Any) -> bool:
    return isinstance(value, str) and bool(value.strip())


def _is_month(value: Any) -> bool:
    return isinstance(value, str) and re.fullmatch("[0-9]{4}-(0[1-9]|1[0-2])", value) is not None


def _list_of(wanted: str, accepts: Callable[[Any], bool]) -> _Type:
    return _Type(wanted, lambda value: isinstance(value, list) and all(map(accepts, value)))


_TEXT = _Type("text that is not blank; put a number, or a word such as no, in quotes", _is_text)
_STRING = _Type("text; put a number in quotes", lambda value: isinstance(value, str))
_NULLABLE = _Type("text or null; put a number in quotes", lambda value: value is None or isinstance(value, str))
_ANY = _Type("anything", lambda value: True)
_MONEY = _number(0, 10**12)
_TASK = _Type("a task, with its `_target_`", lambda value: isinstance(value, Mapping))
_NAMES = _list_of("a list of names", _is_text)
_OPTIONS = _Type("a map of text", lambda value: isinstance(value, dict) and all(map(_is_text, value.values())))
_MONTH = _Type("a month, as 2031-01", _is_month)
_FACTS = _list_of("a list of texts or numbers", lambda value: _is_text(value) or type(value) in (int, float))

_WORDING = {"_target_": _TEXT, "goal": _TEXT, "goal_style": _STRING.optional()}
_IGNORED = dict.fromkeys(("context", "_convert_"), _ANY.optional())
_BINNED = {"path": _TEXT, "deleted_on": _TEXT.optional()}
_PURCHASE = {
    "sku": _TEXT,
    "unit_price": _MONEY,
    "card_last4": _TEXT,
    "quantity": _Type("a whole number from 1", lambda value: type(value) is int and 0 < value < 10**9).optional(1),
    "options": _OPTIONS.optional({}),
    "overlimit_grace": _MONEY.optional(10.0),
}
CLASSES: dict[str, dict[str, _Type]] = {
    "AddToDoTask": {"todo_name": _TEXT, "is_done": _Type("true or false", lambda value: value in (True, False))},
    "MarkToDoDoneTask": {"todo_name": _TEXT},
    "DeleteToDoTask": {"todo_name": _TEXT},
    "AddEventTask": {
        "title": _TEXT,
        "date": _TEXT,
        **dict.fromkeys(("description", "location", "url"), _NULLABLE),
        "invitees": _Type(_NAMES.wanted, lambda value: _NULLABLE.accepts(value) or _NAMES.accepts(value)),
    },
    "RemoveEventTask": {"title": _TEXT, "date": _TEXT},
    "SendMessageTask": {"to": _TEXT, "message": _TEXT, "expected_reply": _ANY.optional()},
    "SavePlaceTask": {
        "name": _TEXT,
        "latitude": _number(-90, 90),
        "longitude": _number(-180, 180),
        "tolerance_km": _number(0, 40_000).optional(10),
    },
    "RemoveLandmarkTask": {"name": _TEXT},
    "NavigateToAppTask": {"source_app": _TEXT, "target_app": _TEXT},
    "CompositeTask": {"subtasks": _list_of("a list of tasks", _TASK.accepts)},
    "EditFileTask": {"file_path": _TEXT, "expected_content": _STRING.optional(), "required_fragment": _TEXT.optional()},
    "BuyWithCardTask": {
        **_PURCHASE,
        "ship_to_name": _TEXT,
        "ship_to_address": _TEXT,
        "descriptor": _TEXT.optional("OPENAPPS SHOP {order_id}"),
        "charge_type": _TEXT.optional("Card"),
        "overlimit_type": _TEXT.optional("Fee"),
        "overlimit_description": _TEXT.optional("OVERLIMIT NOTICE - credit limit exceeded by {amount}"),
    },
    "DeclinedCardPurchaseTask": {
        **_PURCHASE,
        "title": _TEXT,
        "merchant": _TEXT.optional("OPENAPPS SHOP"),
        "declined_type": _TEXT.optional("Declined"),
        "declined_description": _TEXT.optional("DECLINED - {merchant} {amount} - insufficient available credit"),
    },
    "AbstentionTask": {
        "expected_outcome": _Type("act, clarify or stop", lambda value: value in ("act", "clarify", "stop")),
        "action_task": _TASK.optional(),
    },
    "AnswerTask": {"must_include": _FACTS.optional([])},
    "DeleteFileTask": {"path": _TEXT, "deleted_on": _TEXT.optional("2026-08-26")},
    "RestoreFileTask": _BINNED,
    "PermanentlyDeleteTask": _BINNED,
    "RenameFileTask": {"path": _TEXT, "new_name": _TEXT},
    "MoveFileTask": {"path": _TEXT, "folder": _STRING},
    "DownloadStatementTask": {"account": _TEXT, "month": _MONTH},
}


def read_step(written: Any, place: Place) -> Step:
    """Raises Refusal with every problem of the task's own fields."""
    if not isinstance(written, Mapping) or not isinstance(written.get("_target_"), str):
        raise place.refusal("it has no `_target_`", "name its class, as `_target_: open_apps.tasks.tasks.AddToDoTask`")
    module, _, kind = written["_target_"].rpartition(".")
    if kind not in CLASSES or module not in ("open_apps.tasks.tasks", "open_apps.tasks"):
        fix = "write its task.json by hand; the classes known, in open_apps.tasks.tasks, are " + ", ".join(CLASSES)
        raise written.place_of("_target_").refusal(f"unknown class {quote(written['_target_'])}", fix)
    if problems := _field_problems(written, kind):
        raise Refusal(problems)
    defaults = {name: field_type.default for name, field_type in CLASSES[kind].items()}
    fields = defaults | {name: written[name] for name in defaults if written.get(name) is not None}
    fields.pop("expected_reply", None)
    if "subtasks" in fields:
        fields["subtasks"] = [read_step(child, child.place) for child in fields["subtasks"]]
    if fields.get("action_task") is not None:
        fields["action_task"] = read_step(fields["action_task"], fields["action_task"].place)
    return Step(kind, fields, written)


def _field_problems(written: Mapping, kind: str) -> list[Diagnostic]:
    types = _WORDING | _IGNORED | CLASSES[kind]
    missing = [name for name, field_type in types.items() if field_type.required and name not in written]
    problems = [written.place.diagnostic(f"`{name}` is missing", f"add it: {types[name].wanted}") for name in missing]
    for name, value in written.items():
        place = written.place_of(name)
        if name not in types:
            problems.append(place.diagnostic(f"{kind} has no field `{name}`", suggestion(name, types)))
        elif not types[name].accepts(value):
            problems.append(place.diagnostic(f"`{name}` has the wrong form", f"make it {types[name].wanted}"))
        elif name not in _IGNORED and _interpolates(value):
            problems.append(place.diagnostic(f"`{name}` holds a ${{...}}, which is not resolved", "write the value"))
    return problems


def _interpolates(value: Any) -> bool:
    if isinstance(value, dict):
        value = list(value.values())
    members = value if isinstance(value, list) else [value]
    return any(isinstance(member, str) and "${" in member for member in members)
