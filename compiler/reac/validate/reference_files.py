"""Loading one file that a comparison compares with, and the rules that apply to it."""

from dataclasses import dataclass, replace
from typing import Any

from reac.formats.registry import FORMATS
from reac.runtime.failure import Fail
from reac.states.state import State
from reac.states.task_states import States
from reac.task.model import Comparison, ReferenceFile, Rule, Source
from reac.task.origin import Location
from reac.task.pointers import Pointer, parse_pointer
from reac.task.problems import Problems, quote
from reac.validate.added import with_added_found, with_seed_tables
from reac.validate.alternatives import alternatives
from reac.validate.fitness import refuse_aspect
from reac.validate.format_rules import format_rules
from reac.validate.formats import compared_format, with_fixed_reading
from reac.validate.idle_entries import demands, names_a_value, refuse_empty_parts, refuse_idle
from reac.validate.operands import state_views, with_rule_operands


@dataclass(frozen=True)
class ReferenceLoader:
    """`origin` holds the reference at `base`, which stands for the check's own path."""

    check: Comparison
    origin: State
    base: str
    states: States
    problems: Problems
    with_added_tables: set[str]

    def in_origin(self, path: str) -> str:
        return self.base + path.removeprefix(self.check.source.path)

    def as_graded(self, stored: str) -> str:
        return self.check.source.path + stored.removeprefix(self.base)

    def refuse(self, message: str, fix: str, rule: Rule | None = None) -> None:
        self.problems.error(rule.at if rule else (*self.check.at, "file"), message, fix)

    def by_bytes(self, path: str) -> ReferenceFile:
        return ReferenceFile(
            Source(path), self.origin.digest(self.in_origin(path)), None, may_be_link=self.may_be_link(path)
        )

    def may_be_link(self, path: str) -> bool:
        return self.check.source.version == 1 or self.origin.is_link(self.in_origin(path))

    def file(self, path: str, rules: tuple[Rule, ...], *, is_alone: bool) -> ReferenceFile:
        stored = self.in_origin(path)
        source = self.source(path, rules, is_alone)
        is_pointed_into = bool(rules or self.check.pointer)
        if source is None:
            if is_pointed_into:
                fix = "compare it whole, or name its `format`"
                self.refuse(f"{quote(path)} has no view, so no pointer goes into it", fix)
            return self.by_bytes(path)
        try:
            document = self.origin.document(replace(source, path=stored))
            assert document is not None and source.record is not None
            compared = source.meaning_of(document.view)
        except Fail:
            if is_pointed_into or self.check.source.format or self.check.source.aspect:
                raise
            return self.by_bytes(path)
        rules = tuple(
            replace(rule, pointer=self.with_added(rule.pointer, source, rule.at)) for rule in rules if rule.pointer
        )
        refuse_idle(self.check, self.problems, rules, source, compared, is_alone)
        only = [rule for rule in rules if rule.action == "only" and "*" not in (rule.file or "")]
        if only:
            meanings = [compared, *state_views(source, self.states, in_meaning=True).values()]
            refuse_empty_parts(self.check, self.problems, only, meanings)
        # A rule may ask for a change, and a file that is read by its path holds more than its bytes.
        is_settled_by_bytes = not any(map(demands, rules)) and source.record.takes != "path"
        is_settled_by_bytes &= source.version > 1 or not rules
        digest = self.origin.digest(stored) if is_settled_by_bytes and not self.origin.lacks_bytes(stored) else None
        view, unserved = document.view, source.record.unserved_key
        if unserved and unserved not in view:
            # A capture may hold only REA's view.
            view = {**view, unserved: {}}
            rules = (*rules, Rule("skip", (), pointer=parse_pointer(f"/{unserved}", is_pattern=True)))
        rules = tuple(self.with_operands(rules, source, compared))
        may_be_link = self.may_be_link(path) or source.record.is_about_the_file
        file = self.with_alternatives(ReferenceFile(source, digest, view, rules, may_be_link=may_be_link), compared)
        meanings = [compared] if file.other is None else [compared, source.meaning_of(file.other)]
        # A rule that names nothing there would only add to the verifier.
        own = [rule for rule in format_rules(source) if rule.pointer and names_a_value(rule.pointer, meanings)]
        return replace(file, rules=(*own, *rules))

    def source(self, path: str, rules: tuple[Rule, ...], is_alone: bool) -> Source | None:
        """How the file is read; None if byte for byte."""
        aspect = self.check.source.aspect
        format = None if aspect == "bytes" else self.check.source.format or self.format_of(path, rules, is_alone)
        if format is None:
            return None
        if aspect == "text" and aspect not in FORMATS[format].aspects and FORMATS[format].is_text:
            format, aspect = "text", None
        source = replace(self.check.source, path=self.in_origin(path), format=format, aspect=aspect)
        source = replace(with_fixed_reading(source, [self.origin, *self.states.trusted]), path=path)
        if aspect and not source.cut_to_aspect:
            # Where a format has no look, all that it means is its values.
            if is_alone and aspect != "values":
                refuse_aspect(self.check, self.problems, source)
            source = replace(source, aspect=None)
        return with_seed_tables(source, self.states.seed) if path in self.with_added_tables else source

    def with_added(self, pointer: Pointer, source: Source, at: Location) -> Pointer:
        return with_added_found(pointer, source, self.states.seed, at, self.problems, in_meaning=True)

    def with_operands(self, rules: tuple[Rule, ...], source: Source, compared: Any) -> list[Rule]:
        if not any(rule.matcher and rule.matcher.is_relative for rule in rules):
            return list(rules)
        views = state_views(source, self.states, in_meaning=True)
        if self.check.kind == "same_as":
            views["reference"] = compared
        return [each for rule in rules for each in with_rule_operands(rule, compared, views, self.problems)]

    def with_alternatives(self, file: ReferenceFile, compared: Any) -> ReferenceFile:
        either = [rule for rule in file.rules if rule.action == "either"]
        if not either:
            return file
        name, state = ("end", self.states.end) if self.check.kind == "unchanged" else ("seed", self.states.seed)
        document = state.document(file.source) if state else None
        if document is None or file.source.record is None:
            self.refuse(f"`either` needs {quote(file.source.path)} in the {name} state", "remove the entry", either[0])
            return file
        patterns = [rule.pointer for rule in either if rule.pointer]
        excepted = [rule.pointer for rule in file.rules if rule.action == "skip" and rule.pointer]
        other = file.source.meaning_of(document.view)
        pairs = alternatives(compared, other, patterns, excepted, file.source.record.shape)
        return replace(file, other=document.view, alternatives=tuple(pairs)) if pairs else file

    def format_of(self, path: str, rules: tuple[Rule, ...], is_alone: bool) -> str | None:
        pointers = list(filter(None, [self.check.pointer, *(rule.pointer for rule in rules)]))
        source = replace(self.check.source, path=path)
        return compared_format(source, self.in_origin(path), self.origin, self.states.trusted, pointers, is_alone)
