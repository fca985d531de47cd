"""What a file is, apart from what it holds: its executable bit, its real type, its encoding and its line ends."""

import posixpath
from collections.abc import Iterator
from typing import Any

from reac.changes.files import FileDiff
from reac.changes.parsing import parse_alike
from reac.drafting.choices import Choice, Json, Reading
from reac.drafting.cues import PROOF, SIGN, Plainly, Says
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
    return {"id": key, "kind": "value_equals", "format": PROPERTIES.name, "pointer": f"/{key}", "value": value}


def properties(diff: FileDiff, example: Example) -> Iterator[Choice]:
    if (
        diff.kind not in ("created", "edited", "resaved", "mode")
        or diff.new_entry is None
        or diff.new_entry.kind != "file"
    ):
        return
    if diff.changes_mode:
        yield _executable(diff, diff.new_entry.is_executable)
    if diff.format is None or not (diff.format.is_text or diff.format.members):
        return
    old, new = properties_of(example.seed, diff.path), properties_of(example.end, diff.path)
    if diff.kind == "created" and new.get("type") in _PACKED:
        yield _required(diff, f"is {new['type']}", [{**property_check("type", new["type"]), "id": f"is {new['type']}"}])
    if _is_run(example.end, diff.path) and diff.kind != "resaved":
        kept = [
            key for key in ("executable", "encoding", "bom", "line_ends") if new.get(key) == old.get(key, new.get(key))
        ]
        checks = [property_check(key, new[key]) for key in kept if key in new and new[key] != "none"]
        members = [
            {key: value for key, value in check.items() if key != "id"}
            for check in checks
            if check["value"] or check["id"] != "executable"
        ]
        yield _required(diff, "still runs", [{"kind": "all_of", "guard": diff.kind == "edited", "checks": members}])
    for key, word_class in _SPELLINGS.items():
        if key in new and new[key] != old.get(key):
            yield _spelling(diff, key, new[key], word_class)


def _is_run(state: State, path: str) -> bool:
    """A script that starts so runs only as it is spelled now: not with a byte-order mark, nor with CRLF."""
    return (state.data(path) or b"").startswith(b"#!")


def _required(diff: FileDiff, name: str, checks: list[Json]) -> Choice:
    reading = Reading(name="exact", text="as in the end state", checks=checks)
    return Choice(file=diff.path, name=name, readings=[reading])


def _executable(diff: FileDiff, is_executable: bool) -> Choice:
    name = f"{posixpath.basename(diff.path)} {'' if is_executable else 'not '}executable"
    home: list[str] | None = [] if diff.kind == "mode" else None
    check = {**property_check("executable", is_executable), "id": name}
    exact = Reading(name="exact", text="yes", checks=[check], home=home)
    # Some file systems make every new file executable.
    prior = -PROOF if diff.kind == "mode" else -SIGN / 2
    free = Reading(
        name="free", text="no", home=home, prior=prior, cues=[Says("executable", -PROOF)], frees="its executable bit"
    )
    question = f"Must {diff.path} be {'' if is_executable else 'no longer '}executable?"
    whole = [diff] if diff.kind == "mode" else []
    return Choice(file=diff.path, name=name, question=question, readings=[exact, free], whole=whole, topic="executable")


def _spelling(diff: FileDiff, key: str, value: Any, word_class: str) -> Choice:
    exact = Reading(name="exact", text="yes", checks=[property_check(key, value)])
    free = Reading(name="free", text="no", prior=PROOF, cues=[Plainly(Says(word_class), -2 * PROOF)])
    question = f"Must the {key.replace('_', ' ')} of {diff.path} be {value}?"
    return Choice(file=diff.path, name=key, question=question, readings=[exact, free])
