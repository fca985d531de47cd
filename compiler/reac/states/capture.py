"""A REA capture: the application's files at two checkpoints, as REA's export serves them."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from reac.errors import ReacError
from reac.runtime.failure import Fail
from reac.runtime.reading.text import decoded_text
from reac.states.capture_paths import CapturePaths
from reac.states.capture_respelling import EXPORTED_HOME, respelled
from reac.states.served import ServedState

# Each file's digest, by its absolute path; None where its bytes were not kept.
Versions = dict[str, str | None]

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


def read_capture(folder: Path, seed_checkpoint: str | None = None, end_checkpoint: str | None = None) -> Capture:
    path = folder / "capture.json"
    if not path.is_file():
        raise ReacError(f"{folder}: not a REA capture; give the folder that holds capture.json")
    try:
        result = json.loads(decoded_text(path.read_bytes()))["normalized_result"]
        return _capture(folder, result, seed_checkpoint, end_checkpoint)
    except (AttributeError, LookupError, TypeError, ValueError, Fail) as error:
        raise ReacError(f"{path}: not a REA desktop capture ({type(error).__name__}: {error}); capture again") from None


def _capture(folder: Path, result: dict[str, Any], seed_checkpoint: str | None, end_checkpoint: str | None) -> Capture:
    history = _history(result["state"])
    names = [checkpoint.get("name") for checkpoint in result["state"]["checkpoints"]]
    first = 0 if seed_checkpoint is None else _position(names, seed_checkpoint)
    last = len(names) - 1 if end_checkpoint is None else _position(names, end_checkpoint)
    if last < first:
        raise ReacError(f"the checkpoint {end_checkpoint} was taken before {seed_checkpoint}; swap the two")
    paths = CapturePaths(result, {path for versions in history for path in versions})

    def state(versions: Versions) -> ServedState:
        held: dict[str, bytes | None] = {}
        # Of two files that map to one path, REA takes the one that was there before the capture.
        for path in sorted(versions, key=lambda path: (path not in history[0], path)):
            name = paths.served(path)
            if name and name not in held:
                held[name] = _content(folder, versions[path])
        files = {name: respelled(data, result["host"]) for name, data in held.items() if data is not None}
        homes = () if paths.home == EXPORTED_HOME else (paths.home,)
        return ServedState(files, dict.fromkeys(held, _NO_BYTES), (*homes, EXPORTED_HOME))

    return Capture(state(history[first]), state(history[last]), paths.home, paths.owned(), paths.state_folders, result)


def _position(names: list[str], name: str) -> int:
    if names.count(name) != 1:
        listed = ", ".join(map(str, names))
        raise ReacError(f"the capture has {names.count(name)} checkpoints named {name}; name just one of {listed}")
    return names.index(name)


def _history(state: dict[str, Any]) -> list[Versions]:
    """The files at each checkpoint."""
    baseline, *later = state["checkpoints"]
    changes = [change for checkpoint in later for change in checkpoint.get("changes", ())]
    first: Versions = {}
    earliest = {change["path"]: change for change in reversed(changes)}
    for path, change in earliest.items():
        if (change.get("before") or {}).get("type") == "file":
            first[path] = None
    first |= {entry["path"]: None for entry in state.get("omitted_content") or () if entry["path"] not in earliest}
    first |= {entry["path"]: entry["sha256"] for entry in baseline.get("retained", ())}
    history = [first]
    for checkpoint in later:
        versions = dict(history[-1])
        for change in checkpoint.get("changes", ()):
            after = change.get("after") or {}
            if after.get("type") == "file":
                versions[change["path"]] = after.get("sha256")
            else:
                versions.pop(change["path"], None)
        history.append(versions)
    return history


def _content(folder: Path, digest: str | None) -> bytes | None:
    path = folder / "content" / Path(digest or "-").name
    if not path.is_file():
        return None
    data = path.read_bytes()
    if hashlib.sha256(data).hexdigest() != digest:
        raise ReacError(f"{path}: the content does not match its digest; copy the capture again")
    return data
