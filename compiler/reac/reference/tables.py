"""Checks on rows and cells."""

import io
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from reac.formats.documents import Document, gunzipped
from reac.reference.counts import expect_count, having
from reac.reference.matching import first_sieve, fits
from reac.reference.truncation import decided_value, is_table_cut, undecided
from reac.reference.values import expect_fit, pointable
from reac.runtime.failure import Fail
from reac.runtime.matching.near_misses import confirm_near_row
from reac.runtime.values import ABSENT, shown
from reac.states.served import ServedState
from reac.states.state import State
from reac.task import model


def table_of(check: model.Rows, state: State) -> tuple[Sequence[str] | None, list[Any], Document | None]:
    """The columns (None if there is no such table), the rows, and the view that holds them."""
    needs_view = check.where is not None and check.where.reads_view
    if check.pointer is not None:
        whole = pointable(check.source, state, whole=needs_view)
        found = decided_value(whole, check.pointer.steps)
        if found is not ABSENT and not isinstance(found, list):
            raise Fail("format", f"has {shown(found)} where rows are wanted, which is not an array")
        return (None, [], whole) if found is ABSENT else ((), found, whole)
    if needs_view:
        pointable(check.source, state, whole=True)
    document = state.document(check.source, streamed=not needs_view, table=None if needs_view else check.table)
    if document is None:
        return None, [], None
    assert check.tables
    columns, rows = check.tables.rows(document.view, check.table)
    return columns, rows if isinstance(rows, list) else list(rows), document


def rows(check: model.Rows, state: State) -> str:
    columns, found, document = table_of(check, state)
    cut = document is not None and check.pointer is None and is_table_cut(document, check.table or "")
    try:
        description = _decide(check, columns, found, document.view if document else ABSENT)
    except Fail:
        if not cut:
            raise
        raise undecided() from None
    if cut and check.kind != "row_present":
        raise undecided()
    return description


def _decide(check: model.Rows, columns: Sequence[str] | None, found: list[Any], view: Any) -> str:
    is_needed = check.needs_file or view is not ABSENT
    if columns is None and check.needs_table and is_needed:
        raise Fail("missing", f"lacks {check.table_name}")
    for column in check.needs_columns if is_needed else ():
        if column not in (columns or ()):
            raise Fail("missing", f"lacks the column {shown(column)}; it has {shown(columns)}")
    if check.where and not check.near:
        found = list(filter(first_sieve(check.where), found))
    count = sum(_is_counted(row, check, view) for row in found)
    if check.kind == "row_present" and not count:
        raise Fail("missing", f"has no {check.counted}")
    if check.kind == "row_absent" and count:
        raise Fail("present", f"{having(count, check.counted)}; wanted none")
    return expect_count(count, check.bounds, check.counted)


def _is_counted(row: Any, check: model.Rows, view: Any) -> bool:
    if check.near and check.where:
        return fits(row, check.near) and confirm_near_row(fits(row, check.where), row, check.columns)
    return check.where is None or fits(row, check.where, view)


def _cell_in_file(check: model.Cell, state: State, read: Callable[..., dict[str, Any]]) -> dict[str, Any]:
    source = check.source
    if isinstance(state, ServedState) and state.lacks_bytes(source.path):
        lines = state.views[source.path]["view"]["lines"]
        data = "".join(line + "\n" for line in lines).encode(errors="surrogatepass")
    else:
        data = state.data(source.path) or b""
    return read(io.BytesIO(gunzipped(data) if source.gzip else data), check.sheet, check.cell, *source.arguments)


def cell_at(check: model.Cell, state: State) -> dict[str, Any]:
    cells = check.source.record and check.source.record.cells
    assert cells
    if cells.read:
        _existing(check.source, state)
        return _cell_in_file(check, state, cells.read)
    if typed_cell := check.source.typed_cell:
        plain = _existing(replace(check.source, aspect=None), state)
        if (cell := typed_cell(plain.view, check.sheet, check.cell)) is not None:
            return cell
    assert cells.find
    return cells.find(_existing(check.source, state).view, check.sheet, check.cell)


def _existing(source: model.Source, state: State) -> Document:
    document = state.document(source, streamed=True)
    if document is None:
        raise Fail("missing", "does not exist")
    return document


def cell(check: model.Cell, state: State) -> str:
    found = cell_at(check, state)
    cells = check.source.record and check.source.record.cells
    if check.matcher is None:
        assert cells and cells.canonical_formula
        return _formula(check, found, cells.canonical_formula)
    if "formula" in found and "value" not in found:
        raise Fail("missing", f"holds the formula {found['formula']}, which is not calculated")
    return expect_fit(found.get("value"), check.matcher, check.place)


def _formula(check: model.Cell, found: dict[str, Any], canonical: Callable[[str], str]) -> str:
    description = f"has {shown(found.get('formula', found.get('value')))} at {check.place}"
    if check.formula is True:
        if "formula" not in found:
            raise Fail("differs", f"{description}; wanted a formula")
    elif "formula" not in found or canonical(found["formula"]) != canonical(str(check.formula)):
        raise Fail("differs", f"{description}; wanted the formula {check.formula}")
    return description
