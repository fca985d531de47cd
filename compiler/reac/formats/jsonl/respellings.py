"""Other ways to write JSON Lines."""

import json
from collections.abc import Iterator
from typing import Any

from reac.formats.format import Rewrite
from reac.formats.json.respellings import value_spellings
from reac.formats.text.respellings import Text


def jsonl_spellings(source: Text, view: Any) -> Iterator[Rewrite]:
    def dump(records: Any) -> str:
        return "".join(json.dumps(record, separators=(" , ", " : ")) + "\n" for record in records)

    return value_spellings(source, view, dump)
