"""Other ways to write CSV."""

import csv
import io
import re
from collections.abc import Iterator
from typing import Any

from reac.formats.format import Rewrite
from reac.formats.text.respellings import Text


def csv_spellings(source: Text, view: Any) -> Iterator[Rewrite]:
    if re.match(r'"?sep=', source.text):
        return
    records = list(csv.reader(io.StringIO(source.text), delimiter=view["separator"], skipinitialspace=True))
    quoting: Any
    for name, how, quoting in (("all", "every cell", csv.QUOTE_ALL), ("least", "only what it must", csv.QUOTE_MINIMAL)):
        out = io.StringIO()
        csv.writer(out, delimiter=view["separator"], lineterminator=source.newline, quoting=quoting).writerows(records)
        yield Rewrite(f"quoting/{name}", f"quotes {how}", source.encode(out.getvalue()))
