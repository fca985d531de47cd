"""Backups, the Trash and caches: checked where the prompt asks for them, and otherwise listed as left out."""

from pathlib import Path

import pytest

from reac.drafting.mending import audit
from reac.drafting.remarks import CLUTTER
from tests.drafting.scoring import Case, drafted, score

OLD, NEW = {"notes.txt": "x\n"}, {"notes.txt": "x\ndone\n"}
BAK, TILDE = {"notes.txt.bak": "x\n"}, {"notes.txt~": "x\n"}
PAD = ".config/pad/pad.conf"
JUNK = {"old.txt": "o\n"}
TRASH = ".local/share/Trash"
HELD = {f"{TRASH}/files/a.txt": "a\n", f"{TRASH}/info/a.txt.trashinfo": "[Trash Info]\n"}
OTHER, TRASHED = {f"{TRASH}/files/b.txt": "b\n"}, {f"{TRASH}/files/old.txt": "o\n"}
THUMBS = {f".cache/thumbnails/{number}.png": bytes([0, number]) for number in range(20)}
RECENT = ".local/share/recently-used.xbel"
MARKED = {RECENT: '<xbel>\n<bookmark href="file:///a.txt"/>\n</xbel>\n'}

FLAT = {f".cache/f{number:03}": "x" for number in range(150)}

CASES = {
    "one cache of two": Case(
        "Clear the cache of pad, but keep the other caches.",
        {".cache/pad/a": "a", ".cache/mail/b": "b"},
        {".cache/mail/b": "b"},
        [{".cache/mail/b": "c"}],
        [{}],
    ),
    "a cache of loose files": Case("Clear the cache.", FLAT, {}, [], [{".cache/f149": "x"}]),
    "a named backup": Case(
        "Copy notes.txt to notes.txt.bak, then add done to notes.txt",
        OLD,
        NEW | BAK,
        [NEW | BAK | TILDE],
        [NEW, NEW | {"notes.txt.bak": "x\ndone\n"}],
    ),
    "a backup beside the editor's": Case(
        "Back up notes.txt and add done to it.",
        OLD,
        NEW | BAK | TILDE,
        [NEW | BAK],
        [NEW],
    ),
    "a backup under another name": Case(
        "Make a backup of notes.txt as kept.txt, and add done.",
        OLD,
        NEW | TILDE | {"kept.txt": "x\n"},
        [NEW | {"kept.txt": "x\n"}],
    ),
    "the word as data": Case("Add done under backup in notes.txt", OLD, NEW | TILDE, [NEW]),
    "a forbidden backup": Case("Add done; don't make a backup.", OLD, NEW | TILDE, [NEW]),
    "a setting about backups": Case(
        "Make Pad keep a backup of each file.",
        {PAD: "[a]\nbackup=false\n"},
        {PAD: "[a]\nbackup=true\n", f"{PAD}~": "[a]\nbackup=false\n"},
        [{PAD: "[a]\nbackup=true\n"}],
    ),
    "deleted backups": Case("Delete the backup files.", OLD | BAK | TILDE, OLD, [], [OLD | BAK]),
    "an emptied Trash": Case(
        "Delete old.txt and empty the Trash",
        OLD | JUNK | HELD,
        OLD,
        [OLD | {f"{TRASH}/files": None}],
        [OLD | HELD, OLD | TRASHED],
    ),
    "moved to the Trash": Case(
        "Move old.txt to the Trash.",
        JUNK | HELD,
        HELD | TRASHED | {f"{TRASH}/info/old.txt.trashinfo": "[Trash Info]\nDeletionDate=1\n"},
        [HELD | TRASHED],
        [HELD, TRASHED],
    ),
    "one file of the Trash": Case("Delete a.txt from the Trash.", OLD | HELD | OTHER, OLD | OTHER, [], [OLD]),
    "a cleared cache": Case(
        "Clear the thumbnail cache.",
        OLD | THUMBS,
        OLD,
        [OLD | {".cache/fonts/1": "f"}],
        [OLD | {".cache/thumbnails/3.png": b"\0\3"}],
    ),
    "recent files": Case(
        "Add done to notes.txt and clear my recent files.",
        OLD | MARKED,
        NEW | {RECENT: "<xbel/>\n"},
        [],
        [NEW | MARKED],
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_verdicts(name: str, tmp_path: Path) -> None:
    score(CASES[name], tmp_path)
    report = audit(tmp_path / "task")
    assert not report.survivors
    assert not report.false_fails


def test_a_file_that_the_example_left_in_the_trash_may_be_gone(tmp_path: Path) -> None:
    score(Case("Delete old.txt.", OLD | JUNK, OLD | TRASHED, [OLD], [OLD | {".old": "o\n"}]), tmp_path)


def test_other_clutter_is_listed(tmp_path: Path) -> None:
    result = drafted(tmp_path, "Add done to notes.txt", seed=OLD | HELD | TILDE, end=NEW | BAK | THUMBS | TILDE)
    listed = [left.file for left in result.left_out if left.reason == CLUTTER and left.changed]
    assert listed == [".cache", TRASH, "notes.txt.bak"]
