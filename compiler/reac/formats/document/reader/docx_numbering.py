"""The lists of a .docx file: the format of each level, and the number that each paragraph shows."""

from __future__ import annotations

from typing import Any
from xml.etree.ElementTree import Element

from reac.formats.document.reader.docx_properties import word_flag, word_paragraph_layout, word_value
from reac.formats.office.reader.budget import ViewAllowance
from reac.formats.office.reader.list_numbers import ListCounter, unusual_bullet
from reac.formats.office.reader.markup import child_at, markup_integer

WORD_NUMBERINGS = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
WORD_NUMBER_STYLES = {**WORD_NUMBERINGS, "decimalZero": "01", "bullet": "", "none": ""}


def word_list_levels(levels: list[Element]) -> dict[int, dict[str, Any]]:
    found = {}
    for level in levels:
        kind, template = word_value(level, "w:numFmt"), word_value(level, "w:lvlText")
        layout = word_paragraph_layout(child_at(level, "w:pPr"))
        if kind == "bullet":
            layout.update(list="bullet", numbering=None, bullet=unusual_bullet(template))
        elif kind != "none" and template:
            layout.update(list="number", numbering=WORD_NUMBERINGS.get(kind))
        layout.update(
            number_template="" if kind == "bullet" else template,
            number_style=WORD_NUMBER_STYLES.get(kind, "1"),
            number_start=markup_integer(word_value(level, "w:start")),
            never_restarts=word_value(level, "w:lvlRestart") == "0",
            all_decimal=word_flag(level, "w:isLgl"),
        )
        found[markup_integer(level.get("w:ilvl"))] = layout
    return found


class WordNumbering:
    """Lists that share a definition count on from each other, unless one says where it starts."""

    def __init__(self, root: Element, allowance: ViewAllowance) -> None:
        allowance.spend(8 * len(root) + 4 * sum(map(len, root)))
        abstracts = {item.get("w:abstractNumId", ""): item for item in root.findall("w:abstractNum")}
        levels = {name: word_list_levels(item.findall("w:lvl")) for name, item in abstracts.items()}
        linked = {word_value(item, "w:styleLink") or None: name for name, item in abstracts.items()}
        # A definition may only name a list style, whose own definition then counts.
        meant = {name: linked.get(word_value(item, "w:numStyleLink"), name) for name, item in abstracts.items()}
        self.levels: dict[int, dict[int, dict[str, Any]]] = {}
        self.definitions: dict[int, str] = {}
        self.restarts: dict[tuple[int, int], int] = {}
        self.counters: dict[tuple[str, str], ListCounter] = {}
        for item in root.findall("w:num"):
            number = markup_integer(item.get("w:numId"))
            self.definitions[number] = meant.get(word_value(item, "w:abstractNumId"), "?")
            overrides = word_list_levels([level for change in item for level in change.findall("w:lvl")])
            self.levels[number] = {**levels.get(self.definitions[number], {}), **overrides}
            allowance.spend(len(self.levels[number]))
            for change in item.findall("w:lvlOverride"):
                start = word_value(change, "w:startOverride")
                if start:
                    self.restarts[number, markup_integer(change.get("w:ilvl"))] = markup_integer(start)

    def next_number(self, part: str, layout: dict[str, Any]) -> str:
        """Count a paragraph. Headers and notes, which have parts of their own, count apart from the body."""
        number, level = layout.get("w:numId", 0), layout.get("w:ilvl", 0)
        if level not in self.levels.get(number, ()):
            return ""
        counter = self.counters.setdefault((part, self.definitions[number]), ListCounter())
        return counter.next_number(self.levels[number], level, self.restarts.pop((number, level), None))
