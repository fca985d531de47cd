"""A format, as one record. A field that is said to be linked holds a top-level function of a `reader`."""

import operator
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from reac.formats.shape import Shape
from reac.formats.signature import Signature
from reac.runtime.reading.tables import Table


@dataclass(frozen=True)
class Samples:
    """One file as a task's states hold it, the end state's first, and the task's version."""

    path: str
    files: Sequence[bytes]
    version: int


@dataclass(frozen=True)
class Rewrite:
    """Other bytes for a file. `description` follows its name; `beside` holds files by the suffix that they add."""

    name: str
    description: str
    data: bytes
    beside: Mapping[str, bytes | None] = field(default_factory=dict)


@dataclass(frozen=True)
class Tables:
    """What row checks read. `rows` is linked, and takes the view (ABSENT for no file) and the table's name.

    A format whose files hold several tables has a `noun` for one, and lists their `names`. `is_typed_by_hand`: a cell
    may hold the right value in another spelling. `has_header`: a column that is missing is a fault, not an empty one.
    """

    rows: Callable[[Any, Any], Table]
    noun: str | None = None
    names: Callable[[Any], Iterable[str]] = lambda view: ()
    # The key at the top of the view that holds the named tables, and the key of a table that holds its rows.
    tables_key: str | None = None
    rows_key: str | None = None
    has_header: bool = False
    is_typed_by_hand: bool = False

    @property
    def has_columns(self) -> bool:
        """As against records, each with fields of its own."""
        return self.has_header or self.tables_key is not None


@dataclass(frozen=True)
class Cells:
    """What `cell_equals` reads. Both `find` and `read` are linked, and take a sheet's name and an address last.

    `find` takes the view. `read` takes the file, where the view does not keep each cell's address.
    """

    find: Callable[[Any, Any, str], dict[str, Any]] | None = None
    read: Callable[..., dict[str, Any]] | None = None
    # Linked: what `find` gives in the `values` aspect, but from the plain view. None where that takes calculating.
    typed: Callable[[Any, Any, str], dict[str, Any] | None] | None = None
    # Linked: a formula as it is compared. None if cells hold no formulas.
    canonical_formula: Callable[[str], str] | None = None


@dataclass(frozen=True)
class Formulas:
    """What `cells_compute` needs: probes of a range, and the linked functions that list its wrong cells on them.

    Probes are made from the reference's view, a sheet, a range and the seed's view. Those of the look also take
    whether colours are exact. `variants` gives a formula's other spellings, and wrong ones, for the audit.
    """

    make_probes: Callable[[Any, str, str, Any], Any]
    miscomputed: Callable[[Any, str, Any, bool], tuple[int, Sequence[str]]]
    make_look_probes: Callable[[Any, str, str, Any, bool], Any]
    mislooking: Callable[[Any, str, Any], tuple[int, Sequence[str]]]
    variants: Callable[[str], tuple[Sequence[str], Sequence[str]]] = lambda formula: ((), ())


@dataclass(frozen=True, kw_only=True, eq=False)
class Format:
    name: str
    signature: Signature
    shape: Shape

    # Linked: from what it `takes`, then the arguments, to the view. It raises Fail, and nothing else.
    read: Callable[..., Any]
    # An open binary file; its bytes, up to the limit for a file that is held whole; or the home and the path.
    takes: Literal["file", "bytes", "path"] = "file"
    # Linked, by suffix: readers of just that type. A file named .xlsx must be one, whatever else could be read.
    readers: Mapping[str, Callable[..., Any]] = field(default_factory=dict)
    # As `read`, with a table's name or None before the arguments, for checks that verify.py answers in one scan.
    # It is spared the limits of a whole view.
    read_scanned: Callable[..., Any] | None = None
    # For the compiler, which holds a file in several states. Given the reader, or the meaning, and its arguments,
    # they give what that would, with one object for what is equal in each state.
    shared_view: Callable[..., Any] = operator.call
    shared_meaning: Callable[..., Any] = operator.call
    # What the states fix at compile time, such as a dialect: JSON scalars and linked functions, in tuples.
    arguments: Callable[[Samples], tuple[Any, ...]] | None = None
    # The name and bytes of each file within. `read` and `meaning` then take their readers as an argument.
    members: Callable[[bytes], Iterable[tuple[str, bytes]]] | None = None
    # The file and its logs, by suffix, as one file.
    merge_logs: Callable[[bytes, Mapping[str, bytes]], bytes | None] = lambda data, logs: data
    # Text may be gzipped, may also be read as lines, and is served as lines by an app that does not know it.
    is_text: bool = False
    # The format of REA's whose view an app may serve in place of the bytes, and the key that such a view lacks.
    served_as: str | None = None
    unserved_key: str | None = None
    python: tuple[int, int] = (3, 8)

    # Linked: what comparisons compare, which is the view less what only reflects how the file was written.
    meaning: Callable[..., Any] | None = None
    # Linked: the same for a task of version 1, if it is less.
    released_meaning: Callable[..., Any] | None = None
    # Linked, by aspect ("values", "text", "look"): the view cut down to that, with the same places.
    aspects: Mapping[str, Callable[[Any], Any]] = field(default_factory=dict)
    tables: Tables | None = None
    cells: Cells | None = None
    formulas: Formulas | None = None
    # Linked: the whole text of what a pointer names, for the text checks.
    text: Callable[[Any], str] | None = None
    # Linked: the view with named members renamed, by a map of old to new names, wherever they are referred to.
    rename: Callable[[Any, Mapping[str, str]], Any] | None = None
    # A digest for each part or element that no view shows, by a name that a person can look up. No bookkeeping.
    unread: Callable[[bytes], Mapping[str, str]] = lambda data: {}

    # For the audit. From an edited meaning, and the view that it came from, to the view of a file with that meaning.
    view_of: Callable[[Any, Any], Any] = lambda meaning, like: meaning
    # Whether a real file, such as these bytes with this meaning, could hold that edited meaning.
    can_hold: Callable[[bytes, Any, Any], bool] = lambda data, meaning, edited: True
    # Bytes that read as this view. Without them, an edited view is graded as it is.
    write: Callable[[Any], bytes | None] | None = None
    # From a file's bytes and view: other ways to write the same, and wrong files that no edit of the view gives.
    respellings: Callable[[bytes, Any], Iterator[Rewrite]] = lambda data, view: iter(())
    sabotage: Callable[[bytes, Any], Iterator[Rewrite]] = lambda data, view: iter(())

    @property
    def is_served_as_text(self) -> bool:
        """Whether REA does not know it, so that an app serves its lines."""
        return self.is_text and self.served_as != self.name

    @property
    def is_about_the_file(self) -> bool:
        """Whether it shows the file's name, mode and kind, so that a copy of the bytes will not do."""
        return self.takes == "path" and not self.signature.logs
