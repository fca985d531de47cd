"""The readings of a member that an array lost."""

import re
from typing import Any

from reac.drafting.choices import AT_MOST_ONE, Choice, Json, Reading
from reac.drafting.cues import HINT, PROOF, AllOf, AnyOf, Gives, Says, Unless
from reac.drafting.propose.records.member import Member
from reac.drafting.propose.records.row_ids import may_be_referred_to
from reac.reference.places import value_at


class RemovedMember(Member):
    def choice(self) -> Choice | None:
        """None if no check can name the member."""
        if isinstance(self.edit.value, list):
            return None
        check = self.check(self.identifying if self.is_record else ())
        if check is None:
            return None
        readings = [Reading(name="exact", text="just this", checks=[check], excepts=[self._allowance()])]
        table = self.table().get("table")
        if table and self._has_twin() and not may_be_referred_to(self.work, table):
            readings.append(self._any_twin(check))
        name = f"no {self.label}"
        return Choice(file=self.work.path, name=name, question=self.question, readings=readings, edits=[self.edit])

    def _has_twin(self) -> bool:
        """Whether a record stays that is the same, but for what a program made up."""
        return any(all(field.is_in(other) for field in self.fields) for other in self.other_side)

    def _any_twin(self, check: Json) -> Reading:
        entry = {"pointer": self.array_in_seed, "removed": AT_MOST_ONE, "where": self.where(self.fields)}
        says_which = AnyOf((Says("which_one"), Says("position"), *map(Gives, self._telling_ids())))
        is_open = AllOf((AnyOf((Says("duplicates"), Says("either_one"))), Unless(says_which)), PROOF)
        text = "this row, or one that is the same but for its id"
        return Reading(name="any-twin", text=text, checks=[check], excepts=[entry], prior=-HINT, cues=[is_open])

    def _telling_ids(self) -> list[Any]:
        """The twins' ids and stamps, less a number that the prompt may hold for another reason, as a day of a date."""
        values = " ".join(str(field.node.value) for field in self.fields)
        numbers = [int(digits) for digits in re.findall(r"\d{1,18}", values)]
        twins = [row for row in self.array.value if all(field.is_in(row) for field in self.fields)]
        made_up = [value_at(row, field.path) for row in twins for field in self.all_fields if field.is_free]
        return [value for value in made_up if value not in numbers]

    def _allowance(self) -> Json:
        entry: Json = {"pointer": self.array_in_seed, "removed": AT_MOST_ONE}
        if not self.is_record:
            return {**entry, "match": {"equals": self.edit.value}}
        # Of two that are alike, it must be this one.
        if self._has_twin():
            return {**entry, "at": self.edit.path[-1]}
        return {**entry, "where": self.where(self.identifying)}
