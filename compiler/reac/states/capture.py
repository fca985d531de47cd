"""A REA capture: the first and last version of each file that the application touched."""

import hashlib
import json
import posixpath
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from reac.errors import ReacError
from reac.runtime.failure import Fail
from reac.runtime.reading.text import decoded_text
from reac.states.served import ServedState
from reac.task.model import is_under

# A file directly in one of these is owned alone, without its folder.
_SHARED_FOLDERS = ("", ".config", ".local", ".local/share", ".local/state", ".cache")
_NO_BYTES = {"format": None, "view": None, "error": "the capture did not keep its content"}


@dataclass(frozen=True)
class Capture:
    """`result` is the capture's `normalized_result`."""

    seed: ServedState
    end: ServedState
    home: str
    owned_paths: tuple[str, ...]
    state_folders: tuple[str, ...]
    result: dict[str, Any]


def read_capture(folder: Path) -> Capture:
    path = folder / "capture.json"
    if not path.is_file():
        raise ReacError(f"{folder}: not a REA capture; give the folder that holds capture.json")
    try:
        return _capture(folder, json.loads(decoded_text(path.read_bytes()))["normalized_result"])
    except (AttributeError, LookupError, TypeError, ValueError, Fail) as error:
        raise ReacError(f"{path}: not a REA desktop capture ({type(error).__name__}: {error}); capture again") from None


def _capture(folder: Path, result: dict[str, Any]) -> Capture:
    home = result["host"]["home"].rstrip("/")

    def inside(paths: Any) -> list[str]:
        return [path.removeprefix(home + "/") for path in paths if path.startswith(home + "/")]

    first, last = _versions(result["state"])
    application = result.get("application") or {}
    state_folders = inside(entry["path"].rstrip("/") for entry in application.get("state_directories") or ())
    changed = inside(path for path in first | last if first.get(path, "") != last.get(path, ""))
    opened = [
        entry["path"] if isinstance(entry, dict) else entry
        for entry in (result.get("session") or {}).get("opened_files") or ()
    ]
    named = [path for path in inside([*opened, *(application.get("argv") or ())]) if f"{home}/{path}" in first | last]
    outside = [path for path in sorted({*changed, *named}) if not any(is_under(path, root) for root in state_folders)]
    documents = [path for path in outside if not path.startswith(".")]
    parents = [path if posixpath.dirname(path) in _SHARED_FOLDERS else posixpath.dirname(path) for path in documents]
    alone = [path for path in outside if path.startswith(".") and not is_under(path, ".cache")]
    roots = {*state_folders, *parents, *alone}
    owned = sorted(root for root in roots if not any(root != other and is_under(root, other) for other in roots))

    def state(versions: dict[str, str | None]) -> ServedState:
        held = {name: _content(folder, digest) for path, digest in versions.items() for name in inside([path])}
        files = {name: data for name, data in held.items() if data is not None}
        return ServedState(files, dict.fromkeys(held, _NO_BYTES), (home,))

    return Capture(state(first), state(last), home, tuple(owned), tuple(state_folders), result)


def _versions(state: dict[str, Any]) -> tuple[dict[str, str | None], dict[str, str | None]]:
    """Each file's digest at the first and at the last checkpoint; None where its bytes were not kept."""
    baseline, *later = state["checkpoints"]
    changes = [change for checkpoint in later for change in checkpoint.get("changes", ())]
    first: dict[str, str | None] = {}
    earliest = {change["path"]: change for change in reversed(changes)}
    for path, change in earliest.items():
        if (change.get("before") or {}).get("type") == "file":
            first[path] = None
    first |= {entry["path"]: None for entry in state.get("omitted_content") or () if entry["path"] not in earliest}
    first |= {entry["path"]: entry["sha256"] for entry in baseline.get("retained", ())}
    last = dict(first)
    for change in changes:
        after = change.get("after") or {}
        if after.get("type") == "file":
            last[change["path"]] = after.get("sha256")
        else:
            last.pop(change["path"], None)
    return first, last


def _content(folder: Path, digest: str | None) -> bytes | None:
    path = folder / "content" / Path(digest or "-").name
    if not path.is_file():
        return None
    data = path.read_bytes()
    if hashlib.sha256(data).hexdigest() != digest:
        raise ReacError(f"{path}: the content does not match its digest; copy the capture again")
    return data
