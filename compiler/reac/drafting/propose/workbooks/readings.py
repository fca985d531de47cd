"""Checks, cues and readings that several of the proposers share."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from reac.changes.grids import Cell, cells_in
from reac.drafting.choices import Json, Reading
from reac.drafting.cues import HINT, PROOF, SIGN, AnyOf, Cue, Gives, If, Says
from reac.drafting.propose.values import Demand
from reac.drafting.propose.workbooks.book import Sheet
from reac.drafting.propose.workbooks.ranges import bounds

SOME_VALUE = {"empty": False}
NO_VALUE = {"empty": True}

# A reading that the prompt asks for scores PROOF. One that follows its words more closely scores more.
CLOSER = PROOF + SIGN
CLOSEST = CLOSER + SIGN
# The priors of "not asked for". What a program may have done by itself is let go; what only a person does is required,
# and asked about.
INCIDENTAL = SIGN
DELIBERATE = -HINT

# Up to this many cells or ranges get a check each.
MOST_CHECKS = 6


def says_any(*word_classes: str, weight: float = PROOF) -> Cue:
    return AnyOf(tuple(map(Says, word_classes)), weight)


def weighted(cue: Cue, weight: float) -> Cue:
    return replace(cue, weight=weight)


def not_asked(excepts: Sequence[str], prior: float = INCIDENTAL, cues: Sequence[Cue] = ()) -> Reading:
    reason = "chosen by whoever did the work"
    return Reading(name="free", text="not asked for: anything", excepts=excepts, prior=prior, cues=cues, frees=reason)


def same_words(text: str) -> Json:
    return {"equals": text, "ignore_case": True, "normalize_whitespace": True}


def wordings(text: str) -> list[Demand]:
    """For a heading, a label or a title."""
    is_quoted = Gives(text, CLOSER, verbatim=True)
    return [
        Demand("exact", f'"{text}"', same_words(text), [is_quoted, Says("sheet_naming", HINT)]),
        Demand("words", f'any text with "{text}" in it', _holding(text), [Gives(text, PROOF)]),
        Demand("any", "any text", SOME_VALUE, prior=SIGN),
    ]


def wording(text: str) -> If:
    """The same, as one matcher."""
    return If(Gives(text, verbatim=True), same_words(text), If(Gives(text), _holding(text), SOME_VALUE))


def _holding(text: str) -> Json:
    return {"has_words": text.strip(), "ignore_case": True}


def same_as(only: Sequence[Any], excepts: Sequence[Any] = (), **fields: Any) -> Json:
    """Fields that are empty are left out."""
    fields["except"] = list(excepts)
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
