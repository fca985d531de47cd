"""Parting the differences between the states into the work and the noise."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from reac.changes.files import FileDiff, diff_states
from reac.changes.parsing import parse_alike
from reac.drafting.choices import Choice, Reading
from reac.drafting.cues import HINT, AnyOf, Cue, Gives, Says
from reac.drafting.evidence import holds
from reac.drafting.example import Example
from reac.drafting.mentions import speaks_of, written_in
from reac.drafting.noise.clutter import asked_clutter, changed_clutter
from reac.drafting.noise.known import asked_by, known_regions
from reac.drafting.noise.observed import IDLE, idle_regions, logs
from reac.drafting.noise.places import FileNoise
from reac.drafting.noise.regions import Firmness, Located
from reac.drafting.request import Request
from reac.drafting.shapes import has_lines, holds_data, is_office
from reac.formats.format import LATEST_VERSION
from reac.knowledge.applications import churn_of, is_application_file, is_kind, is_settings, owner_of, places_in
from reac.knowledge.values import is_switch
from reac.task.paths import literal_glob

UNASKED = "an application's file that the prompt does not speak of"

# How many untouched settings files, of what size, are read for the noise that another run may make in them.
_MOST_READ = 30
_LARGEST_READ = 1 << 18
# A file that an idle run edits in more places than this is noise as a whole.
_MOST_IDLE_EDITS = 40


@dataclass(frozen=True)
class Churn:
    """Why a whole file is noise. `glob` names it, and may name others of its kind."""

    reason: str
    glob: str
    firmness: Firmness


class Sifted:
    """`work` holds the differences that are no noise, each with just its edits that are none.

    `churn` holds the files that are noise as a whole, touched or not, and `noise` what is noise within others.
    `resaved` are those that an application may write again with the same meaning. `clutter` was left out.
    """

    def __init__(self, example: Example, request: Request) -> None:
        self.example, self.request = example, request
        roots = example.states.owned_paths
        self._diffs = {diff.path: diff for diff in example.diffs}
        self._idle: dict[str, list[FileDiff]] = defaultdict(list)
        for state in example.states.idle.values():
            for diff in diff_states(example.seed, state, roots):
                self._idle[diff.path].append(diff)
        # Folders deep in a profile, whose files an idle run replaces with others under new names.
        gone = (
            diff.origin or diff.path
            for diffs in self._idle.values()
            for diff in diffs
            if diff.kind in ("deleted", "moved")
        )
        self._rotated = {posixpath.dirname(path) for path in gone if is_application_file(path) and path.count("/") > 3}
        self.seeded = [path for root in roots or ("",) for path in example.seed.files(root)]
        paths = dict.fromkeys([*self._diffs, *self._idle, *filter(_is_hidden, self.seeded)])
        suspects = {path: churn for path in paths if (churn := self._churn(path))}
        self.noise = {path: noise for path in self._read(paths, suspects) if (noise := self._noise_in(path))}
        everything = [*example.diffs, *(diff for diffs in self._idle.values() for diff in diffs)]
        self.resaved = [*(diff.path for diff in everything if diff.kind == "resaved"), *self.noise]

        tops = changed_clutter(example)
        self.asked_clutter = asked = list(asked_clutter(example, tops, request))
        self.clutter = [top for top in tops if not any(diff.path.startswith(top) for diff in asked)]
        self.churn: dict[str, Churn] = {}
        self.work: list[FileDiff] = []
        for self.floor in range(Firmness.KNOWN + 1):
            self.churn = {path: churn for path, churn in suspects.items() if self._stays_churn(path, churn)}
            self.work = [*self._work(), *asked]
            if any(diff.kind != "resaved" for diff in self.work):
                break

    def _stays_churn(self, path: str, churn: Churn) -> bool:
        return churn.firmness is Firmness.KNOWN or churn.firmness > self.floor or path not in self._diffs

    def _work(self) -> Iterator[FileDiff]:
        for diff in self.example.diffs:
            if diff.path in self.churn and (diff.kind != "moved" or diff.origin in self.churn):
                continue
            if diff.edits and diff.path in self.noise:
                noise = self.noise[diff.path]
                noise.sift(diff, self.floor)
                diff = replace(diff, edits=tuple(noise.work), kind="edited" if noise.work else "resaved")
            yield diff

    def _churn(self, path: str) -> Churn | None:
        diff = self._diffs.get(path)
        name = posixpath.basename(path)
        if diff and holds(Gives(name if "." in name else path), self.request):
            return None
        if known := churn_of(path):
            rule, glob = known
            asked = asked_by(rule.asked_by)
            if diff and asked and holds(asked, self.request):
                return None
            if rule.is_certain or self._is_idle_churn(path):
                return Churn(rule.reason, glob if rule.is_certain else literal_glob(path), Firmness.KNOWN)
            return (
                None if diff and self._looks_asked(diff) else Churn(rule.reason, literal_glob(path), Firmness.GUESSED)
            )
        if posixpath.dirname(path) in self._rotated:
            return Churn(IDLE, literal_glob(posixpath.dirname(path)), Firmness.KNOWN)
        if self._is_idle_churn(path):
            return Churn(IDLE, literal_glob(path), Firmness.KNOWN)
        if diff and self._is_stray(diff):
            return Churn(UNASKED, literal_glob(path), Firmness.GUESSED)
        return None

    def _is_idle_churn(self, path: str) -> bool:
        """Whether idle runs change it in a way that no list of places would describe."""
        idle = [diff for diff in self._idle.get(path, ()) if diff.kind != "resaved"]
        diff, owner = self._diffs.get(path), owner_of(path)
        if not idle or places_in(path) or (diff and diff.kind != "resaved" and self._is_spoken_of(diff)):
            return False
        if owner and owner.is_kept(path) and diff:
            return False
        return any(_is_rewritten(each) and not (diff and _has_data_edits(each)) for each in idle)

    def _is_spoken_of(self, diff: FileDiff) -> bool:
        return bool(holds(speaks_of(written_in(diff), share=1), self.request))

    def _looks_asked(self, diff: FileDiff) -> bool:
        """A file's name is not enough to drop a setting that was switched, or that the prompt names."""
        is_keyed = diff.format is not None and not has_lines(diff.format)
        return is_keyed and (any(is_switch(edit.after) for edit in diff.edits) or self._is_spoken_of(diff))

    def _is_stray(self, diff: FileDiff) -> bool:
        """A new or a binary file in an application's folder, of which the prompt says nothing."""
        path, owner = diff.path, owner_of(diff.path)
        if diff.kind not in ("created", "replaced", "unreadable") or not is_application_file(path) or "/" not in path:
            return False
        if is_kind(path, "takes_effect") or (owner and owner.is_kept(path)):
            return False
        cues: tuple[Cue, ...] = (
            speaks_of(written_in(diff)),
            Gives(posixpath.basename(path)),
            Says("more"),
            Says("less"),
        )
        is_unread = diff.format is None or diff.is_folder
        return not holds(AnyOf(cues), self.request) if is_unread else holds(AnyOf(cues), self.request) is False

    def _read(self, paths: Sequence[str] | dict[str, None], suspects: dict[str, Churn]) -> list[str]:
        """Those that may hold noise: the edited, those with rules of their own, and some other settings."""
        seed = self.example.seed
        edited = [
            path
            for path, diff in self._diffs.items()
            if diff.edits or (diff.kind == "created" and is_application_file(path))
        ]
        known = [path for path in paths if path not in self._diffs or self._diffs[path].kind == "resaved"]
        known = [path for path in known if path not in suspects and seed.is_regular(path)]
        ruled = [path for path in known if path in self._idle or places_in(path)]
        others = [
            path
            for path in known
            if "/" in path and is_application_file(path) and is_settings(path) and not owner_of(path)
        ]
        others = [path for path in others if path not in ruled and seed.size(path) <= _LARGEST_READ]
        others.sort(key=lambda path: (-self.request.share(path), not is_kind(path, "settings"), path.count("/")))
        firm = {path for path, churn in suspects.items() if churn.firmness is Firmness.KNOWN}
        return [*(path for path in edited if path not in firm), *ruled, *others[:_MOST_READ]]

    def _noise_in(self, path: str) -> FileNoise | None:
        diff = self._diffs.get(path)
        if diff and diff.new:
            files = [diff.old or diff.new, diff.new]
        else:
            files = parse_alike(path, [self.example.seed], LATEST_VERSION)
        if not files or (is_office(files[0].format) and path not in self._idle):
            return None
        format, trees = files[0].format, [file.meaning for file in files]
        regions = list(known_regions(path, format, trees))
        for idle in self._idle.get(path, ()):
            if idle.format is format:
                located = [
                    Located(each, idle.before, idle.after) for each in regions if each.firmness > Firmness.GUESSED
                ]
                regions += idle_regions([edit for edit in idle.edits if not any(each.holds(edit) for each in located)])
        regions += logs(diff) if diff and not places_in(path) else ()
        is_wanted = regions or (holds_data(format) and not diff)
        return FileNoise(path, regions, trees[0], trees[-1], self.request) if is_wanted else None

    def choices(self) -> Iterator[Choice]:
        """What is noise within files, and each changed file that is only guessed to be noise."""
        for path, noise in self.noise.items():
            if path not in self.churn:
                yield from noise.choices()
        for diff in self.example.diffs:
            churn = self.churn.get(diff.path)
            if churn and churn.firmness is Firmness.GUESSED and diff.kind != "resaved":
                yield _file_choice(diff, churn)


def _is_rewritten(idle: FileDiff) -> bool:
    """Whether an idle run replaced the file, or edited so much of it that it is no list of settings."""
    if idle.format is None or not idle.edits:
        return True
    if has_lines(idle.format):
        return 4 * len(idle.edits) >= len(idle.after["lines"]) or any(edit.kind == "reordered" for edit in idle.edits)
    return len(idle.edits) > _MOST_IDLE_EDITS


def _has_data_edits(diff: FileDiff) -> bool:
    return bool(diff.edits) and diff.format is not None and not has_lines(diff.format)


def _is_hidden(path: str) -> bool:
    return is_application_file(path) or "/." in path


def _file_choice(diff: FileDiff, churn: Churn) -> Choice:
    check = {"kind": "file_absent" if diff.kind == "deleted" else "same_as"}
    exact = Reading(name="exact", text="as in the end state", checks=[check])
    free = Reading(name="free", text="noise: any value", prior=HINT, frees=churn.reason)
    question = f"{diff.path} was {diff.kind}, and looks like {churn.reason}. Is it part of the request?"
    name = posixpath.basename(diff.path)
    return Choice(
        file=diff.path, name=name, question=question, readings=[exact, free], whole=[diff], topic="bookkeeping"
    )
