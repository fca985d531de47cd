"""One member that an array gained or lost, and the checks that find it."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from reac.changes.edits import Edit
from reac.changes.selectors import as_pattern, label_fields
from reac.drafting.choices import Json
from reac.drafting.example import Work
from reac.drafting.nodes import way_to
from reac.drafting.patterns import parent_pointer
from reac.drafting.propose.records.fields import Field, fields_of
from reac.reference.places import is_element, value_at
from reac.runtime.values import ABSENT

_SELECTED_VALUE = re.compile(r"\[[^=]*=([^\]]*)")


class Member:
    """`fields` are those of `all_fields` that no program made up. A plain value has none."""

    def __init__(self, work: Work, edit: Edit) -> None:
        self.work, self.edit = work, edit
        *_, self.array, self.node = way_to(work.diff, edit)
        self.array_pointer = parent_pointer(edit.pointer)
        self.array_in_seed = as_pattern(parent_pointer(edit.old_pointer))
        self.is_added = edit.kind == "added"
        self.is_record = isinstance(edit.value, dict)
        self.options = self.array.site.place.options
        self.all_fields = fields_of(work, edit, self.node) if self.is_record else []
        self.fields = [field for field in self.all_fields if not field.is_free]

    @property
    def selector(self) -> str:
        """The last segment of its pointer, which is its index if no selector names it."""
        return self.edit.pointer.rpartition("/")[2].replace("~1", "/").replace("~0", "~")

    @property
    def label(self) -> str:
        if not self.is_record:
            return str(self.edit.value)
        selected = _SELECTED_VALUE.match(self.selector)
        if selected and not selected[1].isdigit():
            return selected[1]
        return self.node.name or self.array.site.place.noun

    @property
    def question(self) -> str:
        verb = "gained" if self.is_added else "lost"
        said = f"{self.work.path} {verb} {self.label[:80]!r} in {self.array_pointer or '/'}."
        return f"{said} What does the request need of it?"

    @property
    def is_row(self) -> bool:
        tables = self.work.format.tables
        return tables is not None and self.array.path[-1:] == (tables.rows_key,)

    @property
    def is_fixed(self) -> bool:
        """Whether every correct run adds the very same value, so that the guard can spell it out."""
        if not self.is_record:
            return True
        may_vary = any(field.is_free or field.link for field in self.all_fields)
        return not (may_vary or self.options or self.is_row)

    @cached_property
    def other_side(self) -> Sequence[Any]:
        """The array in the state that lacks the member."""
        diff, edit = self.work.diff, self.edit
        array = value_at(diff.before, edit.old_path) if self.is_added else value_at(diff.after, edit.new_path)
        return [] if array is ABSENT else array

    @cached_property
    def identifying(self) -> list[Field]:
        """The first few fields that together tell it from every member on the other side."""
        ranks = {key: rank for rank, key in enumerate(label_fields(self.edit.value))}
        fields = sorted(self.fields, key=lambda field: ranks.get(field.key, len(ranks)))
        # An element's first field is only its tag.
        fewest = 2 if is_element(self.edit.value) else 1
        alike = self.other_side
        for count, field in enumerate(fields, 1):
            alike = [other for other in alike if field.is_in(other)]
            if not alike and count >= fewest:
                return fields[:count]
        return fields

    def where(self, fields: Sequence[Field]) -> Json:
        return {field.key: field.matcher(self.options) for field in fields}

    def check(self, fields: Sequence[Field]) -> Json | None:
        """That the array has as many members like it as in the end state. None if nothing names the member."""
        if not self.is_record:
            return self._value_count()
        if not fields:
            return None
        final = self.array.value if self.is_added else self.other_side
        for field in fields:
            final = [member for member in final if field.is_in(member)]
        rows = {**self.table(), "where": self.where(fields)}
        if len(final) == int(self.is_added):
            return {"kind": "row_present" if self.is_added else "row_absent", **rows}
        return {"kind": "row_count", **rows, "equals": len(final)}

    def _value_count(self) -> Json | None:
        if not self.selector.startswith("["):
            return None
        count = int(self.is_added)
        return {"kind": "member_count", "pointer": self.array_pointer, "matching": self.selector, "equals": count}

    def table(self) -> Json:
        """The fields by which a check on rows names the array."""
        tables = self.work.format.tables
        if self.is_row and tables and tables.tables_key:
            return {"table": self.array.path[1]}
        is_only_table = self.is_row or (tables is not None and not self.array_pointer)
        return {} if is_only_table else {"pointer": self.array_pointer}
