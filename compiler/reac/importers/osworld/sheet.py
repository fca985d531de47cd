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
    """OSWorld names a sheet as `0` or `RI0` by index, or `RNName`; with `E` for `R`, it is the gold file's."""
    seeded = metric.seed_view.get("sheets", [])
    finished = metric.gold_view["sheets"] if metric.gold else seeded
    indexes = [rule[key] for key in ("sheet_idx", "sheet_idx0", "sheet_idx1") if key in rule]
    names = {_name(index, finished) for index in indexes}
    is_of_gold = [str(index).startswith("E") for index in indexes]
    if len(names) != 1 or all(is_of_gold) or (len(indexes) > 1 and not any(is_of_gold)):
        raise untranslatable(f"a comparison of the sheets {' and '.join(map(str, indexes))}")
    name = names.pop()
    seed, gold = _named(name, seeded), _named(name, finished)
    is_only_new_sheet = {sheet["name"] for sheet in seeded} ^ {sheet["name"] for sheet in finished} == {name}
    if is_only_new_sheet and seeded and not _is_named(name, metric.options["rules"]):
        return Sheet("[added]", seed, gold)
    return Sheet(name, seed, gold if metric.gold else {})


def _named(name: str, sheets: list[Json]) -> Json:
    return next((sheet for sheet in sheets if sheet["name"] == name), {})


def _name(index: Any, sheets: list[Json]) -> str:
    if isinstance(index, str) and index[1] == "N":
        return index[2:]
    position = index if isinstance(index, int) else int(index[2:])
    if position >= len(sheets):
        raise untranslatable(f"the sheet {index}, which the example's files lack,")
    return str(sheets[position]["name"])


def _is_named(name: str, rules: list[Json]) -> bool:
    return any(rule["type"] == "sheet_name" or f"RN{name}" in rule.values() for rule in rules)
