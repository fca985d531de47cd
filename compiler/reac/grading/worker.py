"""What a worker runs. It travels as a script or as text, so it imports the standard library alone."""

from __future__ import annotations

import contextlib
import errno
import json
import math
import os
import pickle
import stat
import sys
import time
import types
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import tarfile

PACKED_SUFFIXES = (b".tar", b".tar.gz", b".tgz", b".tar.bz2", b".tar.xz")
MEMBER_LIMIT = 1_000_000
PACKED_SIZE_LIMIT = 16 << 30
# A key of <rollout>.json never takes the place of one of these.
ROW_FIELDS = frozenset(
    ["task", "rollout", "passed", "score", "checks", "error", "wording", "style", "verifier", "row_version"]
)


def load_verifier(source: str, digest: str) -> Callable[..., dict[str, Any]]:
    # sys.modules is the one cache that outlives this module, which a Dask worker executes anew for each batch.
    name = f"reac_verifier_{digest}"
    if name not in sys.modules:
        module = types.ModuleType(name)
        exec(compile(source, "verify.py", "exec"), module.__dict__)
        sys.modules[name] = module
    grade: Callable[..., dict[str, Any]] = sys.modules[name].grade
    return grade


def read_ending(home: bytes) -> tuple[str, str | None, dict[str, Any]]:
    """The outcome, the reply and the other keys of <rollout>.json."""
    path = home + b".json"
    try:
        mode = os.lstat(path).st_mode
    except OSError as error:
        if error.errno not in (errno.ENOENT, errno.ENAMETOOLONG):
            raise
        return "act", None, {}
    if stat.S_ISDIR(mode):
        return "act", None, {}
    try:
        if not os.path.isfile(path):
            raise ValueError("it is not a regular file")
        with open(path, "rb") as file:
            ending = json_object(file.read())
        outcome, reply = ending.pop("outcome", None), ending.pop("reply", None)
        if outcome not in (None, "act", "clarify", "stop", "auto"):
            raise ValueError(f"the outcome is act, clarify, stop or auto, not {json.dumps(outcome)[:60]}")
        if not isinstance(reply, (str, type(None))):
            raise ValueError("the reply is not a string")
    except ValueError as error:
        wanted = '{"outcome": "act", "reply": "..."}'
        raise ValueError(f"{text_of(os.path.basename(path))}: {error}; wanted {wanted}") from None
    return outcome or "act", reply, {key: value for key, value in ending.items() if key not in ROW_FIELDS}


def json_object(data: bytes) -> dict[str, Any]:
    try:
        value = json.loads(data, parse_float=finite_number, parse_constant=finite_number)
    except json.JSONDecodeError as error:
        raise ValueError(f"it is not valid JSON, at line {error.lineno}, column {error.colno}") from None
    except UnicodeDecodeError:
        raise ValueError("it is not UTF-8 or UTF-16 text") from None
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    if not isinstance(value, dict):
        raise ValueError("it is not a JSON object")
    return value


def finite_number(text: str) -> float | None:
    """Python writes NaN into JSON, and other readers of the rows would choke on it."""
    number = float(text)
    return number if math.isfinite(number) else None


def rollout_of(name: bytes) -> bytes | None:
    """The rollout that a tar file of this name holds."""
    return next((name.removesuffix(suffix) for suffix in PACKED_SUFFIXES if name.endswith(suffix)), None)


def find_home(rollout: bytes) -> bytes:
    """The folder at this path, or else the tar file that is named for it."""
    if os.path.isdir(rollout):
        return rollout
    packed = [rollout + suffix for suffix in PACKED_SUFFIXES if os.path.isfile(rollout + suffix)]
    if len(packed) > 1:
        raise ValueError(
            f"{' and '.join(text_of(os.path.basename(path)) for path in packed)} are one rollout; keep one"
        )
    return packed[0] if packed else rollout


@contextlib.contextmanager
def opened_home(path: bytes, task_home: str) -> Iterator[bytes]:
    """The home as a folder. A tar file is unpacked into a temporary one; ValueError says why it cannot be."""
    rollout = rollout_of(os.path.basename(path))
    if rollout is None or not os.path.isfile(path):
        yield path
        return
    # These are slow to import, and most homes are folders.
    import lzma
    import tarfile
    import tempfile
    import zlib

    with tempfile.TemporaryDirectory(prefix="reac-") as scratch:
        try:
            with tarfile.open(os.fsdecode(path)) as archive:
                names = unpack(archive, scratch)
        except tarfile.ReadError:
            raise ValueError(f"{text_of(os.path.basename(path))} is cut short, or is not a tar file") from None
        except (tarfile.TarError, EOFError, OSError, ValueError, lzma.LZMAError, zlib.error) as error:
            raise ValueError(f"{text_of(os.path.basename(path))} cannot be unpacked: {error}") from None
        wrappers = os.fsdecode(rollout), task_home.strip("/"), os.path.basename(task_home)
        wrapper = next((each for each in wrappers if wraps(each, names, scratch)), "")
        yield os.fsencode(os.path.join(scratch, wrapper))


def wraps(folder: str, names: Sequence[str], root: str) -> bool:
    """Whether all members lie in this one folder. `tar -C HOME .` has the member "", and is never wrapped."""
    place = os.path.join(os.path.realpath(root), folder)
    if "" in names or not os.path.isdir(place) or os.path.realpath(place) != place:
        return False
    return all(f"{name}/".startswith(f"{folder}/") or folder.startswith(f"{name}/") for name in names)


def unpack(archive: tarfile.TarFile, root: str) -> list[str]:
    """Returns the members' paths. Links are made last, so that nothing is read or written through one."""
    import shutil

    names: list[str] = []
    links: dict[str, str] = {}
    size = 0
    for member in archive:
        name = member_path(member.name)
        names.append(name)
        place = os.path.join(root, name)
        original = os.path.join(root, member_path(member.linkname)) if member.islnk() else None
        size += member.size
        if len(names) > MEMBER_LIMIT or size > PACKED_SIZE_LIMIT:
            raise ValueError("it is over the limit of 1,000,000 members or 16 GiB")
        os.makedirs(place if member.isdir() else os.path.dirname(place), exist_ok=True)
        if member.isdir() or original == place:
            continue
        # Of two members with one name, the later counts.
        links.pop(place, None)
        if os.path.lexists(place):
            os.remove(place)
        if member.issym() or original in links:
            links[place] = member.linkname if original is None else links[original]
        elif original is not None:
            os.link(original, place)
        elif content := archive.extractfile(member):
            with open(place, "xb") as file:
                shutil.copyfileobj(content, file)
            os.chmod(place, member.mode & 0o777)
        else:
            # A pipe stands in for a device too: a check sees only that it is no regular file.
            os.mkfifo(place)
    # tarfile takes a missing or damaged header for the end, where a whole archive has a block of zeros.
    archive.fileobj.seek(archive.offset)
    if archive.fileobj.read(512) != bytes(512):
        raise ValueError("it is cut short or damaged")
    for place, target in links.items():
        if os.path.lexists(place):
            raise ValueError(f"it has members behind the link {os.path.relpath(place, root)}")
        os.symlink(target, place)
    return names


def member_path(name: str) -> str:
    parts = [part for part in name.split("/") if part not in ("", ".")]
    if name.startswith("/") or ".." in parts:
        raise ValueError(f"the member {name} would lie outside the home")
    return "/".join(parts)


def text_of(name: bytes) -> str:
    return name.decode(errors="surrogateescape")


def row_line(labels: dict[str, Any], rollout: str, result: dict[str, Any]) -> bytes:
    return json.dumps({"task": labels["task"], "rollout": rollout, **result, **labels}).encode() + b"\n"


def error_text(error: Exception) -> str:
    """Bad input explains itself. Anything else is a bug, which its class helps to find."""
    return str(error) if isinstance(error, (OSError, ValueError)) else f"{type(error).__name__}: {error}"


def error_result(message: str) -> dict[str, Any]:
    return {"passed": None, "score": None, "checks": [], "error": message}


def grade_batch(
    source: str, labels: dict[str, Any], folder: bytes, task_home: str, names: Sequence[bytes]
) -> tuple[bytes, list[bool | None], float]:
    """The rows, their verdicts and the seconds that they took. It raises only if nothing could be graded."""
    grade = load_verifier(source, labels["verifier"])
    if not os.path.isdir(folder):
        raise NotADirectoryError(f"it cannot see {text_of(folder)}; every worker needs the rollouts at that path")
    lines, verdicts = [], []
    start = time.perf_counter()
    for name in names:
        rollout = os.path.join(folder, name)
        carried: dict[str, Any] = {}
        try:
            outcome, reply, carried = read_ending(rollout)
            with opened_home(find_home(rollout), task_home) as home:
                result = grade(os.fsdecode(home), outcome, reply)
        except Exception as error:
            result = error_result(error_text(error))
        lines.append(row_line(labels, text_of(name), {**result, **carried}))
        verdicts.append(result["passed"])
    return b"".join(lines), verdicts, time.perf_counter() - start


def serve() -> None:
    """Answer batches until the parent closes the pipe, or dies."""
    while True:
        try:
            batch = pickle.load(sys.stdin.buffer)
        except (EOFError, pickle.UnpicklingError):
            return
        try:
            answer: object = grade_batch(*batch)
        except Exception as error:
            answer = error_text(error)
        try:
            pickle.dump(answer, sys.stdout.buffer)
            sys.stdout.buffer.flush()
        except BrokenPipeError:
            os._exit(0)


if __name__ == "__main__":
    serve()
