"""What a run has exercised. Agreement means little unless checks of every sort both passed and failed."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from reac.resources import SCHEMAS
from reac.task import model
from tests.differential.dice import places

_DEFINITIONS = json.loads((SCHEMAS / "task.schema.json").read_bytes())["$defs"]
KINDS = _DEFINITIONS["check"]["properties"]["kind"]["enum"]
# Those that the generators write.
FORMATS = "text json keyfile xml sqlite zip jsonc jsonl toml csv sheets document slides auto".split()  # noqa: SIM905
# Every field of every kind, of a matcher and of a rule.
FIELDS = {name for definition in _DEFINITIONS.values() for name in definition.get("properties", ())}
FIELDS |= set(_DEFINITIONS["except"]["items"]["properties"])
FIELDS -= set(_DEFINITIONS["step"]["properties"])
SELECTORS = {
    "[KEY=VALUE]": r"\[\w+=",
    "[@KEY=VALUE]": r"\[@",
    "[>CHILD=VALUE]": r"\[>\w+=",
    "[>A/B=VALUE]": r"\[>\w+~1",
    "[>A@KEY=VALUE]": r"\[>\w+@",
    "[=VALUE]": r"\[=",
    "[KEY:=3]": ":=",
    "[KEY!=VALUE]": "!=",
    "*": r"/\*/",
    "**": r"/\*\*/",
}
FAST_PATHS = (
    "select_rows",
    "tally_lines",
    "tally_rows",
    "read_xlsx_cell",
    "differences_in",
    "differing_blocks",
    "narrowed_sqlite_view",
)
# Too few of the random tasks are about workbooks to be sure of these, so they have a run of their own.
WORKBOOK_FAST_PATHS = ("differing_cells", "typed_cell")
WORKBOOK_FIELDS = {"exact_colors", "typed"}


class Tally:
    def __init__(self) -> None:
        self.examples = self.checks = 0
        self.refused: list[str] = []
        self.results: Counter[bool] = Counter()
        self.seen: set[Any] = set()

    def add_task(self, task: model.Task, source: str) -> None:
        self.examples += 1
        self.checks += len(task.checks)
        self.seen.update(path[-1] for path, _ in places(task.written["checks"]) if path)
        checks = json.dumps(task.written["checks"])
        self.seen.update(form for form, pattern in SELECTORS.items() if re.search(pattern, checks))
        self.seen.update(name for name in (*FAST_PATHS, *WORKBOOK_FAST_PATHS) if f"def {name}(" in source)

    def add_result(self, task: model.Task, result: Any) -> None:
        for check, row in zip(task.checks, result["checks"], strict=False):
            self.results[row["result"]] += 1
            self.seen.update((feature, row["result"]) for feature in _features(check))
        self.seen.update(row["reason"] for row in result["checks"])
        self.seen.add({0: "no credit", 1: "full credit"}.get(result["score"], "partial credit"))

    @property
    def pass_rate(self) -> float:
        return self.results[True] / self.results.total()

    def unexercised(self, *also: str) -> list[Any]:
        both_ways = [(feature, result) for feature in (*KINDS, *FORMATS, "folder") for result in (True, False)]
        wanted = [
            *both_ways,
            *sorted(FIELDS - WORKBOOK_FIELDS),
            *SELECTORS,
            *FAST_PATHS,
            "partial credit",
            "full credit",
            *also,
        ]
        return [feature for feature in wanted if feature not in self.seen]

    def __str__(self) -> str:
        verdicts = f"{self.results.total()} verdicts, {self.pass_rate:.0%} of them passes"
        return f"{self.examples} examples agree: {self.checks} checks ({len(self.refused)} more refused), {verdicts}"


def _features(check: model.Check) -> Iterator[str | None]:
    yield check.kind
    if isinstance(check, model.Comparison):
        yield "folder" if check.roots is not None else check.files[0].source.format
    elif isinstance(check, model.ViewCheck):
        yield check.source.format
