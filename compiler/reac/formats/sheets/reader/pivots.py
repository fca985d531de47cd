"""A pivot table's definition, as the readers gather it."""

from __future__ import annotations

from typing import Any

from reac.formats.office.reader.package import stated_members
from reac.runtime.reading.cell_address import range_name

# By the names that the formats use, in lower case.
PIVOT_AGGREGATES = {
    "auto": "sum",
    "countnums": "count_numbers",
    "stddev": "stdev",
    "stddevp": "stdevp",
}
PIVOT_SHOWN_AS = {
    "normal": "",
    "none": "",
    "percent": "percent_of",
    "member-percentage": "percent_of",
    "member-difference": "difference",
    "percentdiff": "percent_difference",
    "member-percentage-difference": "percent_difference",
    "runtotal": "running_total",
    "running-total": "running_total",
    "percentofrow": "percent_of_row",
    "row-percentage": "percent_of_row",
    "percentofcol": "percent_of_column",
    "column-percentage": "percent_of_column",
    "percentoftotal": "percent_of_total",
    "total-percentage": "percent_of_total",
}
# The ways of showing a value that are relative to the items of another field.
PIVOT_SHOWN_BY_FIELD = ("difference", "percent_of", "percent_difference", "running_total")


def grouped_field_name(field: str, step: str) -> str:
    """Each program has its own name for a field that is grouped by months, say, or by tens."""
    return f"{field} (by {step})"


class PivotBuilder:
    def __init__(self, name: str, box: tuple[int, int, int, int], source: str) -> None:
        self.name, self.box, self.source = name, box, source
        self.fields: dict[str, list[str]] = {"rows": [], "columns": [], "pages": []}
        self.values: list[dict[str, Any]] = []
        self.filters: dict[str, list[str]] = {}
        self.conditions: dict[str, Any] = {}
        self.calculated: dict[str, str] = {}
        self.groups: dict[str, list[list[str]]] = {}
        self.order: dict[str, str] = {}
        self.has_total_row = self.has_total_column = True

    def add_value(self, field: str, aggregate: str, shown_as: str, base_field: str, caption: str) -> None:
        aggregate, shown_as = aggregate.lower(), shown_as.lower()
        shown_as = PIVOT_SHOWN_AS.get(shown_as, shown_as)
        self.values.append(
            stated_members(
                field=field,
                aggregate=PIVOT_AGGREGATES.get(aggregate, aggregate),
                show_as=shown_as,
                base_field=shown_as in PIVOT_SHOWN_BY_FIELD and base_field,
                caption=caption,
            )
        )

    def add_items(self, field: str, items: list[tuple[str, bool]]) -> None:
        """Each item of a field, and whether it is shown."""
        if not all(is_shown for _, is_shown in items):
            self.filters[field] = sorted(item for item, is_shown in items if is_shown)

    def add_order(self, field: str, is_descending: bool, is_by_value: bool) -> None:
        # Items ascend by name unless somebody chose otherwise.
        if is_descending or is_by_value:
            direction = "descending" if is_descending else "ascending"
            self.order[field] = direction + " by value" if is_by_value else direction

    def view(self) -> dict[str, Any]:
        return stated_members(
            name=self.name,
            range=range_name(self.box) if self.box[0] else "",
            source=self.source,
            **self.fields,
            values=self.values,
            filters=self.filters,
            conditions=self.conditions,
            calculated=self.calculated,
            groups=self.groups,
            order=self.order,
            no_total_row=bool(self.fields["rows"]) and not self.has_total_row,
            no_total_column=bool(self.fields["columns"]) and not self.has_total_column,
        )
