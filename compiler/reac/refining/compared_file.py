"""One file of a comparison that is being loosened: what the states hold in it, and the check's entries for it."""

import copy
import itertools
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from reac.changes.selectors import Selectors, as_pattern
from reac.changes.sequences import frozen
from reac.changes.sites import Site, site_at
from reac.formats.shape import Keys
from reac.reference.diff import Difference, Either, differences
from reac.reference.places import json_equal, matching_paths, resolve, value_at
from reac.refining.judging import Json, Known
from reac.refining.loosening import Evidence
from reac.refining.matchers import Wider, accepts, widened
from reac.refining.steps import Size
from reac.runtime.failure import Fail
from reac.runtime.values import ABSENT
from reac.task.model import Comparison, ReferenceFile, Rule
from reac.task.paths import literal_glob
from reac.task.pointers import escape, parse_pointer

_MOST_DIFFERENCES = 2000


class ComparedFile:
    """`written` is a copy of the check that gains entries, none larger than `size`. `notes` say what was done to it."""

    def __init__(
        self, check: Comparison, reference: ReferenceFile, written: Json, evidence: Evidence, size: Size
    ) -> None:
        self.check, self.reference, self.evidence, self.size = check, reference, evidence, size
        self.written = copy.deepcopy(written)
        self.notes: list[str] = []
        self._selectors = Selectors()

    @cached_property
    def wanted(self) -> Any:
        return self.reference.source.meaning_of(self.reference.view)

    def meaning(self, known: Known) -> Any:
        with suppress(Fail):
            if document := known.state.document(self.reference.source):
                return self.reference.source.meaning_of(document.view)
        return ABSENT

    def differences(self, known: Known, rules: Sequence[Rule]) -> list[Difference]:
        file, found = self.reference, self.meaning(known)
        if found is ABSENT:
            return []
        either = Either(file.source.meaning_of(file.other), file.alternatives) if file.alternatives else None
        steps = self.check.pointer.steps if self.check.pointer else ()
        skips_hollow = file.source.version > 1 or any(rule.action == "only" for rule in rules)
        found = differences(self.wanted, found, rules, steps, either, skips_hollow=skips_hollow)
        return list(itertools.islice(found, _MOST_DIFFERENCES))

    def is_reordered(self, path: Keys, known: Known) -> bool:
        old, new = value_at(self.wanted, path), self.at(known, path)
        if not isinstance(old, list) or not isinstance(new, list) or len(old) != len(new):
            return False
        return frozen(old) != frozen(new) and set(map(frozen, old)) == set(map(frozen, new))

    def rules(self, path: Keys, action: str) -> list[Rule]:
        """The task's own entries for this place."""
        rules = [
            rule for rule in self.reference.rules if rule.action == action and rule.pointer and not rule.is_of_format
        ]
        return [rule for rule in rules if path in matching_paths(self.wanted, steps_of(rule))]

    def entry(self, rule: Rule) -> Json:
        entry: Json = value_at(self.written, rule.at[len(self.check.at) :])
        return entry

    def add(self, field: str, entry: str | Json) -> None:
        """To the check's `except`, `compare` or the like. On a folder, an entry names its file."""
        if self.check.roots is not None:
            fields = {"pointer": entry} if isinstance(entry, str) else entry
            entry = {"file": literal_glob(self.reference.source.path), **fields}
        if entry not in self.written.setdefault(field, []):
            self.written[field].append(entry)

    def wider(self, old: Any, right: Sequence[Any], wrong: Sequence[Any]) -> Wider | None:
        """The narrowest matcher that takes the right values, and lets no more wrong ones in."""
        refused = [value for value in wrong if not accepts(old, value)]
        refused = [value for value in refused if not any(is_same(value, other) for other in right)]
        for wider in widened(old, right, refused):
            if wider.size in (Size.OPTION, self.size) and not any(accepts(wider.matcher, value) for value in refused):
                return wider
        return None

    def _pointer(self, path: Keys) -> str:
        """Its last key may be one that the reference lacks."""
        assert self.reference.source.record
        if path and value_at(self.wanted, path) is ABSENT:
            return f"{self._pointer(path[:-1])}/{escape(path[-1])}"
        return self._selectors.pointer(self.reference.source.record, self.wanted, path)

    def pattern(self, path: Keys) -> str:
        return as_pattern(self._pointer(path)).replace("[name=(added)]", "[added]")

    def at(self, known: Known, path: Keys) -> Any:
        """What a state has at this place of the reference."""
        with suppress(Fail):
            return resolve(self.meaning(known), parse_pointer(self._pointer(path)).steps)
        return ABSENT

    def site(self, path: Keys) -> Site:
        assert self.reference.source.record
        return site_at(self.reference.source.record, self.wanted, path)


def steps_of(rule: Rule) -> Any:
    return rule.pointer.steps if rule.pointer else ()


def is_same(a: Any, b: Any) -> bool:
    return a is b or (a is not ABSENT and b is not ABSENT and json_equal(a, b))
