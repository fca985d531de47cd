"""The entries that a comparison needs for the members that correct states add to an array, or remove from it."""

import itertools
from collections.abc import Sequence
from typing import Any

from reac.drafting.assembly import distinct
from reac.formats.shape import Keys
from reac.reference.places import resolve, value_at
from reac.refining.compared_file import ComparedFile
from reac.refining.judging import Json, Known
from reac.refining.matchers import Wider, accepts, plain
from reac.refining.steps import Size
from reac.task.model import Rule
from reac.task.pointers import parse_pointer


class Allowances:
    def __init__(self, file: ComparedFile) -> None:
        self.file = file

    def loosen(self, path: Keys, states: Sequence[Known]) -> None:
        pattern = self.file.pattern(path)
        if all(self.file.is_reordered(path, known) for known in states):
            self.file.add("unordered", pattern)
            self.file.notes.append(f"{pattern} may be in any order")
            return
        for action in ("added", "removed"):
            rules = self.file.rules(path, action)
            others = [rule for rule in self.file.reference.rules if rule not in rules]
            right = [self._members(known, others, path, action) for known in self.file.evidence.right]
            wrong = [each for known in self.file.evidence.wrong for each in self._members(known, others, path, action)]
            if rules:
                self._loosen_allowances(rules, action, right, wrong, pattern)
            elif any(right):
                self._allow(action, right, wrong, pattern)

    def _members(self, known: Known, rules: Sequence[Rule], path: Keys, action: str) -> list[Any]:
        """Those that the array gained, or lost. An edited member is one of each."""
        depth = len(path) + 1
        differences = [each for each in self.file.differences(known, rules) if each.old_path[: len(path)] == path]
        if action == "added":
            tree, paths = self.file.meaning(known), [each.new_path for each in differences]
        else:
            tree, paths = self.file.wanted, [each.old_path for each in differences]
        members = dict.fromkeys(own[:depth] for own in paths if len(own) >= depth)
        return [value_at(tree, member) for member in members]

    def _loosen_allowances(
        self, rules: list[Rule], action: str, right: list[list[Any]], wrong: list[Any], pattern: str
    ) -> None:
        """`right` has each correct state's members. One that fits no entry was meant for the entry left unmet."""
        entries = [self.file.entry(rule) for rule in rules]
        strays = [_fitting_none(entries, members) for members in right]
        for rule, entry in zip(rules, entries, strict=True):
            fitting = [[member for member in members if accepts(_matcher(entry), member)] for members in right]
            counts = list(map(len, fitting))
            usual = rule.bounds.at_least or min(max(counts), rule.bounds.at_most or 0)
            meant = []
            for members, count in zip(strays, counts, strict=True):
                room = max(0, usual - count)
                meant += members[:room]
                del members[:room]
            if meant:
                self._widen_entry(entry, [*itertools.chain(*fitting), *meant], wrong, pattern)
            elif len(rules) == 1 and not all(map(rule.bounds.holds, counts)):
                entry[action] = {"at_least": min(*counts, rule.bounds.at_least)}
                if rule.bounds.at_most is not None:
                    entry[action]["at_most"] = max(*counts, rule.bounds.at_most)
                self.file.notes.append(f"{pattern} may have another number {action}")
            elif "at" in entry and not any(strays):
                del entry["at"]
                self.file.notes.append(f"what is {action} in {pattern} may be anywhere")
        if any(strays):
            self._allow(action, strays, wrong, pattern)

    def _allow(self, action: str, right: list[list[Any]], wrong: list[Any], pattern: str) -> None:
        members = distinct(member for own in right for member in own)
        matcher: Any = {"equals": plain(members[0])}
        wider = self.file.wider(matcher, members, wrong) if len(members) > 1 else Wider(Size.LISTED, "", matcher)
        if wider and wider.size <= self.file.size:
            self.file.add(
                "except", {"pointer": pattern, action: {"at_most": max(map(len, right))}, "match": wider.matcher}
            )
            self.file.notes.append(f"{pattern} may {'gain' if action == 'added' else 'lose'} what a correct state does")

    def _widen_entry(self, entry: Json, members: list[Any], wrong: list[Any], pattern: str) -> None:
        for key in entry.get("where", ()):
            steps = parse_pointer(key).steps if key.startswith("/") else (key,)
            right, others = ([resolve(member, steps) for member in own] for own in (members, wrong))
            old = entry["where"][key]
            if not all(accepts(old, value) for value in right) and (wider := self.file.wider(old, right, others)):
                entry["where"][key] = wider.matcher
                self.file.notes.append(f"in {pattern}, {key} {wider.text}")
        if "match" in entry and (wider := self.file.wider(entry["match"], members, wrong)):
            entry["match"] = wider.matcher
            self.file.notes.append(f"{pattern} {wider.text}")


def _fitting_none(entries: Sequence[Json], members: Sequence[Any]) -> list[Any]:
    return [member for member in members if not any(accepts(_matcher(entry), member) for entry in entries)]


def _matcher(entry: Json) -> Any:
    anything = {"any_of": [{"empty": True}, {"empty": False}]}
    return {"where": entry["where"]} if "where" in entry else entry.get("match", anything)
