"""Lines and paragraphs, as marked text."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import pairwise
from typing import Any, ClassVar, Literal, NamedTuple

from reac.formats.shape import Keys
from reac.reviewing.exhibits.parts import Part, clipped, style_of, text_of, window

LINES_SHOWN = 40

_LINES_AROUND_FEW_CHANGES = 8
_LONGEST_LINE = 4000
_CONTEXT = 120
_LEAST_LIKENESS = 0.4
_WORD = re.compile(r"\w+|\s+|.")

Mark = Literal["same", "added", "removed"]


@dataclass(frozen=True)
class Span:
    text: str
    mark: Mark = "same"
    style: str = ""


@dataclass(frozen=True)
class Line:
    """A removed one has no `number`."""

    number: int | None
    spans: list[Span]
    is_changed: bool
    differs: bool


@dataclass(frozen=True)
class Text:
    """None stands for lines that are left out."""

    layout: ClassVar[str] = "text"
    lines: list[Line | None]
    is_plain: bool
    hidden: int


class _Pair(NamedTuple):
    """A line's index before and after. A line that came has no `old`, and one that went no `new`."""

    old: int | None
    new: int | None


def text_block(part: Part, differences: Container[Keys]) -> Text:
    old = part.before if isinstance(part.before, list) else []
    new = part.after if isinstance(part.after, list) else []
    depth = len(part.path)
    edited = {edit.new_path[depth] for edit in part.edits if len(edit.new_path) > depth}

    def is_changed(pair: _Pair) -> bool:
        return pair.old is None or pair.new is None or pair.new in edited

    def differs(pair: _Pair) -> bool:
        return pair.new is not None and (*part.path, pair.new) in differences

    def line(pair: _Pair) -> Line:
        before = None if pair.old is None else old[pair.old]
        after = None if pair.new is None else new[pair.new]
        number = None if pair.new is None else pair.new + 1
        return Line(number, _spans(before, after, is_changed(pair)), is_changed(pair), differs(pair))

    pairs = list(_pairs(part, len(old), len(new)))
    changed = [at for at, pair in enumerate(pairs) if is_changed(pair)]
    differing = [at for at, pair in enumerate(pairs) if differs(pair)]
    limit = _LINES_AROUND_FEW_CHANGES if len(changed) < 3 else LINES_SHOWN
    shown = window([*differing, *changed] or [0], range(len(pairs)), limit)

    lines: list[Line | None] = []
    for previous, at in pairwise([-1, *shown]):
        if at > previous + 1:
            lines.append(None)
        lines.append(line(pairs[at]))
    if shown and shown[-1] < len(pairs) - 1:
        lines.append(None)
    is_plain = isinstance((new or old)[0], str)
    return Text(lines, is_plain, len(set(changed) - set(shown)))


def _pairs(part: Part, old_count: int, new_count: int) -> Iterator[_Pair]:
    """The lines as the edits have matched them. One that moved is shown as one that went and one that came."""
    gone: set[object] = set()
    come: set[object] = set()
    for edit in part.edits:
        if edit.holder_path != part.path:
            continue
        if edit.kind == "removed":
            gone.add(edit.old_path[-1])
        elif edit.kind == "added":
            come.add(edit.new_path[-1])
        for old_index, new_index in edit.moved:
            gone.add(old_index)
            come.add(new_index)
    old = new = 0
    while old < old_count or new < new_count:
        if old < old_count and (old in gone or new == new_count):
            yield _Pair(old, None)
            old += 1
        elif new in come or old == old_count:
            yield _Pair(None, new)
            new += 1
        else:
            yield _Pair(old, new)
            old, new = old + 1, new + 1


def _spans(before: Any, after: Any, is_changed: bool) -> list[Span]:
    if before is None:
        return _runs(after, "added")
    if after is None:
        return _runs(before, "removed")
    old, new = _wording(before), _wording(after)
    return _word_diff(old, new) if is_changed and old != new else _runs(after, "same")


def _word_diff(old: str, new: str) -> list[Span]:
    old_words, new_words = _WORD.findall(old), _WORD.findall(new)
    matcher = SequenceMatcher(None, old_words, new_words)
    if matcher.ratio() < _LEAST_LIKENESS:
        return [Span(old, "removed"), Span(new, "added")]
    spans = []
    for tag, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        went, came = "".join(old_words[old_start:old_end]), "".join(new_words[new_start:new_end])
        if tag == "equal":
            spans.append(Span(_shortened(came)))
        else:
            spans += [Span(went, "removed"), Span(came, "added")]
    return [span for span in spans if span.text]


def _wording(member: Any) -> str:
    """What has no text, such as a picture among a slide's shapes, is named by its kind."""
    if isinstance(member, dict) and not isinstance(member.get("text"), str):
        return f"({member['kind']})" if "kind" in member else ""
    return text_of(member, _LONGEST_LINE)


def _runs(member: Any, mark: Mark) -> list[Span]:
    runs = member.get("runs") if isinstance(member, dict) else None
    if not runs:
        return [Span(_wording(member), mark)]
    return [Span(clipped(run.get("text", ""), _LONGEST_LINE), mark, style_of(run)) for run in runs]


def _shortened(text: str) -> str:
    return text if len(text) <= 3 * _CONTEXT else f"{text[:_CONTEXT]} … {text[-_CONTEXT:]}"
