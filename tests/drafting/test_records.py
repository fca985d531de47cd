"""Lines, rows, records, elements, archives and files."""

import json
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest

from tests.drafting import scoring
from tests.drafting.scoring import Case, in_file, score

SCHEMA = """
CREATE TABLE notes(id INTEGER PRIMARY KEY, guid TEXT, title TEXT, due TEXT, done_at, created_at, updated_at);
CREATE TABLE tags(id INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE note_tags(note_id, tag_id);
CREATE TABLE settings(id INTEGER PRIMARY KEY, key TEXT UNIQUE, value TEXT);
CREATE TABLE activity_log(id INTEGER PRIMARY KEY, what TEXT);
INSERT INTO notes VALUES (1, 'a1', 'Rent', '2026-03-01 09:30:15', NULL, 1790000007, 1790000007),
  (2, 'b2', 'Gym', NULL, NULL, 1790000008, 1790000008), (3, 'c3', 'Tax', NULL, NULL, 1790000009, 1790000009),
  (4, 'd4', 'Vet', NULL, NULL, 1790000011, 1790000011);
INSERT INTO tags VALUES (1, 'home');
INSERT INTO settings VALUES (1, 'theme', 'light'), (2, 'window_width', '800'), (3, 'sync', 'on');
"""


def database(*statements: str) -> Callable[[Path], None]:
    return scoring.database(SCHEMA, *statements)


def note(number: int, title: str = "Dentist", due: str = "2026-05-04 14:00:00") -> str:
    stamp = 1790000100 + number
    return f"INSERT INTO notes VALUES ({number}, 'f{number}e', '{title}', '{due}', NULL, {stamp}, {stamp})"


def tagged(tag: int, link: int, target: int = 2) -> Callable[[Path], None]:
    return database(f"INSERT INTO tags VALUES ({tag}, 'sport')", f"INSERT INTO note_tags VALUES ({target}, {link})")


def update(assignments: str, where: str = "id = 1") -> str:
    return f"UPDATE notes SET {assignments} WHERE {where}"


def replaced(**settings: str) -> str:
    return "REPLACE INTO settings(key, value) VALUES " + ", ".join(map(repr, settings.items()))


def archive(**entries: str) -> Callable[[Path], None]:
    def write(path: Path) -> None:
        with zipfile.ZipFile(path, "w") as file:
            for name, text in entries.items():
                file.writestr(f"{name}.txt", text)

    return write


def contacts(*more: Any) -> str:
    return json.dumps({"contacts": [{"id": 1, "name": "Ada", "born": "1990-01-02"}, *more]})


def contact(number: int, name: str = "Bo", born: str = "1991-03-04") -> Any:
    return {"id": number, "name": name, "born": born, "createdAt": f"2026-01-01T10:00:{number:02}Z"}


def tasks(second: int, done: str = "") -> str:
    return json.dumps({key: {"done": key in done, "updatedAt": f"2026-01-01T10:00:{second:02}Z"} for key in "abcd"})


def bookmarks(*marks: tuple[str, int]) -> str:
    mark = '<bookmark href="https://{0}.example" added="2026-01-01T10:00:{1:02}Z"><title>{0}</title></bookmark>'
    return f"<xbel>{''.join(mark.format(*each) for each in marks)}</xbel>"


def drawing(text: str, more: str = '<rect id="box" width="3"/>') -> str:
    return f'<svg xmlns="http://www.w3.org/2000/svg"><text id="title">{text}</text>{more}</svg>'


def stock(*rows: str) -> str:
    return "\n".join(["item,price", *rows]) + "\n"


DB = ".local/share/notes/notes.db"
LOGGED = "INSERT INTO activity_log(what) VALUES ('edit')"
DARK = "UPDATE settings SET value = 'dark' WHERE key = 'theme'"
PINNED = "CREATE TABLE pins AS SELECT 1 AS setting_id"
PLAN = "# Work\n- mail\n- call\n\n# Shopping\n- tea\n- jam\n"
TEA, JAM, OIL, RYE = "tea,2.50", "jam,3.10", "oil,7.00", "rye,1.20"
PHOTOS = {f"Pictures/{number}.jpg": bytes([0, number]) for number in range(20)}
FILED = {path.replace("/", "/2026/"): data for path, data in PHOTOS.items()}

CASES = {
    "row added": in_file(
        DB,
        "Add a note Dentist, due on 4 May at 2 pm.",
        database(),
        database(note(5), LOGGED),
        [database(note(9), LOGGED, LOGGED), database(note(6))],
        [
            database(note(5), note(6)),
            database(note(5, due="2026-05-05 14:00:00")),
            database(note(5), "DELETE FROM notes WHERE id = 2"),
            database(note(5), update("due = '2026-03-02 09:30:15'")),
            database(note(5), DARK),
        ],
    ),
    "rows that refer to each other": in_file(
        DB,
        "Tag Gym as sport.",
        database(),
        tagged(2, 2),
        [tagged(7, 7)],
        [tagged(2, 1), tagged(2, 2, 3)],
    ),
    "rows deleted": in_file(
        DB,
        "Delete every note but Rent.",
        database(),
        database("DELETE FROM notes WHERE id > 1"),
        [],
        [database("DELETE FROM notes"), database("DELETE FROM notes WHERE id > 2"), database("DROP TABLE notes")],
    ),
    "row renamed": in_file(
        DB,
        "Rename Gym to Pool.",
        database(),
        database(update("title = 'Pool', updated_at = 1790000555", "id = 2")),
        [database(update("title = 'Pool'", "id = 2"))],
        [database(update("title = 'Pool'", "id = 3")), database(update("title = 'Pool'", "id IN (2, 3)"))],
    ),
    "a time is the only sign": in_file(
        DB,
        "Tick off Rent.",
        database(),
        database(update("done_at = 1790000555, updated_at = 1790000555")),
        [database(update("done_at = 1790000999, updated_at = 1790000999"))],
        [database(update("updated_at = 1790000555")), database(update("done_at = 1790000555", "id < 3"))],
    ),
    "the user's own date": in_file(
        DB,
        "Put Rent off by a week.",
        database(),
        database(update("due = '2026-03-08 09:30:15', updated_at = 1790000555")),
        [database(update("due = '2026-03-08 09:30:15'"))],
        [database(update("due = '2026-03-09 09:30:15', updated_at = 1790000555"))],
    ),
    "settings in a table": in_file(
        DB,
        "Use the dark theme.",
        database(),
        database(DARK),
        [
            database(DARK, "UPDATE settings SET value = '999' WHERE id = 2"),
            database(replaced(theme="dark", recent_files="a.txt")),
        ],
        [
            database(DARK, "UPDATE settings SET value = 'off' WHERE id = 3"),
            database(replaced(theme="blue")),
            database(replaced(theme="dark", font="Mono")),
        ],
    ),
    "a setting that the example wrote as a new row": in_file(
        DB,
        "Use the dark theme.",
        database(),
        database(replaced(theme="dark")),
        [database(DARK)],
        [database(replaced(theme="blue")), database(replaced(theme="dark", sync="off"))],
    ),
    "a row of a name and a value that others refer to": in_file(
        DB,
        "Use the dark theme.",
        database(PINNED),
        database(PINNED, DARK),
        [],
        [database(PINNED, replaced(theme="dark"))],
    ),
    "many rows added": in_file(
        DB,
        "Import the notes.",
        database(),
        database(*(note(n, f"n{n}") for n in range(5, 80))),
        [database(*(note(n + 100, f"n{n}") for n in range(5, 80)))],
        [database(*(note(n, f"n{n}") for n in range(5, 80)), DARK), database(*(note(n, "n5") for n in range(5, 80)))],
    ),
    "many rows set": in_file(
        "stock.csv",
        "Make every odd item free.",
        stock(*(f"i{n},5" for n in range(150))),
        stock(*(f"i{n},{0 if n % 2 else 5}" for n in range(150))),
        [],
        [stock(*(f"i{n},{5 if n % 2 else 0}" for n in range(150)))],
    ),
    "a text that would parse as a key file": in_file("a.txt", "Add it.", "[a]\n", "[a]\n# b\n", [], []),
    "record added": in_file(
        "Documents/contacts.json",
        "Add Bo, born on 4 March 1991.",
        contacts(),
        contacts(contact(2)),
        [contacts(contact(17)), contacts(contact(2) | {"note": ""})],
        [
            contacts(contact(2) | {"note": "Owes me"}),
            contacts(contact(2), contact(3)),
            contacts(contact(2, born="1991-04-03")),
            json.dumps({"contacts": [contact(2)]}),
        ],
    ),
    "records under their ids": in_file(
        "Documents/tasks.json",
        "Mark b as done.",
        tasks(7),
        tasks(7, "b"),
        [tasks(41, "b")],
        [tasks(7, "c"), tasks(7, "bc")],
    ),
    "element added": in_file(
        "Documents/marks.xbel",
        "Bookmark https://b.example as b.",
        bookmarks(("a", 1)),
        bookmarks(("a", 1), ("b", 7)),
        [bookmarks(("b", 33), ("a", 1))],
        [
            bookmarks(("b", 7)),
            bookmarks(("a", 1), ("b", 7), ("b", 8)),
            bookmarks(("a", 1), ("c", 7)),
            bookmarks(("a", 1), ("b", 7)).replace("b</title>", "b</title><desc>Spam</desc>"),
        ],
    ),
    "a shape with a generated id": in_file(
        "Pictures/a.svg",
        "Add a circle of radius 5.",
        drawing("Hi", ""),
        drawing("Hi", '<circle id="circle12" r="5"/>'),
        [drawing("Hi", '<circle id="circle840" r="5"/>'), drawing("Hi", '<circle r="5"/>')],
        [drawing("Hi", '<circle id="circle12" r="5" display="none"/>')],
    ),
    "text put in a hidden run": in_file(
        "Pictures/a.svg",
        "Change the title to Winter fair.",
        drawing("Summer fair"),
        drawing("Winter fair"),
        [drawing("<tspan>Winter</tspan> fair")],
        [drawing('<tspan display="none">Winter fair</tspan>'), drawing("<desc>Winter fair</desc>")],
    ),
    "a record among steps": in_file(
        "ci.yml",
        "Have CI install the package.",
        "steps:\n- run: checkout\n- run: test\n",
        "steps:\n- run: checkout\n- run: install\n- run: test\n",
        [],
        ["steps:\n- run: checkout\n- run: test\n- run: install\n"],
    ),
    "element removed": in_file(
        "Pictures/a.svg", "Delete the box.", drawing("Hi"), drawing("Hi", ""), [], [drawing("", "")]
    ),
    "text split over runs": in_file(
        "Pictures/a.svg",
        "Change the title to Winter fair.",
        drawing("<tspan>Summer fair</tspan>"),
        drawing("<tspan>Winter fair</tspan>"),
        [drawing("<tspan>Win<![CDATA[ter]]> fair</tspan>"), drawing("<tspan>Win<tspan>ter</tspan> fair</tspan>")],
        [
            drawing("<tspan>Winter fair!</tspan>"),
            drawing("<tspan>Winter fair</tspan>", ""),
            drawing('<tspan style="display:none">Winter fair</tspan>'),
        ],
    ),
    "line in its section": in_file(
        "Documents/plan.md",
        "Add milk under Shopping.",
        PLAN,
        PLAN + "- milk\n",
        [PLAN.replace("- tea", "- milk\n- tea")],
        [PLAN.replace("- call", "- call\n- milk"), PLAN.replace("- tea", "- milk\n- tea") + "- milk\n"],
    ),
    "last line": in_file("a.txt", "Add c as the last line.", "a\nb\n", "a\nb\nc\n", [], ["a\nc\nb\n"]),
    "one of two equal lines": in_file("a.txt", "Drop the repeat.", "a\nb\na\n", "a\nb\n", [], ["b\na\n", "b\n"]),
    "lines sorted": in_file("a.txt", "Sort it.", "c\na\nb\n", "a\nb\nc\n", ["a\r\nb\r\nc"], ["c\nb\na\n"]),
    "csv row added": in_file(
        "stock.csv",
        "Add rye at 1.20.",
        stock(TEA, JAM),
        stock(TEA, JAM, RYE),
        [stock("rye,1.2", "tea,2.5", JAM)],
        [stock(TEA, JAM, RYE, RYE), stock(TEA, RYE), stock(JAM, TEA, RYE)],
    ),
    "csv whole number set": in_file(
        "stock.csv",
        "Set the price of tea to 5.",
        stock(TEA, JAM),
        stock("tea,5", JAM),
        [stock("tea,5.0", JAM)],
        [stock("tea,50", JAM), stock("tea,5.1", JAM), stock("tea,05", JAM)],
    ),
    "csv row deleted": in_file(
        "stock.csv",
        "Delete jam.",
        stock(TEA, JAM, OIL),
        stock(TEA, OIL),
        [],
        [stock(TEA), stock(TEA, JAM)],
    ),
    "one of two equal rows": in_file(
        "stock.csv", "Drop the repeat.", stock(TEA, JAM, TEA), stock(TEA, JAM), [], [stock(JAM, TEA)]
    ),
    "an empty element stays empty": in_file(
        "a.xml", "Add b.", "<l><a/></l>", "<l><a/><b/></l>", [], ["<l><a/><b>x</b></l>"]
    ),
    "csv sorted": in_file(
        "stock.csv", "Sort by item.", stock(TEA, JAM, OIL), stock(JAM, OIL, TEA), [], [stock(OIL, JAM, TEA)]
    ),
    "csv column added": in_file(
        "stock.csv",
        "Add a column n.",
        stock(TEA),
        "item,price,n\ntea,2.5,1\n",
        [],
        ["item,price,n\ntea,2.5,2\n"],
    ),
    "archive entries": in_file(
        "pack.zip",
        "Add c.txt to pack.zip and take b.txt out.",
        archive(a="1", b="2"),
        archive(a="1", c="3"),
        [archive(c="3", a="1")],
        [archive(c="3"), archive(a="1", c="4"), archive(a="1", b="2", c="3")],
    ),
    "archive made": in_file(
        "pack.zip",
        "Zip a.txt and b.txt.",
        None,
        archive(a="1", b="2"),
        [archive(b="2", a="1")],
        [archive(a="1"), archive(a="1", b="2", c="3"), "a.txt"],
    ),
    "file copied, folder made": Case(
        "Copy a.txt to b.txt and make a folder Old.",
        {"a.txt": "1"},
        {"a.txt": "1", "b.txt": "1", "Old": None},
        fails=[
            {"b.txt": "1", "Old": None},
            {"a.txt": "1", "b.txt": "1"},
            {"a.txt": "1", "b.txt": "1", "c.txt": "1", "Old": None},
        ],
    ),
    "a file becomes a folder, beside a dangling lock": Case(
        "Replace a with a folder that holds b.",
        {"a": "1"},
        {"a/b": "2", ".app/owner": lambda path: path.symlink_to("host:123")},
        [{"a/b": "2"}],
        [{"a/b": "3"}],
    ),
    "many files moved": Case(
        "Move the photos into Pictures/2026.",
        PHOTOS,
        FILED,
        fails=[PHOTOS | FILED, dict(list(FILED.items())[1:])],
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_verdicts(name: str, tmp_path: Path) -> None:
    score(CASES[name], tmp_path)
