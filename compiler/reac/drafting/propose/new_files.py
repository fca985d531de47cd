"""What a new file must hold, and pictures and sounds that were edited."""

import posixpath
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from reac.changes.edits import edits_between
from reac.changes.parsing import parse_alike
from reac.changes.sorting import orders
from reac.drafting.choices import Choice, Json, Reading
from reac.drafting.cues import HINT, PROOF, SIGN, AnyOf, Cue, Gives, If, Mentions, Says
from reac.drafting.example import Work
from reac.drafting.nodes import Node
from reac.drafting.noise.regions import paths_of
from reac.drafting.propose.fields import generated_patterns
from reac.drafting.propose.generic import as_in_end
from reac.drafting.propose.mappings import keyed_values, keys_that_are_named
from reac.drafting.propose.side_effects import FLOOD
from reac.drafting.propose.tables import has_header, sort_columns
from reac.drafting.propose.values import FLOAT_NOISE, ordering, value_check
from reac.drafting.shapes import holds_data, is_recording
from reac.formats.shape import Role
from reac.formats.signature import LATEST_VERSION
from reac.knowledge.applications import is_application_file
from reac.reference.places import members, value_at
from reac.task.pointers import escape

# How many of the seed's files a new picture or sound is compared with, to find the one that it was made from.
_MOST_SOURCES = 4


def whole(work: Work, question: str, readings: list[Reading]) -> Choice:
    name = posixpath.basename(work.path)
    return Choice(file=work.path, name=name, question=question, readings=readings, edits=work.edits)


def any_order(prior: float) -> tuple[float, list[Cue]]:
    """For the items of a new file. Those of an export or a copy keep the order that they had."""
    return prior, [*ordering(-PROOF), Says("conversion", -PROOF), Says("any_order", 2 * PROOF)]


def table(work: Work) -> Iterator[Choice]:
    if not work.is_new or not has_header(work) or len(work.diff.after["rows"]) < 2:
        return
    meaning = work.diff.after
    frame = replace(as_in_end([""]), excepts=["/rows"])
    prior, cues = any_order(SIGN)
    readings = [replace(as_in_end([""]), compare=[{"pointer": "/rows", "match": FLOAT_NOISE}])]
    if keys := orders(meaning["rows"]):
        columns, named = sort_columns(meaning["rows"], keys)
        checks: list[Json] = [{"kind": "same_rows", "sorted_by": columns}]
        text = "these rows in order of the columns named, with ties in any order"
        readings.append(
            replace(
                frame, name="sorted", text=text, checks=checks, prior=-PROOF - SIGN, cues=[named, Says("order", PROOF)]
            )
        )
    text = "these rows, in any order"
    readings.append(replace(frame, name="any-order", text=text, checks=[{"kind": "same_rows"}], prior=prior, cues=cues))
    yield whole(work, f"Does the order of the rows of {work.path} matter?", readings)


def data(work: Work) -> Iterator[Choice]:
    if not work.is_new or not holds_data(work.format):
        return
    top = Node.top(work.format, work.diff.after)
    free = generated_patterns(top, "")
    has_floats = any(isinstance(leaf.value, float) for leaf in top.leaves())
    exact = replace(
        as_in_end([""]),
        excepts=[If(Gives(_first_value(top, pattern)), None, pattern) for pattern in free],
        compare=[{"pointer": "", "match": FLOAT_NOISE}] * has_floats,
        frees="generated ids and times" * bool(free),
    )
    readings = [exact]
    settings = list(keyed_values(top))
    lists = [node for node in settings if node.site.role is Role.SEQUENCE and len(node.value) > 1]
    has_records = any(isinstance(member, dict) for node in settings for _, member in members(node.value))
    if is_application_file(work.path) and len(settings) > FLOOD and not has_records:
        readings.append(keys_that_are_named("", 0, settings))
    elif 0 < len(lists) <= FLOOD:
        patterns = ["".join(f"/{escape(key)}" for key in node.path) for node in lists]
        prior, cues = any_order(HINT if isinstance(top.value, list) else -SIGN)
        text = "the same, with its lists in any order"
        readings.append(replace(exact, name="any-order", text=text, unordered=patterns, prior=prior, cues=cues))
    yield whole(work, f"What does the request need of the new {work.path}?", readings)


def _first_value(top: Node, pattern: str) -> str | None:
    """At the places that a pattern of generated ones names. A text that the prompt gives was not generated."""
    value = value_at(top.value, next(paths_of(top.value, pattern), ()))
    return value if isinstance(value, str) else None


def recording(work: Work) -> Iterator[Choice]:
    """A picture or a sound that another program would code in another way."""
    if not is_recording(work.format):
        return
    top = Node.top(work.format, work.diff.after)
    digests = [node for node in top.children() if node.site.role is Role.DIGEST and not node.site.place.judge]
    if not work.is_new and not any(edit.site.role is Role.DIGEST and len(edit.path) == 1 for edit in work.edits):
        return
    alike: Json = {"kind": "same_as", "aspect": "look"}
    checks: list[Any] = [alike]
    for tags in (node for node in top.children() if node.site.role is Role.MAPPING):
        # A converter copies some tags and drops others.
        alike["except"] = [f"/{tags.path[0]}"]
        for tag in tags.children():
            check = {"id": tag.name, **value_check(f"/{tags.path[0]}/{escape(tag.name)}", tag.value)}
            checks.append(If(AnyOf((Gives(tag.value), Mentions(tag.name))), check))
    warning = ""
    if source := _source_that_looks_alike(work):
        path, meaning = source
        changed = [node for node in digests if meaning.get(node.path[0], node.value) != node.value]
        checks += [{"id": "edited", **value_check(f"/{n.path[0]}", {"not": meaning[n.path[0]]})} for n in changed]
        warning = f"{work.path} differs from {path} only in fine detail, so any slight edit of it will pass" * bool(
            changed
        )
    loose = Reading(name="alike", text="one that looks or sounds like it", checks=checks, excepts=[""], prior=SIGN)
    readings = [as_in_end([""]), replace(loose, cues=[Says("exactly", -HINT)], warning=warning)]
    yield whole(work, f"Must {work.path} be coded just as in the end state?", readings)


def _source_that_looks_alike(work: Work) -> tuple[str, Any] | None:
    seed, look = work.example.seed, work.format.aspects["look"]
    stem = posixpath.basename(work.path).partition(".")[0]
    beside = seed.files_beside(work.path) if work.is_new else [work.path]
    named = [path for path in beside if posixpath.basename(path).partition(".")[0] in stem]
    for path in (named or beside)[:_MOST_SOURCES]:
        for file in parse_alike(path, [seed], LATEST_VERSION, work.format.name):
            if work.diff.new and not any(edits_between(work.format, look(file.view), look(work.diff.new.view))):
                return path, file.meaning
    return None
