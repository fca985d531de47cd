"""Looser versions of `unchanged` and `same_as`: an entry for each difference that a correct state shows."""

import itertools
import posixpath
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from reac.changes.files import FileDiff
from reac.changes.selectors import as_pattern
from reac.drafting.choices import AT_MOST_ONE
from reac.knowledge.applications import is_application_file
from reac.reference.comparisons import is_excepted
from reac.reference.evaluate import evaluate_check
from reac.refining.compared_file import ComparedFile
from reac.refining.entries import FileEntries
from reac.refining.formulas import respelled_runs
from reac.refining.judging import Json, Known, Part
from reac.refining.loosening import Evidence, Looser
from reac.refining.redraft import Redraft
from reac.refining.steps import Size, without
from reac.runtime.failure import Fail
from reac.states.globs import glob_fits
from reac.task.model import Check, Comparison, is_under
from reac.task.paths import literal_glob

# One entry may bring the next difference to light.
_ROUNDS = 4
# Past this many new entries, a comparison no longer says anything that a person could read.
_MOST_ENTRIES = 24
_FEWEST_NAMES = 3
_ENTRY_FIELDS = ("except", "either", "unordered", "compare", "resaved")


class Comparisons:
    """`diffs` tells how a state differs from the end state, and `load` prepares another version of the check."""

    def __init__(
        self,
        part: Part,
        evidence: Evidence,
        diffs: Callable[[Known], Sequence[FileDiff]],
        load: Callable[[Json], Check | None],
        redraft: Redraft,
    ) -> None:
        self.part, self.evidence, self.diffs, self.load, self.redraft = part, evidence, diffs, load, redraft

    def looser(self) -> Iterator[Looser]:
        written = self.part.written
        if written.get("aspect") == "bytes":
            yield Looser(Size.OPTION, "compares the meaning, not the bytes", without(written, "aspect"))
        starts = [Looser(Size.OPTION, "", written), *self._computing(), *self._without_noise()]
        for size in (Size.OPTION, Size.GENERAL):
            yield from (looser for start in starts for looser in self._with_entries(start, size))
        if self._may_take_aspect():
            for aspect in ("look", "values", "text"):
                yield Looser(Size.GENERAL, f"compares only the {aspect}", written | {"aspect": aspect})
        yield from (looser for start in reversed(starts) for looser in self._with_entries(start, Size.LISTED))

    def _may_take_aspect(self) -> bool:
        """An aspect of a workbook would take typed numbers for formulas."""
        check = self.part.check
        assert isinstance(check, Comparison)
        records = [file.source.record for file in check.files]
        has_formulas = any(record and record.formulas for record in records)
        return "aspect" not in self.part.written and check.roots is None and not has_formulas

    def _own_diffs(self, states: Sequence[Known]) -> list[FileDiff]:
        return [diff for known in states for diff in self.diffs(known) if diff.path == self.part.file]

    def _computing(self) -> Iterator[Looser]:
        """Formulas that are spelled otherwise leave the comparison, and get a check of what they compute."""
        runs = list(respelled_runs(self._own_diffs(self.evidence.right), self._own_diffs([self.evidence.seed])))
        if not runs or self.part.check.kind != "same_as" or "reference" in self.part.written:
            return
        contents = [f"{as_pattern(run.grid)}/{run.range}/{key}" for run in runs for key in ("formula", "value")]
        written = _with(self.part.written, "except", contents)
        ranges = ", ".join(run.range for run in runs)
        head = {"id": f"{self.part.check.id[:50]}-computed", "kind": "cells_compute", "file": self.part.file}
        checks = [head | {"sheet": run.sheet, "range": run.range} for run in runs]
        yield Looser(Size.OPTION, f"{ranges} may hold any formulas that compute the same", written, checks)
        typed = [check | {"typed": True} for check in checks]
        yield Looser(Size.OPTION, f"{ranges} may hold the right results, typed or computed", written, typed)

    def _without_noise(self) -> Iterator[Looser]:
        """Where correct states differ in what is known for noise, all of that region is let be."""
        entries = [entry for diff in self._own_diffs(self.evidence.right) for entry in self.redraft.noise_in(diff)]
        written = _with(self.part.written, "except", entries)
        if written != self.part.written:
            yield Looser(Size.GENERAL, "lets what the application writes by itself differ", written)

    def _with_entries(self, start: Looser, size: Size) -> Iterator[Looser]:
        if start.size > size:
            return
        written, notes = start.check, [start.text] if start.text else []
        for _ in range(_ROUNDS):
            check = self.load(written) if notes else self.part.check
            if not isinstance(check, Comparison):
                return
            failing = [known for known in self.evidence.right if not evaluate_check(check, known.state)["result"]]
            if not failing:
                notes = list(dict.fromkeys(notes))
                more = f", and {len(notes) - 2} more" if len(notes) > 2 else ""
                yield Looser(size, "; ".join(notes[:2]) + more, written, start.beside)
                return
            before = written
            with suppress(Fail):
                written = self._next(check, written, failing, size, notes)
            if written == before or _entries(written) > _entries(start.check) + _MOST_ENTRIES:
                return

    def _next(self, check: Comparison, written: Json, failing: Sequence[Known], size: Size, notes: list[str]) -> Json:
        work = {diff.path: diff for diff in self.diffs(self.evidence.seed)}
        differing = {diff.path: diff for known in failing for diff in self.diffs(known)}
        # An end state that fails differs from itself in nothing.
        suspects = differing.keys() | work.keys()
        for file in check.files:
            path = file.source.path
            if check.roots is not None and path not in suspects:
                continue
            kind = differing[path].kind if check.roots is not None and path in differing else None
            if file.source.format is not None:
                compared = ComparedFile(check, file, written, self.evidence, size)
                written = FileEntries(compared, is_worked=path in work).loosened(failing)
                notes += compared.notes
            elif kind in ("edited", "resaved"):
                written = _with(written, "resaved", [literal_glob(path)])
                notes.append(f"compares {path} by its meaning")
            elif kind == "replaced" and is_application_file(path) and path not in work:
                written = _with(written, "except", [literal_glob(path)])
                notes.append(f"lets {path} differ")
        if check.roots is None:
            return written
        entries_of_files = list(self._whole_files(check, failing, size))
        notes += [f"lets {entry['file']} {'come' if 'added' in entry else 'go'}" for entry in entries_of_files]
        return _with(written, "except", entries_of_files)

    def _whole_files(self, check: Comparison, failing: Sequence[Known], size: Size) -> Iterator[Json]:
        """Several new files of one type in one folder are examples of a kind."""
        references = {file.source.path for file in check.files}
        new: dict[tuple[str, str], list[list[str]]] = defaultdict(list)
        for known in failing:
            files = [path for root in check.roots or () for path in known.state.files(root)]
            for path in sorted(references.difference(files)):
                if not _is_allowed(path, check, "removed") and not known.state.is_regular(path):
                    yield {"file": literal_glob(path), "removed": AT_MOST_ONE}
            added = [path for path in files if path not in references and not _is_allowed(path, check, "added")]
            for kind, paths in itertools.groupby(sorted(added, key=_kind), _kind):
                new[kind].append(list(paths))
        for (folder, suffix), by_state in new.items():
            names = sorted({path for paths in by_state for path in paths})
            if size is Size.GENERAL and len(names) >= _FEWEST_NAMES and suffix:
                glob = posixpath.join(literal_glob(folder), f"*{literal_glob(suffix)}")
                yield {"file": glob, "added": {"at_most": max(map(len, by_state))}}
            elif size is Size.LISTED or len(names) < _FEWEST_NAMES:
                yield from ({"file": literal_glob(name), "added": AT_MOST_ONE} for name in names)


def whole_files(part: Part, states: Sequence[Known], diffs: Callable[[Known], Sequence[FileDiff]]) -> Looser | None:
    """The last resort for a folder: each file that differs is as the check wanted it, or as a correct state has it."""
    check = part.check
    assert isinstance(check, Comparison)
    paths = {diff.path for known in states for diff in diffs(known) if diff.kind in ("edited", "replaced")}
    paths &= {file.source.path for file in check.files}
    paths = {path for path in paths if any(is_under(path, root) for root in check.roots or ())}
    beside = []
    for path in sorted(paths):
        alternatives = [{"kind": "same_as", "file": path}, *as_in_states(path, states)]
        beside.append({"id": f"{check.id[:50]}-as-seen", "kind": "any_of", "guard": True, "checks": alternatives})
    written = _with(part.written, "except", list(map(literal_glob, sorted(paths))))
    text = f"also takes {', '.join(sorted(paths))} just as a correct state has it"
    return Looser(Size.WHOLE, text, written, beside) if paths else None


def as_in_states(path: str, states: Sequence[Known]) -> list[Json]:
    """A comparison with each version of the file that these states have."""
    names = {known.state.digest(path): known.name for known in reversed(states) if known.state.is_regular(path)}
    return [{"kind": "same_as", "file": path, "reference": f"{name}/{path}"} for name in sorted(names.values())]


def _is_allowed(path: str, check: Comparison, action: str) -> bool:
    globs = [rule.file for rule in check.rules if rule.action == action and rule.pointer is None]
    return is_excepted(path, check) or any(glob_fits(path, f"{glob}/**") for glob in globs)


def _kind(path: str) -> tuple[str, str]:
    return posixpath.dirname(path), posixpath.splitext(path)[1]


def _with(written: Json, field: str, entries: Sequence[object]) -> Json:
    merged = list(written.get(field, ()))
    for entry in entries:
        if entry not in merged:
            merged.append(entry)
    return written | {field: merged} if merged else written


def _entries(written: Json) -> int:
    return sum(len(written.get(field, ())) for field in _ENTRY_FIELDS)
