"""The readings of a member that an array gained."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from reac.changes.selectors import as_pattern
from reac.drafting.choices import AT_MOST_ONE, Choice, Json, Reading
from reac.drafting.cues import HINT, PROOF, SIGN, AllOf, AnyOf, Gives, If, Plainly, Says, Unless
from reac.drafting.propose.generated import GENERATED, generated_patterns
from reac.drafting.propose.generic import as_in_end
from reac.drafting.propose.records.extra_fields import no_other_fields, own_id, selector_without
from reac.drafting.propose.records.fields import Field
from reac.drafting.propose.records.member import Member
from reac.drafting.propose.side_effects import SIDE_EFFECT, SideEffects
from reac.drafting.propose.values import any_place_cues
from reac.drafting.propose.wording import OWN_WORDS, is_wording, own_words, wording
from reac.formats.shape import Role
from reac.knowledge.names import is_caption_field, stamped_fields
from reac.knowledge.spellings import spellings_of
from reac.reference.places import is_element, value_at

# A member with more values than this is compared with the end state's.
_MOST_FIELDS = 30
# Words that call for a stricter reading of a title, or a looser one.
_AGAINST_TYPED = ("exactly", "letter_case", "position", "order", "any_wording", "own_words")
_IS_WRITTEN_NOW = Plainly(AllOf((Says("composing"), Unless(AnyOf((Says("dating"), Says("conversion")))))))


class AddedMember(Member):
    def choice(self, effects: SideEffects, *, is_in_flood: bool) -> Choice | None:
        """None if no check can name the member."""
        readings = self._compared_whole() if self._is_complex() else self._checked_by_field()
        if not readings:
            return None
        if effects.are_possible:
            prior, cues = effects.evidence([self.node], is_in_flood=is_in_flood)
            prior += max(reading.prior for reading in readings)
            optional = Reading(name="either", text=SIDE_EFFECT, excepts=[self._allowance(self.fields)])
            readings.append(replace(optional, prior=prior, cues=cues, frees="a side effect"))
        return Choice(
            file=self.work.path,
            name=self.label,
            question=self.question,
            readings=readings,
            edits=[self.edit],
            topic=" ".join(["new members", *(reading.name for reading in readings)]),
        )

    def _is_complex(self) -> bool:
        is_large = len(self.all_fields) > _MOST_FIELDS and not self.is_row
        embeds_a_file = any(field.node.site.format is not self.work.format for field in self.all_fields)
        return isinstance(self.edit.value, list) or is_large or embeds_a_file

    def _compared_whole(self) -> list[Reading]:
        if not self.selector.startswith("["):
            return []
        pattern = as_pattern(self.edit.pointer)
        return [replace(as_in_end([pattern]), excepts=generated_patterns(self.node, pattern))]

    def _checked_by_field(self) -> list[Reading]:
        check = self.check(self.fields)
        if check is None:
            return []
        checks = [check] if self.is_fixed else [check, *no_other_fields(self), *own_id(self)]
        allowance = self._allowance(self.identifying if self.is_record else ())
        frees = GENERATED if len(self.fields) < len(self.all_fields) else ""
        exact = Reading(name="exact", text="just this", checks=checks, excepts=[allowance], frees=frees)
        readings = self._placed(exact, allowance) if self.array.site.role is Role.SEQUENCE else [exact]
        loosest = readings[-1]
        return [*readings, *self._recaptioned(loosest, check), *self._reworded(loosest, check)]

    def where(self, fields: Sequence[Field]) -> Json:
        """A row's value may have any of its spellings that no old row has, and a message that was written any date."""
        where = super().where(fields)
        for key in where.keys() & stamped_fields(self.array.site.place.noun):
            where[key] = If(_IS_WRITTEN_NOW, None, where[key])
        for field in fields if self.is_row else ():
            ways = spellings_of(self.work.path, field.node.path, field.node.value)
            if len(ways) > 1 and not any(row.get(field.key) in ways for row in self.other_side):
                where[field.key] = If(Says("exactly"), where[field.key], {"one_of": ways})
        return where

    def _allowance(self, fields: Sequence[Field]) -> Json:
        """The guard's entry for it. `fields` need only keep another new member from passing as this one."""
        entry: Json = {"pointer": self.array_in_seed, "added": AT_MOST_ONE}
        if self.is_fixed:
            return {**entry, "match": {"equals": self.edit.value}}
        return {**entry, "where": self.where(fields)}

    @property
    def _index(self) -> int:
        return int(self.edit.path[-1])

    @property
    def _is_last(self) -> bool:
        return self._index == len(self.array.value) - 1

    def _placed(self, exact: Reading, allowance: Json) -> list[Reading]:
        in_place = {**allowance, "at": -1 if self._is_last else self._index}
        here = replace(exact, name="here", text="this, just where it is", excepts=[in_place])
        anywhere = replace(exact, name="anywhere", text="this, anywhere in its list")
        return [here, replace(anywhere, prior=self._prior_of_any_place(), cues=any_place_cues(self.array.name))]

    def _prior_of_any_place(self) -> float:
        if is_element(self.edit.value):
            is_free = self._is_among_its_kind() or SideEffects(self.work).are_possible
            return SIGN if is_free else -HINT
        if self.is_record:
            return SIGN
        is_command_line = any(str(member).startswith("-") for member in self.array.value)
        if is_command_line:
            return -SIGN
        return SIGN if self._is_last else HINT

    def _is_among_its_kind(self) -> bool:
        tags = [member["name"] if is_element(member) else None for member in self.array.value]
        if self.work.format.text:
            # In a page, an element among others of other kinds belongs to those before it.
            return len(set(tags)) == 1
        near = tags[max(self._index - 1, 0) : self._index + 2]
        return len(near) == 1 or near.count(tags[self._index]) > 1

    def _recaptioned(self, loosest: Reading, check: Json) -> Iterator[Reading]:
        """For a title that the prompt gives in passing, or gives only as a part of it."""
        caption = next(filter(self._is_own_caption, self.fields), None)
        if caption is None or not (self.is_row or selector_without(self, [caption])):
            return
        text = caption.node.value
        is_a_part = Plainly(AllOf((Gives(text), Says("containing", about=text))))
        is_in_passing = Plainly(AllOf((Gives(text), Unless(Gives(text[0].upper() + text[1:], verbatim=True)))))
        capitalisations = {"one_of": [text, text[0].swapcase() + text[1:]]}
        match = If(is_a_part, {"has_words": text, "ignore_case": True}, capitalisations)
        where = check["where"] | {caption.key: match}
        yield replace(
            loosest,
            name="typed",
            text=f"this, with its {caption.key} as loosely as the prompt gives it",
            checks=[{**check, "where": where}, *no_other_fields(self, [caption]), *own_id(self, [caption])],
            excepts=[{"pointer": self.array_in_seed, "added": AT_MOST_ONE, "where": {caption.key: match}}],
            prior=loosest.prior - PROOF,
            cues=[
                *loosest.cues,
                AnyOf((is_a_part, is_in_passing), PROOF + SIGN),
                AnyOf(tuple(map(Says, _AGAINST_TYPED)), -2 * PROOF),
            ],
        )

    def _is_own_caption(self, field: Field) -> bool:
        """Whether it is a title, and no other record's could be taken for it."""
        text = field.node.value
        if not (isinstance(text, str) and text[:1].isalpha() and is_caption_field(field.key)):
            return False
        holding = [each for each in self.array.value if text.casefold() in str(value_at(each, field.path)).casefold()]
        return len(holding) == 1

    def _reworded(self, loosest: Reading, check: Json) -> Iterator[Reading]:
        texts = [field for field in self.fields if is_wording(field.node.value)]
        if not texts or len(texts) == len(self.fields):
            return
        where = check["where"] | {field.key: own_words(field.node.value) for field in texts}
        longest = max((field.node.value for field in texts), key=len)
        yield replace(
            loosest,
            name="own-words",
            text=OWN_WORDS,
            checks=[{**check, "where": where}, *no_other_fields(self, texts), *own_id(self, texts)],
            excepts=[{"pointer": self.array_in_seed, "added": AT_MOST_ONE}],
            prior=loosest.prior - HINT,
            cues=[*loosest.cues, *wording(" ".join(longest.split()))],
        )
