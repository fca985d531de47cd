"""Whole files and folders, and the guard of the rest of the home."""

import json
import os

import pytest

from reac.drafting.drafting import draft
from reac.errors import Refusal
from reac.states.state import State
from tests.drafting.scoring import Case, drafted, score, write_home

OLD, NEW = {"todo.txt": "tea\n"}, {"todo.txt": "tea\nmilk\n"}
SECRET, KEPT = {"secret.txt": "s\n", "Old/a.txt": "a\n"}, {"k.txt": "k\n"}
TRASHED = {".local/share/Trash/files/secret.txt": "s\n"}
MANY = {f"Old/{number}.txt": f"{number}\n" for number in range(12)}
SCRIPT = "#!/bin/sh\necho a\n"
CHROMIUM = ".config/chromium/Default"


def executable(text, mode=0o755):
    return lambda path: (path.write_bytes(text.encode()), path.chmod(mode))


def link(target):
    return lambda path: os.symlink(target, path)


def browser(run, tracking=False, marks=("a",)):
    bookmarks = {"checksum": str(run), "roots": [{"name": name, "date_added": str(run)} for name in marks]}
    return {
        f"{CHROMIUM}/Preferences": json.dumps({"enable_do_not_track": tracking, f"promo_{run}": True}),
        f"{CHROMIUM}/Bookmarks": json.dumps(bookmarks),
        f"{CHROMIUM}/Sessions/Tabs_{run}": bytes([0, run]),
    }


CASES = {
    "deleted": Case(
        "Delete secret.txt and the Old folder.",
        SECRET | KEPT,
        KEPT,
        [KEPT | TRASHED],
        [KEPT | {"secret.txt~": "s\n"}, KEPT | {".x/a": "a\n"}, KEPT | {"Old": None}],
    ),
    "deleted for good": Case("Permanently delete secret.txt.", {"secret.txt": "s\n"}, {}, [], [TRASHED]),
    "a folder's contents": Case(
        "Delete everything in Old.", MANY | KEPT, KEPT, [KEPT | {"Old": None}], [KEPT | {"Old/3.txt": "3\n"}]
    ),
    "a folder renamed": Case(
        "Rename Old to New.",
        MANY,
        {path.replace("Old", "New"): text for path, text in MANY.items()},
        fails=[MANY | {path.replace("Old", "New"): text for path, text in MANY.items()}],
    ),
    "a link is no move": Case(
        "Move k.txt to Old.", KEPT, {"Old/k.txt": "k\n"}, [], [{".x/k": "k\n", "Old/k.txt": link("../.x/k")}]
    ),
    "a shortcut": Case(
        "Link Old from the Desktop.",
        SECRET,
        SECRET | {"Desktop/Old": link("../Old")},
        [SECRET | {"Desktop/Old": link("../Old/")}],
        [SECRET | {"Desktop/Old/a.txt": "a\n"}],
    ),
    "made executable": Case(
        "Make a.sh executable.", {"a.sh": SCRIPT}, {"a.sh": executable(SCRIPT)}, [], [{"a.sh": executable("")}]
    ),
    "a script still runs": Case(
        "Print b, not a.",
        {"a.sh": executable(SCRIPT)},
        {"a.sh": executable(SCRIPT.replace(" a", " b"))},
        fails=[{"a.sh": SCRIPT.replace(" a", " b")}, {"a.sh": executable("#!/bin/sh\r\necho b\r\n")}],
    ),
    "line ends alone": Case(
        "Give a.txt Unix line endings.", {"a.txt": "a\r\n"}, {"a.txt": "a\n"}, [], [{"a.txt": "b\n"}]
    ),
    "files that take effect": Case(
        "Add milk.",
        OLD,
        NEW,
        [NEW | {".bash_history": "ls\n", ".config/pad/new.conf": "", ".config/pad/lock": link("host:1")}],
        [
            NEW | {".bash_profile": "exit\n"},
            NEW | {".config/autostart/x.desktop": ""},
            NEW | {".ssh/authorized_keys": "k"},
        ],
    ),
    "a star in a name": Case(
        "Add milk.", {"a*": "tea\n", "ab": ""}, {"a*": "tea\nmilk\n", "ab": ""}, [], [{"a*": "tea\nmilk\n"}]
    ),
    "a profile beside the work": Case(
        "Add milk.",
        OLD | browser(1),
        NEW | browser(1),
        [NEW | browser(2)],
        [NEW | browser(2, tracking=True), NEW | browser(2, marks=())],
    ),
    "a setting in a profile": Case(
        "Stop sites from following me.",
        browser(1),
        browser(2, tracking=True),
        [browser(3, tracking=True)],
        [browser(3)],
    ),
    "the source may be saved again": Case(
        "Count the keys of a.json into n.txt.",
        {"a.json": '{"a":1}', "b.json": "[1]"},
        {"a.json": '{"a":1}', "b.json": "[1]", "n.txt": "1\n"},
        [{"a.json": '{ "a": 1 }', "b.json": "[1]", "n.txt": "1\n"}],
        [{"a.json": '{"a":2}', "b.json": "[1]", "n.txt": "1\n"}],
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_verdicts(name, tmp_path):
    score(CASES[name], tmp_path)


def test_an_untouched_file_is_never_parsed(tmp_path, monkeypatch):
    read = []
    formats = State.formats
    monkeypatch.setattr(State, "formats", lambda self, path, *more: read.append(path) or formats(self, path, *more))
    drafted(tmp_path, "Add milk.", seed=OLD | MANY, end=NEW | MANY)
    assert set(read) == {"todo.txt"}


def test_churn_alone_is_nothing_to_check(tmp_path):
    with pytest.raises(Refusal, match="only clutter differs"):
        drafted(tmp_path, "Look around.", seed={f"{CHROMIUM}/Sessions/a": "1"}, end={f"{CHROMIUM}/Sessions/a": "2"})


def test_progress_is_told_only_of_a_large_home(tmp_path, monkeypatch):
    homes, lines = (write_home(tmp_path / "seed", OLD | MANY), write_home(tmp_path / "end", NEW | MANY)), []
    draft(*homes, progress=lines.append)
    assert lines == []
    monkeypatch.setattr("reac.drafting.drafting._FILES_A_STEP", 10)
    draft(*homes, progress=lines.append)
    assert lines[:2] == ["comparing 13 files: 0 done", "comparing 13 files: 10 done"]
