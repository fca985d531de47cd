"""The entries that a comparison needs for the ways in which correct states differ in one file."""

import copy
import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from reac.changes.selectors import Selectors, as_pattern
from reac.changes.sequences import frozen
from reac.changes.sites import Site, site_at
from reac.drafting.assembly import distinct
from reac.formats.shape import Keys, Role
from reac.knowledge.applications import is_settings
from reac.knowledge.values import is_generated_id, is_instant, is_time
from reac.reference.diff import Difference, Either, differences
from reac.reference.places import json_equal, matching_paths, resolve, value_at
from reac.refining.judging import Json, Known
from reac.refining.loosening import Evidence
from reac.refining.matchers import OPTIONS, Wider, accepts, plain, widened
from reac.refining.steps import Size, without
from reac.runtime.failure import Fail
from reac.runtime.values import ABSENT
from reac.task.model import Comparison, ReferenceFile, Rule
from reac.task.paths import literal_glob
from reac.task.pointers import escape, parse_pointer

_MOST_DIFFERENCES = 2000
# Values that are listed place by place may be mixed, as one row's name with another's score. So only a few are.
_MOST_LISTED = 3
# This many like places are named by one pattern.
_MANY_PLACES = 4


class FileEntries:
    """No loosening is larger than `size`. `is_worked`: the end state changed the file. `notes` say what was done."""

    def __init__(
        self, check: Comparison, file: ReferenceFile, written: Json, evidence: Evidence, is_worked: bool, size: Size
    ) -> None:
        self.check, self.file, self.evidence, self.is_worked, self.size = check, file, evidence, is_worked, size
        self.written = copy.deepcopy(written)
        self.notes: list[str] = []
        self._listed = 0
        self._selectors = Selectors()
        self._places: dict[str, list[str]] = defaultdict(list)

    def loosened(self, failing: Sequence[Known]) -> Json:
        values: dict[Keys, list[Any]] = defaultdict(list)
        arrays: dict[Keys, list[Known]] = defaultdict(list)
        for known in failing:
            for difference in self._differences(known, self.file.rules):
                array = self._array_of(difference, known)
                if array is not None:
                    arrays[array] += [known] * (known not in arrays[array])
                elif difference.kind == "added":
                    values[(*difference.old_path, difference.new_path[-1])].append(difference.after)
                else:
                    values[difference.old_path].append(difference.after)
        for path, states in arrays.items():
            self._loosen_array(path, states)
        for path, found in values.items():
            self._loosen_value(path, found)
        if self._listed > _MOST_LISTED:
            raise Fail("limit", "differs in too many places to list them")
        for field, patterns in self._places.items():
            for pattern in _merged(patterns) if field == "except" else patterns:
                self._add(field, pattern)
                self.notes.append(f"{pattern} {'may differ' if field == 'except' else 'may be as before or after'}")
        return self.written

    @cached_property
    def _wanted(self) -> Any:
        return self.file.source.meaning_of(self.file.view)

    def _meaning(self, known: Known) -> Any:
        with suppress(Fail):
            if document := known.state.document(self.file.source):
                return self.file.source.meaning_of(document.view)
        return ABSENT

    def _differences(self, known: Known, rules: Sequence[Rule]) -> list[Difference]:
        file, found = self.file, self._meaning(known)
        if found is ABSENT:
            return []
        either = Either(file.source.meaning_of(file.other), file.alternatives) if file.alternatives else None
        steps = self.check.pointer.steps if self.check.pointer else ()
        skips_hollow = file.source.version > 1 or any(rule.action == "only" for rule in rules)
        found = differences(self._wanted, found, rules, steps, either, skips_hollow=skips_hollow)
        return list(itertools.islice(found, _MOST_DIFFERENCES))

    def _array_of(self, difference: Difference, known: Known) -> Keys | None:
        """The array, or the object with an allowance, whose members are the trouble."""
        path = difference.old_path
        if difference.kind == "unmet" and difference.before is ABSENT and difference.after is ABSENT:
            return path if isinstance(value_at(self._wanted, path), dict | list) else None
        if difference.kind in ("added", "removed"):
            holder = path if difference.kind == "added" else path[:-1]
            is_array = isinstance(value_at(self._wanted, holder), list)
            return holder if is_array or self._rules(holder, difference.kind) else None
        arrays = (path[:length] for length in range(len(path)) if isinstance(path[length], int))
        return next((array for array in arrays if self._is_reordered(array, known)), None)

    def _is_reordered(self, path: Keys, known: Known) -> bool:
        old, new = value_at(self._wanted, path), self._at(known, path)
        if not isinstance(old, list) or not isinstance(new, list) or len(old) != len(new):
            return False
        return frozen(old) != frozen(new) and set(map(frozen, old)) == set(map(frozen, new))

    def _loosen_value(self, path: Keys, found: list[Any]) -> None:
        # A digest stands for any content, so it can be neither freed nor generalised.
        if self._site(path).role is Role.DIGEST:
            return
        pattern, before = self._pattern(path), value_at(self._wanted, path)
        seed, end = self._at(self.evidence.seed, path), self._at(self.evidence.end, path)
        is_work = self.is_worked and not _is_same(seed, end)
        if is_work and all(_is_same(value, seed) or _is_same(value, end) for value in found):
            self._places["either"].append(pattern)
            return
        rule = next((rule for rule in reversed(self._rules(path, "compare")) if rule.matcher), None)
        old = {"empty": True} if before is ABSENT else {"equals": plain(before)}
        if rule and rule.matcher:
            old = rule.matcher.written if rule.matcher.tests else old | rule.matcher.written
        right = [*found, *([] if rule else [before])]
        wider = self._wider(old, right, [self._at(known, path) for known in self.evidence.wrong])
        if self._may_be_anything(path, [before, *found], is_work) and not (wider and wider.size is Size.OPTION):
            self._places["except"] += [pattern] * (self.size >= Size.GENERAL)
        elif wider:
            is_persons = not is_settings(self.file.source.path) and not self._site(path).is_look
            self._listed += is_persons and wider.size > Size.OPTION
            is_leeway = wider.matcher.keys() - OPTIONS == {"equals"} and _is_same(wider.matcher["equals"], before)
            matcher = without(wider.matcher, "equals") if is_leeway else wider.matcher
            if rule and len(list(matching_paths(self._wanted, _steps(rule)))) == 1:
                self._entry(rule)["match"] = matcher
            else:
                self._add("compare", {"pointer": pattern, "match": matcher})
            self.notes.append(f"{pattern} {wider.text}")

    def _may_be_anything(self, path: Keys, values: Sequence[Any], is_work: bool) -> bool:
        """An id or a clock's time; or a look or a setting that is no part of the work. Never what a person typed."""
        site = self._site(path)
        is_stamped = all(map(is_time, values)) and any(map(is_instant, values))
        if site.role is Role.ID or is_stamped or all(map(is_generated_id, values)):
            return True
        return not is_work and (site.is_look or is_settings(self.file.source.path))

    def _loosen_array(self, path: Keys, states: Sequence[Known]) -> None:
        pattern = self._pattern(path)
        if all(self._is_reordered(path, known) for known in states):
            self._add("unordered", pattern)
            self.notes.append(f"{pattern} may be in any order")
            return
        for action in ("added", "removed"):
            rules = self._rules(path, action)
            others = [rule for rule in self.file.rules if rule not in rules]
            right = [self._members(known, others, path, action) for known in self.evidence.right]
            wrong = [each for known in self.evidence.wrong for each in self._members(known, others, path, action)]
            if rules:
                self._loosen_allowances(rules, action, right, wrong, pattern)
            elif any(right):
                self._allow(action, right, wrong, pattern)

    def _members(self, known: Known, rules: Sequence[Rule], path: Keys, action: str) -> list[Any]:
        """Those that the array gained, or lost. An edited member is one of each."""
        members = {}
        for each in self._differences(known, rules):
            if each.old_path[: len(path)] != path:
                continue
            is_added, is_removed = each.kind == "added" and each.old_path == path, each.old_path[:-1] == path
            if action == "added" and len(each.new_path) > len(path):
                members[each.new_path[len(path)]] = value_at(self._meaning(known), each.new_path[: len(path) + 1])
            elif action == "removed" and not is_added and (is_removed or len(each.old_path) > len(path)):
                members[each.old_path[len(path)]] = value_at(self._wanted, each.old_path[: len(path) + 1])
        return list(members.values())

    def _allow(self, action: str, right: list[list[Any]], wrong: list[Any], pattern: str) -> None:
        members = distinct(member for own in right for member in own)
        matcher: Any = {"equals": plain(members[0])}
        wider = self._wider(matcher, members, wrong) if len(members) > 1 else Wider(Size.LISTED, "", matcher)
        if wider and wider.size <= self.size:
            self._add("except", {"pointer": pattern, action: {"at_most": max(map(len, right))}, "match": wider.matcher})
            self.notes.append(f"{pattern} may {'gain' if action == 'added' else 'lose'} what a correct state does")

    def _loosen_allowances(
        self, rules: list[Rule], action: str, right: list[list[Any]], wrong: list[Any], pattern: str
    ) -> None:
        """The entry that some state leaves unmet is the one that its other members were meant for."""
        entries = [self._entry(rule) for rule in rules]
        strays = [[m for m in own if not any(accepts(_matcher(entry), m) for entry in entries)] for own in right]
        for rule, entry in zip(rules, entries, strict=True):
            fitting = [[member for member in own if accepts(_matcher(entry), member)] for own in right]
            usual = rule.bounds.at_least or min(max(map(len, fitting)), rule.bounds.at_most or 0)
            room = [max(0, usual - len(own)) for own in fitting]
            meant = [member for own, free in zip(strays, room, strict=True) for member in own[:free]]
            strays = [own[free:] for own, free in zip(strays, room, strict=True)]
            counts = list(map(len, fitting))
            if meant:
                self._widen_entry(entry, [*itertools.chain(*fitting), *meant], wrong, pattern)
            elif len(rules) == 1 and not all(map(rule.bounds.holds, counts)):
                least, most = min(*counts, rule.bounds.at_least), max(*counts, rule.bounds.at_most or 0)
                entry[action] = {"at_least": least} | ({} if rule.bounds.at_most is None else {"at_most": most})
                self.notes.append(f"{pattern} may have another number {action}")
            elif "at" in entry and not any(strays):
                del entry["at"]
                self.notes.append(f"what is {action} in {pattern} may be anywhere")
        if any(strays):
            self._allow(action, strays, wrong, pattern)

    def _widen_entry(self, entry: Json, members: list[Any], wrong: list[Any], pattern: str) -> None:
        for key in entry.get("where", ()):
            steps = parse_pointer(key).steps if key.startswith("/") else (key,)
            right, others = ([resolve(member, steps) for member in own] for own in (members, wrong))
            old = entry["where"][key]
            if not all(accepts(old, value) for value in right) and (wider := self._wider(old, right, others)):
                entry["where"][key] = wider.matcher
                self.notes.append(f"in {pattern}, {key} {wider.text}")
        if "match" in entry and (wider := self._wider(entry["match"], members, wrong)):
            entry["match"] = wider.matcher
            self.notes.append(f"{pattern} {wider.text}")

    def _wider(self, old: Any, right: Sequence[Any], wrong: Sequence[Any]) -> Wider | None:
        """The least that lets no more wrong values in. At the largest size, nothing is generalised."""
        refused = [value for value in wrong if not accepts(old, value) and not any(_is_same(value, r) for r in right)]
        sizes = (Size.OPTION, self.size)
        for each in widened(old, right, refused):
            if each.size in sizes and not any(accepts(each.matcher, value) for value in refused):
                return each
        return None

    def _rules(self, path: Keys, action: str) -> list[Rule]:
        """The task's own entries for this place."""
        rules = [rule for rule in self.file.rules if rule.action == action and rule.pointer and not rule.is_of_format]
        return [rule for rule in rules if path in matching_paths(self._wanted, _steps(rule))]

    def _entry(self, rule: Rule) -> Json:
        entry: Json = value_at(self.written, rule.at[len(self.check.at) :])
        return entry

    def _add(self, field: str, entry: str | Json) -> None:
        if self.check.roots is not None:
            entry = {"file": literal_glob(self.file.source.path)} | (
                {"pointer": entry} if isinstance(entry, str) else entry
            )
        if entry not in self.written.setdefault(field, []):
            self.written[field].append(entry)

    def _pointer(self, path: Keys) -> str:
        """Its last key may be one that the reference lacks."""
        assert self.file.source.record
        if path and value_at(self._wanted, path) is ABSENT:
            return f"{self._pointer(path[:-1])}/{escape(path[-1])}"
        return self._selectors.pointer(self.file.source.record, self._wanted, path)

    def _pattern(self, path: Keys) -> str:
        return as_pattern(self._pointer(path)).replace("[name=(added)]", "[added]")

    def _at(self, known: Known, path: Keys) -> Any:
        """What a state has at this place of the reference."""
        with suppress(Fail):
            return resolve(self._meaning(known), parse_pointer(self._pointer(path)).steps)
        return ABSENT

    def _site(self, path: Keys) -> Site:
        assert self.file.source.record
        return site_at(self.file.source.record, self._wanted, path)


def _steps(rule: Rule) -> Any:
    return rule.pointer.steps if rule.pointer else ()


def _matcher(entry: Json) -> Any:
    anything = {"any_of": [{"empty": True}, {"empty": False}]}
    return {"where": entry["where"]} if "where" in entry else entry.get("match", anything)


def _is_same(a: Any, b: Any) -> bool:
    return a is b or (a is not ABSENT and b is not ABSENT and json_equal(a, b))


def _merged(patterns: Sequence[str]) -> Iterator[str]:
    """Many that end alike become one, with a star for each segment in which they differ."""
    families: dict[tuple[int, str], list[list[str]]] = defaultdict(list)
    for segments in (pattern.split("/") for pattern in patterns):
        families[len(segments), segments[-1]].append(segments)
    for family in families.values():
        if len(family) < _MANY_PLACES:
            yield from map("/".join, family)
        else:
            yield "/".join(own[0] if len(set(own)) == 1 else "*" for own in zip(*family, strict=True))
