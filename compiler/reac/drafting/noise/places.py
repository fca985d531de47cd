"""Sifting the edits of one file."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from reac.changes.edits import Edit
from reac.changes.files import FileDiff
from reac.changes.selectors import as_pattern
from reac.drafting.assembly import distinct
from reac.drafting.choices import Choice, Entry, Reading
from reac.drafting.cues import HINT, NEVER, PROOF, AnyOf, Cue, Gives, Mentions
from reac.drafting.evidence import holds
from reac.drafting.mentions import MOST_SPOKEN, is_telling, name_and_value, speaks_of
from reac.drafting.nodes import way_to
from reac.drafting.noise.regions import Firmness, Located, Region
from reac.drafting.patterns import covers
from reac.drafting.propose.generic import few_places
from reac.drafting.request import Request
from reac.formats.shape import Keys
from reac.knowledge.values import is_digest, is_switch, is_time
from reac.states.globs import star_fits


class FileNoise:
    """The regions of noise in a file, less those that the prompt asks about."""

    def __init__(self, path: str, regions: Sequence[Region], before: Any, after: Any, request: Request) -> None:
        self.path, self.request = path, request
        self.regions = [region for region in regions if not (region.asked and holds(region.asked, request))]
        self._located = self.located(before, after)
        self.explained: dict[Edit, Region] = {}
        self.work: list[Edit] = []

    def located(self, before: Any, after: Any) -> list[Located]:
        """The firmest first."""
        return [Located(region, before, after) for region in sorted(self.regions, key=lambda each: -each.firmness)]

    def sift(self, diff: FileDiff, floor: int) -> None:
        """Part the edits into `explained` and `work`. Only a region that is firmer than the `floor` explains one."""
        self.explained, self.work = {}, []
        for number, edit in enumerate(diff.edits):
            region = next((each.region for each in self._located if each.holds(edit)), None)
            if region and _firmness(region, edit) > floor:
                is_asked = number < MOST_SPOKEN and holds(_asking(diff, edit, region), self.request)
                if not is_asked:
                    self.explained[edit] = region
                    continue
            self.work.append(edit)

    def frees(self, edit: Edit, path: Keys) -> bool:
        """Whether a place within what an edit adds or removes is noise."""
        # A region that holds all of the edit was overruled.
        return any(each.side_of(edit).has_place(path) and not each.holds(edit) for each in self._located)

    def choices(self) -> Iterator[Choice]:
        """One for each reason."""
        regions: dict[str, list[Region]] = defaultdict(list)
        for region in self.regions:
            regions[region.reason].append(region)
        for reason, own in regions.items():
            edits = [edit for edit, region in self.explained.items() if region.reason == reason]
            entries = [entry for region in own for entry in region.entries if not self._frees_work(entry)]
            only = [pattern for region in own for pattern in region.only]
            if entries or only or edits:
                entries += [as_pattern(edit.pointer) for edit in edits if self._was_freed_with_work(edit)]
                yield self._choice(reason, edits, distinct(entries), only)

    def _frees_work(self, entry: Entry) -> bool:
        if not isinstance(entry, str):
            return False
        pointers = [edit.pointer for edit in self.work[:MOST_SPOKEN]]
        if entry.startswith("/**/"):
            pieces = entry.removeprefix("/**/").split("*")
            return any(star_fits(key, pieces) for pointer in pointers for key in pointer.split("/"))
        return any(covers(entry, pointer) for pointer in pointers)

    def _was_freed_with_work(self, edit: Edit) -> bool:
        return any(map(self._frees_work, self.explained[edit].entries))

    def _choice(self, reason: str, edits: list[Edit], entries: list[Entry], only: list[str]) -> Choice:
        is_guess = any(self.explained[edit].firmness is Firmness.GUESSED for edit in edits)
        prior = HINT if is_guess else PROOF
        free = Reading(name="free", text="noise: any value", excepts=entries, only=only, prior=prior, frees=reason)
        exact = Reading(name="exact", text="as in the end state", as_end=few_places(edits))
        question = f"In {self.path}, {edits[0] if edits else 'a place'} looks like {reason}. Is it part of the request?"
        topic = "bookkeeping" if edits else ""
        return Choice(file=self.path, name=reason, question=question, readings=[exact, free], edits=edits, topic=topic)


def _firmness(region: Region, edit: Edit) -> Firmness:
    is_unlisted_switch = region.firmness is Firmness.UNLISTED and is_switch(edit.value)
    return Firmness.UNLISTED_SWITCH if is_unlisted_switch else region.firmness


def _asking(diff: FileDiff, edit: Edit, region: Region) -> Cue:
    """The cue by which the prompt asks for this very edit."""
    if region.asked or (edit.is_member and region.firmness is not Firmness.GUESSED):
        return NEVER
    way = way_to(diff, edit)
    node = way[-1]
    if is_switch(node.value) and not edit.is_member:
        return speaks_of([node], share=1 if region.firmness is Firmness.KNOWN else 0.5)
    values = [name_and_value(leaf)[1] for leaf in node.leaves()]
    cues: list[Cue] = [Gives(value) for value in values[:MOST_SPOKEN] if is_telling(value)]
    if region.firmness is not Firmness.KNOWN and not is_time(node.value) and not is_digest(node.value):
        cues.append(Mentions(name_and_value(node)[0], share=1))
    return AnyOf(tuple(cues))
