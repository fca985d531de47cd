"""Reads and operations. Each class has one template in templates/verifier/, named after it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from reac.ir.expressions import Expression, Lambda
from reac.task.matchers import Matcher
from reac.task.model import Bounds, ReferenceFile, Source, Task
from reac.task.pointers import Pointer


@dataclass(frozen=True, eq=False)
class Data:
    """JSON that the verifier carries, packed if it is long."""

    reference: Any = field(repr=False)


@dataclass(frozen=True)
class ReadView:
    """A file's whole view. `reader` is a linked function of what it `takes`, and then the `arguments`."""

    source: Source
    reader: Callable[..., Any]
    takes: str
    arguments: tuple[Any, ...] = ()

    @property
    def served_as(self) -> str | None:
        """The formats of REA's whose view an app may serve in place of this one."""
        return self.source.served_as if self.source.record else "json keyfile xml sqlite zip"


@dataclass(frozen=True)
class DeriveView:
    """A view with its added sheets renamed, or cut down to an aspect. The file is still read once."""

    source: Source
    base: "ReadView | DeriveView"
    derived: Expression = field(compare=False)


View = ReadView | DeriveView


@dataclass(frozen=True)
class OpenDatabase:
    source: Source


@dataclass(frozen=True, eq=False)
class ScanLines:
    source: Source
    exact: tuple[str, ...] = ()
    counters: tuple[Expression, ...] = ()


@dataclass(frozen=True, eq=False)
class ScanRows:
    source: Source
    table: Expression
    tests: tuple[Lambda, ...]


Read = View | OpenDatabase | ScanLines | ScanRows


@dataclass(frozen=True)
class Place:
    """A pointer into a view. `is_whole`: the check also looks elsewhere, so a truncated view will not do."""

    read: View
    steps: tuple[Any, ...]
    text: str
    is_whole: bool = False


@dataclass(frozen=True)
class Exists:
    path: str
    is_folder: bool
    present: bool
    # What was deleted, the roots to look for a copy under, and whether the Trash counts.
    copies: tuple[Data, tuple[str, ...], bool] | None = None


@dataclass(frozen=True)
class CountBytes:
    path: str
    bounds: Bounds


@dataclass(frozen=True)
class MatchDigest:
    path: str
    sha256: str


@dataclass(frozen=True)
class CountFiles:
    root: str
    glob: str
    with_clutter: bool
    bounds: Bounds


@dataclass(frozen=True)
class FindLines:
    read: ScanLines
    lines: tuple[str, ...]
    present: bool


@dataclass(frozen=True)
class CountLines:
    """`key` is the line, or the index of the scan's counter."""

    read: ScanLines
    key: str | int
    bounds: Bounds
    counted: str


@dataclass(frozen=True)
class MatchValue:
    place: Place
    fits: Lambda
    wanted: str
    needs_parent: bool


@dataclass(frozen=True)
class FindNoValue:
    place: Place


@dataclass(frozen=True)
class MatchText:
    """`text` gives the whole text of what was `found` at the place."""

    place: Place
    text: Expression
    fits: Lambda
    wanted: str


@dataclass(frozen=True)
class CountMembers:
    place: Place
    fits: Lambda | None
    bounds: Bounds
    counted: str


@dataclass(frozen=True)
class Select:
    """The columns to fetch (None for all), and the equalities that SQL can test."""

    read: OpenDatabase
    table: str
    columns: tuple[str, ...] | None
    narrow: Mapping[str, Any]


@dataclass(frozen=True)
class CountRows:
    """`rows` takes the table from the view at `place`. A pass may add a `select`, or put a `scan` in their stead."""

    place: Place
    rows: Expression
    table: str | None
    where: Matcher | None = field(repr=False)
    fits: Lambda
    needs: tuple[str, tuple[str, ...]] | None
    bounds: Bounds
    present: bool | None
    counted: str
    needs_file: bool = True
    select: Select | None = None
    scan: tuple[ScanRows, int] | None = None


@dataclass(frozen=True)
class MatchCell:
    """`cell` takes the cell from the read's result, which for a one-cell reader is the cell itself."""

    read: View
    cell: Expression
    address: tuple[str | None, str]
    text: str
    fits: Lambda | None
    # With no matcher, the formula; None for any.
    wanted: str | None
    # The cell from the view that the read is derived from, or None. It is tried first.
    typed: Expression | None = None


@dataclass(frozen=True)
class MatchMany:
    """`findings` lists what is wrong in `view`, given what is `wanted`. `credit` is an id and the seed's count."""

    read: View
    findings: Expression
    wanted: Data | None
    noun: str
    credit: tuple[str, int] | None


@dataclass(frozen=True)
class MatchReply:
    fits: Lambda
    wanted: str


@dataclass(frozen=True, eq=False)
class DiffFile:
    """One file against its embedded reference, which is a view unless it `is_meaning`."""

    file: ReferenceFile = field(repr=False)
    part: Pointer | None = field(repr=False)
    read: View
    reference: Any = field(repr=False)
    rules: tuple[Any, ...]
    steps: tuple[Any, ...]
    has_options: bool
    narrow: tuple[Expression, ...] = ()
    # The other state's view, and the places at which it is accepted too.
    either: Data | None = None
    is_meaning: bool = False
    # The rows of large tables, which `reference` then lacks.
    blocks: Data | None = None


class DiffWorkbook(DiffFile):
    """Its `reference` is a meaning in which the cells of large sheets are packed in blocks, each with its digest."""


@dataclass(frozen=True)
class ComparedFile:
    path: str
    digest: str | None
    diff: DiffFile | None
    may_be_link: bool = True


@dataclass(frozen=True)
class Compare:
    """One file, or with `roots` every file under them."""

    files: tuple[ComparedFile, ...]
    compared_with: str
    roots: tuple[str, ...] | None = None
    excepted: tuple[str, ...] = ()
    added: tuple[Expression, ...] = ()
    removed: tuple[Expression, ...] = ()
    bystanders: Data | None = None
    # The files that are links in the reference; None if any may be.
    links: tuple[str, ...] | None = None


@dataclass(frozen=True)
class Combine:
    needs_all: bool
    checks: tuple["Check", ...]


Operation = (
    Exists
    | CountBytes
    | MatchDigest
    | CountFiles
    | FindLines
    | CountLines
    | MatchValue
    | FindNoValue
    | MatchText
    | CountMembers
    | CountRows
    | MatchCell
    | MatchMany
    | MatchReply
    | Compare
    | Combine
)


@dataclass(frozen=True, eq=False)
class Check:
    """`view_guard` fails it where a truncated view cannot decide it. `preamble` runs before its operation."""

    id: str
    subject: str
    operation: Operation
    preamble: Expression | None = None
    view_guard: Expression | None = None


@dataclass(frozen=True)
class Program:
    """`served`: an app may serve views in place of bytes. The last pass fills in the functions and their names."""

    task: Task = field(repr=False)
    checks: tuple[Check, ...]
    served: bool
    reads: tuple[Read, ...] = ()
    diffs: tuple[DiffFile, ...] = ()
    data: tuple[Data, ...] = ()
    names: Mapping[Any, str] = field(default_factory=dict, repr=False)

    def every_check(self) -> Iterator[Check]:
        """Members before their group."""

        def walk(checks: tuple[Check, ...]) -> Iterator[Check]:
            for check in checks:
                if isinstance(check.operation, Combine):
                    yield from walk(check.operation.checks)
                yield check

        return walk(self.checks)

    def rewritten(self, rewrite: Callable[[Check], Check]) -> "Program":
        """With each check that is not a group replaced, in order."""

        def visit(check: Check) -> Check:
            group = check.operation
            if isinstance(group, Combine):
                return replace(check, operation=replace(group, checks=tuple(map(visit, group.checks))))
            return rewrite(check)

        return replace(self, checks=tuple(map(visit, self.checks)))

    def with_diffs(self, rewrite: Callable[[DiffFile], DiffFile]) -> "Program":
        def visit(check: Check) -> Check:
            if not isinstance(check.operation, Compare):
                return check
            files = [replace(file, diff=rewrite(file.diff)) if file.diff else file for file in check.operation.files]
            return replace(check, operation=replace(check.operation, files=tuple(files)))

        return self.rewritten(visit)
