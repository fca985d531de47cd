"""The look that a sheet's conditional rules give each cell."""

from __future__ import annotations

import math
from typing import Any

from reac.formats.sheets.reader.calculation.calculator import Calculator
from reac.formats.sheets.reader.calculation.values import Uncalculable, cell_value_key, is_true_value
from reac.formats.sheets.reader.places import box_holds
from reac.runtime.reading.cell_address import split_range


def blended_color(low: str, high: str, share: float) -> str:
    pairs = zip(bytes.fromhex(low[1:]), bytes.fromhex(high[1:]))
    return "#" + bytes(int(one + (other - one) * share + 0.5) for one, other in pairs).hex()


class AppliedRule:
    """One rule on one state of the workbook. What it needs to know of all its cells is worked out once."""

    def __init__(self, rule: dict[str, Any], calculator: Calculator, sheet: str) -> None:
        self.rule, self.calculator, self.sheet = rule, calculator, sheet
        self.boxes = [split_range(each) for each in rule["range"].split()]
        self.counts: dict[Any, int] | None = None
        self.numbers: list[float] = []
        self.thresholds: list[float] = []

    def covers(self, place: int) -> bool:
        self.calculator.budget.spend(len(self.boxes))
        return any(box_holds(box, place) for box in self.boxes)

    def survey(self) -> dict[Any, int]:
        if self.counts is None:
            values = [value for box in self.boxes for value in self.calculator.values_in(self.sheet, box)]
            self.numbers = sorted(value for value in values if type(value) is float)
            self.thresholds = self.find_thresholds() if self.numbers else []
            self.counts = {}
            for key in (cell_value_key(value) for value in values if value not in (None, "")):
                self.counts[key] = self.counts.get(key, 0) + 1
        return self.counts

    def find_thresholds(self) -> list[float]:
        rule, numbers, kind = self.rule, self.numbers, self.rule.get("type", "")
        if kind in ("top", "bottom"):
            count = rule.get("count", 0)
            if "percent" in rule:
                count = count * len(numbers) // 100
            count = int(min(max(count, 1), len(numbers)))
            return [numbers[-count] if kind == "top" else numbers[count - 1]]
        if kind.endswith("average"):
            mean = math.fsum(number / len(numbers) for number in numbers)
            spread = math.sqrt(sum((number - mean) * (number - mean) for number in numbers) / len(numbers))
            margin = rule["deviations"] * spread if "deviations" in rule else 0
            return [float(f"{mean + margin if kind == 'above_average' else mean - margin:.15g}")]
        return [self.point_value(point) for point in rule.get("points", ())]

    def point_value(self, point: dict[str, Any]) -> float:
        numbers, kind, value = self.numbers, point.get("type"), point.get("value", 0)
        if isinstance(value, str):
            value = self.calculator.evaluate(value, self.sheet, *self.boxes[0][:2])
            value = value if type(value) is float else 0
        if kind in ("min", "max"):
            return numbers[0] if kind == "min" else numbers[-1]
        if kind == "percent":
            return float(numbers[0] + (numbers[-1] - numbers[0]) * value / 100)
        if kind == "percentile":
            rank, share = divmod(min(max(value, 0), 100) / 100 * (len(numbers) - 1), 1)
            low, high = numbers[int(rank)], numbers[min(int(rank) + 1, len(numbers) - 1)]
            return float(low + (high - low) * share)
        return float(value)

    def graded_look(self, number: float) -> dict[str, Any]:
        rule, thresholds = self.rule, self.thresholds
        reached = sum(number >= threshold for threshold in thresholds)
        hiding = {"number_format": ";;;"} if "no_value" in rule else {}
        if rule["type"] == "data_bar":
            return {"data_bar": rule.get("color", "#000000"), **hiding}
        if rule["type"] == "icon_set":
            step = max(reached, 1)
            if "reversed" in rule:
                step = len(thresholds) + 1 - step
            return {"icon": f"{rule.get('icons')} {step}", **hiding}
        colors = [point.get("color", "#000000") for point in rule["points"]]
        if reached in (0, len(thresholds)):
            return {"fill": colors[-1] if reached else colors[0]}
        low, high = thresholds[reached - 1 : reached + 1]
        share = (number - low) / (high - low) if low < number < high and high - low < math.inf else 0
        return {"fill": blended_color(colors[reached - 1], colors[reached], share)}

    def look_at(self, row: int, column: int) -> dict[str, Any] | None:
        """None if the rule does not fire."""
        rule, kind = self.rule, self.rule.get("type", "")
        look: dict[str, Any] = rule.get("look", {})
        if "formula" in rule:
            result = self.calculator.evaluate(rule["formula"], self.sheet, row, column, self.boxes[0][:2])
            return look if is_true_value(result) else None
        counts, value = self.survey(), self.calculator.value(self.sheet, row, column)
        if kind in ("duplicates", "unique"):
            count = counts.get(cell_value_key(value), 0)
            fires = count > 1 if kind == "duplicates" else count == 1
            return look if fires else None
        if type(value) is not float or not self.thresholds:
            return None
        if kind in ("color_scale", "data_bar", "icon_set"):
            return self.graded_look(value)
        if value == self.thresholds[0]:
            fires = kind in ("top", "bottom") or "or_equal" in rule
        elif kind in ("top", "above_average"):
            fires = value > self.thresholds[0]
        else:
            fires = value < self.thresholds[0]
        return look if fires else None


class SheetRules:
    def __init__(self, sheet: dict[str, Any], calculator: Calculator) -> None:
        self.rules = [AppliedRule(rule, calculator, sheet["name"]) for rule in sheet.get("conditional_rules", ())]

    def look_at(self, place: int) -> dict[str, Any]:
        """Where two rules that fire set the same thing, the first wins."""
        look: dict[str, Any] = {}
        for applied in self.rules:
            if not applied.covers(place):
                continue
            try:
                given = applied.look_at(place >> 15, place & 32767)
            except Uncalculable:
                # Neither plain nor a guess, and equal only to the same rule.
                given = {"uncalculated_rule": ascii([applied.rule.get(key) for key in ("formula", "type", "look")])}
            if given is not None:
                look = {**given, **look}
                if "stop" in applied.rule:
                    break
        return look
