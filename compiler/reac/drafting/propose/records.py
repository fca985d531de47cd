"""Rows, records, elements and items: members that an array gained or lost."""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from reac.changes.edits import Edit
from reac.changes.selectors import as_pattern, label_fields
from reac.drafting.choices import Choice, Json, Reading
from reac.drafting.cues import HINT, SIGN, Cue, Says
from reac.drafting.example import Work
from reac.drafting.nodes import Node, way_to
from reac.drafting.propose.fields import Field, fields_of, generated_patterns, is_generated
from reac.drafting.propose.generic import as_in_end, few_places, last_name
from reac.drafting.propose.mappings import MOST_NAMED
from reac.drafting.propose.side_effects import FLOOD, SIDE_EFFECT, SideEffects
from reac.drafting.propose.values import OWN_WORDS, is_wording, ordering, own_words, wording
from reac.drafting.shapes import has_lines, is_office
from reac.formats.shape import Keys, Role
from reac.knowledge.names import consequential_fields
from reac.reference.places import is_element, value_at
from reac.runtime.values import ABSENT
from reac.task.pointers import escape

ONE = {"at_most": 1}
# A member with more values than this is compared with the end state's.
_MOST_FIELDS = 30
_MOST_LACKING = 6


def members(work: Work) -> Iterator[Choice]:
    if work.is_new or is_office(work.format) or has_lines(work.format):
        return
    arrays: dict[Keys, list[Edit]] = defaultdict(list)
    for edit in work.edits:
        is_listed = edit.holder.role in (Role.SEQUENCE, Role.RECORDS) and not edit.site.is_derived
        if edit.is_member and is_listed and edit.site.format is work.format:
            arrays[edit.holder_path].append(edit)
    effects = SideEffects(work)
    for edits in arrays.values():
        if len(edits) > 1 and not value_at(work.diff.after, edits[0].holder_path):
            yield _emptied(work, edits)
            continue
        if len(edits) > (5 * MOST_NAMED if effects.are_possible else MOST_NAMED):
            yield _many(work, edits)
            continue
        is_flood = sum(edit.kind == "added" for edit in edits) > FLOOD
        for edit in edits:
            member = _Member(work, edit)
            readings = member.readings()
            if readings and effects.are_possible and edit.kind == "added":
                prior, cues = effects.evidence([member.node], is_in_flood=is_flood)
                text, best = SIDE_EFFECT, max(reading.prior for reading in readings)
                optional = Reading(name="either", text=text, excepts=[member.entry(exact=True)], frees="a side effect")
                readings.append(replace(optional, prior=prior + best, cues=cues))
            if readings:
                yield member.choice(readings)


def _emptied(work: Work, edits: Sequence[Edit]) -> Choice:
    pointer = edits[0].pointer.rpartition("/")[0]
    check = {"kind": "member_count", "pointer": pointer, "equals": 0}
    reading = Reading(name="exact", text="it is empty", checks=[check], excepts=few_places(edits))
    return Choice(file=work.path, name=f"no {last_name(pointer)}", question="", readings=[reading], edits=edits)


def _many(work: Work, edits: Sequence[Edit]) -> Choice:
    places = few_places(edits)
    free = [pattern for edit in edits[:50] if edit.kind == "added" for pattern in _Member(work, edit).generated()]
    exact = replace(as_in_end(places), excepts=list(dict.fromkeys(free)), frees="generated ids and times" * bool(free))
    readings = [exact]
    if edits[0].holder.role is Role.SEQUENCE and all(edit.kind == "added" for edit in edits):
        loose = replace(exact, name="any-order", text="the same members, in any order", unordered=places)
        readings.append(replace(loose, prior=-SIGN, cues=[Says("any_order", 2 * SIGN)]))
    question = (
        f"In {work.path}, {len(edits)} members of {places[0] or 'the file'} came or went. Does their order matter?"
    )
    return Choice(file=work.path, name=last_name(places[0]), question=question, readings=readings, edits=edits)


class _Member:
    def __init__(self, work: Work, edit: Edit) -> None:
        self.work, self.edit = work, edit
        *_, self.array, self.node = way_to(work.diff, edit)
        self.pointer = edit.pointer.rpartition("/")[0]
        self.old_pattern = as_pattern(edit.old_pointer.rpartition("/")[0])
        self.is_added = edit.kind == "added"
        self.options = self.array.site.place.options
        self.all_fields = fields_of(work, edit, self.node) if isinstance(edit.value, dict) else []
        self.fields = [field for field in self.all_fields if not field.is_free]

    def generated(self) -> list[str]:
        return generated_patterns(self.node, f"{as_pattern(self.pointer)}/*")

    @property
    def label(self) -> str:
        value = self.edit.value
        if not isinstance(value, dict):
            return str(value)
        selector = self.edit.pointer.rpartition("/")[2]
        named = re.match(r"\[[^=]*=([^\]]*)", selector.replace("~1", "/"))
        return named[1] if named and not named[1].isdigit() else self.node.name or self.array.site.place.noun

    def choice(self, readings: Sequence[Reading]) -> Choice:
        question = (
            f"{self.work.path} {'gained' if self.is_added else 'lost'} {self.label[:80]!r} in {self.pointer or '/'}."
        )
        return Choice(
            file=self.work.path,
            name=("" if self.is_added else "no ") + self.label,
            question=f"{question} What does the request need of it?",
            readings=readings,
            edits=[self.edit],
            topic=f"new members {' '.join(reading.name for reading in readings)}" if self.is_added else "",
        )

    def readings(self) -> list[Reading]:
        is_large = len(self.all_fields) > _MOST_FIELDS and not self._is_row
        if isinstance(self.edit.value, list) or (self.is_added and (is_large or self._embeds)):
            return self._compared()
        check = self._check(self._where()) if isinstance(self.edit.value, dict) else self._count()
        if check is None:
            return []
        plain = Reading(name="exact", text="just this", checks=[check], excepts=[self.entry()])
        if len(self.fields) < len(self.all_fields) and self.is_added:
            plain = replace(plain, frees="generated ids and times")
        if not self.is_added:
            return [replace(plain, excepts=[self._removal()])]
        readings = self._placed(plain) if self.array.site.role is Role.SEQUENCE else [plain]
        return [*readings, *self._reworded(readings[-1])]

    @property
    def _is_row(self) -> bool:
        tables = self.work.format.tables
        return tables is not None and self.array.path[-1:] == (tables.rows_key,)

    @property
    def _embeds(self) -> bool:
        return any(field.node.site.format is not self.work.format for field in self.all_fields)

    def _compared(self) -> list[Reading]:
        is_named = self.edit.pointer.endswith("]") and self.is_added
        if not is_named:
            return []
        pattern = as_pattern(self.edit.pointer)
        return [replace(as_in_end([pattern]), excepts=generated_patterns(self.node, pattern))]

    def _count(self) -> Json | None:
        selector = self.edit.pointer.rpartition("/")[2].replace("~1", "/").replace("~0", "~")
        if not selector.startswith("["):
            return None
        return {"kind": "member_count", "pointer": self.pointer, "matching": selector, "equals": int(self.is_added)}

    def _where(self, fields: Sequence[Field] | None = None) -> Json:
        if not self.is_added:
            fields = self._telling()
        where = {field.key: field.matcher(self.options) for field in (self.fields if fields is None else fields)}
        if self.is_added and fields is None and not self._is_row and not is_element(self.edit.value):
            where |= {key: {"empty": True} for key in (*self._lacking(), *self._past_lists())}
        return where

    def _lacking(self) -> list[str]:
        """Fields that it must not gain by mistake: those that matter in its format, and those of its neighbours."""
        if self.fields == self.all_fields or self.options:
            return []
        spelled = {segment for place in self.work.format.shape.places for segment in place.segments}
        weighty = [key for key in consequential_fields() if key in spelled and key not in self.edit.value]
        records = [node for node in itertools.islice(self.array.children(), 20) if isinstance(node.value, dict)]
        fields = (field for record in records for field in record.children() if not field.site.is_derived)
        typed = (field for field in fields if not is_generated(field) and not self.work.is_noise(self.edit, field.path))
        keys = dict.fromkeys(str(field.path[-1]) for field in typed if field.site.role is not Role.SETTING)
        usual = [key for key in keys if key not in self.edit.value and not key.startswith("/")]
        return [*weighty, *usual[:_MOST_LACKING]]

    def _past_lists(self) -> list[str]:
        """The place after the end of each of its lists of records, since its fields name only the members there are."""
        if self.fields == self.all_fields and not self.options:
            return []
        keys = dict.fromkeys(field.path[0] for field in self.fields if len(field.path) > 1)
        lists = {key: self.edit.value[key] for key in keys if isinstance(self.edit.value[key], list)}
        return [f"/{escape(key)}/{len(members)}" for key, members in lists.items()]

    def _telling(self) -> list[Field]:
        """The first fields by which no member on the other side is taken for this one."""
        ranks = label_fields(self.edit.value)
        fields = sorted(self.fields, key=lambda field: ranks.index(field.key) if field.key in ranks else len(ranks))
        others = self._other_side()
        for count, field in enumerate(fields, 1):
            others = [other for other in others if field.is_in(other)]
            if not others and (count > 1 or not is_element(self.edit.value)):
                return fields[:count]
        return fields

    def _other_side(self) -> list[Any]:
        diff, edit = self.work.diff, self.edit
        array = value_at(diff.before, edit.old_path) if self.is_added else value_at(diff.after, edit.new_path)
        return [] if array is ABSENT else list(array)

    def _check(self, where: Json) -> Json | None:
        if not where:
            return None
        tables = self.work.format.tables
        if self._is_row and tables and tables.tables_key:
            source = {"table": self.array.path[1]}
        else:
            source = {} if self._is_row or (tables and not self.pointer) else {"pointer": self.pointer}
        fields = self.fields if self.is_added else self._telling()
        final = self.array.value if self.is_added else self._other_side()
        count = sum(all(field.is_in(member) for field in fields) for member in final)
        if count == int(self.is_added):
            return {"kind": "row_present" if self.is_added else "row_absent", **source, "where": where}
        return {"kind": "row_count", **source, "where": where, "equals": count}

    def entry(self, *, exact: bool = False) -> Json:
        """For the guard. The check says what the member is, so this need only keep another from taking its room."""
        entry: Json = {"pointer": self.old_pattern, self.edit.kind: ONE}
        is_whole = self.fields == self.all_fields and not self.options and not any(f.link for f in self.fields)
        if not isinstance(self.edit.value, dict) or (is_whole and not self._is_row):
            return {**entry, "match": {"equals": self.edit.value}}
        return {**entry, "where": self._where(self.fields if exact else self._telling())}

    def _removal(self) -> Json:
        entry: Json = {"pointer": self.old_pattern, "removed": ONE}
        if not isinstance(self.edit.value, dict):
            return {**entry, "match": {"equals": self.edit.value}}
        # Of two that are alike, it must be this one.
        is_twin = any(all(field.is_in(other) for field in self.fields) for other in self._other_side())
        return {**entry, "at": self.edit.path[-1]} if is_twin else {**entry, "where": self._where()}

    def _placed(self, plain: Reading) -> list[Reading]:
        index, array = int(self.edit.path[-1]), self.array.value
        here = {**self.entry(), "at": -1 if index == len(array) - 1 else index}
        cues: list[Cue] = ordering(-2 * SIGN)
        anywhere = replace(plain, name="anywhere", text="this, anywhere in its list", prior=self._freedom(), cues=cues)
        return [replace(plain, name="here", text="this, just where it is", excepts=[here]), anywhere]

    def _freedom(self) -> float:
        """How far its list looks like one whose order is of no account."""
        index, array = int(self.edit.path[-1]), self.array.value
        if is_element(self.edit.value):
            names = [member["name"] if is_element(member) else None for member in array]
            # In a page, an element among others of other kinds belongs to those before it.
            near = names if self.work.format.text else names[max(index - 1, 0) : index + 2]
            is_alike = len(set(near)) == 1 or (not self.work.format.text and near.count(names[index]) > 1)
            return SIGN if is_alike or SideEffects(self.work).are_possible else -HINT
        if isinstance(self.edit.value, dict):
            return SIGN
        is_option = any(str(member).startswith("-") for member in array)
        return -SIGN if is_option else SIGN if index == len(array) - 1 else HINT

    def _reworded(self, loosest: Reading) -> Iterator[Reading]:
        texts = [field for field in self.fields if is_wording(field.node.value)]
        if not texts or "where" not in loosest.checks[0] or len(texts) == len(self.fields):
            return
        where = loosest.checks[0]["where"] | {field.key: own_words(field.node.value) for field in texts}
        entry = {"pointer": self.old_pattern, "added": ONE}
        cues = [*loosest.cues, *wording(" ".join(max((field.node.value for field in texts), key=len).split()))]
        text = OWN_WORDS
        checks = [{**loosest.checks[0], "where": where}]
        yield replace(
            loosest, name="own-words", text=text, checks=checks, excepts=[entry], prior=loosest.prior - HINT, cues=cues
        )


def renumbering(work: Work) -> Iterator[Choice]:
    """An application may close the gap that a deleted row leaves, unless another table refers to the ids."""
    if work.is_new or is_office(work.format) or len({edit.path[:2] for edit in work.diff.edits}) > 1:
        return
    ids: list[tuple[Edit, Node]] = [(e, way_to(work.diff, e)[-1]) for e in work.edits[:1000] if e.kind == "changed"]
    edits = [edit for edit, node in ids if node.name.lower() == "id" and isinstance(edit.path[-2], int)]
    if edits and any(edit.kind == "removed" and edit.is_member for edit in work.diff.edits):
        pattern = as_pattern(edits[0].pointer.rsplit("/", 2)[0]) + f"/*/{edits[0].path[-1]}"
        free = Reading(name="free", text="any ids", excepts=[pattern], prior=HINT, frees="rows that were renumbered")
        question = f"In {work.path}, rows were renumbered as one was deleted. Must their ids be as in the end state?"
        yield Choice(
            file=work.path, name="ids", question=question, readings=[as_in_end(few_places(edits)), free], edits=edits
        )
