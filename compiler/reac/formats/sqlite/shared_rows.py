"""Large tables as the compiler holds them: a block of rows that several states have is in memory once.

verify.py reads just one state, and has no use for this.
"""

import bisect
import itertools
import weakref
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache
from typing import Any

from reac.formats.sharing import copied_ends
from reac.formats.sqlite.reader.blocks import block_digest
from reac.formats.sqlite.reader.database import Database, query, sqlite_cell
from reac.formats.sqlite.reader.schema import quoted
from reac.runtime.failure import Fail
from reac.runtime.home import Home
from reac.runtime.limits import VALUE_LIMIT
from reac.runtime.reading.tables import Row, column_places

# A smaller table is read as verify.py reads it.
FEWEST_ROWS = 2000
_USUAL_BLOCK, _LARGEST_BLOCK = 500, 4000


class _Block:
    def __init__(self, columns: list[str], rows: list[Row]) -> None:
        self.columns = columns
        self.rows = rows

    @cached_property
    def records(self) -> list[dict[str, Any]]:
        holder = _record_holder(tuple(self.columns))
        records = []
        for row in self.rows:
            record = vars(holder())
            record.update(zip(self.columns, row, strict=True))
            records.append(record)
        return records


@lru_cache
def _record_holder(columns: tuple[str, ...]) -> type:
    """The dicts of one class's instances share their keys (PEP 412), which makes each a third smaller."""
    return type("Record", (), {})


# By columns and digest, for as long as some view holds them.
_BLOCKS: weakref.WeakValueDictionary[tuple[tuple[str, ...], str], _Block] = weakref.WeakValueDictionary()


class SharedRows(list[Row]):
    """A table's rows in a view. `records` are the same rows in its meaning."""

    def __init__(self, blocks: list[_Block]) -> None:
        super().__init__(itertools.chain.from_iterable(block.rows for block in blocks))
        self.blocks = blocks

    @cached_property
    def records(self) -> list[dict[str, Any]]:
        return list(itertools.chain.from_iterable(block.records for block in self.blocks))


def shared_view(read: Callable[..., Any], home: Home, path: str) -> Any:
    return read(home, path, _read_rows)


def shared_meaning(meaning_of: Callable[[Any], Any], view: Any) -> Any:
    large = {name: table for name, table in view["tables"].items() if isinstance(table["rows"], SharedRows)}
    emptied = {name: {**table, "rows": []} for name, table in large.items()}
    meaning = meaning_of({**view, "tables": view["tables"] | emptied})
    for name, table in large.items():
        meaning["tables"][name]["rows"] = table["rows"].records
    return meaning


def rows_of(records: list[dict[str, Any]], columns: list[str], like: Any) -> list[Row]:
    """The view's rows for a meaning's. `like` is the table that they were edited from, if there is one."""
    places = column_places(columns)

    def converted(some: list[dict[str, Any]]) -> list[Row]:
        return [Row(map(record.get, places), places) for record in some]

    if like is None or like["columns"] != columns or not isinstance(like["rows"], SharedRows):
        return converted(records)
    head, tail = copied_ends(like["rows"].records, records)
    before = _whole_blocks(like["rows"].blocks, head)
    after = _whole_blocks(like["rows"].blocks[len(before) :][::-1], tail)[::-1]
    start, end = _row_count(before), len(records) - _row_count(after)
    return SharedRows([*before, _Block(columns, converted(records[start:end])), *after])


def _whole_blocks(blocks: list[_Block], most_rows: int) -> list[_Block]:
    """As many of the first as hold no more than so many rows."""
    counts = list(itertools.accumulate(len(block.rows) for block in blocks))
    return blocks[: bisect.bisect_right(counts, most_rows)]


def _row_count(blocks: list[_Block]) -> int:
    return sum(len(block.rows) for block in blocks)


def _read_rows(database: Database, table: str, columns: list[str]) -> tuple[list[Row], int] | None:
    lenient, database.text_factory = database.text_factory, str
    try:
        [(count,)] = query(database, f"SELECT count(*) FROM {quoted(table)} NOT INDEXED")
        if count < FEWEST_ROWS:
            return None
        if count > VALUE_LIMIT:
            # The reader refuses so many.
            return [], count
        stored = query(database, f"SELECT * FROM {quoted(table)} NOT INDEXED")
        return SharedRows([_block_of(columns, rows) for rows in _in_blocks(stored)]), count
    except Fail:
        # Text that is not UTF-8, or damage: the plain reader decides.
        return None
    finally:
        database.text_factory = lenient


def _in_blocks(rows: Iterable[tuple[Any, ...]]) -> Iterator[list[tuple[Any, ...]]]:
    """A row's own content says whether it ends a block, so that one added or deleted moves no other block."""
    block = []
    for row in rows:
        block.append(row)
        if hash(row) % _USUAL_BLOCK == 0 or len(block) == _LARGEST_BLOCK:
            yield block
            block = []
    yield block


def _block_of(columns: list[str], stored: list[tuple[Any, ...]]) -> _Block:
    key = tuple(columns), block_digest(stored)
    block = _BLOCKS.get(key)
    if block is None:
        places = column_places(columns)
        by_column = [_cells(values) for values in zip(*stored, strict=True)]
        block = _BLOCKS[key] = _Block(columns, [Row(cells, places) for cells in zip(*by_column, strict=True)])
    return block


def _cells(values: tuple[Any, ...]) -> Iterable[Any]:
    """Those of one column. A value that is repeated is held once."""
    types = set(map(type, values)) - {type(None)}
    if types == {int}:
        return values
    # A set takes 1 for 1.0, and -0.0 for 0.0.
    has_negative_zero = any(repr(value) == "-0.0" for value in values if value == 0)
    if len(types) > 1 or has_negative_zero:
        return map(sqlite_cell, values)
    cells = {value: sqlite_cell(value) for value in set(values)}
    return map(cells.get, values)
