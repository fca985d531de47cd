"""The reading of a member that an array lost."""

from reac.drafting.choices import AT_MOST_ONE, Choice, Json, Reading
from reac.drafting.propose.records.member import Member


class RemovedMember(Member):
    def choice(self) -> Choice | None:
        """None if no check can name the member."""
        if isinstance(self.edit.value, list):
            return None
        check = self.check(self.identifying if self.is_record else ())
        if check is None:
            return None
        reading = Reading(name="exact", text="just this", checks=[check], excepts=[self._allowance()])
        name = f"no {self.label}"
        return Choice(file=self.work.path, name=name, question=self.question, readings=[reading], edits=[self.edit])

    def _allowance(self) -> Json:
        entry: Json = {"pointer": self.array_in_seed, "removed": AT_MOST_ONE}
        if not self.is_record:
            return {**entry, "match": {"equals": self.edit.value}}
        # Of two that are alike, it must be this one.
        has_twin = any(all(field.is_in(other) for field in self.fields) for other in self.other_side)
        if has_twin:
            return {**entry, "at": self.edit.path[-1]}
        return {**entry, "where": self.where(self.identifying)}
