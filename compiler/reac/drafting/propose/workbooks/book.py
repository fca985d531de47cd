"""A workbook before and after the work, sheet by sheet."""

import string
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from reac.changes import grids
from reac.changes.edits import Edit
from reac.changes.grids import Box, Cell, Moves
from reac.changes.parsing import parse
from reac.drafting.choices import Choice, Json, Reading
from reac.drafting.example import Work
from reac.drafting.propose.workbooks.cells import ENTRY_KEYS, Cells, has_entry
from reac.drafting.propose.workbooks.ranges import few_boxes, is_inside
from reac.formats.sheets.reader.cell_values import holds_text
from reac.runtime.failure import Fail
from reac.runtime.reading.cell_address import LAST_COLUMN, LAST_ROW, range_name, split_address, split_range
from reac.task.pointers import escape

_EMPTY_SHEET: Json = {"cells": {}}


def sheet_pointer(name: str) -> str:
    return f"/sheets/[name={escape(name)}]"


class Book:
    """`is_new`: the seed lacks the file, and the work is told from another workbook or from an empty one."""

    def __init__(self, work: Work, *, is_new: bool = False) -> None:
        assert work.diff.new is not None
        self.work = work
        self.is_new = is_new
        self.view: Json = work.diff.new.view
        self.before: Json = work.diff.before
        self.after: Json = work.diff.after
        # Those of the list of sheets, and those of the workbook's own keys.
        self.sheet_edits: list[Edit] = []
        self.own_edits: list[Edit] = []
        within: dict[Any, list[Edit]] = defaultdict(list)
        for edit in work.edits:
            if edit.path[0] != "sheets":
                self.own_edits.append(edit)
            elif len(edit.path) <= 2:
                self.sheet_edits.append(edit)
            else:
                within[edit.new_path[1]].append(edit)
        self.sheets = [self._sheet(index, within[index]) for index in range(len(self.after["sheets"]))]

    def _sheet(self, index: int, edits: list[Edit]) -> "Sheet":
        after, olds = self.after["sheets"][index], self.before["sheets"]
        if any(edit.kind == "added" and edit.new_path[1] == index for edit in self.sheet_edits):
            before = _EMPTY_SHEET
        elif edits:
            before = olds[edits[0].old_path[1]]
        else:
            before = next((old for old in olds if old["name"] == after["name"]), _EMPTY_SHEET)
        return Sheet(self, index, before, after, edits)

    def aspect(self, name: str, index: int) -> Json:
        """A sheet's cells in an aspect of the end state, which keeps it for the checks. Empty if past the limits."""
        assert self.work.diff.new is not None
        try:
            view = parse(self.work.example.end, replace(self.work.diff.new.source, aspect=name)).view
        except Fail:
            return {}
        cells: Json = view["sheets"][index]["cells"]
        return cells

    @cached_property
    def is_restructured(self) -> bool:
        """Whether cells or sheets moved or were renamed, so that what refers to them had to follow."""
        lost_sheet = any(edit.kind == "removed" for edit in self.sheet_edits)
        return lost_sheet or any(sheet.moves or sheet.is_renamed for sheet in self.sheets)

    @cached_property
    def old_columns(self) -> list[list[Any]]:
        """What was typed down each column of the seed."""
        columns: dict[tuple[int, str], list[Any]] = defaultdict(list)
        for index, sheet in enumerate(self.before["sheets"]):
            for address, cell in sheet["cells"].items():
                if "value" in cell:
                    columns[index, address.rstrip(string.digits)].append(cell["value"])
        return list(columns.values())

    @cached_property
    def old_values(self) -> set[Any]:
        return {value for column in self.old_columns for value in column}

    @cached_property
    def old_data(self) -> set[Any]:
        """Those of them that stand below the top of a column."""
        return {value for column in self.old_columns for value in column[1:]}

    def choice(
        self, name: str, question: str, readings: Iterable[Reading], edits: Iterable[Edit] = (), topic: str = ""
    ) -> Choice:
        return Choice(
            file=self.work.path, name=name, question=question, readings=list(readings), edits=list(edits), topic=topic
        )


@dataclass(eq=False)
class Sheet:
    """A sheet of the end state. `before` and `after` are its meanings; an added sheet was empty."""

    book: Book
    index: int
    before: Json
    after: Json
    edits: list[Edit]

    @property
    def name(self) -> str:
        return str(self.after["name"])

    @property
    def view(self) -> Json:
        view: Json = self.book.view["sheets"][self.index]
        return view

    @property
    def is_added(self) -> bool:
        return "name" not in self.before

    @property
    def is_renamed(self) -> bool:
        return not self.is_added and self.before["name"] != self.name

    @property
    def pointer(self) -> str:
        """It names the sheet in the seed too."""
        if not self.is_renamed:
            return sheet_pointer(self.name)
        olds = self.book.before["sheets"]
        stays = self.index < len(olds) and olds[self.index] is self.before
        return f"/sheets/{self.index if stays else '*'}"

    def at(self, box: Box, key: str = "") -> str:
        """The pattern of a range, or of one key of its cells."""
        return f"{self.pointer}/cells/{range_name(box)}" + (f"/{key}" if key else "")

    def patterns(self, cells: Collection[Cell], *keys: str) -> list[str]:
        return [self.at(box, key) for box in few_boxes(cells) for key in keys or [""]]

    def named(self, cells: Collection[Cell]) -> str:
        """The cells in a sentence."""
        ranges = ", ".join(map(range_name, few_boxes(cells, 3)))
        return f'{ranges} of "{self.name}"' if len(self.book.sheets) > 1 else ranges

    @cached_property
    def moves(self) -> Moves | None:
        for change in self.book.work.changes:
            if change.moves and change.edits and change.edits[0].new_path[:2] == ("sheets", self.index):
                return change.moves
        return None

    @property
    def is_sorted(self) -> bool:
        """Whether its rows only changed places."""
        moves = self.moves
        return moves is not None and moves.axis == "rows" and not moves.inserted and not moves.deleted

    @cached_property
    def moved_box(self) -> Box | None:
        if self.moves is None:
            return None
        top, left, bottom, right = self.moves.box
        if not self.moves.inserted and not self.moves.deleted:
            return self.moves.box
        return (top, 1, bottom, LAST_COLUMN) if self.moves.axis == "rows" else (1, left, LAST_ROW, right)

    def is_moved(self, cell: Cell) -> bool:
        return self.moved_box is not None and is_inside(cell, self.moved_box)

    @cached_property
    def old(self) -> Mapping[Cell, Json]:
        """The seed's cells, each where the moving of rows or columns took it."""
        cells = Cells(self.before["cells"])
        if self.moves is None:
            return cells
        are_rows = self.moves.axis == "rows"
        targets = dict(self.moves.pairs)
        overwritten = {*targets.values(), *self.moves.inserted, *self.moves.deleted}
        placed = {}
        for (row, column), held in zip(cells, cells.all_values(), strict=True):
            line = row if are_rows else column
            if not self.is_moved((row, column)) or (line not in targets and line not in overwritten):
                placed[row, column] = held
            elif line in targets:
                target = (targets[line], column) if are_rows else (row, targets[line])
                placed[target] = held
        return placed

    @cached_property
    def new(self) -> Cells:
        """The cells of the end state. Each that an array formula fills has that formula."""
        cells = self.after["cells"]
        filled = {}
        for held in cells.values():
            if "array" in held:
                for address in map(grids.address, grids.cells_in(split_range(held["array"]))):
                    filled[address] = {**cells.get(address, {}), "formula": held.get("formula")}
        return Cells(cells | filled if filled else cells)

    @cached_property
    def values(self) -> Cells:
        """What each cell holds or computes."""
        return Cells(self.book.aspect("values", self.index), "value")

    @cached_property
    def texts(self) -> Cells:
        """What can be seen in each cell."""
        return Cells(self.book.aspect("text", self.index), "value")

    @cached_property
    def looks(self) -> Cells:
        """How each cell looks once the conditional rules are applied."""
        return Cells(self.book.aspect("look", self.index))

    @cached_property
    def _cell_edits(self) -> dict[Cell, list[Edit]]:
        edits = defaultdict(list)
        for edit in self.edits_of("cells"):
            edits[split_address(str(edit.path[3]))].append(edit)
        return edits

    def edits_of(self, key: str) -> list[Edit]:
        return [edit for edit in self.edits if edit.path[2] == key]

    def edits_at(self, cells: Iterable[Cell], keys: Collection[str] = ()) -> Iterator[Edit]:
        for cell in cells:
            yield from (edit for edit in self._cell_edits.get(cell, ()) if not keys or edit.path[-1] in keys)

    def has_changed(self, key: str) -> bool:
        return key in self.after if self.is_added else bool(self.edits_of(key))

    @cached_property
    def touched(self) -> list[Cell]:
        """The cells that may differ from `old`."""
        if self.is_added:
            return sorted(self.new)
        moved = filter(self.is_moved, [*self.old, *self.new]) if self.moves else ()
        return sorted({*self._cell_edits, *moved})

    @cached_property
    def written(self) -> set[Cell]:
        """The cells that hold another entry than they did. A formula that only followed a move is the same entry."""
        cells = {cell for cell in self.touched if has_entry(self.new.get(cell)) and self._is_rewritten(cell)}
        arrays = [split_range(self.new[cell]["array"]) for cell in cells if "array" in self.new[cell]]
        return cells.union(*map(grids.cells_in, arrays))

    def _is_rewritten(self, cell: Cell) -> bool:
        old, new = self.old.get(cell, {}), self.new[cell]
        if "formula" in old and "formula" in new and self.book.is_restructured:
            return False
        if self.is_added or self.is_moved(cell):
            return any(old.get(key) != new.get(key) for key in ENTRY_KEYS)
        return any(self.edits_at([cell], ENTRY_KEYS))

    @cached_property
    def fresh(self) -> set[Cell]:
        """Those of them that were empty."""
        return {cell for cell in self.written if not has_entry(self.old.get(cell))}

    @cached_property
    def restyled(self) -> dict[tuple[str, Any], list[Cell]]:
        """The cells that were given each value of each other key. None is a value that was taken away."""
        groups = defaultdict(list)
        for cell in self.touched:
            old, new = self.old.get(cell, {}), self.look_of(cell)
            if has_entry(old) and not has_entry(new):
                continue
            for key in dict.fromkeys((*new, *old)):
                if key not in ENTRY_KEYS and old.get(key) != new.get(key) and not self._has_no_effect(cell, key):
                    groups[key, new.get(key)].append(cell)
        return dict(groups)

    def _has_no_effect(self, cell: Cell, key: str) -> bool:
        """A number format does nothing to a text."""
        if key != "number_format" or cell not in self.written:
            return False
        return holds_text({**self.new[cell], "value": self.values.get(cell, "")})

    def look_of(self, cell: Cell) -> Json:
        """The meaning drops a new formula's number format if a program may have derived it, but it may be asked for."""
        held: Json = self.new.get(cell, {})
        if cell not in self.fresh or "formula" not in held:
            return held
        shown = self.view["cells"].get(grids.address(cell), {})
        return {**held, "number_format": shown["number_format"]} if "number_format" in shown else held

    def heading_of(self, box: Box) -> str:
        """What stands at the top of a range's first column, or else the range."""
        top, column, _, _ = box
        row = top
        while has_entry(self.new.get((row - 1, column))):
            row -= 1
        heading = self.new.get((row, column), {}).get("value")
        return heading if isinstance(heading, str) and row < top else range_name(box)
