"""Lines and paragraphs, as marked text."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any, ClassVar, Literal

from reac.formats.shape import Keys
from reac.reviewing.exhibits.parts import Part, clipped, style_of, text_of, window

LINES_SHOWN = 40

_LONGEST_LINE = 4000
_CONTEXT = 120
_LEAST_LIKENESS = 0.4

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


def text_block(part: Part, differences: Container[Keys]) -> Text:
    old, new = (side if isinstance(side, list) else [] for side in (part.before, part.after))
    depth = len(part.path)
    edited = {edit.new_path[depth] for edit in part.edits if len(edit.new_path) > depth}
    pairs = list(_pairs(part, len(old), len(new)))
    changed = [at for at, (i, j) in enumerate(pairs) if i is None or j is None or j in edited]
    differing = [at for at, (_, j) in enumerate(pairs) if j is not None and (*part.path, j) in differences]
    shown = window([*differing, *changed] or [0], range(len(pairs)), 8 if len(changed) < 3 else LINES_SHOWN)

    lines: list[Line | None] = []
    for previous, at in zip([-1, *shown], shown, strict=False):
        i, j = pairs[at]
        if at > previous + 1:
            lines.append(None)
        is_changed = i is None or j is None or j in edited
        spans = _spans(None if i is None else old[i], None if j is None else new[j], is_changed)
        differs = j is not None and (*part.path, j) in differences
        lines.append(Line(None if j is None else j + 1, spans, is_changed, differs))
    if shown and shown[-1] < len(pairs) - 1:
        lines.append(None)
    return Text(lines, isinstance([*new, *old][0], str), len(set(changed) - set(shown)))


def _pairs(part: Part, old_count: int, new_count: int) -> Iterator[tuple[int | None, int | None]]:
    """Each line's index before and after, as the edits have matched them. One that moved went and came."""
    gone: set[object] = set()
    come: set[object] = set()
    for edit in part.edits:
        if edit.holder_path == part.path:
            gone.update([edit.old_path[-1]] if edit.kind == "removed" else (i for i, _ in edit.moved))
            come.update([edit.new_path[-1]] if edit.kind == "added" else (j for _, j in edit.moved))
    i = j = 0
    while i < old_count or j < new_count:
        if i < old_count and (i in gone or j == new_count):
            yield i, None
            i += 1
        elif j in come or i == old_count:
            yield None, j
            j += 1
        else:
            yield i, j
            i, j = i + 1, j + 1


def _spans(before: Any, after: Any, is_changed: bool) -> list[Span]:
    if before is None or after is None:
        return _runs(after, "added") if before is None else _runs(before, "removed")
    old, new = _wording(before), _wording(after)
    if not is_changed or old == new:
        return _runs(after, "same")
    old_words, new_words = (re.findall(r"\w+|\s+|.", text) for text in (old, new))
    matcher = SequenceMatcher(None, old_words, new_words)
    if matcher.ratio() < _LEAST_LIKENESS:
        return [Span(old, "removed"), Span(new, "added")]
    spans = []
    for tag, i, end_i, j, end_j in matcher.get_opcodes():
        went, came = "".join(old_words[i:end_i]), "".join(new_words[j:end_j])
        spans += [Span(_shortened(came))] if tag == "equal" else [Span(went, "removed"), Span(came, "added")]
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
