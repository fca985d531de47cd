"""Looking for the smallest steps that make a task right: first loosening it, then tightening it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from reac.refining.catching import Catcher
from reac.refining.comparisons import Comparisons, as_in_states, whole_files
from reac.refining.contradictions import Unmet
from reac.refining.floor import Floor
from reac.refining.judging import Candidate, Json, Judge, Known, Part, file_of
from reac.refining.loosening import Evidence, Looser, looser_checks
from reac.refining.redraft import Redraft
from reac.refining.steps import Progress, Size, Step, appended, body_of, has_same_role, replaced, swapped, with_body
from reac.task.model import Check, Comparison, Group


class Search:
    """After `run`, `unmet` holds the labels that it could not make the task right about."""

    def __init__(self, judge: Judge, floor: Floor, redraft: Redraft) -> None:
        self.judge, self.floor, self.redraft = judge, floor, redraft
        self.unmet: list[Unmet] = []
        self._catcher = Catcher(judge, floor, redraft)
        # Why the last loosening was turned down.
        self._obstacle = ""

    def run(self) -> Progress:
        judge = self.judge
        progress, correct = self._right_about_correct(Progress(judge.original))
        for wrong in judge.wrong:
            if not judge.passes(progress.candidate.parts, wrong):
                continue
            if tighter := self._catcher.tightened(progress, wrong, correct):
                progress = tighter
            else:
                self.unmet.append(self._catcher.uncaught(wrong))
        return progress

    def _right_about_correct(self, start: Progress) -> tuple[Progress, list[Known]]:
        """All at once, so that their values are generalised. Failing that, one by one, to find those at fault."""
        judge = self.judge
        if progress := self._loosened(start, judge.correct):
            return progress, judge.correct
        progress = start
        correct = [known for known in judge.correct if judge.passes(start.candidate.parts, known)]
        for known in [known for known in judge.correct if known not in correct]:
            if looser := self._loosened(progress, [*correct, known]):
                progress, correct = looser, [*correct, known]
            else:
                self.unmet.append(self._unpassed(progress.candidate, known))
        return progress, correct

    def _loosened(self, progress: Progress, correct: Sequence[Known]) -> Progress | None:
        self._obstacle = ""
        while failing := self.judge.failing(progress.candidate, correct):
            steps = self._loosenings(progress.candidate, failing, correct)
            taken = (self._taken(progress, step, failing, correct) for step in steps)
            looser = next(filter(None, taken), None)
            if looser is None:
                return None
            progress = looser
        return progress

    def _taken(self, progress: Progress, step: Step, failing: list[Part], correct: Sequence[Known]) -> Progress | None:
        """A wrong state that only an over-strict check happened to catch gets a check of its own."""
        judge, candidate = self.judge, self.judge.load(step.task)
        if candidate is None or len(judge.failing(candidate, correct)) >= len(failing):
            return None
        looser = progress.after(step, candidate)
        for wrong in judge.wrong:
            if judge.passes(looser.candidate.parts, wrong) and not judge.passes(progress.candidate.parts, wrong):
                tighter = self._catcher.tightened(looser, wrong, correct, apart_from=failing[0])
                if tighter is None:
                    self._obstacle = f"{wrong.name} would pass too"
                    return None
                looser = tighter
        if mutant := self.floor.breach(looser.candidate, correct):
            self._obstacle = f"a wrong state would pass too ({mutant.description})"
            return None
        return looser

    def _loosenings(self, candidate: Candidate, failing: list[Part], correct: Sequence[Known]) -> Iterator[Step]:
        """For the first check that fails. An author's own gives way to a drafted one only as a late resort."""
        part = failing[0]
        own: dict[Size, list[Step]] = defaultdict(list)
        for size, step in self._own(candidate, part, correct):
            own[size].append(step)
        yield from (*own[Size.OPTION], *own[Size.GENERAL])
        # A draft that only lists the values seen would drop those that the task lists already.
        if part.file and self.redraft.is_drafted(part) and not self.redraft.lists_values(part.file):
            yield from self._drafted(candidate, failing)
            yield from own[Size.LISTED]
        else:
            yield from own[Size.LISTED]
            yield from self._drafted(candidate, failing)
        yield from own[Size.WHOLE]

    def _own(self, candidate: Candidate, part: Part, correct: Sequence[Known]) -> Iterator[tuple[Size, Step]]:
        judge = self.judge
        failed = [known for known in correct if not judge.holds(part, known)]
        others = [other for other in candidate.parts if other is not part and judge.holds(other, judge.end)]
        wrong = [known for known in judge.wrong if judge.passes(others, known)]
        members = map(candidate.part, part.check.checks) if isinstance(part.check, Group) else [part]
        for member in members:
            right = [known for known in correct if known in failed or judge.holds(member, known)]
            for looser in self._looser(candidate, member, Evidence(right, wrong, judge.seed, judge.end)):
                yield looser.size, _step(candidate, part, member, looser, failed)
        if as_seen := self._as_seen(part, failed):
            yield as_seen.size, _step(candidate, part, part, as_seen, failed)

    def _looser(self, candidate: Candidate, part: Part, evidence: Evidence) -> Iterator[Looser]:
        def load(check: Json) -> Check | None:
            loaded = self.judge.load(replaced(candidate.written, part.at, check))
            return loaded.check_at(part.at) if loaded else None

        if isinstance(part.check, Comparison):
            return Comparisons(part, evidence, self.floor.diffs, load, self.redraft).looser()
        return looser_checks(part, evidence)

    def _as_seen(self, part: Part, failed: Sequence[Known]) -> Looser | None:
        if isinstance(part.check, Comparison) and part.check.roots is not None:
            return whole_files(part, failed, self.floor.diffs)
        alternatives = as_in_states(part.file, failed) if part.file else []
        if not alternatives or self.judge.end in failed:
            return None
        own = part.written["checks"] if part.check.kind == "any_of" else [body_of(part.written)]
        check = with_body(part.written, {"kind": "any_of", "checks": [*own, *alternatives]})
        return Looser(Size.WHOLE, f"also takes {part.file} just as a correct state has it", check)

    def _drafted(self, candidate: Candidate, failing: list[Part]) -> Iterator[Step]:
        """Drafted checks in place of the first that fails, of all on its file, or of all that are out of date."""
        part = failing[0]
        if part.check.kind == "reply_matches":
            return
        drafted = list(map(body_of, self.redraft.checks))
        present = [body_of(each.written) for each in candidate.parts]
        new = [check for check in self.redraft.checks if body_of(check) not in present]
        new_on_file = [check for check in new if file_of(check) == part.file]

        def is_outdated(each: Part) -> bool:
            return each in failing or (self.redraft.is_drafted(each) and body_of(each.written) not in drafted)

        outdated = list(filter(is_outdated, candidate.parts))
        # A drafted reading may be several checks, none of which is enough alone.
        one = [part], [check for check in new_on_file if has_same_role(part, check)]
        on_file = [each for each in outdated if each.file == part.file], new_on_file
        swaps = [on_file, one] if self.redraft.is_drafted(part) else [one, on_file]
        for old, checks in [*swaps, (outdated, new)]:
            if checks:
                names = ", ".join(each.check.id for each in old)
                yield Step(f"{names}: drafted again from all the states", swapped(candidate, old, checks))

    def _unpassed(self, candidate: Candidate, known: Known) -> Unmet:
        part = self.judge.failing(candidate, [known])[0]
        why = f"and if that were loosened, {self._obstacle}" if self._obstacle else "which no step mends"
        message = f"{known.name} fails {part.check.id} ({self.judge.row(part, known)['description']}), {why}"
        fix = "see that it is labelled as it should be; if it is, change the check yourself"
        return Unmet(known.name, message, fix)


def _step(candidate: Candidate, part: Part, member: Part, looser: Looser, failed: Sequence[Known]) -> Step:
    names = ", ".join(known.name for known in failed[:3]) + (f" and {len(failed) - 3} more" if len(failed) > 3 else "")
    task = appended(replaced(candidate.written, member.at, looser.check), looser.beside)
    warning = f"{part.check.id} now refers to the files of {names}, and takes nothing else that is like them"
    return Step(f"{part.check.id}: {looser.text}, for {names}", task, warning if looser.size is Size.WHOLE else "")
