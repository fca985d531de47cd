"""Building the kinds that check many places at once."""

from dataclasses import replace

from reac.task import model
from reac.task.matchers import Matcher, Options, read_matcher, read_pointer
from reac.task.written import Written

# Unless the task says otherwise, sums that were added up in another order are the same.
_FLOAT_NOISE = Options(relative_tolerance=1e-9)


def values_match(check: Written) -> model.Check:
    pointer = read_pointer(check.raw["pointer"], (*check.at, "pointer"), check.problems, is_pattern=True)
    return model.ValuesMatch(**check.many(), pointer=pointer, matcher=check.matcher())


def cells_compute(check: Written) -> model.Check:
    raw, fields = check.raw, check.many()
    is_look = raw.get("aspect") == "look"
    if raw.get("typed") and is_look:
        message = "`typed` is for values, and this check is on the look"
        check.error("typed", message, "to allow a direct fill, use values_match")
    if raw.get("exact_colors") and not is_look:
        check.error("exact_colors", "`exact_colors` is for the look", 'add "aspect": "look"')
    # The formulas are read, whichever of their results is checked.
    fields["source"] = replace(fields["source"], aspect=None)
    return model.CellsCompute(
        **fields,
        sheet=raw["sheet"],
        range=raw["range"],
        reference=raw.get("reference"),
        typed=raw.get("typed", False),
        is_look=is_look,
        exact_colors=raw.get("exact_colors", False),
    )


def same_rows(check: Written) -> model.Check:
    raw = check.raw
    if "pointer" in raw and raw.keys() & {"table", "range"}:
        check.error("pointer", "the check has both `pointer` and a table", "keep one")
    at = (*check.at, "match")
    matcher = read_matcher(raw.get("match", {}), at, check.problems, _FLOAT_NOISE, needs_test=False)
    if matcher.tests:
        check.error("match", "here `match` holds only options", "remove its tests, or use values_match")
    return model.SameRows(
        **check.many(),
        table=raw.get("table"),
        pointer=check.optional_pointer(),
        range=raw.get("range"),
        columns=tuple(raw["columns"]) if "columns" in raw else None,
        sorted_by=tuple(raw.get("sorted_by", ())),
        options=matcher.options,
        reference=raw.get("reference"),
    )


def labelled_values(check: Written) -> model.Check:
    values: dict[str, tuple[Matcher, ...]] = {}
    for label, wanted in check.raw["values"].items():
        at = (*check.at, "values", label)
        listed = wanted if isinstance(wanted, list) else [wanted]
        values[label] = tuple(read_matcher(each, at, check.problems, _FLOAT_NOISE) for each in listed)
        if any(matcher.is_relative or matcher.reads_view for matcher in values[label]):
            check.problems.error(at, "a labelled value has no place to look up", "give the value itself")
    return model.LabelledValues(**check.many(), table=check.raw.get("table"), values=values)
