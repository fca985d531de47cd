"""Checks, cues and readings that several of the proposers share."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from reac.changes.grids import Cell, cells_in
from reac.drafting.choices import Json, Reading
from reac.drafting.cues import HINT, PROOF, SIGN, AnyOf, Cue, Gives, If, Says
from reac.drafting.propose.workbooks.book import Sheet
from reac.drafting.propose.workbooks.ranges import bounds

SOME_VALUE = {"empty": False}
NO_VALUE = {"empty": True}

# What is asked for scores PROOF, and a closer reading of it more. These are the priors of the reading that it is not
# asked for: what a program may have done by itself is let go, and what only a person does is required, and a question.
CLOSER = PROOF + SIGN
CLOSEST = CLOSER + SIGN
INCIDENTAL = SIGN
DELIBERATE = -HINT


@dataclass(frozen=True)
class Demand:
    """One matcher that a value may be held to, with the cues that speak for it."""

    name: str
    text: str
    match: Any
    cues: Sequence[Cue] = ()
    prior: float = 0.0

    def reading(self, checks: Sequence[Json], excepts: Sequence[str] = ()) -> Reading:
        return Reading(name=self.name, text=self.text, checks=checks, excepts=excepts, cues=self.cues, prior=self.prior)


def says_any(*word_classes: str, weight: float = PROOF) -> Cue:
    return AnyOf(tuple(map(Says, word_classes)), weight)


def weighing(cue: Cue, weight: float) -> Cue:
    return replace(cue, weight=weight)


def not_asked(excepts: Sequence[str], prior: float = INCIDENTAL, cues: Sequence[Cue] = ()) -> Reading:
    reason = "chosen by whoever did the work"
    return Reading(name="free", text="not asked for: anything", excepts=excepts, prior=prior, cues=cues, frees=reason)


def same_words(text: str) -> Json:
    return {"equals": text, "ignore_case": True, "normalize_whitespace": True}


def wordings(text: str) -> list[Demand]:
    """For a heading, a label or a title."""
    holding = {"has_words": text.strip(), "ignore_case": True}
    return [
        Demand(
            "exact", f'"{text}"', same_words(text), [Gives(text, CLOSER, verbatim=True), Says("sheet_naming", HINT)]
        ),
        Demand("words", f'any text with "{text}" in it', holding, [Gives(text, PROOF)]),
        Demand("any", "any text", SOME_VALUE, prior=SIGN),
    ]


def wording(text: str) -> If:
    """The same, as one matcher."""
    exact, words, free = wordings(text)
    return If(exact.cues[0], exact.match, If(words.cues[0], words.match, free.match))


def same_as(only: Sequence[Any], **fields: Any) -> Json:
    return {"kind": "same_as", "only": list(only), **{key: value for key, value in fields.items() if value}}


def fits(pointer: str, match: Any, **fields: Any) -> Json:
    return {"kind": "value_matches", "pointer": pointer, "match": match, **fields}


def each_fits(pattern: str, match: Any, **fields: Any) -> Json:
    return {"kind": "values_match", "pointer": pattern, "match": match, **fields}


def all_fit(matchers: Mapping[str, Any], **fields: Any) -> Json:
    """One check that the places of each pattern fit its matcher."""
    if len(matchers) == 1:
        return each_fits(*next(iter(matchers.items())), **fields)
    compare = [{"pointer": pattern, "match": match} for pattern, match in matchers.items()]
    return same_as(list(matchers), compare=compare, **fields)


def absent(pointer: str, **fields: Any) -> Json:
    return {"kind": "value_absent", "pointer": pointer, **fields}


def visible(sheet: Sheet, cells: Collection[Cell]) -> list[Json]:
    """A check that these cells can be seen, as far as they can in the end state."""
    seen = [cell for cell in cells if cell in sheet.texts]
    if not seen:
        return []
    box = bounds(seen)
    whole = sheet.at(box, "value")
    if all(cell in sheet.texts for cell in cells_in(box)):
        return [each_fits(whole, SOME_VALUE, aspect="text", id="visible")]
    compare = [{"pointer": whole, "match": SOME_VALUE}]
    return [same_as(sheet.patterns(cells), aspect="text", compare=compare, id="visible")]
