"""What an application does beside the edit: digests, renumbered rows, customary members, repeated keys."""

import base64
import hashlib
import json
import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

import pytest

from tests.drafting.scoring import in_file, score

PREFS = ".config/viewer/prefs.json"
SITES = ("https://a.example", "https://b.example")
BOOKS = ("Emma", "Ulysses", "Dune", "Beloved")

PARTS = '[parts]\naxle = { channel = "r0", from = "a" }\nbolt = { channel = "r0", from = "b" }\n'
COG = 'cog = { channel = "r0", from = "shelf", tags = ["brass"] }\n'

MIRRORS = "[main]\n\tretries = 3\n[sources]\n\tmirror = a\n\tmirror = b\n[view]\n\tpager = less\n"
PROXY = "[net]\n\tproxy = gate\n"
PEERS = "[peer]\nhost = a\n[peer]\nhost = b\n"


def digest(run: int) -> str:
    return base64.b64encode(hashlib.sha384(bytes([run])).digest()).decode()


def prefs(run: int, *, ruler: bool = True, sites: tuple[str, ...] = SITES, zoom: int = 1, **more: Any) -> str:
    """Each run uses the first site, and from the third on all of them."""
    runs = {site: run if site == SITES[0] or run > 1 else 0 for site in sites}
    usage = {site: {"lastSeenHereTime": 1.3442653617e16 + 7e6 * n, "score": 1.5 * n} for site, n in runs.items()}
    seals = {"show_ruler_hash": digest(run)}
    view = {"zoom": zoom, "updated_at": 1790000007 + run}
    return json.dumps({"show_ruler": ruler, "usage": usage, "seals": seals, "view": view, **more})


def shelf(*rows: tuple[int, str], loan: int | None = None) -> Callable[[Path], None]:
    def write(path: Path) -> None:
        with closing(sqlite3.connect(path)) as connection, connection:
            connection.execute("CREATE TABLE books(id INTEGER PRIMARY KEY, title TEXT)")
            connection.executemany("INSERT INTO books VALUES (?, ?)", rows)
            if loan:
                connection.execute("CREATE TABLE loans AS SELECT ? AS book", [loan])

    return write


CASES = {
    "digests and usage statistics": in_file(
        PREFS,
        "In the viewer's settings, show the ruler.",
        prefs(0, ruler=False),
        prefs(1),
        [prefs(0), prefs(2), prefs(2, sites=(*SITES, "https://c.example"))],
        [prefs(2, ruler=False), prefs(1, zoom=2)],
    ),
    "a number for a site that the prompt names is no statistic": in_file(
        PREFS,
        "Show the ruler, and rate a.example as I usually do.",
        prefs(0, ruler=False),
        prefs(1),
        [],
        [prefs(0)],
    ),
    "a number beside a stamp may be the second request": in_file(
        PREFS,
        "Show the ruler and make things bigger.",
        json.dumps({"show_ruler": False, "view": {"zoom": 1, "updated_at": 1790000007}}),
        json.dumps({"show_ruler": True, "view": {"zoom": 2, "updated_at": 1790000019}}),
        [],
        [json.dumps({"show_ruler": True, "view": {"zoom": 1, "updated_at": 1790000019}})],
    ),
    "a password's digest is a choice": in_file(
        PREFS,
        "Show the ruler and lock the viewer with my new phrase.",
        prefs(0, ruler=False, password_hash=digest(20)),
        prefs(0, password_hash=digest(21)),
        [],
        [prefs(0, password_hash=digest(20))],
    ),
    "renumbered rows": in_file(
        "books.db",
        "Delete Ulysses.",
        shelf(*enumerate(BOOKS, 1)),
        shelf((1, "Emma"), (2, "Beloved"), (3, "Dune")),
        [shelf((1, "Emma"), (3, "Dune"), (4, "Beloved"))],
        [shelf((1, "Emma"), (3, "Dune")), shelf((1, "Emma"), (2, ""), (3, "Dune"), (4, "Beloved"))],
    ),
    "an id that is referred to stays fixed": in_file(
        "books.db",
        "Delete Ulysses.",
        shelf(*enumerate(BOOKS, 1), loan=4),
        shelf((1, "Emma"), (2, "Beloved"), (3, "Dune"), loan=2),
        [],
        [shelf((1, "Emma"), (3, "Dune"), (4, "Beloved"), loan=2)],
    ),
    "a customary member": in_file(
        "Projects/parts.toml",
        'Add the part cog from "shelf", tagged brass.',
        PARTS,
        PARTS + COG,
        [PARTS + COG.replace('channel = "r0", ', "")],
        [
            PARTS + COG.replace("r0", "r1"),
            PARTS + COG.replace(', tags = ["brass"]', ""),
            PARTS + COG.replace("channel", "other"),
        ],
    ),
    "a member that its neighbours lack is needed": in_file(
        "Projects/parts.toml",
        'Add the newest cog from "shelf", tagged brass.',
        PARTS,
        PARTS + COG.replace("r0", "r9"),
        [],
        [PARTS + COG.replace('channel = "r0", ', "")],
    ),
    "a repeated key": in_file(
        ".fetchrc",
        "Use the proxy gate.",
        MIRRORS,
        MIRRORS + PROXY,
        ["# at work\n[net]\n  proxy=gate\n\n" + MIRRORS.replace("\t", "    ")],
        [
            MIRRORS + "\tproxy = gate\n",
            MIRRORS.replace("\tmirror = a\n", "") + PROXY,
            MIRRORS.replace("\tmirror = a\n", "#\tmirror = a\n") + PROXY,
            MIRRORS.replace("[sources]\n\tmirror = a\n", "\tmirror = a\n[sources]\n") + PROXY,
        ],
    ),
    "an edit of the repeated key": in_file(
        ".fetchrc",
        "Drop the mirror a, and retry 5 times.",
        MIRRORS,
        MIRRORS.replace("\tmirror = a\n", "").replace("3", "5"),
        [],
        [MIRRORS.replace("3", "5")],
    ),
    "a repeated group": in_file(
        ".fetchrc",
        "Give peer b the port 99.",
        PEERS,
        PEERS + "port = 99\n",
        [],
        [PEERS.replace("= a\n", "= a\nport = 99\n")],
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_verdicts(name: str, tmp_path: Path) -> None:
    score(CASES[name], tmp_path)
