"""Taking the best readings that are right about the states."""

import itertools
import logging
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from reac.drafting.assembly import Chosen, file_checks, laid_out
from reac.drafting.choices import Choice, Json, Reading
from reac.drafting.evidence import Scores
from reac.drafting.propose.generic import as_in_end, few_places
from reac.drafting.trials import Trial, Trials
from reac.states.state import State

_log = logging.getLogger(__name__)

# How many other drafts are tried for one state that is misjudged.
_MOST_TRIED = 120


@dataclass(frozen=True)
class Labelled:
    """A state whose verdict is known. `paths` are the only files in which it differs from the end state, if known."""

    name: str
    state: State
    is_correct: bool
    paths: frozenset[str] | None = None


class Selection:
    """One reading of each choice, at first the best. `scores` lists each choice's readings, the best first.

    `home_guard` gives the guard of all other files.
    """

    def __init__(
        self, scores: Mapping[Choice, Scores], trials: Trials, home_guard: Callable[[Chosen], list[Json]]
    ) -> None:
        self.scores = {choice: dict(readings) for choice, readings in scores.items()}
        self.chosen = {choice: next(iter(readings)) for choice, readings in scores.items()}
        self.trials = trials
        self.home_guard = home_guard

    def checks(self) -> list[Json]:
        """What was asked comes first, and the guards last."""
        return laid_out(self._parts(self.chosen))

    def unsound_files(self, end: State) -> list[str]:
        """Drop each reading that is refused or fails on the end state. Those files remain for which none is left."""
        return [path for path in _by_file(self.chosen) if not self._make_sound(path, end)]

    def _make_sound(self, path: str, end: State) -> bool:
        while True:
            checks = file_checks(path, _by_file(self.chosen)[path])
            failures = self.trials.of([check for check, _ in checks]).failures(end)
            if not failures:
                return True
            _log.debug("%s: on the end state: %s", path, list(failures.values()))
            blamed = {choice for index in failures if (choice := checks[index][1]) and self._has_another(choice)}
            if not blamed:
                return self._swap_until_sound(path, end)
            for choice in blamed:
                del self.scores[choice][self.chosen[choice]]
                self.scores[choice] = self.scores[choice] or {as_in_end(few_places(choice.edits)): 0.0}
                self.chosen[choice] = next(iter(self.scores[choice]))

    def _has_another(self, choice: Choice) -> bool:
        """When none of its own readings is left, its edits are compared with the end state."""
        return len(self.scores[choice]) > 1 or (bool(choice.edits) and not self.chosen[choice].as_end)

    def _swap_until_sound(self, path: str, end: State) -> bool:
        """The guard fails on the end state. Requiring more may mend that, and requiring less must not."""
        for swaps in itertools.islice(self._swaps({path}), _MOST_TRIED):
            is_stricter = all(_rank(choice, new) < _rank(choice, self.chosen[choice]) for choice, new in swaps.items())
            if is_stricter and not self._trial(path, self.chosen | swaps).failures(end):
                for choice in swaps:
                    del self.scores[choice][self.chosen[choice]]
                self.chosen |= swaps
                return True
        return False

    def fit(self, known: Sequence[Labelled]) -> list[Labelled]:
        """Change as little as makes it right about each state in turn, and no worse about the rest. Returns those
        that it is still wrong about."""
        for example in known:
            self.mend(example, [each for each in known if self.is_right(each)])
        return [example for example in known if not self.is_right(example)]

    def mend(self, example: Labelled, kept: Sequence[Labelled]) -> bool:
        """Whether it is now right about the example, as it still is about those `kept`."""
        while not self.is_right(example):
            failing = self._failing(self.chosen, example.state) if example.is_correct else {}
            paths = None if "" in failing else set(failing) or example.paths
            for swaps in itertools.islice(self._swaps(paths), _MOST_TRIED):
                changed = self.chosen | swaps
                if example.is_correct:
                    is_better = sum(self._failing(changed, example.state).values()) < sum(failing.values())
                else:
                    is_better = self.is_right(example, changed)
                if is_better and all(self.is_right(each, changed) for each in kept):
                    _log.debug("for %s: %s", example.name, {c.name: r.name for c, r in swaps.items()})
                    self.chosen = changed
                    break
            else:
                return False
        return True

    def is_right(self, example: Labelled, chosen: Chosen | None = None) -> bool:
        parts = self._parts(chosen or self.chosen)
        # The files that differ are the likeliest to fail.
        paths = sorted(parts, key=lambda path: path not in (example.paths or ()))
        passes = all(self.trials.of(parts[path]).passes(example.state) for path in paths)
        return passes == example.is_correct

    def failing_files(self, state: State) -> list[str]:
        return list(filter(None, self._failing(self.chosen, state)))

    def replace(self, old: Iterable[Choice], new: Choice) -> None:
        for choice in old:
            del self.chosen[choice], self.scores[choice]
        self.scores[new] = {new.readings[0]: 0.0}
        self.chosen[new] = new.readings[0]

    def _failing(self, chosen: Chosen, state: State) -> dict[str, int]:
        counts = {path: len(self.trials.of(checks).failures(state)) for path, checks in self._parts(chosen).items()}
        return {path: count for path, count in counts.items() if count}

    def _parts(self, chosen: Chosen) -> dict[str, list[Json]]:
        """The checks of each file, and under "" the home's guard."""
        parts = {path: [check for check, _ in file_checks(path, own)] for path, own in _by_file(chosen).items()}
        return parts | {"": self.home_guard(chosen)}

    def _trial(self, path: str, chosen: Chosen) -> Trial:
        return self.trials.of([check for check, _ in file_checks(path, _by_file(chosen)[path])])

    def _swaps(self, paths: Iterable[str] | None) -> Iterator[dict[Choice, Reading]]:
        """Other readings for one choice, then for all that share a topic, then for two; the least loss first."""
        choices = [choice for choice in self.chosen if paths is None or choice.file in paths]
        singles = [{c: reading} for c in choices for reading in self.scores[c] if reading is not self.chosen[c]]
        singles.sort(key=self._loss)
        yield from singles[: _MOST_TRIED // 2]
        shared: dict[tuple[str, str], dict[Choice, Reading]] = defaultdict(dict)
        for choice, reading in (item for single in singles for item in single.items()):
            shared[choice.topic or choice.file, reading.name][choice] = reading
        yield from sorted((swaps for swaps in shared.values() if len(swaps) > 1), key=self._loss)
        pairs = (a | b for a, b in itertools.combinations(singles[:12], 2))
        yield from sorted((pair for pair in pairs if len(pair) == 2), key=self._loss)

    def _loss(self, swaps: Chosen) -> float:
        return sum(self.scores[each][self.chosen[each]] - self.scores[each][new] for each, new in swaps.items())


def _rank(choice: Choice, reading: Reading) -> int:
    return next((rank for rank, each in enumerate(choice.readings) if each.name == reading.name), -1)


def _by_file(chosen: Chosen) -> dict[str, dict[Choice, Reading]]:
    files: dict[str, dict[Choice, Reading]] = defaultdict(dict)
    for choice, reading in chosen.items():
        files[choice.file][choice] = reading
    return files
