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
    """With a value in place of each `If`, and no warning that the prompt makes needless."""
    if holds(reading.warns_unless, request):
        reading = replace(reading, warning="")
    names = ("checks", "excepts", "compare", "compare_in_end")
    return replace(reading, **{name: _without_ifs(getattr(reading, name), request) for name in names})


def _without_ifs(node: Any, request: Request) -> Any:
    if isinstance(node, If):
        return _without_ifs(node.otherwise if holds(node.cue, request) is False else node.then, request)
    if not isinstance(node, dict | list | tuple):
        return node
    kept = {}
    for key, member in node.items() if isinstance(node, dict) else enumerate(node):
        value = _without_ifs(member, request)
        is_left_out = value is None and isinstance(member, If)
        if not is_left_out:
            kept[key] = value
    return kept if isinstance(node, dict) else list(kept.values())


def _safely(scores: Scores, request: Request) -> Scores:
    """Where words that cannot be read might decide, the strictest reading that they might choose wins by a hint."""
    best = max(scores, key=lambda reading: scores[reading])
    unknown = {reading: [cue.weight for cue in reading.cues if holds(cue, request) is None] for reading in scores}
    least_of_best = scores[best] + sum(weight for weight in unknown[best] if weight < 0)

    def might_win(reading: Reading) -> bool:
        most = scores[reading] + sum(weight for weight in unknown[reading] if weight > 0)
        return reading is best or (most >= least_of_best and bool(unknown[reading] or unknown[best]))

    strictest, *others = filter(might_win, scores)
    return scores | {strictest: scores[best] + HINT} | dict.fromkeys(others, scores[best])


def _score(reading: Reading, request: Request) -> float:
    return reading.prior + sum(cue.weight for cue in reading.cues if holds(cue, request))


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
            # One that holds decides an `AnyOf`, and one that does not an `AllOf`.
            deciding = isinstance(cue, AnyOf)
            results = [holds(inner, request) for inner in cue.cues]
            if deciding in results:
                return deciding
            return None if None in results else not deciding
