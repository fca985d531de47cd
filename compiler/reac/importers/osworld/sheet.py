"""The sheet that a rule of `compare_table` is about."""

from dataclasses import dataclass
from typing import Any

from reac.importers.osworld.example import Json, untranslatable
from reac.importers.osworld.metric import Metric
from reac.task.pointers import escape


@dataclass(frozen=True)
class Sheet:
    """`name` is as a check spells it. `seed` and `gold` are its views, empty where that file lacks it."""

    name: str
    seed: Json
    gold: Json

    @property
    def pointer(self) -> str:
        return "/sheets/[added]" if self.name == "[added]" else f"/sheets/[name={escape(self.name)}]"


def find_sheet(metric: Metric, rule: Json) -> Sheet:
    seeded = metric.seed_view.get("sheets", [])
    finished = metric.gold_view["sheets"] if metric.gold else seeded
    name = _one_name(rule, finished)
    seed = _named(name, seeded)
    gold = _named(name, finished) if metric.gold else {}
    is_only_new_sheet = {sheet["name"] for sheet in seeded} ^ {sheet["name"] for sheet in finished} == {name}
    if is_only_new_sheet and seeded and not _is_named(name, metric.options["rules"]):
        return Sheet("[added]", seed, gold)
    return Sheet(name, seed, gold)


def _one_name(rule: Json, sheets: list[Json]) -> str:
    """A rule can be translated if it reads one sheet of the result, and at most the same sheet of the gold file."""
    indexes = [rule[key] for key in ("sheet_idx", "sheet_idx0", "sheet_idx1") if key in rule]
    names = {_name(index, sheets) for index in indexes}
    of_result = [index for index in indexes if not str(index).startswith("E")]
    if len(names) != 1 or len(of_result) != 1:
        raise untranslatable(f"a comparison of the sheets {' and '.join(map(str, indexes))}")
    return names.pop()


def _named(name: str, sheets: list[Json]) -> Json:
    return next((sheet for sheet in sheets if sheet["name"] == name), {})


def _name(index: Any, sheets: list[Json]) -> str:
    """OSWorld writes `0` or `RI0` for a position, and `RNName` for a name. With `E` for `R`, it is the gold file's."""
    if isinstance(index, str) and index[1] == "N":
        return index[2:]
    position = index if isinstance(index, int) else int(index[2:])
    if position >= len(sheets):
        raise untranslatable(f"the sheet {index}, which the example's files lack,")
    return str(sheets[position]["name"])


def _is_named(name: str, rules: list[Json]) -> bool:
    return any(rule["type"] == "sheet_name" or f"RN{name}" in rule.values() for rule in rules)
