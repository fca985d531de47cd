"""Tables outside workbooks that were sorted or gained a column, and any array whose order changed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from reac.changes.grouping import Change
from reac.changes.sorting import SortKey, orders
from reac.drafting.choices import AT_MOST_ONE, Choice, Reading
from reac.drafting.cues import HINT, PROOF, SIGN, AllOf, AnyOf, Gives, If, Mentions, Says, Unless
from reac.drafting.example import Work
from reac.drafting.patterns import places_of
from reac.drafting.propose.generic import as_in_end, last_name
from reac.drafting.propose.values import FLOAT_NOISE, ordering
from reac.drafting.shapes import has_lines, is_office
from reac.knowledge.applications import is_settings


def has_header(work: Work) -> bool:
    tables = work.format.tables
    return tables is not None and tables.has_header and tables.rows_key is not None and not is_office(work.format)


def order(work: Work) -> Iterator[Choice]:
    if is_office(work.format) or has_lines(work.format):
        return
    for change in work.changes:
        if change.kind not in ("sorted", "reordered"):
            continue
        places = places_of(change.edits)
        readings = [as_in_end(places)]
        if has_header(work) and change.sorted_by:
            readings.append(_sorted(work, change, places))
        elif is_settings(work.path) and len(work.diff.edits) > len(change.edits):
            readings.append(_any_order(places))
        question = f"In {work.path}, must the members of {places[0] or 'the file'} be in just the end state's order?"
        name = f"{last_name(places[0])} in order"
        yield Choice(file=work.path, name=name, question=question, readings=readings, edits=change.edits)


def _any_order(places: Sequence[str]) -> Reading:
    text = "no: an application saves them in any order"
    cues = [*ordering(-PROOF), Mentions("move", -PROOF)]
    return Reading(name="any-order", text=text, unordered=places, prior=HINT, cues=cues, frees="order")


def _sorted(work: Work, change: Change, places: Sequence[str]) -> Reading:
    columns, cue = sort_columns(work.diff.after["rows"], change.sorted_by)
    check = {"kind": "same_rows", "sorted_by": columns}
    text = "in order of the columns named, with ties in any order"
    return Reading(name="sorted", text=text, checks=[check], unordered=places, prior=-SIGN, cues=[cue])


def sort_columns(rows: Sequence[Any], keys: Sequence[SortKey]) -> tuple[list[If], AnyOf]:
    """The columns that the rows are in order of, each if the prompt names it; and the cue that it names a first one."""
    seconds = [second for key in keys for second in orders(rows, [key])]
    columns = dict.fromkeys(key.column for key in (*keys, *seconds))
    names_a_first = AnyOf(tuple(Mentions(key.column) for key in keys), PROOF)
    return [If(Mentions(column), column) for column in columns], names_a_first


def columns(work: Work) -> Iterator[Choice]:
    if work.is_new or not has_header(work) or work.diff.before["columns"] == work.diff.after["columns"]:
        return
    old, new = work.diff.before["columns"], work.diff.after["columns"]
    edits = [edit for edit in work.edits if edit.path[0] in ("columns", "rows")]
    exact = replace(as_in_end(["/columns", "/rows"]), compare=[{"pointer": "/rows", "match": FLOAT_NOISE}])
    readings = [exact]
    added = [name for name in new if name not in old]
    if len(added) == 1 and len(new) == len(old) + 1 and old:
        readings.append(_any_heading(old, added[0]))
    name = f"{added[0]} column" if added else "column"
    question = f"The columns of {work.path} changed. What does the request need of them?"
    yield Choice(file=work.path, name=name, question=question, readings=readings, edits=edits)


def _any_heading(old: Sequence[str], heading: str) -> Reading:
    is_unnamed = AllOf((Unless(Mentions(heading, share=1)), Unless(Gives(heading)), Unless(Says("position"))), PROOF)
    return Reading(
        name="any-heading",
        text="its values, under any heading",
        checks=[{"kind": "same_rows", "columns": [*old, "[added]"]}],
        excepts=[{"pointer": "/columns", "added": AT_MOST_ONE}, "/rows"],
        prior=-SIGN,
        cues=[is_unnamed],
    )
