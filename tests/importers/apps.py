"""A made-up OpenApps state, and shorthand for tasks and for edits of it."""

import copy
import json

import yaml

from reac.importers.openapps.importing import import_openapps


def task(kind, **fields):
    return {"_target_": f"open_apps.tasks.tasks.{kind}Task", "goal": "Do as asked.", **fields}


def event(title, date, **fields):
    return {"title": title, "date": date, "description": None, "url": None, "location": None, "invitees": None} | fields


def stored(path, digest="ab", *, binned=None, kind="text/plain"):
    size = 0 if kind == "folder" else 12
    return {"path": path, "kind": kind, "size": size, "sha256": digest, "deleted": bool(binned), "deleted_on": binned}


def folder(path):
    return stored(path, None, kind="folder")


def source(path, content):
    return {"type": "file", "name": path.rpartition("/")[2], "path": path, "content": content}


def booking(description, amount, kind="Card", **fields):
    row = {"id": 70, "position": -4, "account_id": 8, "date": None, "balance": None}
    return row | {"description": description, "type": kind, "amount": amount} | fields


def order(order_id, sku, quantity, price):
    item = {"sku": sku, "options": {}, "quantity": quantity, "unit_price": price}
    buyer = {"name": "Pia Holm", "address": "8 Elm Row", "card_last4": "4242", "date": "2040-05-05 09:00:00"}
    return {"order_id": order_id, **buyer, "status": "Processing", "total": quantity * price, "items": [item]}


_CARD = {"id": 8, "name": "RED/GOLD", "kind": "credit_card", "account_number": "99994242"}
INITIAL = {
    "todo": [{"id": 1, "title": "Feed the hens", "done": 0}, {"id": 2, "title": "Mend the gate", "done": 1}],
    "calendar": [
        event("Vet", "2040-02-01", id=1, recurring=None, invitees="Sam, Uma", url="https://vet.example/a-b"),
        event("Vet", "2040-02-08", id=2, recurring="weekly", description="early"),
        event("Vet", "2040-02-08", id=3, recurring=None, description="late"),
    ],
    "map": [{"name": "Mill, Low Road", "coords": [10.0, 20.0], "markerStyle": {"color": "red"}}],
    "messenger": [{"user": "Sam", "messages": [["Eggs?", "Sam", "Jan 1"]]}, {"user": "Uma", "messages": []}],
    "codeeditor": {
        "type": "folder",
        "name": "",
        "children": [source("a.py", "x = 1\n\ny = 2\n"), {"type": "folder", "name": "src", "children": []}],
    },
    "online_shop": {
        "cart": [{"sku": "AXE", "title": "Axe", "options": {}, "quantity": 1, "selected": False, "unit_price": 20.0}],
        "orders": [order("old1", "AXE", 1, 20.0)],
    },
    "openbanking": {
        "accounts": [_CARD | {"present_balance": -50.0, "available_credit": 100.0}],
        "transactions": [booking("FEED", -50.0, id=1, position=0, date="Mar 03, 2040", balance=-50.0)],
    },
    "files": {
        "files": [
            stored("Farm/Deeds/plot.txt"),
            stored("Notes/plot.txt", "cd"),
            stored("Notes/plot.txt", "ef", binned="2040-01-01"),
            stored("Notes/plot.txt", "01", binned="2040-01-02"),
            folder("Inbox"),
        ]
    },
}


def edited(*edits):
    """The initial state after each (path, value). `+` as the last step appends, and ... as the value deletes."""
    state = copy.deepcopy(INITIAL)
    for path, value in edits:
        *steps, last = [int(step) if step.lstrip("-").isdigit() else step for step in path.split("/")]
        parent = state
        for step in steps:
            parent = parent[step]
        if last == "+":
            parent.append(copy.deepcopy(value))
        elif value is ...:
            del parent[last]
        else:
            parent[last] = copy.deepcopy(value)
    return state


def write_inputs(place, tasks, state=INITIAL):
    """`tasks` is a map, or the YAML file's text or bytes."""
    text = yaml.safe_dump(tasks, sort_keys=False) if isinstance(tasks, dict) else tasks
    (place / "tasks.yaml").write_bytes(text.encode() if isinstance(text, str) else text)
    (place / "initial.json").write_text(json.dumps(state))
    return place / "tasks.yaml", place / "initial.json"


def run_import(place, tasks, state=INITIAL, **options):
    return import_openapps(*write_inputs(place, tasks, state), place / "out", **options)


def written(place, name):
    return json.loads((place / "out" / name / "task.json").read_bytes())
