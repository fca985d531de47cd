"""Writing another value into task.json, with every byte kept that need not change."""

import difflib
import json
import re
from typing import Any

from reac.reference.places import child
from reac.task.origin import Location, Origin
from reac.task.writing import json_lines, one_line


def with_value(origin: Origin, old: Any, new: Any) -> Origin:
    """`old` is the value that the file holds."""
    start, end = origin.span(())
    return origin.spliced(start, end, _Splicer(origin).text((), old, new))


class _Splicer:
    def __init__(self, origin: Origin) -> None:
        self.origin = origin
        self.newline = "\r\n" if "\r\n" in origin.text else "\n"

    def text(self, at: Location, old: Any, new: Any) -> str:
        start, end = self.origin.span(at)
        if _spelled(old) == _spelled(new):
            return self.origin.text[start:end]
        if type(old) is not type(new) or not isinstance(old, dict | list) or not old or not new:
            return one_line(new)
        leads, closing = self._layout(at, old)
        first, last = (_gap(leads[key]) for key in (next(iter(leads)), next(reversed(leads))))
        usual = last if len(leads) > 1 or "\n" in last else " "
        pieces: list[str] = []
        for old_key, key in _paired(old, new):
            if old_key is None:
                gap, member = usual, self._new_member(key, new[key], usual)
            else:
                gap = _gap(leads[old_key]) if old_key != next(iter(leads)) else usual
                member = leads[old_key].lstrip() + self.text((*at, old_key), child(old, old_key), new[key])
            pieces.append((gap if pieces else first) + member)
        return self.origin.text[start] + ",".join(pieces) + closing

    def _layout(self, at: Location, value: Any) -> tuple[dict[str | int, str], str]:
        """What stands before each member's value, less the comma; and what stands after the last."""
        start, end = self.origin.span(at)
        leads: dict[str | int, str] = {}
        position = start + 1
        for key in value if isinstance(value, dict) else range(len(value)):
            first, last = self.origin.span((*at, key))
            lead = self.origin.text[position:first]
            leads[key] = lead.partition(",")[2] if leads else lead
            position = last
        return leads, self.origin.text[position:end]

    def _new_member(self, key: str | int, value: Any, gap: str) -> str:
        lead = f"{one_line(key)}: " if isinstance(key, str) else ""
        if "\n" not in gap:
            return lead + one_line(value)
        indent = gap.rpartition("\n")[2]
        lines = [line.removeprefix(indent) for line in json_lines(value, indent, lead)]
        if "\t" in indent:
            lines = [re.sub("^(?:  )+", lambda match: "\t" * (len(match[0]) // 2), line) for line in lines]
        return (self.newline + indent).join(lines)


def _paired(old: Any, new: Any) -> list[tuple[str | int | None, Any]]:
    """The key of each new member, after that of the old one that it comes from. Old keys keep their order."""
    if isinstance(old, dict):
        keys = [key for key in old if key in new]
        for before, key in zip([None, *new], new, strict=False):
            if key not in old:
                keys.insert(0 if before is None else keys.index(before) + 1, key)
        return [(key if key in old else None, key) for key in keys]
    pairs: list[tuple[str | int | None, Any]] = []
    matcher = difflib.SequenceMatcher(None, list(map(_identity, old)), list(map(_identity, new)), autojunk=False)
    for _, old_start, old_end, start, end in matcher.get_opcodes():
        for old_index, index in enumerate(range(start, end), old_start):
            pairs.append((old_index if old_index < old_end else None, index))
    return pairs


def _identity(member: Any) -> str:
    return _spelled(member["id"] if isinstance(member, dict) and "id" in member else member)


def _spelled(value: Any) -> str:
    return json.dumps(value, sort_keys=True)


def _gap(lead: str) -> str:
    return lead[: len(lead) - len(lead.lstrip())]
