"""The numbers that a list shows. Files store only how to count."""

from __future__ import annotations

import re
from typing import Any, Mapping

# No program has more.
LIST_LEVEL_LIMIT = 10
ROMAN_DIGITS = "M1000 CM900 D500 CD400 C100 XC90 L50 XL40 X10 IX9 V5 IV4 I1"
# The round bullet, as Unicode and the Symbol and Wingdings fonts have it.
USUAL_BULLETS = "•●·\uf0b7\uf06c\uf09f"


def list_numeral(number: int, style: str) -> str:
    """`style` is how one is written: 1, 01, a, A, i or I. Letters go on as aa, bb."""
    if style in ("a", "A") and 0 < number <= 780:
        return chr(ord(style) + (number - 1) % 26) * ((number + 25) // 26)
    if style in ("i", "I") and 0 < number < 4000:
        numeral = ""
        for letters, worth in re.findall("([A-Z]+)([0-9]+)", ROMAN_DIGITS):
            count, number = divmod(number, int(worth))
            numeral += letters * count
        return numeral.lower() if style == "i" else numeral
    return str(number).zfill(2 if style == "01" else 1)


def unusual_bullet(character: str) -> str | None:
    return None if character[:1] in USUAL_BULLETS else character[:4]


class ListCounter:
    """Counts the items of one list.

    A level's format has a `number_template`, in which %1 is the first level's numeral, its `number_style`, its
    `number_start`, and `never_restarts` if it goes on counting under each new parent.
    """

    def __init__(self) -> None:
        self.counts: dict[int, int] = {}

    def next_number(self, levels: Mapping[int, Mapping[str, Any]], level: int, restart_at: int | None = None) -> str:
        def start(at: int) -> int:
            return int(levels.get(at, {}).get("number_start", 1))

        def numeral(match: re.Match[str]) -> str:
            at = int(match[1]) - 1
            style = "1" if own.get("all_decimal") else levels.get(at, {}).get("number_style", "")
            return list_numeral(self.counts.get(at, start(at)), style) if style else ""

        if not 0 <= level < LIST_LEVEL_LIMIT:
            return ""
        own = levels.get(level, {})
        self.counts = {
            at: count for at, count in self.counts.items() if at <= level or levels.get(at, {}).get("never_restarts")
        }
        for above in range(level):
            self.counts.setdefault(above, start(above))
        self.counts[level] = self.counts.get(level, start(level) - 1) + 1 if restart_at is None else restart_at
        return re.sub("%(10|[1-9])", numeral, own.get("number_template", "")[:200]).strip()
