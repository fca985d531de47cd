"""Lowering the checks on many places."""

import itertools

from reac.ir import nodes
from reac.ir.expressions import Expression, Lambda, Name, call
from reac.ir.predicates import lower_matcher, lower_options, lower_steps
from reac.ir.reads import lower_read
from reac.task import model
from reac.task.relative import with_operands

_VIEW, _WANTED = Name("view"), Name("wanted")


def lower_many(check: model.Many) -> nodes.MatchMany:
    findings, wanted = _findings(check)
    credit = (check.id, check.wrong_in_seed) if check.partial else None
    data = None if wanted is None else nodes.Data(wanted)
    return nodes.MatchMany(lower_read(check.source), findings, data, check.noun, credit)


def _findings(check: model.Many) -> tuple[Expression, object]:
    """The call that lists what is wrong, and the data that it takes as `wanted`."""
    match check:
        case model.ValuesMatch():
            operands = (Name(f"operands[{index}]") for index in itertools.count())
            fits = Lambda("found, operands", lower_matcher(with_operands(check.matcher, operands)).body)
            table = [_WANTED] if check.operands else []
            return call("misfitting_values", _VIEW, lower_steps(check.pointer.steps), fits, *table), check.operands
        case model.CellsCompute():
            function, arguments = check.judged_by
            return call(function, _VIEW, check.sheet, _WANTED, *arguments), check.probes
        case model.SameRows():
            return call("wrong_rows", _table(check), _WANTED, *lower_options(check.options)), check.wanted
        case model.LabelledValues():
            labelled = [(label, [*map(lower_matcher, tests)]) for label, tests in check.values.items()]
            if check.is_on_sheets:
                return call("wrong_labels", call("sheet_grids", _VIEW, check.table), labelled), None
            return call("wrong_labels", call("table_grids", _named_table(check.source, check.table)), labelled), None
    raise NotImplementedError(check.kind)


def _table(check: model.SameRows) -> Expression:
    if check.range:
        return call("range_table", _VIEW, check.table, check.range)
    if check.pointer:
        return call("array_table", call("resolve", _VIEW, lower_steps(check.pointer.steps)))
    return _named_table(check.source, check.table)


def _named_table(source: model.Source, name: str | None) -> Expression:
    assert source.record and source.record.tables
    return call(source.record.tables.rows, _VIEW, name)
