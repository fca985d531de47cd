"""What looks like an application's own, but is asked for or is a real setting."""

import json
import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

import pytest

from reac.drafting.request import Request
from tests.drafting.scoring import Case, Home, in_file, score

PAD = ".config/pad/pad.conf"


def bank(table: str, balance: float, *entries: tuple[Any, ...]) -> Callable[[Path], None]:
    def write(path: Path) -> None:
        with closing(sqlite3.connect(path)) as connection, connection:
            connection.execute("CREATE TABLE acct(id INTEGER PRIMARY KEY, name TEXT, balance REAL)")
            connection.execute(f"CREATE TABLE {table}(id INTEGER PRIMARY KEY, what TEXT, amount REAL)")
            connection.execute("INSERT INTO acct VALUES (1, 'Cash', ?), (2, 'Bank', 50)", [balance])
            connection.executemany(f"INSERT INTO {table}(what, amount) VALUES (?, ?)", [("fee", 5), *entries])

    return write


def ledger(table: str, prompt: str, balance: float, amount: float) -> Case:
    fails = [bank(table, balance), bank(table, balance, ("out", 3))]
    end = bank(table, balance, ("out", amount))
    return in_file("b.db", prompt, bank(table, 100), end, [], fails)


def wallet(balance: int, *amounts: float) -> str:
    return json.dumps({"balance": balance, "history": [{"amount": amount} for amount in (5, *amounts)]})


def camera(theme: str = "dark", *, x: int = 3, api: int = 2, label: int = 300, own: int = 10, **more: Any) -> str:
    printer = {"offset": {"x": x, "y": 400}, "sheet": {"width": label}}
    state = {"viewer": {"x": own, "y": 0, "width": 800}, "window": {"x": own}}
    return json.dumps(
        {"uiTheme": theme, "editor.tabSize": 4, "printer": printer, "api": {"version": api}} | state | more
    )


SWITCHES = ("workbench.editor.focusRecentEditorAfterClose", "recentFilesLimit", "rememberWindowSize", "startMaximized")
QT = "[General]\ndarkTheme=false\nsize=@Size(700 500)\nrecentSort=name\n"
QT_END = QT.replace("false", "true")

CASES = {
    "names that say little": in_file(
        ".config/cam/settings.json",
        "Use the dark theme",
        camera("light"),
        camera(),
        [camera(own=11), camera(recentFiles=["a"], windowSize=[1, 2])],
        [camera(x=99), camera(api=1), camera(label=500), *(camera(**{name: True}) for name in SWITCHES)],
    ),
    "geometry that Qt writes": in_file(
        ".config/pad/pad.conf",
        "Use the dark theme",
        QT,
        QT_END,
        [QT_END + r"mainWindowGeometry=@ByteArray(\x1\xd9\xd0\xcb\0\x3)"],
        [QT_END + "saveGeometry=true", QT_END.replace("=name", "=date")],
    ),
    "a ledger called history": ledger("history", "I spent 20 from Cash.", 80, 20),
    "a signed amount in a log": ledger("audit_log", "Take $1,250.50 from Cash.", -1150.5, -1250.5),
    "cents": ledger("activity", "Take 7 from Cash.", 93, 700),
    "an amount that the balance shows too": ledger("history", "Record a payment of 50 from Cash.", 50, 50),
    "a ledger in JSON": in_file(
        ".local/share/wallet.json",
        "I spent 20.",
        wallet(100),
        wallet(80, -20.0),
        [],
        [wallet(80)],
    ),
    "a log that repeats the edit": in_file(
        "b.db",
        "Set the balance of Cash to 80.",
        bank("log", 100),
        bank("log", 80, ("Cash", 80), ("set", 0)),
        [bank("log", 80)],
        [bank("log", 81, ("Cash", 80))],
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_verdicts(name: str, tmp_path: Path) -> None:
    score(CASES[name], tmp_path)


def desk(todo: str, size: int | None = 10, tip: int = 1, order: str = "up") -> Home:
    settings = {PAD: f"[view]\nfont_size={size}\ntip={tip}\nsort_order={order}\n"} if size else {}
    return {"Documents/todo.txt": todo, **settings}


@pytest.mark.parametrize("before", [10, None])
@pytest.mark.parametrize("wish", ["make the text bigger", "use a fitting font"])
def test_a_setting_beside_a_document(wish: str, before: int | None, tmp_path: Path) -> None:
    passes = [desk("x\nmilk\n", 14, tip=3)] if before else []
    seed, end, undone = desk("x\n", before), desk("x\nmilk\n", 14, tip=2), desk("x\nmilk\n", before)
    score(Case(f"Add milk to todo.txt and {wish}", seed, end, passes, [undone]), tmp_path)


def test_an_integer_too_large_for_a_float_is_not_given():
    assert not Request("Set it to 5.").gives(10**400)
