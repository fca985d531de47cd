"""From a prepared Task to operations. Every operation starts out on whole views; the passes make it cheaper."""

from reac.ir import nodes
from reac.ir.comparisons import lower_comparison
from reac.ir.expressions import Lambda, Name, call, joined
from reac.ir.many import lower_many
from reac.ir.predicates import lower_matcher, lower_selector, lower_steps
from reac.ir.reads import lower_read
from reac.reference.matching import fits
from reac.runtime.values import ABSENT, shown
from reac.task import model
from reac.task.matchers import Matcher
from reac.task.pointers import Pointer

_VIEW = Name("view")


def lower(task: model.Task, served: bool) -> nodes.Program:
    return nodes.Program(task, tuple(_check(check, served) for check in task.checks), served)


def _check(check: model.Check, served: bool) -> nodes.Check:
    preamble = None
    if isinstance(check, model.FileCheck) and check.seed_files is not None:
        preamble = call("find_added_file", Name("home"), check.source.path, check.seed_files)
    return nodes.Check(check.id, check.subject, _operation(check, served), preamble)


def _operation(check: model.Check, served: bool) -> nodes.Operation:
    match check:
        case model.Existence():
            copies = (nodes.Data(check.deleted), check.roots, check.for_good) if check.deleted else None
            return nodes.Exists(check.source.path, check.is_folder, check.present, copies)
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
            return lower_comparison(check, served)
        case model.Many():
            return lower_many(check)
        case model.Reply():
            return nodes.MatchReply(*_matched(check.matcher))
        case model.Group():
            return nodes.Combine(check.kind == "all_of", tuple(_check(each, served) for each in check.checks))
    raise NotImplementedError(check.kind)


def _matched(matcher: Matcher) -> tuple[Lambda, str]:
    return lower_matcher(matcher), shown(matcher.written)


def _place(source: model.Source, pointer: Pointer | None, matcher: Matcher | None = None) -> nodes.Place:
    steps, text = (lower_steps(pointer.steps), pointer.text) if pointer else ((), "")
    return nodes.Place(lower_read(source), steps, text, matcher is not None and matcher.reads_view)


def _line_count(check: model.LineCount) -> nodes.CountLines:
    if check.exact is not None:
        return nodes.CountLines(nodes.ScanLines(check.source, (check.exact,)), check.exact, check.bounds, check.counted)
    if check.matcher:
        counter = call("lines_fitting", lower_matcher(check.matcher))
    else:
        counter = call("lines_holding", check.contains)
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
    formula = None if check.formula is True else check.formula
    fits, wanted = _matched(check.matcher) if check.matcher else (None, formula)
    address = check.sheet, check.cell
    if cells.read:
        read = nodes.ReadView(source, cells.read, "file", (*address, *source.arguments))
        return nodes.MatchCell(read, _VIEW, address, check.place, fits, wanted)
    assert cells.find
    typed = call(source.typed_cell, _VIEW, *address) if source.typed_cell else None
    cell = call(cells.find, _VIEW, *address)
    return nodes.MatchCell(lower_read(source), cell, address, check.place, fits, wanted, typed)
