"""Choosing each file's format from the states, so that what an agent writes cannot change how it is read."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from reac.formats import detection
from reac.formats.keyfile.reader import untrimmed_entries
from reac.formats.registry import FORMATS
from reac.formats.source import AUTO, Source
from reac.runtime.failure import Fail
from reac.states.state import State
from reac.task import model
from reac.task.matchers import Simple
from reac.task.pointers import Pointer

_REA_KEYS = {"entries": "zip", "entry_count": "zip", "root": "xml", "doctype": "xml", "groups": "keyfile"}
# Those in which a check may find XML, lines, and integers that REA spells with a tag.
XML_HOLDERS = ("xml", "zip", AUTO)
LINE_HOLDERS = ("text", AUTO)
TAGGED_INTEGER_HOLDERS = ("sqlite", AUTO)


def first_key(pointer: Pointer | None) -> object:
    return pointer.steps[0] if pointer and pointer.steps else None


def offered_formats(source: Source, states: Sequence[State]) -> list[str]:
    """The formats that the file has in some state, the best first."""
    offered = list(dict.fromkeys(format for state in states for format in state.formats(source.path, source.version)))
    # One state with comments shows that the application allows them.
    return [("jsonc" if format == "json" else format) for format in offered] if "jsonc" in offered else offered


def _views(source: Source, format: str, states: Sequence[State]) -> list[object]:
    documents = [state.formats(source.path, source.version).get(format) for state in states]
    return [document.view for document in documents if document]


def _format_for_key(source: Source, key: object, states: Sequence[State]) -> str:
    """A pointer says which of a file's views it means: `/entries` is a workbook as a zip, `/sheets` as sheets."""
    offered = offered_formats(source, states)
    of_rea = _REA_KEYS.get(str(key))
    if not offered:
        named = detection.format_by_name(source.path, source.version)
        if named is None:
            return AUTO
        shape = FORMATS[named].shape
        is_named_meant = not of_rea or key in shape.top or named in ("jsonc", "jsonl", "yaml")
        return named if is_named_meant else AUTO
    best = next((format for format in offered if format != "text"), "text")
    holds_key = any(isinstance(view, dict) and key in view for view in _views(source, best, states))
    return of_rea if of_rea in offered and of_rea is not None and not holds_key else best


def _format_for(check: model.ViewCheck, states: Sequence[State]) -> str:
    source = check.source
    offered = offered_formats(source, states)
    if isinstance(check, model.Lines | model.LineCount):
        is_text = "text" in offered or (source.version > 1 and any(FORMATS[name].is_text for name in offered))
        return "text" if is_text else offered[-1] if offered else AUTO
    if isinstance(check, model.Cell | model.CellsCompute):
        named = detection.format_by_name(source.path, source.version)
        return named if named and FORMATS[named].cells else "sheets"
    if pointer := getattr(check, "pointer", None):
        return _format_for_key(source, first_key(pointer), states)
    assert isinstance(check, model.Rows | model.SameRows | model.LabelledValues)
    best = _format_for_key(source, None, states)
    if best == AUTO:
        return "sqlite" if check.table is not None else "json"
    views = _views(source, "json", states)
    is_one_record = bool(views) and all(isinstance(view, dict) for view in views)
    is_log = best == "json" and is_one_record and check.table is None and not source.path.endswith(".json")
    return "jsonl" if is_log else best


def compared_format(
    source: Source, stored: str, origin: State, states: Sequence[State], pointers: Sequence[Pointer], is_alone: bool
) -> str | None:
    """How a comparison reads a file whose reference `origin` holds at `stored`. None: byte for byte."""
    reference = replace(source, path=stored)
    if not origin.formats(stored, source.version):
        return None
    key = next((key for key in map(first_key, pointers) if isinstance(key, str)), None)
    format = _format_for_key(reference, key, [origin])
    offered = offered_formats(source, states)
    if format == "json" and ("jsonc" in offered or "jsonl" in offered):
        # A log of one record reads as JSON too.
        return "jsonc" if "jsonc" in offered else "jsonl"
    if format == "keyfile" and not pointers and _hides_lines(reference, origin):
        return "text"
    view = _views(reference, format, [origin])[0]
    holds_key = isinstance(view, dict) and key in view
    if key == "lines" and not holds_key and FORMATS[format].is_text and format not in ("json", "jsonc"):
        return "text"
    # A bystander is no reason for a verifier to need a newer Python.
    is_bystander = not is_alone and not pointers
    return "text" if is_bystander and FORMATS[format].python > (3, 8) else format


def _hides_lines(source: Source, origin: State) -> bool:
    """Whether a key file's view would drop what matters: a note's headings, or all but one of a repeated key."""
    if origin.lacks_bytes(source.path):
        return False
    if source.path.lower().endswith((".txt", ".md")):
        return True
    if with_fixed_reading(replace(source, format="keyfile"), [origin]).arguments:
        # A dialect keeps repeated keys.
        return False
    text = origin.document(Source(source.path, "text", gzip=True))
    lines = [line.strip() for line in text.view["lines"]] if text else []
    groups = origin.formats(source.path, source.version)["keyfile"].view["groups"]
    return sum(map(len, groups.values())) < sum("=" in line and line[0] not in "#;[" for line in lines)


def with_fixed_reading(source: Source, states: Sequence[State]) -> Source:
    return detection.fixed_source(source, _contents(source.path, states))


def _contents(path: str, states: Sequence[State]) -> Iterator[bytes]:
    for state in states:
        with suppress(Fail):
            if data := state.data(path):
                yield data


def with_format(check: model.ViewCheck, states: Sequence[State]) -> model.ViewCheck:
    format = check.source.format or _format_for(check, states)
    source = with_fixed_reading(replace(check.source, format=format), states)
    if format == "keyfile" and not source.arguments and _wants_trailing_space(check):
        source = replace(source, arguments=(untrimmed_entries,))
    return replace(check, source=source)


def _wants_trailing_space(check: model.ViewCheck) -> bool:
    """REA keeps the spaces that end a key file's value, so its tasks may ask for them."""
    tests = check.matcher.tests if isinstance(check, model.Value) else ()
    wanted = [test.operand for test in tests if isinstance(test, Simple) and test.name == "equals"]
    return any(isinstance(value, str) and value != value.rstrip() for value in wanted)
