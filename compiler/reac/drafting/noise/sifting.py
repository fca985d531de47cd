"""Parting the differences between the states into the work and the noise."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from reac.changes.files import FileDiff, diff_states
from reac.changes.parsing import parse_alike
from reac.drafting.choices import Choice
from reac.drafting.example import Example
from reac.drafting.flaws import unseen
from reac.drafting.noise.activity import activity_regions
from reac.drafting.noise.churn import Churn, ChurnFinder, guessed_choice
from reac.drafting.noise.clutter import asked_clutter, changed_clutter
from reac.drafting.noise.idle import idle_regions
from reac.drafting.noise.known import known_regions
from reac.drafting.noise.places import FileNoise
from reac.drafting.noise.regions import Firmness
from reac.drafting.request import Request
from reac.drafting.shapes import holds_data, is_office
from reac.formats.signature import LATEST_VERSION
from reac.knowledge.applications import (
    is_application_file,
    is_in_application_folder,
    is_kind,
    is_settings,
    owner_of,
    places_in,
)
from reac.task.model import is_under

# How many untouched settings files, of what size, are read for the noise that another run may make in them.
_MOST_READ = 30
_LARGEST_READ = 1 << 18


class Sifted:
    """`work` holds the differences that are no noise, each with just its edits that are none.

    `churn` holds the files that are noise as a whole, touched or not, and `noise` what is noise within others.
    `resaved` are those that an application may write again with the same meaning. `clutter` was left out.
    With `is_last_resort`, all that changed looked like noise, and the least certain was taken for the work.
    """

    def __init__(self, example: Example, request: Request) -> None:
        self.example, self.request = example, request
        self.seeded = [path for root in example.states.owned_paths or ("",) for path in example.seed.files(root)]
        self._diffs = {diff.path: diff for diff in example.diffs}
        self._idle = _idle_diffs(example)

        hidden = [path for path in self.seeded if is_application_file(path) or "/." in path]
        paths = list(dict.fromkeys([*self._diffs, *self._idle, *hidden]))
        finder = ChurnFinder(example.seed, self._diffs, self._idle, request)
        suspects = {path: churn for path in paths if (churn := finder.churn(path))}
        self.noise = {path: noise for path in self._to_read(paths, suspects) if (noise := self._noise_in(path))}
        every_diff = [*example.diffs, *(diff for diffs in self._idle.values() for diff in diffs)]
        self.resaved = [*(diff.path for diff in every_diff if diff.kind == "resaved"), *self.noise]

        tops = changed_clutter(example)
        self.asked_clutter = list(asked_clutter(example, tops, request))
        self.clutter = [top for top in tops if not any(is_under(diff.path, top) for diff in self.asked_clutter)]

        self._find_work(suspects)

    def _find_work(self, suspects: Mapping[str, Churn]) -> None:
        """While nothing is left to be the work, the least certain noise is given up."""
        for floor in range(Firmness.KNOWN + 1):
            self.churn = {path: churn for path, churn in suspects.items() if self._stays_churn(path, churn, floor)}
            self.work = [*self._work(floor), *self.asked_clutter]
            has_work = any(diff.kind != "resaved" for diff in self.work)
            self.is_last_resort = has_work and floor > 0
            if has_work:
                return

    @cached_property
    def unseen(self) -> list[tuple[str, str]]:
        """Each file outside the churn that differs in a way that no check can see, and in what."""
        return [(path, what) for path, what in unseen(self.example, self.request) if path not in self.churn]

    def _stays_churn(self, path: str, churn: Churn, floor: int) -> bool:
        return churn.firmness is Firmness.KNOWN or churn.firmness > floor or path not in self._diffs

    def _work(self, floor: int) -> Iterator[FileDiff]:
        for diff in self.example.diffs:
            if diff.path in self.churn and (diff.kind != "moved" or diff.origin in self.churn):
                continue
            if diff.edits and diff.path in self.noise:
                noise = self.noise[diff.path]
                noise.sift(diff, floor)
                diff = replace(diff, edits=tuple(noise.work), kind="edited" if noise.work else "resaved")
            yield diff

    def _to_read(self, paths: Sequence[str], suspects: Mapping[str, Churn]) -> list[str]:
        """Those that may hold noise: the changed, those that a rule or an idle run knows, and some other settings."""
        seed = self.example.seed
        changed, known, others = [], [], []
        for path in paths:
            diff = self._diffs.get(path)
            if diff and diff.kind != "resaved":
                is_churn = path in suspects and suspects[path].firmness is Firmness.KNOWN
                has_view = diff.edits or (diff.kind == "created" and is_application_file(path))
                if has_view and not is_churn:
                    changed.append(path)
            elif path in suspects or not seed.is_regular(path):
                continue
            elif path in self._idle or places_in(path):
                known.append(path)
            elif _is_unknown_settings(path) and seed.size(path) <= _LARGEST_READ:
                others.append(path)
        others.sort(key=lambda path: (-self.request.share(path), not is_kind(path, "settings"), path.count("/")))
        return [*changed, *known, *others[:_MOST_READ]]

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
                regions += idle_regions(idle, regions)
        if diff and not places_in(path):
            regions += activity_regions(diff)
        # Settings that hold no noise may still be saved again.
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
                yield guessed_choice(diff, churn)


def _idle_diffs(example: Example) -> dict[str, list[FileDiff]]:
    diffs: dict[str, list[FileDiff]] = defaultdict(list)
    for state in example.states.idle.values():
        for diff in diff_states(example.seed, state, example.states.owned_paths):
            diffs[diff.path].append(diff)
    return dict(diffs)


def _is_unknown_settings(path: str) -> bool:
    return is_in_application_folder(path) and is_settings(path) and not owner_of(path)
