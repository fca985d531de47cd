"""Refusing a check that cannot apply to its file's format, and so could never pass or never fail."""

from collections.abc import Sequence

from reac.formats.format import Cells
from reac.formats.registry import FORMATS
from reac.formats.source import has_places
from reac.runtime.reading.cell_address import split_address
from reac.task import model
from reac.task.pointers import Pointer, Step
from reac.task.problems import Problems, quote, suggestion
from reac.validate.formats import LINE_HOLDERS, XML_HOLDERS, first_key


def refuse_unfit(check: model.ViewCheck, problems: Problems) -> None:
    path, format, record = quote(check.source.path), check.source.format, check.source.record

    def wrong_format(needs: str, fix: str) -> None:
        problems.error((*check.at, "file"), f"{path} reads as {format}, and {check.kind} needs {needs}", fix)

    if check.source.aspect and not check.source.cut_to_aspect:
        refuse_aspect(check, problems)
    elif isinstance(check, model.CellsCompute):
        if not (record and record.formulas):
            wrong_format("a workbook", "to check values, use same_rows or values_match")
    elif isinstance(check, model.SameRows) and check.range and not (record and record.cells and record.cells.find):
        wrong_format("a workbook for `range`", "remove `range`")
    elif isinstance(check, model.LabelledValues):
        if not (record and record.tables):
            wrong_format("a table", "name the `format`, or point at the values with value_equals")
    elif isinstance(check, model.Lines | model.LineCount):
        if format not in LINE_HOLDERS:
            wrong_format("text", 'point at a value, or add "format": "text" to read its lines')
    elif isinstance(check, model.Cell):
        if record and record.cells:
            _refuse_cell(check, record.cells, problems)
        else:
            wrong_format("sheets or csv", "remove `format`")
    elif isinstance(check, model.Rows | model.SameRows) and check.pointer is None:
        if record and record.tables and record.tables.tables_key and check.table is None:
            problems.error(check.at, "`table` is missing", "add the name of the table or sheet")
        elif not (record and record.tables):
            wrong_format("a table", "give the array's `pointer` in place of `table`, or name the `format`")
    elif isinstance(check, model.PointerCheck | model.Rows | model.SameRows | model.ValuesMatch) and check.pointer:
        if not has_places(format):
            wrong_format("a view that a pointer can go into", "use a line check, or name the file's `format`")
        elif isinstance(check, model.Text):
            _refuse_text(check, problems)
        else:
            refuse_unknown_top(check.pointer, format, (*check.at, "pointer"), problems)


def refuse_aspect(check: model.FileCheck, problems: Problems, source: model.Source | None = None) -> None:
    source = source or check.source
    known = ", ".join(f"`{aspect}`" for aspect in (source.record.aspects if source.record else ()))
    message = f"{quote(source.path)} reads as {source.format}, which has no aspect `{check.source.aspect}`"
    problems.error((*check.at, "aspect"), message, f"use {known}, or remove it" if known else "remove it")


def refuse_unknown_top(pointer: Pointer, format: str | None, at: tuple[str | int, ...], problems: Problems) -> None:
    key = first_key(pointer)
    known = FORMATS[format].shape.top if format and format in FORMATS else ()
    if known and isinstance(key, str | int) and key not in known:
        problems.error(at, f"a {format} view has no {quote(key)} at its top", suggestion(key, known, "start with"))


def _refuse_cell(check: model.Cell, cells: Cells, problems: Problems) -> None:
    if split_address(check.cell) == (0, 0):
        problems.error((*check.at, "cell"), f"{check.cell} is past the last cell of a sheet", "check the address")
    if cells.find and check.sheet is None:
        problems.error(check.at, "`sheet` is missing", "add the sheet's name")
    if not cells.canonical_formula and check.formula is not None:
        problems.error((*check.at, "formula"), "a CSV file holds no formulas", "use `value`")


def _names_xml_text(steps: Sequence[Step]) -> bool:
    """An element, a text node or an attribute's value, in a file or in an archive's entry."""
    if len(steps) > 3 and (steps[0], steps[2]) == ("entries", "view"):
        steps = steps[3:]
    ways = list(steps[1::2])
    if ways[-1:] == ["attributes"]:
        ways.pop()
    return len(steps) % 2 == 1 and steps[0] == "root" and all(way == "children" for way in ways)


def _refuse_text(check: model.Text, problems: Problems) -> None:
    format = check.source.format
    if check.source.record and check.source.record.text:
        if check.attribute is not None:
            problems.error((*check.at, "text_attribute"), f"a {format} view has no attributes", "remove it")
    elif format not in XML_HOLDERS:
        message = f"{quote(check.source.path)} reads as {format}, which has no whole text for {check.kind}"
        problems.error((*check.at, "file"), message, "use value_equals or value_matches")
    elif not _names_xml_text(check.pointer.steps):
        message = "the pointer names no XML element, text node or attribute value"
        problems.error((*check.at, "pointer"), message, "point at one, as /root/children/[name=p] does")
