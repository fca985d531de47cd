"""A format, as one record. A field that is said to be linked holds a top-level function of a `reader`."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from reac.formats.shape import Shape
from reac.runtime.reading.tables import Table

LATEST_VERSION = 2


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
    has_header: bool = False
    is_typed_by_hand: bool = False


@dataclass(frozen=True, kw_only=True, eq=False)
class Format:
    name: str
    shape: Shape

    # Detection. A task of a version before `since` reads a file so only where a check names the format.
    since: int = LATEST_VERSION
    # Globs for the end of a path, in lower case: "*.ics", "dconf/user".
    names: tuple[str, ...] = ()
    # Whether a file whose name says nothing is in this format, by its first 4 KiB.
    sniff: Callable[[bytes], bool] | None = None

    # Linked: from what it `takes`, then the arguments, to the view. It raises Fail, and nothing else.
    read: Callable[..., Any]
    # An open binary file; its bytes, up to the limit for a file that is held whole; or the home and the path.
    takes: Literal["file", "bytes", "path"] = "file"
    # Linked, by suffix: readers of just that type. A file named .xlsx must be one, whatever else could be read.
    readers: Mapping[str, Callable[..., Any]] = field(default_factory=dict)
    # What the states fix at compile time, such as a dialect: JSON scalars and linked functions, in tuples.
    arguments: Callable[[Samples], tuple[Any, ...]] = lambda samples: ()
    # The name and bytes of each file within. The first argument of `read` and `meaning` is then their readers.
    members: Callable[[bytes], Iterable[tuple[str, bytes]]] | None = None
    # Suffixes of the files beside it that hold part of its content.
    logs: tuple[str, ...] = ()
    # Text may be gzipped, may also be read as lines, and is served as lines by an app that does not know it.
    is_text: bool = False
    # Whether an app may serve this very view in place of the bytes.
    is_served: bool = False
    python: tuple[int, int] = (3, 8)

    # Linked: what comparisons compare, which is the view less what only reflects how the file was written.
    meaning: Callable[..., Any] | None = None
    # Linked: the same for a task of version 1, if it is less.
    released_meaning: Callable[..., Any] | None = None
    # Linked, by aspect ("values", "text", "look"): the view cut down to that, with the same places.
    aspects: Mapping[str, Callable[[Any], Any]] = field(default_factory=dict)
    tables: Tables | None = None
    # Linked: the whole text of what a pointer names, for the text checks.
    text: Callable[[Any], str] | None = None
    # Linked: the view with named members renamed, by a map of old to new names, wherever they are referred to.
    rename: Callable[[Any, Mapping[str, str]], Any] | None = None
    # A digest for each part or element that no view shows, by a name that a person can look up. No bookkeeping.
    unread: Callable[[bytes], Mapping[str, str]] = lambda data: {}

    # For the audit. From an edited meaning, and the view that it came from, to the view of a file with that meaning.
    view_of: Callable[[Any, Any], Any] = lambda meaning, like: meaning
    # Bytes that read as this view. Without it, an edited view is graded as it is.
    write: Callable[[Any], bytes] | None = None
    # From a file's bytes and view: other ways to write the same, and wrong files that no edit of the view gives.
    respellings: Callable[[bytes, Any], Iterator[Rewrite]] = lambda data, view: iter(())
    sabotage: Callable[[bytes, Any], Iterator[Rewrite]] = lambda data, view: iter(())
