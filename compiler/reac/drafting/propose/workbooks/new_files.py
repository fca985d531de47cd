"""A new workbook, as the edit of the one that it was saved from, or else of an empty one."""

import posixpath
from collections.abc import Iterable, Iterator
from dataclasses import replace

from reac.changes.edits import edits_between
from reac.changes.grouping import changes_of
from reac.changes.parsing import ParsedFile, parse_alike
from reac.drafting.choices import Choice, Json, Reading
from reac.drafting.example import Work
from reac.drafting.propose.generic import as_in_end
from reac.drafting.propose.workbooks.book import Book
from reac.drafting.propose.workbooks.readings import SOME_VALUE

# How many of the seed's workbooks are opened in the search for the original.
_MOST_TRIED = 8


def as_edit(work: Work) -> Work:
    new = work.diff.new
    assert new is not None
    empty: Json = {"sheets": []}
    originals = (each for each in _workbooks_near(work, new) if _is_original(each.meaning, new.meaning))
    old = next(originals, ParsedFile(new.source, empty, empty))
    edits = tuple(edits_between(new.format, old.meaning, new.meaning))
    diff = replace(work.diff, kind="edited", parsed=lambda: (old, new), edits=edits)
    return replace(work, diff=diff, changes=changes_of([diff]) if edits else [])


def _workbooks_near(work: Work, new: ParsedFile) -> Iterator[ParsedFile]:
    """Those of the seed, the most alike in path first."""
    seed = work.example.seed
    suffixes = tuple(name.lstrip("*") for name in new.format.signature.names)
    roots = work.example.states.owned_paths or ("",)
    paths = [path for root in roots for path in seed.files(root) if path.lower().endswith(suffixes)]
    paths.sort(key=lambda path: -len(posixpath.commonprefix([path, work.path])))
    for path in paths[:_MOST_TRIED]:
        yield from (each for each in parse_alike(path, [seed], new.source.version) if each.format is new.format)


def _is_original(old: Json, new: Json) -> bool:
    """Whether the new workbook has all its sheets, and most of its values."""
    cells = {sheet["name"]: sheet["cells"] for sheet in new["sheets"]}
    kept = total = 0
    for sheet in old["sheets"]:
        if sheet["name"] not in cells:
            return False
        values = {cell.get("value") for cell in cells[sheet["name"]].values()}
        kept += sum(cell.get("value") in values for cell in sheet["cells"].values())
        total += len(sheet["cells"])
    return 2 * kept > total


def for_new_file(book: Book, choices: Iterable[Choice]) -> Iterator[Choice]:
    """A new file has no seed to be as in, and no guard. What it keeps of its original is as in the end state."""
    for choice in choices:
        readings = [replace(each, excepts=[*each.excepts, *each.either], either=()) for each in choice.readings]
        yield replace(choice, readings=readings, edits=())
    if book.before["sheets"]:
        yield book.choice("rest of the workbook", "What must it keep of its original?", [as_in_end([""])])
    else:
        yield _no_more_sheets(book)


def _no_more_sheets(book: Book) -> Choice:
    """Empty ones do not count, since some programs start a workbook with three."""
    has_cells = {"cells": {"some": SOME_VALUE}}
    check = {"kind": "row_count", "pointer": "/sheets", "where": has_cells, "at_most": len(book.sheets)}
    return book.choice("no more sheets", "", [Reading(name="exact", text="no more", checks=[check])])
