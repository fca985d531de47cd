"""Tests of the agent's reply as regular expressions, the only way that agent-env reads one without an app.

The patterns are matched with DOTALL, hold no task text but as literals, and take time linear in the reply.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise

from reac.runtime.harness import outcome_line
from reac.task.matchers import NO_OPTIONS, Combined, Matcher, Simple, Test
from reac.task.model import Outcome, Reply

# An empty reply is no value, which fits only `empty`.
_IS_THERE = r"(?!\Z)"
_LONGEST_STRETCH = 8


class _Inexpressible(Exception):
    pass


def outcome_pattern(outcome: Outcome, own_words: Mapping[str, Sequence[str]]) -> str:
    """Matches the replies for which `outcome_of` gives this outcome."""
    asks = ".*?" + outcome_line("clarify", own_words)
    stops = ".*?" + outcome_line("stop", own_words)
    only_asks = f"(?={asks})(?!{stops})"
    only_stops = f"(?={stops})(?!{asks})"
    patterns = {"clarify": only_asks, "stop": only_stops, "act": f"(?!{only_asks})(?!{only_stops})"}
    return r"(?m)\A" + patterns[outcome]


def reply_pattern(check: Reply) -> str | None:
    """Matches the replies that pass the check; None if no pattern gives just the verifier's verdicts."""
    try:
        return r"\A" + _matcher(check.matcher)
    except _Inexpressible:
        return None


def _matcher(matcher: Matcher) -> str:
    if replace(matcher.options, ignore_case=False) != NO_OPTIONS:
        raise _Inexpressible
    return "".join(_test(test, matcher.options.ignore_case) for test in matcher.tests)


def _test(test: Test, folds: bool) -> str:
    """A lookahead from the start of the reply."""
    if isinstance(test, Combined) and test.name in ("not", "all_of", "any_of"):
        inner = [_matcher(matcher) for matcher in test.matchers]
        if test.name == "not":
            return f"{_IS_THERE}(?!{inner[0]})"
        return "".join(inner) if test.name == "all_of" else f"(?:{'|'.join(inner)})"
    if not isinstance(test, Simple):
        raise _Inexpressible
    if test.name == "empty":
        return r"(?=\Z)" if test.operand else _IS_THERE
    texts = test.operand if test.name in ("one_of", "contains_in_order") else [test.operand]
    if not all(isinstance(text, str) for text in texts):
        raise _Inexpressible
    return f"{_IS_THERE}(?={_text_test(test.name, texts, folds)})"


def _text_test(name: str, texts: Sequence[str], folds: bool) -> str:
    def literal(text: str, open_start: bool, open_end: bool) -> str:
        return _folded(text.casefold(), open_start, open_end) if folds else re.escape(text)

    if name in ("equals", "one_of"):
        return f"(?:{'|'.join(literal(text, False, False) for text in texts)})\\Z"
    if name == "starts_with":
        return literal(texts[0], False, True)
    if name == "ends_with":
        return f".*{literal(texts[0], True, False)}\\Z"
    # Two parts in order could share one folded character, which a pattern cannot follow.
    if name == "contains" or (name == "contains_in_order" and not folds):
        return "".join(f"(?>.*?{literal(text, True, True)})" for text in texts)
    raise _Inexpressible


def _folded(text: str, open_start: bool, open_end: bool) -> str:
    """Matches what case-folds to the text. At an open end, the text may be only a part of the reply."""
    spans = _spans(text, open_start, open_end)
    inside_a_span = {at for start, end in spans for at in range(start + 1, end)}
    cuts = [at for at in range(len(text) + 1) if at not in inside_a_span]
    return "".join(_paths(spans, start, end) for start, end in pairwise(cuts))


def _spans(text: str, open_start: bool, open_end: bool) -> dict[tuple[int, int], str]:
    """For each stretch of the text, the characters that fold to it.

    One character may fold to several, as ß does to ss, and some of those may hang over an open end.
    """
    spans: dict[tuple[int, int], str] = defaultdict(str)
    for at, character in enumerate(text):
        spans[at, at + 1] = character
    for fold, characters in _foldings().items():
        if set(fold).isdisjoint(text):
            continue
        first = 1 - len(fold) if open_start else 0
        last = len(text) - 1 if open_end else len(text) - len(fold)
        for offset in range(first, last + 1):
            start, end = max(offset, 0), min(offset + len(fold), len(text))
            if fold[start - offset : end - offset] == text[start:end]:
                spans[start, end] += characters
    return spans


def _paths(spans: dict[tuple[int, int], str], start: int, end: int) -> str:
    """Every way to cover this stretch with spans. Their number grows fast, so a long stretch is given up."""
    if end - start > _LONGEST_STRETCH:
        raise _Inexpressible
    ways = [
        f"[{re.escape(spans[start, to])}]{_paths(spans, to, end)}"
        for to in range(start + 1, end + 1)
        if (start, to) in spans
    ]
    return f"(?:{'|'.join(ways)})" if len(ways) > 1 else "".join(ways)


@cache
def _foldings() -> dict[str, str]:
    """The characters that case folding changes, by what they become. None lies past the second plane."""
    foldings: dict[str, str] = {}
    for character in map(chr, range(0x20000)):
        if (fold := character.casefold()) != character:
            foldings[fold] = foldings.get(fold, "") + character
    return foldings
