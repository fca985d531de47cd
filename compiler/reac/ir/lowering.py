"""From a prepared Task to operations. Every operation starts out on whole views; the passes make it cheaper."""

from typing import Any

from reac.formats.rea.reader.any_format import detected_view
from reac.ir import nodes
from reac.ir.expressions import Expression, Lambda, Name, call, joined
from reac.ir.predicates import lower_matcher, lower_options, lower_selector, lower_steps
from reac.reference.matching import fits
from reac.runtime.values import ABSENT, shown
from reac.task import model
from reac.task.matchers import Matcher
from reac.task.pointers import Pointer

_VIEW = Name("view")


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
            whole_text = check.source.record and check.source.record.text
            found = Name("found")
            text = call(whole_text, found) if whole_text else call("xml_text", _VIEW, inside, found, check.attribute)
            return nodes.MatchText(place, text, *_matched(check.matcher))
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
    if source.record is None:
        return nodes.ReadView(source, detected_view, "path")
    return nodes.ReadView(source, source.reader, source.record.takes, source.arguments)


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
    return nodes.CountRows(
        place=_place(check.source, check.pointer, check.where),
        rows=call(check.tables.rows, _VIEW, check.table) if check.tables else call("array_table", Name("found")),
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
    source = check.source
    cells = source.record and source.record.cells
    assert cells
    matched = _matched(check.matcher) if check.matcher else (None, check.formula or "")
    address = check.sheet, check.cell
    if cells.read:
        read = nodes.ReadView(source, cells.read, "file", (*address, *source.arguments))
        return nodes.MatchCell(read, _VIEW, address, check.place, *matched)
    assert cells.find
    return nodes.MatchCell(_read(source), call(cells.find, _VIEW, *address), address, check.place, *matched)


def _allowance(rule: model.Rule, fits: Lambda | None) -> Expression:
    optional = (fits, rule.index) if rule.index is not None else (fits,) if fits else ()
    return call("Allowance", rule.bounds.at_least, rule.bounds.at_most, *optional)


def _rule(rule: model.Rule) -> tuple[Any, ...]:
    """A pattern, the mark to set there, and its value."""
    steps = lower_steps(rule.pointer.steps if rule.pointer else ())
    test = lower_matcher(rule.matcher) if rule.matcher and rule.matcher.tests else None
    if rule.judge:
        return steps, "judge", rule.judge
    if rule.action == "compare" and rule.matcher:
        return (steps, "fits", test) if test else (steps, "likeness", lower_options(rule.matcher.options))
    if rule.action in ("added", "removed"):
        return steps, rule.action, _allowance(rule, test)
    return steps, "skipped" if rule.action == "skip" else "unordered", True


def _compared(file: model.ReferenceFile, part: Pointer | None) -> nodes.ComparedFile:
    if file.source.format is None:
        return nodes.ComparedFile(file.source.path, file.digest, None)
    rules = tuple(map(_rule, file.rules))
    has_options = any(rule[1] == "likeness" for rule in rules)
    diff = nodes.DiffFile(_read(file.source), file.view, rules, lower_steps(part.steps if part else ()), has_options)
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
