"""What a file is, apart from what it holds: its executable bit, its real type, its encoding and its line ends."""

import posixpath
from collections.abc import Iterator
from typing import Any

from reac.changes.files import FileDiff
from reac.changes.parsing import parse_alike
from reac.drafting.choices import Choice, Json, Reading
from reac.drafting.cues import HINT, PROOF, Plainly, Says
from reac.drafting.example import Example
from reac.formats.file.format import FORMAT as PROPERTIES
from reac.formats.signature import LATEST_VERSION
from reac.states.state import State

# The class of words by which a prompt asks for each.
_SPELLINGS = {
    "encoding": "encoding",
    "bom": "byte_order_mark",
    "line_ends": "line_ends",
    "final_newline": "final_newline",
}
_PACKED = ("gzip", "bzip2", "xz", "tar")


def properties_of(state: State, path: str) -> Json:
    return next((file.view for file in parse_alike(path, [state], LATEST_VERSION, PROPERTIES.name)), {})


def property_check(key: str, value: Any) -> Json:
    return {"kind": "value_equals", "format": PROPERTIES.name, "pointer": f"/{key}", "value": value}


def properties(diff: FileDiff, example: Example) -> Iterator[Choice]:
    entry = diff.new_entry
    if diff.kind not in ("created", "edited", "resaved", "mode") or entry is None or entry.kind != "file":
        return
    if diff.changes_mode:
        yield _executable(diff, entry.is_executable)
    if diff.format is None or not (diff.format.is_text or diff.format.members):
        return
    old, new = properties_of(example.seed, diff.path), properties_of(example.end, diff.path)
    if diff.kind == "created" and new.get("type") in _PACKED:
        yield _required(diff, f"is {new['type']}", property_check("type", new["type"]))
    if diff.kind != "resaved" and (example.end.data(diff.path) or b"").startswith(b"#!"):
        yield _still_runs(diff, old, new)
    for key, word_class in _SPELLINGS.items():
        if key in new and new[key] != old.get(key):
            yield _spelling(diff, key, new[key], word_class)


def _still_runs(diff: FileDiff, old: Json, new: Json) -> Choice:
    """A script with a shebang runs only as it is spelled now: not with a byte-order mark, nor with CRLF."""
    checks = []
    for key in ("executable", "encoding", "bom", "line_ends"):
        is_kept = key in new and new[key] == old.get(key, new[key])
        is_needed = bool(new.get(key)) if key == "executable" else new.get(key) != "none"
        if is_kept and is_needed:
            checks.append(property_check(key, new[key]))
    return _required(diff, "still runs", {"kind": "all_of", "guard": diff.kind == "edited", "checks": checks})


def _required(diff: FileDiff, name: str, check: Json) -> Choice:
    reading = Reading(name="exact", text="as in the end state", checks=[check])
    return Choice(file=diff.path, name=name, readings=[reading])


def _executable(diff: FileDiff, is_executable: bool) -> Choice:
    is_only_change = diff.kind == "mode"
    home: list[str] | None = [] if is_only_change else None
    exact = Reading(name="exact", text="yes", checks=[property_check("executable", is_executable)], home=home)
    # Some file systems make every new file executable.
    prior = -PROOF if is_only_change else -HINT
    cues = [Says("executable", -PROOF)]
    free = Reading(name="free", text="no", home=home, prior=prior, cues=cues, frees="its executable bit")
    return Choice(
        file=diff.path,
        name=f"{posixpath.basename(diff.path)} {'' if is_executable else 'not '}executable",
        question=f"Must {diff.path} be {'' if is_executable else 'no longer '}executable?",
        readings=[exact, free],
        whole=[diff] if is_only_change else [],
        topic="executable",
    )


def _spelling(diff: FileDiff, key: str, value: Any, word_class: str) -> Choice:
    exact = Reading(name="exact", text="yes", checks=[property_check(key, value)])
    free = Reading(name="free", text="no", prior=PROOF, cues=[Plainly(Says(word_class), -2 * PROOF)])
    question = f"Must the {key.replace('_', ' ')} of {diff.path} be {value}?"
    return Choice(file=diff.path, name=key, question=question, readings=[exact, free])
