"""What several wordings of one thing have in common."""

import re
from collections.abc import Sequence
from typing import Any

from reac.drafting.propose.wording import WORD
from reac.knowledge.words import is_function_word
from reac.refining.judging import Json
from reac.runtime.failure import Fail
from reac.runtime.matching.prose_numbers import prose_numbers
from reac.runtime.matching.typography import plain_typography

_NUMERAL = re.compile(r"[\d.,]+")
_MOST_TERMS = 24

Term = str | float


def terms(text: str) -> list[Term]:
    """Its numbers, however they are spelled, and its words in lower case."""
    words = [word for word in WORD.findall(plain_typography(text).casefold()) if not _NUMERAL.fullmatch(word)]
    return list(dict.fromkeys([*_numbers(text), *words]))


def is_telling(term: Term) -> bool:
    return not isinstance(term, str) or (len(term) > 1 and not is_function_word(term))


def shared_terms(texts: Sequence[str]) -> list[Term]:
    others = [set(terms(text)) for text in texts[1:]]
    return [term for term in terms(texts[0]) if is_telling(term) and all(term in own for own in others)]


def has(term: Term) -> Json:
    return {"has_words": term} if isinstance(term, str) else {"has_number": term}


def common_wording(texts: Sequence[str]) -> Json | None:
    """None if they share nothing that tells. A text may hold no more numbers than they do, so that guesses fail."""
    shared = shared_terms(texts)
    if not shared or len(shared) > _MOST_TERMS:
        return None
    matcher: Json = {"all_of": list(map(has, shared))}
    if any(isinstance(term, str) for term in shared):
        matcher["ignore_case"] = True
    if not all(isinstance(term, str) for term in shared):
        matcher["numbers_at_most"] = max(len(_numbers(text)) for text in texts)
    return matcher


def excluding(matcher: Json, right: Sequence[str], wrong: Sequence[Any]) -> Json | None:
    """The matcher, less the texts with a term that only wrong ones have. None if one has no such term."""
    seen = {term for text in right for term in terms(text)}
    waiting = [[term for term in terms(text) if term not in seen] for text in wrong]
    if not waiting or not all(waiting):
        return None
    banned = []
    while waiting:
        term = max(waiting[0], key=lambda term: (sum(term in own for own in waiting), not isinstance(term, str)))
        banned.append({"not": has(term)})
        waiting = [own for own in waiting if term not in own]
    return {**matcher, "all_of": [*matcher.get("all_of", ()), *banned], "ignore_case": True}


def _numbers(text: str) -> list[float]:
    try:
        return list(dict.fromkeys(number for number in prose_numbers(text) if number is not None))
    except Fail:
        return []
