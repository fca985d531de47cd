"""What a new table or data file must hold."""

import posixpath
from collections.abc import Iterator
from dataclasses import replace

from reac.changes.selectors import as_pattern
from reac.changes.sorting import orders
from reac.drafting.choices import Choice, Reading
from reac.drafting.cues import HINT, PROOF, SIGN, Cue, Gives, If, Says
from reac.drafting.example import Work
from reac.drafting.nodes import Node
from reac.drafting.noise.regions import paths_of
from reac.drafting.propose.generated import GENERATED, generated_patterns
from reac.drafting.propose.generic import as_in_end
from reac.drafting.propose.mappings import keyed_values, keys_that_are_named
from reac.drafting.propose.side_effects import FLOOD
from reac.drafting.propose.tables import has_header, sort_columns
from reac.drafting.propose.values import FLOAT_NOISE, ordering
from reac.drafting.shapes import holds_data
from reac.formats.shape import Role
from reac.knowledge.applications import is_application_file
from reac.reference.places import leaves, members, value_at
from reac.task.pointers import pointer_text

# For and against taking the items of a new file in any order. An export or a copy keeps the order that they had.
ANY_ORDER: tuple[Cue, ...] = (*ordering(-PROOF), Says("conversion", -PROOF), Says("any_order", 2 * PROOF))


def whole(work: Work, question: str, readings: list[Reading]) -> Choice:
    name = posixpath.basename(work.path)
    return Choice(file=work.path, name=name, question=question, readings=readings, edits=work.edits)


def table(work: Work) -> Iterator[Choice]:
    if not work.is_new or not has_header(work) or len(work.diff.after["rows"]) < 2:
        return
    rows = work.diff.after["rows"]
    readings = [replace(as_in_end([""]), compare=[{"pointer": "/rows", "match": FLOAT_NOISE}])]
    by_rows = replace(as_in_end([""]), excepts=["/rows"])
    if keys := orders(rows):
        columns, named = sort_columns(rows, keys)
        check = {"kind": "same_rows", "sorted_by": columns}
        text = "these rows in order of the columns named, with ties in any order"
        cues: list[Cue] = [named, Says("order", PROOF)]
        readings.append(replace(by_rows, name="sorted", text=text, checks=[check], prior=-PROOF - SIGN, cues=cues))
    unordered = replace(by_rows, name="any-order", text="these rows, in any order", checks=[{"kind": "same_rows"}])
    readings.append(replace(unordered, prior=SIGN, cues=ANY_ORDER))
    yield whole(work, f"Does the order of the rows of {work.path} matter?", readings)


def data(work: Work) -> Iterator[Choice]:
    if not work.is_new or not holds_data(work.format):
        return
    top = Node.top(work.format, work.diff.after)
    generated = generated_patterns(top, "")
    has_floats = any(isinstance(value, float) for _, value in leaves(top.value))
    exact = replace(
        as_in_end([""]),
        excepts=[If(Gives(_first_text(top, pattern)), None, pattern) for pattern in generated],
        compare=[{"pointer": "", "match": FLOAT_NOISE}] if has_floats else [],
        frees=GENERATED if generated else "",
    )
    readings = [exact]
    settings = list(keyed_values(top))
    lists = [node for node in settings if node.site.role is Role.SEQUENCE and len(node.value) > 1]
    has_records = any(isinstance(member, dict) for node in settings for _, member in members(node.value))
    if is_application_file(work.path) and len(settings) > FLOOD and not has_records:
        readings.append(keys_that_are_named("", 0, settings))
    elif 0 < len(lists) <= FLOOD:
        patterns = [as_pattern(pointer_text(node.path)) for node in lists]
        unordered = replace(exact, name="any-order", text="the same, with its lists in any order", unordered=patterns)
        readings.append(replace(unordered, prior=HINT if isinstance(top.value, list) else -SIGN, cues=ANY_ORDER))
    yield whole(work, f"What does the request need of the new {work.path}?", readings)


def _first_text(top: Node, pattern: str) -> str | None:
    """At the places that a pattern of generated ones names. A text that the prompt gives was not generated."""
    value = value_at(top.value, next(paths_of(top.value, pattern), ()))
    return value if isinstance(value, str) else None
