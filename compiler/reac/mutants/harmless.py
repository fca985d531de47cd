"""The work done just as well, in files that are written otherwise."""

import posixpath
import re
from collections.abc import Iterator
from functools import partial

from reac.formats.documents import GZIP_MAGIC, ZIP_MAGIC, gunzipped
from reac.formats.shape import Keys, Role
from reac.formats.zip.respellings import repackings
from reac.mutants.example import Example
from reac.mutants.misses import other_value
from reac.mutants.mutant import Fault, Mutant
from reac.mutants.rewrites import repacked, rewritten
from reac.mutants.sorts import Ordering
from reac.mutants.trees import put, sampled, spread
from reac.mutants.work import Work
from reac.mutants.wrong.values import spots
from reac.reference.places import leaves, value_at
from reac.runtime.values import ABSENT, shown
from reac.states.overlay import Content, EditedView
from reac.task.model import is_under


def surroundings(example: Example) -> Iterator[Mutant]:
    yield Mutant("another-home", "", "The home is at another path, and its files have other times")
    paths = [diff.path for diff in example.sample if example.end.is_regular(diff.path)][:3]
    clutter = {
        "lock-files": [posixpath.join(folder, f".~lock.{name}#") for folder, name in map(posixpath.split, paths)],
        "backups": [f"{path}~" for path in paths],
        "caches": [".cache/thumbnails/normal/1.png"],
    }
    # What the work itself makes or clears is no clutter.
    worked = {".cache" if is_under(diff.path, ".cache") else diff.path for diff in example.worked}
    for name, left in clutter.items():
        free = [path for path in left if not any(is_under(path, root) for root in worked)]
        files: dict[str, Content] = {path: b"left\n" for path in free if len(path.encode(errors="replace")) < 250}
        if files:
            yield Mutant(f"clutter/{name}", "", f"The application left {', '.join(files)} behind", files)


def respellings(example: Example) -> Iterator[Mutant]:
    """Of the files that were written. One whose spelling is the work keeps its bytes, as does any other."""
    beside = [diff for diff in example.diffs if diff.path in example.watched and diff not in example.worked]
    paths = [work.path for work in example.works if work.changes or work.is_created]
    paths += [diff.path for diff in beside if diff.new]
    # A file is written by the rules of its own format, in whichever the checks read it.
    for work in filter(None, map(example.in_own_format, paths[:12])):
        if work.data.startswith(ZIP_MAGIC):
            yield from rewritten(example, work, repackings)
        elif work.data.startswith(GZIP_MAGIC):
            description = f"{work.path} is compressed at another level and time"
            yield Mutant("repacked", work.path, description, {work.path: repacked(gunzipped(work.data))})
        yield from rewritten(example, work, work.format.respellings)


def other_ids(example: Example) -> Iterator[Mutant]:
    """Within what was added. An id that something else refers to would have to change there too."""
    for work in example.works:
        added = [edit.new_path for edit in work.sample if edit.is_member and edit.kind == "added"]
        roots = [()] if work.is_created else added
        paths = [path for root in roots for path in sampled(work.at(root), root, 20) if _is_generated(work, path)]
        for path in spread(paths, 3):
            old = work.at(path)
            if str(old) in re.findall(r"[\w@.-]*\w", example.prompt) or _is_referred_to(work, path):
                continue
            value = old + 1_000_003 if type(old) is int else other_value(old)
            description = f"{{}}, which is generated, is {shown(value)}"
            yield work.mutant("generated", path, description, work.with_value(path, value), Fault.VALUE)


def _is_generated(work: Work, path: Keys) -> bool:
    if not path or not isinstance(work.at(path), str | int):
        return False
    return work.site(path).role is Role.ID or (work.is_row_id(path) and not work.is_created)


def _is_referred_to(work: Work, path: Keys) -> bool:
    added = [leaves(edit.after, edit.new_path) for edit in work.edits] or [leaves(work.tree)]
    return any(value == work.at(path) and other != path for found in added for other, value in found)


def float_noise(example: Example) -> Iterator[Mutant]:
    for work, spot in spots(example):
        width = example.tolerance(work.path, spot.value) if type(spot.value) is float else 0
        if width and (value := spot.value + width / 1000) != spot.value:
            description = f"{{}} is {value}, well within the tolerance"
            yield work.mutant("float-noise", spot.path, description, work.with_value(spot.path, value), Fault.VALUE)


def equivalent_formulas(example: Example) -> Iterator[Mutant]:
    """These are made in the view, where the cell keeps its result. A function that the prompt names stays."""
    for work in example.works:
        if work.format.formulas is None:
            continue
        cells = [spot for spot in work.spots if spot.is_formula and work.is_cell(spot.path[:-1])]
        if _renames_a_sheet(work):
            # The program rewrites the formulas that refer to it, and nobody was asked to.
            cells = [spot for spot in cells if spot.before is ABSENT]
        for spot in spread(cells, 2):
            written, place = value_at(work.file.view, spot.path), work.pointer(spot.path)
            named = [name for name in re.findall(r"(\w+)\(", written) if name in example.prompt]
            equivalents, _ = work.format.formulas.variants(written)
            for number, formula in enumerate(equivalents, 1):
                if all(f"{function}(" in formula for function in named):
                    view = EditedView(work.file.source, partial(put, work.file.view, spot.path, formula))
                    description = f"In {work.path}, {place} is {formula}, which computes what {written} does"
                    yield Mutant(f"equivalent-formula/{number}", work.path, description, {work.path: view}, place)


def _renames_a_sheet(work: Work) -> bool:
    sheets = (work.format.tables.tables_key,) if work.format.tables else None
    renamed = [edit for edit in work.edits if edit.kind == "changed" and edit.path[-1:] == ("name",)]
    return any(edit.holder_path[:-1] == sheets for edit in renamed)


def ties(example: Example) -> Iterator[Mutant]:
    for work in example.works:
        for ordering in filter(None, (Ordering.of(work, change) for change in work.changes)):
            for index in spread(ordering.ties(), 2):
                description = "{} and the one after it, which tie, have changed places"
                yield work.mutant("tie-order", ordering.place(index), description, ordering.swapped(index), Fault.EXTRA)
