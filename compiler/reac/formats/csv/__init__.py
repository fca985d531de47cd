"""CSV, and its kin with other separators."""

from typing import Any, BinaryIO

from reac.formats.csv.reader import csv_cell, csv_meaning, csv_table, csv_view, split_csv
from reac.formats.csv.respellings import csv_spellings
from reac.formats.csv.writer import csv_view_of, write_csv
from reac.formats.format import Cells, Format, Tables
from reac.formats.shape import Place, Role, Shape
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


FORMAT = Format(
    name="csv",
    since=1,
    names=("*.csv", "*.tsv"),
    shape=_SHAPE,
    read=csv_view,
    read_scanned=_scanned,
    is_text=True,
    meaning=csv_meaning,
    tables=Tables(csv_table, rows_key="rows", has_header=True, is_typed_by_hand=True),
    cells=Cells(read=csv_cell),
    view_of=csv_view_of,
    write=write_csv,
    respellings=text_respellings(csv_spellings),
)
