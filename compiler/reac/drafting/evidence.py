"""The score of each reading, from its prior and its cues."""

from dataclasses import replace
from typing import Any

from reac.drafting.choices import Choice, Reading
from reac.drafting.cues import HINT, AllOf, AnyOf, Cue, Gives, If, Mentions, Plainly, Says, Unless
from reac.drafting.request import Request

Scores = dict[Reading, float]


def weigh(choice: Choice, request: Request) -> Scores:
    """The readings, the best first."""
    scores = {_settled(reading, request): _score(reading, request) for reading in choice.readings}
    if not request.is_understood:
        scores = _safely(scores, request)
    return dict(sorted(scores.items(), key=lambda item: -item[1]))


def _settled(reading: Reading, request: Request) -> Reading:
    """With a value in place of each `If`."""

    def settled(node: Any) -> Any:
        if isinstance(node, If):
            return settled(node.otherwise if holds(node.cue, request) is False else node.then)
        if not isinstance(node, dict | list | tuple):
            return node
        members = node.items() if isinstance(node, dict) else enumerate(node)
        values = ((key, member, settled(member)) for key, member in members)
        kept = {key: value for key, member, value in values if value is not None or member is None}
        return kept if isinstance(node, dict) else list(kept.values())

    fields = {name: settled(getattr(reading, name)) for name in ("checks", "excepts", "compare", "compare_in_end")}
    return replace(reading, **fields)


def _score(reading: Reading, request: Request) -> float:
    return reading.prior + sum(cue.weight for cue in reading.cues if holds(cue, request))


def _safely(scores: Scores, request: Request) -> Scores:
    """Where words that cannot be read might decide, the strictest reading that they might choose just wins."""
    best = max(scores, key=lambda reading: scores[reading])

    def unknown(reading: Reading) -> list[float]:
        return [cue.weight for cue in reading.cues if holds(cue, request) is None]

    least = scores[best] + sum(weight for weight in unknown(best) if weight < 0)
    most = {each: score + sum(weight for weight in unknown(each) if weight > 0) for each, score in scores.items()}
    possible = [each for each in scores if each is best or (most[each] >= least and unknown(each) + unknown(best))]
    return scores | {each: scores[best] + (HINT if each is possible[0] else 0) for each in possible}


def holds(cue: Cue, request: Request) -> bool | None:
    """None if that cannot be told, since the prompt is not in English."""
    match cue:
        case Says():
            # Such words as UTF-8 and CRLF are the same in any language.
            return request.says(cue.word_class, cue.about) or (False if request.is_understood else None)
        case Gives():
            return request.gives(cue.value, verbatim=cue.verbatim) if request.text else None
        case Mentions():
            return request.share(cue.text) >= cue.share or (False if request.is_understood else None)
        case Plainly():
            return holds(cue.cue, request) is True
        case Unless():
            inner = holds(cue.cue, request)
            return None if inner is None else not inner
        case AnyOf() | AllOf():
            deciding = isinstance(cue, AnyOf)
            results = [holds(inner, request) for inner in cue.cues]
            return deciding if deciding in results else None if None in results else not deciding
