"""What looks like an application's own, but is asked for or is a real setting."""

import json
import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

import pytest

from tests.authoring.drafting.scoring import Case, drafted, in_file, score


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
    return in_file("b.db", prompt, bank(table, 100), end, [], fails, "row_present row_present")


def wallet(balance: int, *amounts: float) -> str:
    return json.dumps({"balance": balance, "history": [{"amount": amount} for amount in (5, *amounts)]})


CASES = {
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
        "value_equals row_present",
    ),
    "a log that repeats the edit": in_file(
        "b.db",
        "Set the balance of Cash to 80.",
        bank("log", 100),
        bank("log", 80, ("Cash", 80), ("set", 0)),
        [bank("log", 80)],
        [bank("log", 81, ("Cash", 80))],
        "row_present",
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_verdicts_and_kinds(name: str, tmp_path: Path) -> None:
    score(CASES[name], tmp_path)


def test_a_log_entry_with_the_prompts_values_is_warned_of(tmp_path: Path) -> None:
    case = CASES["a log that repeats the edit"]
    (warning,) = drafted(tmp_path, case.prompt, seed=case.seed, end=case.end).warnings
    assert warning.startswith("b.db /tables/log/rows/")
