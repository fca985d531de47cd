"""How CSV files are read, compared and edited."""

import codecs
from dataclasses import replace
from typing import Any, BinaryIO

from reac.formats.csv import SIGNATURE
from reac.formats.csv.reader import csv_cell, csv_meaning, csv_table, csv_view, split_csv
from reac.formats.csv.respellings import csv_spellings
from reac.formats.csv.writer import csv_view_of, write_csv
from reac.formats.format import Cells, Format, Samples, Tables
from reac.formats.shape import Place, Role, Shape
from reac.formats.text.code_pages import legacy_code_page, looks_binary
from reac.formats.text.respellings import text_respellings

_SHAPE = Shape(
    (
        Place("/rows", Role.SEQUENCE, "row"),
        Place("/rows/*/*", Role.CONTENT, "cell"),
        Place("/separator", Role.SETTING, "separator", choices=(",", ";", "\t")),
    ),
    top=("separator", "decimal", "titles", "columns", "rows"),
)


def _scanned(file: BinaryIO, table: str | None, *arguments: Any) -> Any:
    view = split_csv(file, *arguments)
    return {**view, "rows": list(view["rows"])}


def _arguments(samples: Samples) -> tuple[Any, ...]:
    """The code page, and whether a cell may hold a NUL."""
    if samples.version > 1 and any(map(_has_stray_nul, samples.files)):
        cleaned = replace(samples, files=[data.replace(b"\0", b"") for data in samples.files])
        return legacy_code_page(cleaned) or "utf-8", True
    code_page = legacy_code_page(samples)
    return (code_page,) if code_page else ()


def _has_stray_nul(data: bytes) -> bool:
    """As against binary data, or UTF-16, in which NULs are many."""
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return not is_wide and 0 < data.count(0) <= len(data) / 8 and not looks_binary(data.replace(b"\0", b""))


FORMAT = Format(
    name="csv",
    signature=SIGNATURE,
    shape=_SHAPE,
    read=csv_view,
    read_scanned=_scanned,
    arguments=_arguments,
    is_text=True,
    meaning=csv_meaning,
    tables=Tables(csv_table, rows_key="rows", has_header=True, is_typed_by_hand=True),
    cells=Cells(read=csv_cell),
    view_of=csv_view_of,
    write=write_csv,
    respellings=text_respellings(csv_spellings),
)
