"""States that are right or wrong only when the author says so. They are graded, and reported without a verdict."""

import datetime
import re
from collections.abc import Callable, Iterator

from reac.auditing.grammar import innermost, noun
from reac.auditing.misspelling import is_numeral, new_span
from reac.auditing.scene import Scene
from reac.auditing.trees import PROSE_FORMATS, inserted
from reac.auditing.trial import Trial
from reac.auditing.wrong.collateral import untouched_values
from reac.auditing.wrong.files import copy_name
from reac.auditing.wrong.targets import member_above, swapped_members
from reac.auditing.wrong.values import instead, is_formula, is_wording, spots, typed_result, wants_formula
from reac.runtime.values import ABSENT, shown

_UNORDERED_FORMATS = ("sqlite", "zip")
_KEYED_FORMATS = ("json", "jsonc", "toml", "keyfile")


def order(scene: Scene) -> Iterator[Trial]:
    for work in scene.works:
        if work.format in _UNORDERED_FORMATS or any(edit.kind == "reordered" for edit in work.edits):
            continue
        for edit in [edit for edit in work.sample if edit.kind == "added" and edit.is_member][:1]:
            path, last = edit.new_path, len(work.at(edit.new_path[:-1])) - 1
            index, where = (0, "first") if path[-1] else (last, "last")
            tree = inserted(work.format, work.without([edit]), (*path[:-1], index), [edit.after])
            yield work.trial("order/landing", path, f"the new {noun(work.subject, path)} {{}} comes {where}", tree)
        for member in filter(None, (member_above(work, path) for path in untouched_values(work, (), 6))):
            after = (*member[:-1], int(member[-1]) + 1)
            if (
                work.at(after) not in (ABSENT, work.at(member))
                and work.is_untouched(after)
                and work.is_untouched(member)
            ):
                yield swapped_members(work, "order/untouched", member)
                break


def spelling(scene: Scene) -> Iterator[Trial]:
    """Each kind once, on the first value that allows it."""
    done = set()
    for work, spot in spots(scene):
        others = dict(_respelled(spot.value, spot.before)) if is_wording(work, spot) else {}
        if spot.typed and isinstance(spot.value, str) and is_numeral(spot.value) and work.format != "csv":
            others["number"] = spot.value + ("0" if re.search("[.,]", spot.value) else ".0")
        for how, value in others.items():
            if how not in done and value != spot.value:
                done.add(how)
                yield instead(work, spot, f"spelling/{how}", value)


def _respelled(text: str, before: object) -> Iterator[tuple[str, str]]:
    start, end = new_span(text, before)
    new = text[start:end]
    yield "case", text[:start] + (new.upper() if new == new.lower() else new.lower()) + text[end:]
    yield "trailing-space", f"{text} "
    if " " in text:
        yield "punctuation", text[:-1] if text[-1] in ".!" else f"{text}."
        yield "wording", text[:start] + new.replace(" ", " the ", 1) + text[end:]
    if found := re.search(r"\d{4}-(0[1-9]|1[0-2])-(0[1-9]|1\d|2[0-8])\b", new):
        day = datetime.date(max(1, int(found[0][:4])), int(found[1]), int(found[2]))
        yield "date", text.replace(found[0], f"{day.month}/{day.day}/{day.year}")


def form(scene: Scene) -> Iterator[Trial]:
    for work in scene.works:
        if work.change.kind == "created" and work.format in ("text", "document"):
            heading = "Notes" if work.format == "text" else {"text": "Notes", "runs": [{"text": "Notes"}]}
            tree = inserted(work.format, work.tree, ("lines" if work.format == "text" else "paragraphs", 0), [heading])
            yield work.trial("form/heading", "", "there is a heading at the top", tree)
    for work, spot in spots(scene):
        is_keyed = innermost(work.subject, spot.path)[0] in _KEYED_FORMATS and spot.before is not ABSENT
        if is_keyed and spot.path and isinstance(spot.path[-1], str) and str(spot.value).lower() in ("false", "0", ""):
            description = f"{{}} is left out, as if {shown(spot.value)} were its default"
            yield work.trial("form/default-absent", spot.path, description, work.with_value(spot.path, ABSENT))
        if spot is work.spots[0] and spot.typed and spot.path[-3:-2] == ("runs",) and work.format in PROSE_FORMATS:
            tree = work.with_value((*spot.path[:-1], "strike"), True)
            yield work.trial("form/struck", spot.path[:-1], "{} is struck through", tree)
        if is_formula(work, spot) and spot is work.spots[0]:
            # A copy of a cell's meaning has no stored result.
            tree = work.with_value(spot.path[:-1], dict(work.at(spot.path[:-1])))
            yield work.trial(
                "form/not-calculated", spot.path[:-1], "{} has no stored result, as a script leaves it", tree
            )
        if is_formula(work, spot) and not wants_formula(scene, spot.value):
            yield from typed_result(work, spot, "form/typed-result")


def location(scene: Scene) -> Iterator[Trial]:
    for change in [change for change in scene.sample if change.kind == "edited"][:1]:
        copy, data = copy_name(change.path), scene.bytes_of(change.path)
        yield Trial(
            "location/extra-copy", change.path, f"A copy of {change.path} was saved too, as {copy}", {copy: data}
        )
    stray = "stray.txt"
    if scene.roots == ("",) and not scene.end.kind(stray):
        yield Trial("location/stray-file", stray, f"There is a new file, {stray}", {stray: b"stray\n"})


OPERATORS: tuple[Callable[[Scene], Iterator[Trial]], ...] = (order, spelling, form, location)
