"""JSON Lines."""

from __future__ import annotations

import itertools
from typing import Any, BinaryIO, Iterator

from reac.runtime.failure import Fail
from reac.runtime.home import within_limit
from reac.runtime.limits import VALUE_LIMIT
from reac.runtime.reading.json_text import parse_json
from reac.runtime.reading.tables import Table
from reac.runtime.reading.text import line_blocks
from reac.runtime.values import ABSENT


def jsonl_records(file: BinaryIO) -> Iterator[Any]:
    number = 0
    for block in line_blocks(file):
        for line in block.split("\n"):
            number += 1
            try:
                if line.strip(" \t\r"):
                    yield parse_json(line)
            except Fail as failure:
                raise Fail(failure.reason, f"{failure.description} on line {number}") from None


def jsonl_view(file: BinaryIO) -> list[Any]:
    records = list(itertools.islice(jsonl_records(within_limit(file)), VALUE_LIMIT + 1))
    if len(records) > VALUE_LIMIT:
        raise Fail("limit", "is over the limit of 2,000,000 records for a file that is held whole")
    return records


def jsonl_table(view: Any, name: str | None) -> Table:
    return (None, ()) if view is ABSENT else ((), view)


def stream_jsonl(file: BinaryIO) -> Table:
    return (), jsonl_records(file)
