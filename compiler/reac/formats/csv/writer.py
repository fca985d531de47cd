"""Writing CSV, and the view of a table that was edited."""

import csv
import io
import re
from typing import Any

from reac.runtime.reading.csv_cells import csv_cells
from reac.runtime.reading.tables import Row, column_places

# What a meaning calls a column past the header.
_UNNAMED = re.compile(r"\([A-Z]+\)")


def write_csv(view: Any) -> bytes:
    out = io.StringIO()
    writer = csv.writer(out, delimiter=view["separator"], lineterminator="\n")
    writer.writerows([*view["titles"], view["columns"], *view["rows"]])
    return out.getvalue().encode(errors="backslashreplace")


def csv_view_of(meaning: Any, like: Any) -> Any:
    columns = [name for name in meaning["columns"] if name in like["columns"] or not _UNNAMED.fullmatch(name)]
    places = column_places(columns)
    rows = []
    for row in meaning["rows"]:
        cells = [row.get(column, "") for column in columns] + [row[key] for key in row if key not in places]
        rows.append(Row(csv_cells(map(str, cells), like["decimal"]), places))
    return {**like, **meaning, "columns": columns, "rows": rows}
