"""Loading what `unchanged` and `same_as` compare with."""

from dataclasses import dataclass, replace

from reac.formats.registry import FORMATS
from reac.reference.comparisons import is_excepted
from reac.reference.places import matching_paths, resolve
from reac.runtime.failure import Fail
from reac.runtime.listing import CLUTTER_SUFFIXES
from reac.runtime.values import ABSENT
from reac.states.state import State, glob_fits
from reac.states.task_states import States
from reac.task import model
from reac.task.model import Comparison, ReferenceFile, Rule, Source, is_under
from reac.task.pointers import Pointer, parse_pointer
from reac.task.problems import Problems, quote
from reac.validate.fitness import refuse_unknown_top
from reac.validate.format_rules import format_rules
from reac.validate.formats import compared_format, with_fixed_reading


@dataclass(frozen=True)
class _Loader:
    """`origin` holds the reference at `base`, which stands for the check's own path."""

    check: Comparison
    origin: State
    base: str
    states: States
    problems: Problems

    def in_origin(self, path: str) -> str:
        return self.base + path.removeprefix(self.check.source.path)

    def refuse(self, message: str, fix: str, rule: Rule | None = None) -> None:
        self.problems.error(rule.at if rule else (*self.check.at, "file"), message, fix)

    def one_file(self) -> Comparison:
        check = self.check
        for rule in check.rules:
            if rule.pointer is None or rule.file not in (None, check.source.path):
                self.refuse("on one file, an entry is a pointer into it", "start it with /, and give no `file`", rule)
        rules = tuple(rule for rule in check.rules if rule.pointer)
        return replace(check, files=(self.file(check.source.path, rules, is_alone=True),))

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
        for path in self.listed(roots):
            rules = tuple(rule for rule in check.rules if rule.pointer and glob_fits(path, rule.file or ""))
            if self.is_comparable(self.in_origin(path)):
                files.append(self.file(path, rules, is_alone=False))
            else:
                unkept.append(Rule("skip", check.at, path))
        unkept += [Rule("skip", check.at, path) for path in self.backups(roots)]
        for rule in check.rules:
            ruled = [file for file in files if rule in file.rules] if _demands(rule) and rule.pointer else None
            if ruled == []:
                self.refuse(f"{check.compared_with} has no such file", "correct `file`", rule)
            elif ruled and "*" in (rule.file or ""):
                self.refuse_unplaced(rule, [file.source.meaning_of(file.view) for file in ruled])
        return replace(check, files=tuple(files), roots=roots, rules=(*check.rules, *unkept))

    def backups(self, roots: tuple[str, ...]) -> list[str]:
        """A backup or lock is clutter beside its file. It must not turn up as new when that file goes."""
        globs = [f"{rule.file}/**" for rule in self.check.rules if rule.pointer is None]
        paths = sorted({*self.listed(roots, with_clutter=True)} - {*self.listed(roots)}) if globs else []
        named = [(path, path.removesuffix(end)) for path in paths for end in CLUTTER_SUFFIXES if path.endswith(end)]
        return [path for path, file in named if any(glob_fits(file, glob) for glob in globs)]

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

    def file(self, path: str, rules: tuple[Rule, ...], *, is_alone: bool) -> ReferenceFile:
        stored = self.in_origin(path)
        format = self.check.source.format or self.format_of(path, rules, is_alone)
        if format is None:
            if rules or self.check.pointer:
                self.refuse(
                    f"{quote(path)} has no view, so no pointer goes into it", "compare it whole, or name its `format`"
                )
            return ReferenceFile(Source(path), self.origin.digest(stored), None)
        source = replace(self.check.source, path=stored, format=format)
        source = with_fixed_reading(source, [self.origin, *self.states.trusted])
        try:
            document = self.origin.document(source)
            assert document is not None
            compared = source.meaning_of(document.view)
        except Fail:
            if rules or self.check.pointer or self.check.source.format:
                raise
            return ReferenceFile(Source(path), self.origin.digest(stored), None)
        self.refuse_idle(rules, format, compared, is_alone)
        record = FORMATS[format]
        # A rule may ask for a change, and a file that is read by its path holds more than its bytes.
        digest = None if rules or record.takes == "path" else self.origin.digest(stored)
        view = document.view
        if record.unserved_key and record.unserved_key not in view:
            # A capture may hold only REA's view.
            view = {**view, record.unserved_key: {}}
            rules = (*rules, Rule("skip", (), pointer=parse_pointer(f"/{record.unserved_key}", is_pattern=True)))
        return ReferenceFile(replace(source, path=path), digest, view, (*format_rules(source), *rules))

    def format_of(self, path: str, rules: tuple[Rule, ...], is_alone: bool) -> str | None:
        pointers = list(filter(None, [self.check.pointer, *(rule.pointer for rule in rules)]))
        source = replace(self.check.source, path=path)
        return compared_format(source, self.in_origin(path), self.origin, self.states.trusted, pointers, is_alone)

    def refuse_idle(self, rules: tuple[Rule, ...], format: str, compared: object, is_alone: bool) -> None:
        """A rule that asks for something of a place that the reference lacks would never be applied."""
        part = self.check.pointer
        if part and resolve(compared, part.steps) is ABSENT:
            self.problems.error((*self.check.at, "pointer"), "the reference has no value there", "use value_absent")
        for rule in rules:
            assert rule.pointer is not None
            if not is_alone and "*" in (rule.file or ""):
                continue
            refuse_unknown_top(rule.pointer, format, rule.at, self.problems)
            if part and _part_ways(part, rule.pointer):
                message = f"{quote(rule.pointer.text)} is outside {quote(part.text)}, the part that is compared"
                self.refuse(message, "give the pointer from the file's top", rule)
            elif _demands(rule):
                self.refuse_unplaced(rule, [compared])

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


def _origin(check: Comparison, task: model.Task, states: States) -> tuple[State | None, str]:
    if check.reference is None:
        return states.seed if check.kind == "unchanged" else states.end, check.source.path
    # `--seed` and `--end` stand in for the folders of those names.
    name, _, rest = check.reference.partition("/")
    given = {"seed": states.seed, "end": states.end}.get(name)
    return (given, rest) if given and rest else (State(task.origin.path.parent), check.reference)


def with_references(check: Comparison, task: model.Task, states: States, problems: Problems) -> Comparison:
    origin, base = _origin(check, task, states)
    if origin is None:
        name = "seed" if check.kind == "unchanged" else "end"
        fix = f"put it in {name}/ beside task.json, or give --{name} or --capture"
        problems.error(check.at, f"{check.kind} needs the {name} state", fix)
        return check
    loader = _Loader(check, origin, base, states, problems)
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
