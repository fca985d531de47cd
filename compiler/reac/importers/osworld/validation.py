"""The `data_validation` rule of `compare_table`."""

from reac.importers.osworld.example import Json, untranslatable
from reac.importers.osworld.metric import matcher
from reac.runtime.reading.cell_address import LAST_ROW, column_letters, range_name, split_range

_TYPES = {"textLength": "text_length"}


def validation_rule(wanted: Json) -> Json:
    """The `where` of a validation rule that has the properties wanted."""
    return dict(_field(name, test) for name, test in wanted.items())


def _field(name: str, test: Json) -> tuple[str, Json]:
    if name == "type":
        return "type", matcher({**test, "ref": _TYPES.get(test["ref"], test["ref"])})
    if name == "formula1" and test["method"] in ("str_list_eq", "str_set_eq"):
        return "choices", matcher(test)
    if name in ("ranges", "sqref") and test["method"] == "spreadsheet_range":
        least, most = (" ".join(cells) if isinstance(cells, list) else cells for cells in test["ref"])
        return "range", _range_between(least, most)
    raise untranslatable(f"the validation property `{name}`")


def _range_between(least: str, most: str) -> Json:
    """A matcher for the ranges of one column that hold `least` and lie within `most`."""
    inner_top, column, inner_bottom, inner_right = split_range(least)
    outer_top, outer_left, outer_bottom, outer_right = split_range(most)
    if not inner_top or not outer_top or {inner_right, outer_left, outer_right} != {column}:
        raise untranslatable("a validation of several columns")
    tops = range(outer_top, inner_top + 1)

    def ranges_ending(bottoms: range) -> list[str]:
        return [range_name((top, column, bottom, column)) for top in tops for bottom in bottoms]

    if outer_bottom < LAST_ROW:
        return {"one_of": ranges_ending(range(inner_bottom, outer_bottom + 1))}
    # A million rows are too many to list, so the ranges that stop short are ruled out instead.
    letters = column_letters(column)
    starts = [{"starts_with": f"{letters}{top}:{letters}"} for top in tops]
    to_the_end = ranges_ending(range(LAST_ROW, LAST_ROW + 1))
    too_short = ranges_ending(range(inner_top, inner_bottom))
    return {"any_of": [*starts, *to_the_end], "not": {"any_of": [{"contains": " "}, *too_short]}}
