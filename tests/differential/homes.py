"""Homes as an agent may leave them: the work done or not, saved anew, cluttered or wrecked."""

import gzip
import os
import stat
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tests.differential.dice import Dice
from tests.differential.subjects import FOLDERS, Files, Subject, file_name

_BLOCK = 1 << 18
_CLUTTER = (".~lock.a#", "a~", ".a.swp", ".DS_Store", "__pycache__/a.pyc", ".cache/x", "alone.bak", "~$a.docx")
_IMPOSTORS = (
    *(b"", b"\n", b"[x]\n", b"[1]", b"null", b'"text"', b"{}", b'{"a": NaN}', b'{"id": 1e999}', b"\xef\xbb\xbf"),
    *(b"<g/>", b"<p:g/>", b"<g>&nbsp;</g>", b'<!DOCTYPE g [<!ENTITY e "x">]><g>&e;</g>', b"caf\xe9\n", b"\xff\xfe"),
    *(b"[" * 200 + b"]" * 200, b"[" * 201 + b"]" * 201, b"<g>" * 201 + b"</g>" * 201, b"[" + b"9" * 4400 + b"]"),
    *(b"SQLite format 3\0", b"PK\x03\x04", b"PK\x05\x06" + bytes(18), b"\x1f\x8b", b"\xd0\xcf\x11\xe0", b"a=1\n"),
)
DAMAGE = {
    "cut": lambda dice, data: data[: dice.randint(0, len(data))],
    "flipped": lambda dice, data: _spliced(dice, data, dice.randbytes(1), 1),
    "spliced": lambda dice, data: _spliced(dice, data, dice.pick(b"\0", b"\r", b'"', b"<", b"\xff", b"\n"), 0),
    "trailing": lambda dice, data: data + dice.pick(b"\xff", b'\n"', b"\n{", b"\r", b"\n\n", b"\xc3"),
    "impostor": lambda dice, data: dice.choice(_IMPOSTORS),
    "gzipped": lambda dice, data: gzip.compress(data, 1, mtime=0),
    # A streaming reader's first block then ends somewhere in the content.
    "padded": lambda dice, data: b" " * (_BLOCK - 1 - dice.randint(0, min(len(data), 60))) + b"\n" + data,
}
STAND_INS = ("nothing", "folder", "fifo", "dangling link", "looping link", "link out", "link in", "linked folder")


def _spliced(dice: Dice, data: bytes, new: bytes, replaced: int) -> bytes:
    at = dice.randint(0, len(data))
    return data[:at] + new + data[at + replaced :]


def bystanders(dice: Dice) -> Files:
    contents = b"keep\n", b"\0\1\2", b'{"saved": 1}'
    return {f"{dice.choice(FOLDERS)}/{file_name(dice)}.pdf": dice.choice(contents) for _ in dice.times(0, 2)}


def left_files(dice: Dice, subjects: Sequence[Subject], others: Files, seen: set[str]) -> Files:
    files = {path: data + b"!" * dice.chance(0.05) for path, data in others.items() if dice.chance(0.93)}
    for subject in subjects:
        version = dice.pick("end", "end", "end", "seed", "later")
        own = dict(subject.saved[version] if dice.chance(0.5) else subject.written(dice, version))
        for _ in range(dice.pick(*[0] * 12, 1, 1, 2)):
            path, damage = dice.choice(list(own)), dice.choice(list(DAMAGE))
            own[path] = DAMAGE[damage](dice, own[path])
            seen.add(damage)
        seen.update(log for log in ("-wal", "-journal") if subject.path + log in own)
        files |= own
    if dice.chance(0.3):
        clutter = f"{dice.choice(FOLDERS)}/{dice.choice(_CLUTTER)}", dice.choice(subjects).path + ".bak"
        files[dice.choice(clutter)] = b"x"
    if dice.chance(0.12):
        files[f"{dice.choice(FOLDERS)}/new.pdf"] = b"new"
    return files


def write_files(folder: Path, files: Files) -> Path:
    folder.mkdir()
    for path, data in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data)
    return folder


def put_stand_in(dice: Dice, home: Path, path: str) -> str:
    stand_in = dice.choice(STAND_INS)
    place = (home / path).parent if stand_in == "linked folder" else home / path
    moved = place.rename(home / "moved" if stand_in in ("link in", "linked folder") else home.with_suffix(".moved"))
    if stand_in == "folder":
        place.mkdir()
    elif stand_in == "fifo":
        os.mkfifo(place)
    elif stand_in != "nothing":
        place.symlink_to({"dangling link": "nowhere", "looping link": place.name}.get(stand_in, moved))
    return stand_in


def snapshot(folder: str | Path) -> dict[str, Any]:
    """Enough to tell that anything under a folder was written, made or removed."""
    found: dict[str, Any] = {}
    for entry in list(os.scandir(folder)):
        status = entry.stat(follow_symlinks=False)
        content = Path(entry).read_bytes() if stat.S_ISREG(status.st_mode) else None
        found[entry.name] = status.st_mode, status.st_mtime_ns, content
        if stat.S_ISDIR(status.st_mode):
            found[entry.name + "/"] = snapshot(entry.path)
    return found
