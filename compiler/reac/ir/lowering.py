"""From a prepared Task to operations. Every operation starts out on whole views; the passes make it cheaper."""

from typing import Any

from reac.formats.documents import OFFICE_FORMATS, office_reader
from reac.ir import nodes
from reac.ir.expressions import Expression, Lambda, Name, call, joined
from reac.ir.predicates import lower_matcher, lower_options, lower_selector, lower_steps
from reac.reference.matching import fits
from reac.runtime.reading.cell_address import split_address
from reac.runtime.values import ABSENT, shown
from reac.task import model
from reac.task.matchers import Matcher
from reac.task.pointers import Pointer

_VIEW = Name("view")
_MEANINGS = ("text", "xml", "sqlite", "zip", "csv", "sheets")


def lower(task: model.Task, served: bool) -> nodes.Program:
    return nodes.Program(task, tuple(map(_check, task.checks)), served)


def _check(check: model.Check) -> nodes.Check:
    return nodes.Check(check.id, check.subject, _operation(check))


def _operation(check: model.Check) -> nodes.Operation:
    match check:
        case model.Existence():
            return nodes.Exists(check.source.path, check.is_folder, check.present)
        case model.FileSize():
            return nodes.CountBytes(check.source.path, check.bounds)
        case model.FileHash():
            return nodes.MatchDigest(check.source.path, check.sha256)
        case model.FileCount():
            return nodes.CountFiles(check.root, check.glob, check.with_clutter, check.bounds)
        case model.Lines():
            return nodes.FindLines(nodes.ScanLines(check.source, check.lines), check.lines, check.present)
        case model.LineCount():
            return _line_count(check)
        case model.Value():
            place = _place(check.source, check.pointer, check.matcher)
            # Where no value could fit, a deleted file or parent must not.
            needs_parent = check.matcher.reads_view or fits(ABSENT, check.matcher)
            return nodes.MatchValue(place, *_matched(check.matcher), needs_parent)
        case model.ValueAbsent():
            return nodes.FindNoValue(_place(check.source, check.pointer))
        case model.Text():
            place = _place(check.source, check.pointer)
            inside = place.steps[:3] if place.steps[:1] == ("entries",) else ()
            document = None if check.source.format in OFFICE_FORMATS else inside
            return nodes.MatchText(place, document, check.attribute, *_matched(check.matcher))
        case model.MemberCount():
            matching = lower_selector(check.matching) if check.matching else None
            return nodes.CountMembers(_place(check.source, check.pointer), matching, check.bounds, check.counted)
        case model.Rows():
            return _rows(check)
        case model.Cell():
            return _cell(check)
        case model.Comparison():
            return _comparison(check)
        case model.Reply():
            return nodes.MatchReply(*_matched(check.matcher))
        case model.Group():
            return nodes.Combine(check.kind == "all_of", tuple(map(_check, check.checks)))
    raise NotImplementedError(check.kind)


def _matched(matcher: Matcher) -> tuple[Lambda, str]:
    return lower_matcher(matcher), shown(matcher.written)


def _read(source: model.Source) -> nodes.ReadView:
    if source.format in OFFICE_FORMATS:
        return nodes.ReadView(source, office_reader(source))
    arguments = (dict(source.prefixes),) if source.prefixes else ()
    return nodes.ReadView(source, "detected_view" if source.format == "auto" else f"{source.format}_view", arguments)


def _place(source: model.Source, pointer: Pointer | None, matcher: Matcher | None = None) -> nodes.Place:
    steps, text = (lower_steps(pointer.steps), pointer.text) if pointer else ((), "")
    return nodes.Place(_read(source), steps, text, matcher is not None and matcher.reads_view)


def _line_count(check: model.LineCount) -> nodes.CountLines:
    if check.exact is not None:
        return nodes.CountLines(nodes.ScanLines(check.source, (check.exact,)), check.exact, check.bounds, check.counted)
    counter = (
        call("lines_fitting", lower_matcher(check.matcher)) if check.matcher else call("lines_holding", check.contains)
    )
    return nodes.CountLines(nodes.ScanLines(check.source, (), (counter,)), 0, check.bounds, check.counted)


def _rows(check: model.Rows) -> nodes.CountRows:
    tables = {
        "sqlite": call("view_table", _VIEW, check.table),
        "sheets": call("sheet_table", _VIEW, check.table),
        "csv": call("csv_table", _VIEW),
        "jsonl": call("array_table", _VIEW),
    }
    return nodes.CountRows(
        place=_place(check.source, check.pointer, check.where),
        rows=call("array_table", Name("found")) if check.pointer else tables[check.source.format or ""],
        table=None if check.pointer else check.table or "",
        where=check.where,
        fits=_row_test(check),
        needs=(check.table_name, check.needs_columns) if check.needs_table else None,
        bounds=check.bounds,
        present={"row_present": True, "row_absent": False}.get(check.kind),
        counted=check.counted,
        needs_file=check.needs_file,
    )


def _row_test(check: model.Rows) -> Lambda:
    exact = lower_matcher(check.where, "row") if check.where else Lambda("row", True)
    if check.near is None:
        return exact
    confirmed = call("confirm_near_row", exact.body, Name("row"), check.columns)
    return Lambda("row", joined("and", [lower_matcher(check.near, "row").body, confirmed]))


def _cell(check: model.Cell) -> nodes.MatchCell:
    read, cell = _read(check.source), call("sheet_cell", _VIEW, check.sheet, check.cell)
    matched = _matched(check.matcher) if check.matcher else (None, check.formula or "")
    if check.source.format == "csv":
        # The view leaves out empty rows, so a cell is read from the file.
        read = nodes.ReadView(check.source, "csv_cell", split_address(check.cell))
        return nodes.MatchCell(read, _VIEW, (None, check.cell), check.place, *matched)
    return nodes.MatchCell(read, cell, (check.sheet, check.cell), check.place, *matched)


def _allowance(rule: model.Rule, fits: Lambda | None) -> Expression:
    optional = (fits, rule.index) if rule.index is not None else (fits,) if fits else ()
    return call("Allowance", rule.bounds.at_least, rule.bounds.at_most, *optional)


def _rule(rule: model.Rule) -> tuple[Any, ...]:
    """A pattern, the mark to set there, and its value."""
    steps = lower_steps(rule.pointer.steps if rule.pointer else ())
    test = lower_matcher(rule.matcher) if rule.matcher and rule.matcher.tests else None
    if rule.action == "compare" and rule.matcher:
        return (steps, "fits", test) if test else (steps, "likeness", lower_options(rule.matcher.options))
    if rule.action in ("added", "removed"):
        return steps, rule.action, _allowance(rule, test)
    return steps, "skipped" if rule.action == "skip" else "unordered", True


def _compared(file: model.ReferenceFile, part: Pointer | None) -> nodes.ComparedFile:
    format = file.source.format
    if format is None:
        return nodes.ComparedFile(file.source.path, file.digest, None)
    rules = tuple(map(_rule, file.rules))
    meaning = f"{format}_meaning" if format in _MEANINGS else None
    has_options = any(rule[1] == "likeness" for rule in rules)
    diff = nodes.DiffFile(
        _read(file.source), meaning, file.view, rules, lower_steps(part.steps if part else ()), has_options
    )
    return nodes.ComparedFile(file.source.path, file.digest, diff)


def _comparison(check: model.Comparison) -> nodes.Compare:
    on_files = [rule for rule in check.rules if rule.pointer is None and rule.file is not None]

    def allowances(action: str) -> tuple[Expression, ...]:
        return tuple(
            _allowance(rule, Lambda("path", call("path_fits", Name("path"), f"{rule.file}/**")))
            for rule in on_files
            if rule.action == action
        )

    files = tuple(_compared(file, check.pointer) for file in check.files)
    excepted = tuple(rule.file or "" for rule in on_files if rule.action == "skip")
    return nodes.Compare(files, check.compared_with, check.roots, excepted, allowances("added"), allowances("removed"))
