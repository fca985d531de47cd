"""The apps' state: each app's part of it, their shapes and the routes that serve them."""

from pathlib import Path
from typing import Any

from reac.importers.json_input import TEXT, Schema, list_of, parse_json, read_input, record

FILE = "state.json"
Row = dict[str, Any]
AppState = dict[str, Any]

ROUTES = {
    "todo": "/todo_all",
    "calendar": "/calendar_all",
    "map": "/maps/landmarks",
    "messenger": "/messages_all",
    "codeeditor": "/codeeditor_all",
    "online_shop": "/onlineshop_all",
    "openbanking": "/openbanking_all",
    "files": "/files_all",
    "contacts": "/contacts_all",
}
_NUMBER: Schema = {"type": "number"}
_ID: Schema = {"type": ["integer", "string"]}
_NULLABLE: Schema = {"type": ["string", "null"]}


def _unless_off(shape: Schema) -> Schema:
    """OpenApps saves an app that is switched off as [] or {}."""
    return {"if": {"enum": [[], {}]}, "else": shape}


_COORDS = {**list_of(_NUMBER), "minItems": 2, "maxItems": 2, "description": "[latitude, longitude]"}
_MESSAGE = {"type": "array", "minItems": 2, "description": "[text, sender, time]"}
_EVENT = record(
    {"title": TEXT, "date": TEXT},
    invitees={"type": ["string", "array", "null"], "items": TEXT},
    **dict.fromkeys(("description", "location", "url"), _NULLABLE),
)
_NODE = record({"type": TEXT, "name": TEXT}, content=TEXT, children=list_of({"$ref": "#/$defs/node"}))
_ORDER = record({"order_id": _ID})
_ACCOUNT = record({"id": _ID, "name": TEXT, "kind": TEXT, "account_number": TEXT})
_LEDGER_ROW = record({"account_id": _ID, "date": _NULLABLE})
_SHAPE = {
    "$defs": {"node": _NODE},
    **record(
        {
            "todo": list_of(record({"title": TEXT})),
            "calendar": list_of(_EVENT),
            "map": list_of(record({"name": TEXT, "coords": _COORDS})),
            "messenger": list_of(record({"user": TEXT, "messages": list_of(_MESSAGE)})),
        },
        codeeditor=_unless_off({**_NODE, "required": ["children"]}),
        online_shop=_unless_off(record({"cart": list_of(record({"sku": TEXT})), "orders": list_of(_ORDER)})),
        openbanking=_unless_off(record({"accounts": list_of(_ACCOUNT), "transactions": list_of(_LEDGER_ROW)})),
        files=_unless_off(record({"files": list_of(record({"path": TEXT, "kind": TEXT, "deleted": {}}))})),
    ),
}


def read_state(path: Path) -> AppState:
    """The state without what the harness adds to it, such as `_url`."""
    return {key: value for key, value in parse_json(read_input(path), _SHAPE).items() if not key.startswith("_")}


def uncompared(state: AppState) -> list[str]:
    """The widget gallery holds no user's data, and an editor that was not read gives nothing to compare with."""
    return ["ui_library"] if state.get("codeeditor") else ["ui_library", "codeeditor"]


def unserved(state: AppState) -> list[str]:
    return [key for key in state if key not in ROUTES and key not in uncompared(state)]


def endpoints(state: AppState) -> dict[str, Any]:
    """Only an app that was off at the start may answer 404."""
    routes: dict[str, Any] = {}
    for key, value in state.items():
        if key not in uncompared(state):
            is_off = not value and key not in _SHAPE["required"]
            routes[key] = {"path": ROUTES[key], "if_404": value} if is_off else ROUTES[key]
    return {FILE: routes}
