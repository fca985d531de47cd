"""CSV as spreadsheets and people save it: any usual separator, encoding and line end, titles and empty rows."""

from __future__ import annotations

import csv
import io
import itertools
import re
from typing import Any, BinaryIO, Iterable, Iterator

from reac.runtime.failure import Fail
from reac.runtime.home import within_limit
from reac.runtime.limits import FILE_LIMIT, VALUE_LIMIT
from reac.runtime.reading.cell_address import column_letters, split_address
from reac.runtime.reading.csv_cells import csv_cells, decimal_marks
from reac.runtime.reading.tables import Row, Table, column_names, column_places, header_index, holds_figure
from reac.runtime.reading.text import line_blocks, text_blocks
from reac.runtime.values import ABSENT

# Before Python 3.11 the csv module refuses a NUL, so this stands in for one. No decoded text holds it.
CSV_NUL = "\ud800"
# A word in another alphabet, or what is UTF-8: a Latin letter, punctuation or a byte-order mark.
CSV_NOT_WESTERN = rb"[\x80-\xff]{4}|[\xc2-\xc5][\x80-\xbf]|\xe2[\x80-\xbf]{2}|\A\xef\xbb\xbf"


def csv_encoding(file: BinaryIO) -> str:
    """Excel saves Western text as windows-1252. Other alphabets' code pages cannot be told apart, and fail."""
    try:
        for _ in text_blocks(file):
            pass
        return "utf-8"
    except Fail:
        file.seek(0)
        for block in iter(lambda: file.read(1 << 20), b""):
            if re.search(CSV_NOT_WESTERN, block):
                raise
        return "cp1252"
    finally:
        file.seek(0)


def csv_lines(file: BinaryIO, encoding: str | None, allows_nul: bool) -> Iterator[str]:
    for block in line_blocks(file, encoding or csv_encoding(file), allows_nul):
        if "\0" in block and not allows_nul:
            raise Fail("unreadable", "is binary")
        yield from io.StringIO(block.replace("\0", CSV_NUL) + "\n", newline=None)


def parse_csv(lines: Iterable[str], separator: str, is_padded: bool) -> Iterator[list[str]]:
    """The records, without the empty cells that end them."""
    csv.field_size_limit(max(csv.field_size_limit(), FILE_LIMIT))
    try:
        for record in csv.reader(lines, delimiter=separator, skipinitialspace=is_padded, strict=True):
            record = [cell.rstrip(" ") for cell in record] if is_padded else record
            while record and not record[-1]:
                record.pop()
            record = record if any(map(str.strip, record)) else []
            if len(record) > 16384:
                raise Fail("limit", "is over the limit of 16,384 columns")
            yield record
    except csv.Error:
        raise Fail("unreadable", "is not valid CSV: a quote is out of place or never closed") from None


def is_punctuation(separator: str, lines: list[str]) -> bool:
    """Whether a mark that the first line lacks is just text in a single column, and not a separator below a title."""
    if separator not in ";|" or separator in lines[0]:
        return False
    rows = [[cell.strip() for cell in line.split(separator)] for line in lines if separator in line]
    if any(holds_figure(dict(enumerate(row))) for row in rows):
        return False
    is_prose = all(line.count(separator) == line.count(separator + " ") for line in lines)
    is_ragged = 2 * sum(len(row) == len(rows[0]) for row in rows) < len(lines) - 1
    return is_prose or is_ragged


def csv_separator(sample: list[str]) -> str:
    """The separator that splits every line, or else the most lines most evenly."""
    unquoted = re.sub(r'"[^"]*"', "x", "".join(sample))
    lines = [line for line in unquoted.split("\n") if line.strip()]
    are_numbers = all(re.fullmatch(r"-?[0-9.]+(,[0-9]+)?", line) for line in lines[1:])
    if len(lines) > 1 and "," not in lines[0] and are_numbers:
        # A single column, in which a comma is the decimal mark.
        return ";" if any("," in line for line in lines) else ","

    def evenness(separator: str) -> tuple[int, int, int]:
        counts = [line.count(separator) for line in lines if separator in line]
        if not counts or (2 * len(counts) < len(lines) and len(counts) < 2) or is_punctuation(separator, lines):
            return 0, 0, 0
        lines_alike = max(map(counts.count, counts))
        return len(counts) == len(lines), lines_alike, len(counts)

    best = max("\t;|,", key=evenness)
    return best if any(evenness(best)) else ","


def has_padding(sample: list[str], separator: str) -> bool:
    """Whether spaces beside separators are the file's layout. A stray one is part of its cell."""
    text = re.sub(r'"[^"]*"', '"', "".join(sample))
    spaced = text.count(separator + " ") + text.count(" " + separator) - text.count(f" {separator} ")
    return 2 * spaced > text.count(separator) or separator + ' "' in text


def csv_grid(
    file: BinaryIO, encoding: str | None = None, allows_nul: bool = False
) -> tuple[str, str, Iterator[list[str]]]:
    """The separator, the decimal marks and every record, empty ones too."""
    lines = csv_lines(file, encoding, allows_nul)
    sample = list(itertools.islice(lines, 200))
    named = re.fullmatch(r'"?sep=([^"\n ])"?\n', sample[0]) if sample else None
    separator = named[1] if named else csv_separator(sample)
    lines = itertools.chain(sample[1:] if named else sample, lines)
    records = parse_csv(lines, separator, has_padding(sample, separator))
    if allows_nul:
        records = ([cell.replace(CSV_NUL, "\0") for cell in record] for record in records)
    first = list(itertools.islice(records, 1000))
    marks = decimal_marks(itertools.chain.from_iterable(first), separator)
    return separator, marks, itertools.chain(first, records)


def csv_filled_cells(record: list[str]) -> dict[int, str]:
    return {column: cell for column, cell in enumerate(record) if cell}


def split_csv(file: BinaryIO, *reading: Any) -> dict[str, Any]:
    """The view, with its rows still to be read. `reading` is as `csv_grid` takes it."""
    separator, marks, grid = csv_grid(file, *reading)
    records = filter(None, grid)
    first = list(itertools.islice(records, 50))
    at = header_index(list(map(csv_filled_cells, first))) if first else 0
    columns = column_names(first[at]) if first else []
    places = column_places(columns)
    padded = (record + [""] * (len(columns) - len(record)) for record in itertools.chain(first[at + 1 :], records))
    rows = (Row(csv_cells(record, marks), places) for record in padded)
    return {"separator": separator, "decimal": marks, "titles": first[:at], "columns": columns, "rows": rows}


def stream_csv(file: BinaryIO, *reading: Any) -> Table:
    view = split_csv(file, *reading)
    return view["columns"], view["rows"]


def csv_view(file: BinaryIO, *reading: Any) -> dict[str, Any]:
    view = split_csv(within_limit(file), *reading)
    most = 4 * VALUE_LIMIT // max(4, len(view["columns"]))
    view["rows"] = list(itertools.islice(view["rows"], most + 1))
    if len(view["rows"]) > most:
        raise Fail("limit", "is over the limit of 2,000,000 rows or 8,000,000 cells for a file that is held whole")
    return view


def csv_cell(file: BinaryIO, sheet: str | None, address: str, *reading: Any) -> dict[str, Any]:
    """A cell as a spreadsheet would show it. The whole file is read, so that a mangled one fails."""
    row, column = split_address(address)
    _, marks, grid = csv_grid(file, *reading)
    found = [record[column - 1 : column] for number, record in enumerate(grid, 1) if number == row]
    return {"value": csv_cells(found[0], marks)[0]} if found and any(found[0]) else {}


def csv_table(view: Any, name: str | None) -> Table:
    return (None, ()) if view is ABSENT else (view["columns"], view["rows"])


def csv_meaning(view: Any) -> Any:
    """A row that runs past the header makes a new column, so a task that allows new rows still sees it."""
    names = view["columns"]
    widest = max(map(len, view["rows"]), default=0)
    names = [*names, *(f"({column_letters(number + 1)})" for number in range(len(names), widest))]
    rows = [dict(zip(names, csv_cells(row, view["decimal"]))) for row in view["rows"]]
    return {"separator": view["separator"], "titles": view["titles"], "columns": names, "rows": rows}
