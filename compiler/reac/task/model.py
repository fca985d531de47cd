"""A task, frozen. Kinds that differ only in a flag share a class."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Literal, TypeVar

from reac.formats.format import Tables
from reac.formats.shape import Keys
from reac.formats.source import Source as Source
from reac.runtime.values import shown
from reac.task.matchers import Matcher, Options, Where
from reac.task.origin import Location, Origin
from reac.task.pointers import Pointer, Selector

Outcome = Literal["act", "clarify", "stop"]


@dataclass(frozen=True)
class Bounds:
    at_least: int = 0
    at_most: int | None = None

    def holds(self, count: int) -> bool:
        return self.at_least <= count and (self.at_most is None or count <= self.at_most)


@dataclass(frozen=True, kw_only=True)
class Check:
    """`at` is the check's place in task.json."""

    id: str
    kind: str
    at: Location
    weight: float = 1
    guard: bool = False
    allow_volatile: bool = False

    @property
    def subject(self) -> str:
        """What the check is about, as its description names it."""
        return ""


@dataclass(frozen=True, kw_only=True)
class FileCheck(Check):
    """Where the path holds `[added]`, validation lists the `seed_files` beside it."""

    source: Source
    seed_files: tuple[str, ...] | None = None

    @property
    def subject(self) -> str:
        return self.source.path or "the home"


@dataclass(frozen=True, kw_only=True)
class Existence(FileCheck):
    """With `no_copies`, validation sets what was `deleted`, and the `roots` under which a copy is looked for."""

    is_folder: bool
    present: bool
    no_copies: bool = False
    for_good: bool = False
    deleted: Any = field(default=None, compare=False)
    roots: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class FileSize(FileCheck):
    bounds: Bounds


@dataclass(frozen=True, kw_only=True)
class FileHash(FileCheck):
    sha256: str


@dataclass(frozen=True, kw_only=True)
class FileCount(Check):
    """`root` is the part of the glob before its first star."""

    glob: str
    root: str
    with_clutter: bool
    bounds: Bounds

    @property
    def subject(self) -> str:
        return self.glob


@dataclass(frozen=True, kw_only=True)
class ViewCheck(FileCheck):
    """A check that reads its file's view."""


@dataclass(frozen=True, kw_only=True)
class Lines(ViewCheck):
    lines: tuple[str, ...]
    present: bool


@dataclass(frozen=True, kw_only=True)
class LineCount(ViewCheck):
    exact: str | None
    contains: str | None
    matcher: Matcher | None
    bounds: Bounds

    @property
    def counted(self) -> str:
        if self.matcher:
            return f"lines fitting {shown(self.matcher.written)}"
        if self.contains is not None:
            return f"lines holding {shown(self.contains)}"
        return f"lines {shown(self.exact)}"


@dataclass(frozen=True, kw_only=True)
class PointerCheck(ViewCheck):
    pointer: Pointer


@dataclass(frozen=True, kw_only=True)
class Value(PointerCheck):
    matcher: Matcher


@dataclass(frozen=True, kw_only=True)
class ValueAbsent(PointerCheck):
    pass


@dataclass(frozen=True, kw_only=True)
class Text(PointerCheck):
    matcher: Matcher
    attribute: str | None


@dataclass(frozen=True, kw_only=True)
class MemberCount(PointerCheck):
    matching: Selector | None
    bounds: Bounds

    @property
    def counted(self) -> str:
        matching = f" matching {self.matching}" if self.matching else ""
        return f"members{matching} at {self.pointer.text or 'its top'}"


@dataclass(frozen=True, kw_only=True)
class Rows(ViewCheck):
    """Validation sets the `needs_` fields, which say what must still exist, and `near`, which fits the near misses."""

    table: str | None
    pointer: Pointer | None
    where: Matcher | None
    bounds: Bounds
    needs_table: bool = False
    needs_columns: tuple[str, ...] = ()
    needs_file: bool = True
    near: Matcher | None = None

    @property
    def columns(self) -> list[str]:
        """Those that `where` names."""
        tests = self.where.tests if self.where else ()
        return [field.column for test in tests if isinstance(test, Where) for field in test.fields]

    @property
    def tables(self) -> Tables | None:
        """The format's tables, unless the rows are those of an array that `pointer` names."""
        return self.source.record.tables if self.source.record and self.pointer is None else None

    @property
    def table_name(self) -> str:
        if self.pointer and self.pointer.text:
            return f"the array at {self.pointer.text}"
        if self.table is None or self.tables is None or self.tables.noun is None:
            return "its table"
        return f"the {self.tables.noun} {shown(self.table)}"

    @property
    def counted(self) -> str:
        return f"rows in {self.table_name}" + (f" with {shown(self.where.written)}" if self.where else "")


@dataclass(frozen=True, kw_only=True)
class Cell(ViewCheck):
    """`formula` is True where any formula will do."""

    sheet: str | None
    cell: str
    formula: str | Literal[True] | None
    matcher: Matcher | None

    @property
    def place(self) -> str:
        return self.cell if self.sheet is None else f"{self.sheet}!{self.cell}"


@dataclass(frozen=True, kw_only=True)
class Many(ViewCheck):
    """A check on many places, `wrong_in_seed` of which need work. With `partial`, each of those earns its share."""

    noun: ClassVar[str]
    partial: bool = False
    wrong_in_seed: int = 1


@dataclass(frozen=True, kw_only=True)
class ValuesMatch(Many):
    """For a relative matcher, validation sets its `operands`, by the keys that the pattern's stars and ranges take."""

    noun = "values"
    pointer: Pointer
    matcher: Matcher
    operands: Mapping[str, list[Any]] | None = field(default=None, compare=False)


@dataclass(frozen=True, kw_only=True)
class CellsCompute(Many):
    """Validation makes the `probes`."""

    noun = "cells"
    sheet: str
    range: str
    reference: str | None
    typed: bool
    is_look: bool
    exact_colors: bool
    probes: Any = field(default=None, compare=False)

    @property
    def judged_by(self) -> tuple[Callable[..., Any], tuple[Any, ...]]:
        """The linked function that lists the wrong cells, and its arguments after the probes."""
        assert self.source.record and self.source.record.formulas
        formulas = self.source.record.formulas
        return (formulas.mislooking, ()) if self.is_look else (formulas.miscomputed, (self.typed,))


@dataclass(frozen=True, kw_only=True)
class SameRows(Many):
    """Validation loads what is `wanted`: the reference's columns and rows, as `wrong_rows` takes them."""

    noun = "rows"
    table: str | None
    pointer: Pointer | None
    range: str | None
    columns: tuple[str, ...] | None
    sorted_by: tuple[str, ...]
    options: Options
    reference: str | None
    wanted: Any = field(default=None, compare=False)


@dataclass(frozen=True, kw_only=True)
class LabelledValues(Many):
    noun = "labels"
    table: str | None
    values: Mapping[str, tuple[Matcher, ...]] = field(hash=False)

    @property
    def is_on_sheets(self) -> bool:
        """Where cells have addresses, the table may stand anywhere."""
        return bool(self.source.record and self.source.record.cells and self.source.record.cells.find)


@dataclass(frozen=True)
class Rule:
    """An entry of `except`, `only`, `either`, `unordered` or `compare`. One with no pointer is about whole files.

    A format's own rule may have a `judge` in place of a matcher.
    """

    action: Literal["skip", "added", "removed", "unordered", "compare", "only", "either"]
    at: Location
    file: str | None = None
    pointer: Pointer | None = None
    bounds: Bounds = Bounds()
    matcher: Matcher | None = None
    index: int | None = None
    judge: Callable[[Any, Any], bool] | None = None

    @property
    def is_of_format(self) -> bool:
        """Whether it is the format's own rule, which has no place in task.json."""
        return not self.at


@dataclass(frozen=True)
class ReferenceFile:
    """What one file is compared with: its digest, where equal bytes settle it, and its view, if it has one.

    Under `either`, `other` is the other state's view, and `alternatives` pairs places of the two meanings.
    A bystander has a `size`, and a `served_digest` that gives the digest of the view that an app would serve.
    """

    source: Source
    digest: str | None
    view: Any = field(compare=False)
    rules: tuple[Rule, ...] = ()
    other: Any = field(default=None, compare=False)
    alternatives: tuple[tuple[Keys, Keys], ...] = ()
    may_be_link: bool = True
    size: int | None = None
    served_digest: Callable[[], str | None] | None = field(default=None, compare=False)


@dataclass(frozen=True, kw_only=True)
class Comparison(FileCheck):
    """`unchanged` or `same_as`. The path "" is everything owned. Validation loads `files`, and a folder's `roots`."""

    reference: str | None
    pointer: Pointer | None
    rules: tuple[Rule, ...]
    resaved: tuple[str, ...] = ()
    files: tuple[ReferenceFile, ...] = ()
    roots: tuple[str, ...] | None = None

    @property
    def compared_with(self) -> str:
        return "the seed" if self.kind == "unchanged" else "the reference"


@dataclass(frozen=True, kw_only=True)
class Reply(Check):
    matcher: Matcher

    @property
    def subject(self) -> str:
        return "the reply"


@dataclass(frozen=True, kw_only=True)
class Group(Check):
    checks: tuple[Check, ...]


@dataclass(frozen=True)
class Variant:
    style: str
    prompt: str


@dataclass(frozen=True)
class SetupStep:
    """A step of `collect` may have a `file`, to which its result is written."""

    func: str
    args: Mapping[str, Any]
    at: Location
    file: str | None = None


@dataclass(frozen=True)
class Route:
    """One top-level key of an assembled file. `if_404` is JSON text."""

    key: str
    path: str
    if_404: str | None


@dataclass(frozen=True)
class Task:
    """`written` is task.json's parsed value, and `origin` the file itself."""

    version: int
    name: str
    prompt: str
    checks: tuple[Check, ...]
    owned_paths: tuple[str, ...]
    app: str | None
    home: str
    scoring: Literal["all", "weighted"]
    expect: Outcome
    outcome_words: Mapping[str, list[str]]
    variants: tuple[Variant, ...]
    budget: Mapping[str, int]
    setup: tuple[SetupStep, ...]
    collect: tuple[SetupStep, ...]
    teardown: tuple[SetupStep, ...]
    endpoints: Mapping[str, tuple[Route, ...]]
    waivers: Mapping[str, str]
    written: Mapping[str, Any] = field(repr=False)
    origin: Origin = field(repr=False)

    @property
    def weights(self) -> dict[str, float]:
        """What each check earns; empty unless there is partial credit."""
        return {check.id: check.weight for check in self.checks if self.scoring == "weighted" and not check.guard}

    @property
    def routes(self) -> dict[str, dict[str, tuple[str, str | None]]]:
        """`endpoints` as the runtime takes them."""
        return {
            path: {route.key: (route.path, route.if_404) for route in routes} for path, routes in self.endpoints.items()
        }

    @property
    def collected_files(self) -> list[str]:
        return [step.file for step in self.collect if step.file]

    @property
    def reads_reply(self) -> bool:
        has_reply_check = any(isinstance(check, Reply) for check in walk(self.checks))
        return has_reply_check or self.expect != "act" or bool(self.outcome_words)


def walk(checks: tuple[Check, ...]) -> Iterator[Check]:
    """Every check, those inside groups too."""
    for check in checks:
        yield check
        if isinstance(check, Group):
            yield from walk(check.checks)


def is_under(path: str, root: str) -> bool:
    return root in ("", path) or path.startswith(root + "/")


_OnFile = TypeVar("_OnFile", bound=FileCheck)


def on_path(check: _OnFile, path: str) -> _OnFile:
    """The same check, of a file of another name."""
    moved = replace(check, source=replace(check.source, path=path))
    if isinstance(moved, Comparison):
        files = tuple(replace(file, source=replace(file.source, path=path)) for file in moved.files)
        return replace(moved, files=files)
    return moved
