"""A picture or a sound, which another program would encode in another way."""

import posixpath
from collections.abc import Iterator
from typing import Any

from reac.changes.edits import edits_between
from reac.changes.parsing import ParsedFile, parse_alike
from reac.drafting.choices import Choice, Json, Reading
from reac.drafting.cues import HINT, SIGN, AnyOf, Gives, If, Mentions, Says
from reac.drafting.example import Work
from reac.drafting.nodes import Node
from reac.drafting.propose.generic import as_in_end
from reac.drafting.propose.new_files import whole
from reac.drafting.propose.values import value_check
from reac.drafting.shapes import is_recording
from reac.formats.shape import Role
from reac.formats.signature import LATEST_VERSION
from reac.knowledge.values import is_number
from reac.task.pointers import pointer_text

# How many of the seed's files a new one is compared with, to find the one that it was made from.
_MOST_SOURCES = 4
# Saving again moves a measure by less than this share of it.
_DRIFT = 0.1


def recording(work: Work) -> Iterator[Choice]:
    if not is_recording(work.format):
        return
    has_new_content = any(edit.site.role is Role.DIGEST and len(edit.path) == 1 for edit in work.edits)
    if not work.is_new and not has_new_content:
        return
    assert work.diff.new is not None
    top = Node.top(work.format, work.diff.after)
    checks = _likeness(top)
    warning = ""
    source = _source_that_looks_alike(work)
    if source and (measured := _measures_that_moved(source, work.diff.new)):
        checks += measured
    elif source and (edited := _differs_from(source.meaning, top)):
        checks += edited
        warning = (
            f"{work.path} differs from {source.source.path} only in fine detail, so any slight edit of it will pass"
        )
    alike = Reading(
        name="alike",
        text="one that looks or sounds like it",
        checks=checks,
        excepts=[""],
        prior=SIGN,
        cues=[Says("exactly", -HINT)],
        warning=warning,
    )
    yield whole(work, f"Must {work.path} be coded just as in the end state?", [as_in_end([""]), alike])


def _likeness(top: Node) -> list[Any]:
    """A converter copies some tags and drops others, so only those that the prompt speaks of are required."""
    groups = [node for node in top.children() if node.site.role is Role.MAPPING]
    alike: Json = {"kind": "same_as", "aspect": "look"}
    if groups:
        alike["except"] = [pointer_text(group.path) for group in groups]
    checks: list[Any] = [alike]
    for tag in (tag for group in groups for tag in group.children()):
        check = {"id": tag.name, **value_check(pointer_text(tag.path), tag.value)}
        checks.append(If(AnyOf((Gives(tag.value), Mentions(tag.name))), check))
    return checks


def _measures_that_moved(source: ParsedFile, result: ParsedFile) -> list[Json]:
    """Checks that what likeness overlooks, such as a picture's sharpness, went at least half the example's way."""
    checks = []
    for key, new in result.view.items():
        old = source.view.get(key)
        if key in result.meaning or not is_number(old) or not is_number(new):
            continue
        if abs(new - old) >= max(_DRIFT * old, 1):
            bound = "at_most" if new < old else "at_least"
            checks.append({"id": key, **value_check(f"/{key}", {bound: round((old + new) / 2, 2)})})
    return checks


def _differs_from(source: Json, top: Node) -> list[Json]:
    """Checks that it is not the source untouched, which would pass by likeness."""
    checks = []
    for node in top.children():
        is_exact_digest = node.site.role is Role.DIGEST and not node.site.place.judge
        if is_exact_digest and source.get(node.name, node.value) != node.value:
            checks.append({"id": "edited", **value_check(pointer_text(node.path), {"not": source[node.name]})})
    return checks


def _source_that_looks_alike(work: Work) -> ParsedFile | None:
    assert work.diff.new is not None
    seed, look = work.example.seed, work.format.aspects["look"]
    beside = seed.files_beside(work.path) if work.is_new else [work.path]
    named = [path for path in beside if _stem(path) in _stem(work.path)]
    for path in (named or beside)[:_MOST_SOURCES]:
        for file in parse_alike(path, [seed], LATEST_VERSION, work.format.name):
            if not any(edits_between(work.format, look(file.view), look(work.diff.new.view))):
                return file
    return None


def _stem(path: str) -> str:
    return posixpath.basename(path).partition(".")[0]
