"""Which of a comparison's rules apply at each place of the reference, and of the graded view."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from reac.formats.shape import Keys
from reac.reference.places import matching_paths
from reac.reference.skipping import lies_within, outside_paths, skipped_paths
from reac.task.matchers import NO_OPTIONS, Matcher, Options
from reac.task.model import Rule
from reac.task.pointers import Key


class Marks:
    """A place is `ruled` if a rule or an alternative lies at or below it, and `marked` also if something skipped does.

    With `skips_hollow`, an object that holds nothing but what is skipped is skipped too.
    """

    def __init__(
        self, reference: Any, view: Any, rules: Sequence[Rule], alternatives: Iterable[Keys], skips_hollow: bool
    ) -> None:
        outside = outside_paths(reference, rules)
        self._rules: dict[Keys, list[Rule]] = defaultdict(list)
        for rule in rules:
            if rule.pointer and rule.action not in ("skip", "only", "either"):
                for path in set(matching_paths(reference, rule.pointer.steps)):
                    if not lies_within(path, outside):
                        self._rules[path].append(rule)
        demanded = {path for path in self._rules if self.matcher_at(path) or self.has_allowance(path)}
        self.old_skipped = skipped_paths(reference, rules, demanded if skips_hollow else None)
        self.new_skipped = skipped_paths(view, rules, set() if skips_hollow else None)
        self.ruled = _with_holders([*self._rules, *alternatives])
        self.marked = self.ruled | _with_holders(self.old_skipped | self.new_skipped)
        self.ruled_keys = _by_holder(self._rules)
        self.marked_keys = _by_holder(self.marked)

    def rules_at(self, path: Keys, action: str) -> list[Rule]:
        return [rule for rule in self._rules.get(path, ()) if rule.action == action]

    def has_allowance(self, path: Keys) -> bool:
        return bool(self.rules_at(path, "added") or self.rules_at(path, "removed"))

    def indexes_with_a_rule(self, path: Keys) -> list[int]:
        """Those that the array's allowances are for. A negative one counts from the end."""
        return [rule.index for rule in self._rules.get(path, ()) if rule.index is not None]

    def tests_members(self, path: Keys) -> bool:
        """Whether an allowance of the array has a matcher, or one of its members a rule."""
        allowances = self.rules_at(path, "added") + self.rules_at(path, "removed")
        has_ruled_member = any((*path, key) in self.ruled for key in self.marked_keys.get(path, ()))
        return has_ruled_member or any(rule.matcher for rule in allowances)

    def options_at(self, path: Keys, inherited: Options | None) -> Options | None:
        options = inherited
        for rule in self.rules_at(path, "compare"):
            if rule.matcher is None or rule.matcher.tests:
                options = inherited
            elif rule.is_of_format:
                options = inherited = replace(inherited or NO_OPTIONS, leeway=rule.matcher.options)
            else:
                options = replace(rule.matcher.options, leeway=inherited.leeway if inherited else None)
        return options

    def matcher_at(self, path: Keys) -> Matcher | None:
        """One that tests the place, instead of comparing it. The last `compare` rule decides."""
        rules = self.rules_at(path, "compare")
        matcher = rules[-1].matcher if rules else None
        return matcher if matcher and matcher.tests else None

    def judge_at(self, path: Keys) -> Callable[[Any, Any], bool] | None:
        rules = self.rules_at(path, "compare")
        return rules[-1].judge if rules else None


def _with_holders(paths: Iterable[Keys]) -> set[Keys]:
    found = set(paths)
    holders = {path[:-1] for path in found}
    return found | {path[:length] for path in holders for length in range(len(path) + 1)}


def _by_holder(paths: Iterable[Keys]) -> dict[Keys, list[Key]]:
    keys: dict[Keys, list[Key]] = {}
    for path in filter(None, paths):
        keys.setdefault(path[:-1], []).append(path[-1])
    return keys
