"""The entries that a comparison needs for the ways in which correct states differ in one file."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from reac.formats.shape import Keys, Role
from reac.knowledge.applications import is_settings
from reac.knowledge.values import is_generated_id, is_instant, is_time
from reac.reference.diff import Difference
from reac.reference.places import matching_paths, value_at
from reac.refining.allowances import Allowances
from reac.refining.compared_file import ComparedFile, is_same, steps_of
from reac.refining.judging import Json, Known
from reac.refining.matchers import OPTIONS, Wider, plain
from reac.refining.steps import Size, without
from reac.runtime.failure import Fail
from reac.runtime.values import ABSENT
from reac.task.model import Rule

# Values that are listed place by place may be mixed, as one row's name with another's score. So only a few are.
_MOST_LISTED = 3
# This many like places are named by one pattern.
_MANY_PLACES = 4


class FileEntries:
    """`is_worked`: the end state changed the file."""

    def __init__(self, file: ComparedFile, *, is_worked: bool) -> None:
        self.file, self.is_worked = file, is_worked
        self._listed = 0
        self._places: dict[str, list[str]] = defaultdict(list)

    def loosened(self, failing: Sequence[Known]) -> Json:
        values: dict[Keys, list[Any]] = defaultdict(list)
        arrays: dict[Keys, list[Known]] = defaultdict(list)
        for known in failing:
            for difference in self.file.differences(known, self.file.reference.rules):
                array = self._array_of(difference, known)
                if array is not None:
                    if known not in arrays[array]:
                        arrays[array].append(known)
                elif difference.kind == "added":
                    values[(*difference.old_path, difference.new_path[-1])].append(difference.after)
                else:
                    values[difference.old_path].append(difference.after)
        for path, states in arrays.items():
            Allowances(self.file).loosen(path, states)
        for path, found in values.items():
            self._loosen_value(path, found)
        if self._listed > _MOST_LISTED:
            raise Fail("limit", "differs in too many places to list them")
        for field, patterns in self._places.items():
            for pattern in _merged(patterns) if field == "except" else patterns:
                self.file.add(field, pattern)
                self.file.notes.append(
                    f"{pattern} {'may differ' if field == 'except' else 'may be as before or after'}"
                )
        return self.file.written

    def _array_of(self, difference: Difference, known: Known) -> Keys | None:
        """The array, or the object with an allowance, whose members are the trouble."""
        path = difference.old_path
        if difference.kind == "unmet" and difference.before is ABSENT and difference.after is ABSENT:
            return path if isinstance(value_at(self.file.wanted, path), dict | list) else None
        if difference.kind in ("added", "removed"):
            holder = path if difference.kind == "added" else path[:-1]
            is_array = isinstance(value_at(self.file.wanted, holder), list)
            return holder if is_array or self.file.rules(holder, difference.kind) else None
        arrays = (path[:length] for length in range(len(path)) if isinstance(path[length], int))
        return next((array for array in arrays if self.file.is_reordered(array, known)), None)

    def _loosen_value(self, path: Keys, found: list[Any]) -> None:
        file = self.file
        # A digest stands for any content, so it can be neither freed nor generalised.
        if file.site(path).role is Role.DIGEST:
            return
        pattern, wanted = file.pattern(path), value_at(file.wanted, path)
        seed, end = file.at(file.evidence.seed, path), file.at(file.evidence.end, path)
        is_work = self.is_worked and not is_same(seed, end)
        if is_work and all(is_same(value, seed) or is_same(value, end) for value in found):
            self._places["either"].append(pattern)
            return
        rule = next((rule for rule in reversed(file.rules(path, "compare")) if rule.matcher), None)
        wrong = [file.at(known, path) for known in file.evidence.wrong]
        wider = file.wider(_present_matcher(wanted, rule), found if rule else [*found, wanted], wrong)
        needs_only_leeway = wider is not None and wider.size is Size.OPTION
        if self._may_be_anything(path, [wanted, *found], is_work) and not needs_only_leeway:
            if file.size >= Size.GENERAL:
                self._places["except"].append(pattern)
        elif wider:
            self._compare_by(wider, path, rule)

    def _compare_by(self, wider: Wider, path: Keys, rule: Rule | None) -> None:
        """`rule` is the check's `compare` entry for the place, if it has one."""
        file = self.file
        is_typed = not is_settings(file.reference.source.path) and not file.site(path).is_look
        if is_typed and wider.size > Size.OPTION:
            self._listed += 1
        matcher = wider.matcher
        if matcher.keys() - OPTIONS == {"equals"} and is_same(matcher["equals"], value_at(file.wanted, path)):
            # A comparison has that value already.
            matcher = without(matcher, "equals")
        if rule and len(list(matching_paths(file.wanted, steps_of(rule)))) == 1:
            file.entry(rule)["match"] = matcher
        else:
            file.add("compare", {"pointer": file.pattern(path), "match": matcher})
        file.notes.append(f"{file.pattern(path)} {wider.text}")

    def _may_be_anything(self, path: Keys, values: Sequence[Any], is_work: bool) -> bool:
        """An id or a clock's time; or a look or a setting that is no part of the work. Never what a person typed."""
        site = self.file.site(path)
        is_stamped = all(map(is_time, values)) and any(map(is_instant, values))
        if site.role is Role.ID or is_stamped or all(map(is_generated_id, values)):
            return True
        return not is_work and (site.is_look or is_settings(self.file.reference.source.path))


def _present_matcher(wanted: Any, rule: Rule | None) -> Any:
    """What the comparison now asks of a place."""
    equal = {"empty": True} if wanted is ABSENT else {"equals": plain(wanted)}
    if rule is None or rule.matcher is None:
        return equal
    return rule.matcher.written if rule.matcher.tests else equal | rule.matcher.written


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
