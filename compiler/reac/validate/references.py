"""Loading what `unchanged` and `same_as` compare with."""

from dataclasses import dataclass, replace
from typing import Any

from reac.formats.documents import served_view_digest
from reac.formats.registry import FORMATS
from reac.reference.comparisons import is_excepted
from reac.reference.places import matching_paths, resolve
from reac.runtime.failure import Fail
from reac.runtime.limits import FILE_LIMIT
from reac.runtime.listing import CLUTTER_SUFFIXES
from reac.runtime.values import ABSENT
from reac.states.state import State, glob_fits
from reac.states.task_states import States
from reac.task import model
from reac.task.model import Comparison, ReferenceFile, Rule, Source, is_under
from reac.task.origin import Location
from reac.task.pointers import Pointer, parse_pointer
from reac.task.problems import Problems, quote
from reac.validate.added import files_with_added_tables, with_added_found, with_seed_tables
from reac.validate.alternatives import alternatives
from reac.validate.fitness import refuse_aspect, refuse_unknown_top
from reac.validate.format_rules import format_rules
from reac.validate.formats import compared_format, with_fixed_reading
from reac.validate.operands import state_views, with_rule_operands
from reac.validate.origins import reference_origin

_LARGEST_LOCK = 256


@dataclass(frozen=True)
class _Loader:
    """`origin` holds the reference at `base`, which stands for the check's own path."""

    check: Comparison
    origin: State
    base: str
    states: States
    problems: Problems
    with_added_tables: set[str]

    def in_origin(self, path: str) -> str:
        return self.base + path.removeprefix(self.check.source.path)

    def refuse(self, message: str, fix: str, rule: Rule | None = None) -> None:
        self.problems.error(rule.at if rule else (*self.check.at, "file"), message, fix)

    def one_file(self) -> Comparison:
        check = self.check
        for rule in check.rules:
            if rule.pointer is None or rule.file not in (None, check.source.path):
                self.refuse("on one file, an entry is a pointer into it", "start it with /, and give no `file`", rule)
        if check.resaved:
            self.problems.error((*check.at, "resaved"), "`resaved` is for a folder, and this is one file", "remove it")
        rules = tuple(rule for rule in check.rules if rule.pointer)
        file = self.file(check.source.path, rules, is_alone=True)
        pointer = check.pointer and self.with_added(check.pointer, file.source, (*check.at, "pointer"))
        if pointer and file.view is not None and resolve(file.source.meaning_of(file.view), pointer.steps) is ABSENT:
            self.problems.error((*check.at, "pointer"), "the reference has no value there", "use value_absent")
        return replace(check, files=(file,), pointer=pointer)

    def folder(self, roots: tuple[str, ...]) -> Comparison:
        check = self.check
        if check.pointer or check.source.format:
            self.refuse("`pointer` and `format` are for one file, and this is a folder", "remove them, or name a file")
        for rule in check.rules:
            if rule.file is None:
                self.refuse("on a folder, an entry must name its file", 'write {"file": ..., "pointer": ...}', rule)
            elif check.source.path and "*" not in rule.file and not is_under(rule.file, check.source.path):
                fix = f"give the path from the home: {quote(f'{check.source.path}/{rule.file}')}"
                self.refuse(f"{quote(rule.file)} is not under {quote(check.source.path)}", fix, rule)
        files, unkept = [], []
        for path in sorted({*self.listed(roots), *self.version_locks(roots)}):
            rules = tuple(rule for rule in check.rules if rule.pointer and glob_fits(path, rule.file or ""))
            if not self.is_comparable(self.in_origin(path)):
                unkept.append(path)
                continue
            try:
                files.append(
                    self.bystander(path) if self.is_bystander(path, rules) else self.file(path, rules, is_alone=False)
                )
            except Fail as failure:
                raise Fail(failure.reason, f"holds {quote(path)}, which {failure.description}") from None
        skips = [Rule("skip", check.at, path.replace("*", "\0")) for path in (*unkept, *self.backups(roots))]
        for rule in check.rules:
            is_checked = _demands(rule) and rule.pointer
            ruled = [file for file in files if glob_fits(file.source.path, rule.file or "")] if is_checked else None
            if ruled == []:
                self.refuse(f"{check.compared_with} has no such file", "correct `file`", rule)
            elif ruled and "*" in (rule.file or ""):
                self.refuse_unplaced(rule, [file.source.meaning_of(file.view) for file in ruled])
        return replace(check, files=tuple(files), roots=roots, rules=(*check.rules, *skips))

    def backups(self, roots: tuple[str, ...]) -> list[str]:
        """A backup or lock is clutter beside its file. It must not turn up as new when that file goes."""
        globs = [f"{rule.file}/**" for rule in self.check.rules if rule.pointer is None]
        paths = sorted({*self.listed(roots, with_clutter=True)} - {*self.listed(roots)}) if globs else []
        named = [(path, path.removesuffix(end)) for path in paths for end in CLUTTER_SUFFIXES if path.endswith(end)]
        return [path for path, file in named if any(glob_fits(file, glob) for glob in globs)]

    def version_locks(self, roots: tuple[str, ...]) -> list[str]:
        """A `.lock` file that holds more than a process's name records versions, and is no clutter."""
        locks = [path for path in self.listed(roots, with_clutter=True) if path.endswith(".lock")]
        kept = [path for path in locks if self.is_comparable(self.in_origin(path))]
        listed = self.listed(roots) if kept else []
        beside = [path for path in kept if path.removesuffix(".lock") in listed]
        return [path for path in beside if self.origin.size(self.in_origin(path)) > _LARGEST_LOCK]

    def listed(self, roots: tuple[str, ...], *, with_clutter: bool = False) -> list[str]:
        def as_graded(path: str) -> str:
            return self.check.source.path + path.removeprefix(self.base)

        def skip(path: str) -> bool:
            return is_excepted(as_graded(path), self.check)

        listings = [self.origin.files(self.in_origin(root), skip, with_clutter=with_clutter) for root in roots]
        return sorted({as_graded(path) for listing in listings for path in listing})

    def is_comparable(self, path: str) -> bool:
        """Links to folders, sockets and files that a capture did not keep have no content to compare."""
        return self.origin.is_regular(path) and not self.origin.lacks_bytes(path)

    def is_bystander(self, path: str, rules: tuple[Rule, ...]) -> bool:
        """Opening a database changes its bytes, so none is one."""
        check = self.check
        if check.source.version == 1 or check.kind != "unchanged" or rules or check.source.aspect:
            return False
        is_resaved = any(glob_fits(path, f"{glob}/**") for glob in check.resaved)
        return not is_resaved and not self.origin.is_database(path)

    def bystander(self, path: str) -> ReferenceFile:
        def served_digest() -> str | None:
            is_viewed = self.origin.size(path) <= FILE_LIMIT
            return served_view_digest(self.origin.data(path) or b"", path) if is_viewed else None

        return replace(self.by_bytes(path), size=self.origin.size(path), served_digest=served_digest)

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
        self.refuse_idle(rules, source, compared, is_alone)
        # A rule may ask for a change, and a file that is read by its path holds more than its bytes.
        is_settled_by_bytes = not any(map(_demands, rules)) and source.record.takes != "path"
        is_settled_by_bytes &= source.version > 1 or not rules
        digest = self.origin.digest(stored) if is_settled_by_bytes and not self.origin.lacks_bytes(stored) else None
        view, unserved = document.view, source.record.unserved_key
        if unserved and unserved not in view:
            # A capture may hold only REA's view.
            view = {**view, unserved: {}}
            rules = (*rules, Rule("skip", (), pointer=parse_pointer(f"/{unserved}", is_pattern=True)))
        rules = (*format_rules(source), *self.with_operands(rules, source, compared))
        may_be_link = self.may_be_link(path) or source.record.is_about_the_file
        return self.with_alternatives(ReferenceFile(source, digest, view, rules, may_be_link=may_be_link), compared)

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
        pairs = alternatives(compared, file.source.meaning_of(document.view), patterns, file.source.record.shape)
        return replace(file, other=document.view, alternatives=tuple(pairs)) if pairs else file

    def format_of(self, path: str, rules: tuple[Rule, ...], is_alone: bool) -> str | None:
        pointers = list(filter(None, [self.check.pointer, *(rule.pointer for rule in rules)]))
        source = replace(self.check.source, path=path)
        return compared_format(source, self.in_origin(path), self.origin, self.states.trusted, pointers, is_alone)

    def refuse_idle(self, rules: tuple[Rule, ...], source: Source, compared: object, is_alone: bool) -> None:
        """A rule that asks for something of a place that the reference lacks would never be applied."""
        part = self.check.pointer
        for rule in rules:
            assert rule.pointer is not None
            if not is_alone and "*" in (rule.file or ""):
                continue
            refuse_unknown_top(rule.pointer, source.format, rule.at, self.problems)
            if rule.action == "only":
                self.refuse_empty_part(rule, source, compared)
            if part and _part_ways(part, rule.pointer):
                message = f"{quote(rule.pointer.text)} is outside {quote(part.text)}, the part that is compared"
                self.refuse(message, "give the pointer from the file's top", rule)
            elif _demands(rule):
                self.refuse_unplaced(rule, [compared])

    def refuse_empty_part(self, rule: Rule, source: Source, compared: object) -> None:
        assert rule.pointer is not None
        views = [compared, *state_views(source, self.states, in_meaning=True).values()]
        named = (resolve(view, path) for view in views for path in matching_paths(view, rule.pointer.steps))
        if all(value is ABSENT for value in named):
            message = f"no state holds a value at {quote(rule.pointer.text)}, so nothing would be compared"
            self.refuse(message, "correct the pointer; `reac show` prints a file's pointers", rule)

    def refuse_unplaced(self, rule: Rule, views: list[object]) -> None:
        assert rule.pointer is not None
        named = [resolve(view, path) for view in views for path in matching_paths(view, rule.pointer.steps)]
        if not any(rule.action == "compare" or isinstance(value, dict | list) for value in named):
            what = "value" if rule.action == "compare" else "array or object"
            message = f"{self.check.compared_with} has no {what} at {quote(rule.pointer.text)}"
            self.refuse(message, "correct the pointer; `reac show` prints a file's pointers", rule)


def _part_ways(part: Pointer, pattern: Pointer) -> bool:
    """Whether the two take different keys, before either has an index, a selector or a star."""
    for ours, theirs in zip(part.steps, pattern.steps, strict=False):
        if ours != theirs:
            return isinstance(ours, str) and isinstance(theirs, str)
    return False


def _demands(rule: Rule) -> bool:
    return rule.bounds.at_least > 0 or bool(rule.action == "compare" and rule.matcher and rule.matcher.tests)


def with_references(check: Comparison, task: model.Task, states: States, problems: Problems) -> Comparison:
    default = states.seed if check.kind == "unchanged" else states.end
    origin, base = reference_origin(check.reference, check.source.path, task, states, default)
    if origin is None:
        name = "seed" if check.kind == "unchanged" else "end"
        fix = f"put it in {name}/ beside task.json, or give --{name} or --capture"
        problems.error(check.at, f"{check.kind} needs the {name} state", fix)
        return check
    loader = _Loader(check, origin, base, states, problems, files_with_added_tables(task))
    path = check.source.path
    try:
        kind = origin.kind(base)
        if kind is None and (check.kind == "same_as" or not any(state.kind(path) for state in states.trusted)):
            at = (*check.at, "reference" if check.reference else "file")
            problems.error(
                at,
                f"{check.compared_with} has no {quote(check.reference or path)}",
                "correct the path, or use file_absent",
            )
            return check
        if kind == "file":
            return loader.one_file()
        return loader.folder((path,) if path else task.owned_paths or tuple(task.endpoints) or ("",))
    except Fail as failure:
        message = f"in {check.compared_with}, {quote(base or 'the home')} {failure.description}"
        problems.error(check.at, message, "give a reference that can be read")
        return check
