"""The prompt, as the things that can be asked of it."""

import math
import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from reac.knowledge.words import Stems, single_words, stems, word_classes, words
from reac.runtime.matching.prose_numbers import prose_numbers
from reac.runtime.matching.typography import plain_typography

# What is quoted, a path, an address or a file's name says nothing of how the work is to be done.
_LITERAL = re.compile(r"""\"[^"]*"|`[^`]*`|(?<!\w)'[^']*'(?!\w)|\S*\w/\w\S*\w|\S+\w\.[A-Za-z]\w{0,4}\b""")
_CLAUSE_END = re.compile(r"[.;!?:,](?:\s|$)|\n|\s(?=but |then )")
_NEGATION_REACH = 4
_LARGEST = 1e300


class Request:
    def __init__(self, prompt: str | None) -> None:
        self.text = plain_typography(prompt or "")
        self._folded = " ".join(self.text.casefold().split())
        self._stems = frozenset(stems(self.text))
        self._plain = _LITERAL.sub(" _ ", self.text)
        self._clauses = [stems(re.sub(r"\d+", " 0 ", clause)) for clause in _CLAUSE_END.split(self._plain)]

    @cached_property
    def is_understood(self) -> bool:
        """Whether there is a prompt, and it is in English."""
        own = words(self._plain)
        english = sum(stems(word)[0] in single_words("function") for word in own)
        foreign = sum(not word.isascii() or stems(word)[0] in single_words("foreign") for word in own)
        return bool(own) and (english > foreign or (foreign == 0 and len(own) <= 6))

    def says(self, word_class: str, about: str = "") -> bool:
        """With `about`, only in the clauses that have a word of that text."""
        clauses = self._clauses
        if about:
            subject = set(_telling(about))
            clauses = [clause for clause, whole in zip(clauses, self._whole_clauses, strict=True) if subject & whole]
        return any(_has_phrase(clause, word_class) for clause in clauses)

    @cached_property
    def _whole_clauses(self) -> list[set[str]]:
        """The words of each clause, with those of what it quotes."""
        literals = iter(_LITERAL.findall(self.text))
        whole = []
        for clause in _CLAUSE_END.split(self._plain):
            quoted = [next(literals, "") for _ in range(clause.count(" _ "))]
            whole.append(set(stems(" ".join([clause, *quoted]))))
        return whole

    def gives(self, value: Any, *, verbatim: bool = False) -> bool:
        if isinstance(value, dict | list):
            members = list(value.values() if isinstance(value, dict) else value)
            return bool(members) and all(map(self.gives, members))
        if isinstance(value, str):
            text = " ".join(plain_typography(value).split())
            return self._gives_verbatim(text) if verbatim else self._gives_text(text.casefold())
        is_a_number = isinstance(value, int | float) and not isinstance(value, bool)
        return is_a_number and self._gives_number(value)

    def _gives_verbatim(self, text: str) -> bool:
        is_quoted = any(f"{mark}{text.casefold()}{mark}" in self._folded for mark in "\"'`")
        return is_quoted or (text in self.text and self._gives_text(text.casefold()))

    def _gives_text(self, text: str) -> bool:
        if re.fullmatch(r"-?\d{1,15}(\.\d+)?", text):
            return self._gives_number(float(text))
        return bool(text) and self._holds(text)

    def _gives_number(self, value: float) -> bool:
        # A file may hold an integer that is too large for a float.
        return abs(value) < _LARGEST and any(math.isclose(number, value, rel_tol=1e-9) for number in self._numbers)

    def _holds(self, text: str) -> bool:
        """As whole words, in a script that has spaces."""
        before = r"(?<![a-z0-9])" if text[0].isascii() and text[0].isalnum() else ""
        after = r"(?![a-z0-9])" if text[-1].isascii() and text[-1].isalnum() else ""
        return text in self._folded and bool(re.search(before + re.escape(text) + after, self._folded))

    @cached_property
    def _numbers(self) -> list[float]:
        """Those that it says, and those within such words as `8080:80` and `10pt`."""
        said = [number for number in prose_numbers(self.text) if number is not None and abs(number) < _LARGEST]
        return [*said, *map(float, re.findall(r"(?<![\d.A-Za-z])\d{1,15}(?:\.\d+)?", self.text))]

    def share(self, text: str) -> float:
        """How much of a name or a text the prompt has, from 0 to 1."""
        telling = _telling(text)
        return sum(word in self._stems for word in telling) / len(telling) if telling else 0.0


def _telling(text: str) -> list[str]:
    return [word for word in dict.fromkeys(stems(text[:2000])) if word not in single_words("function")]


def _has_phrase(clause: Stems, name: str) -> bool:
    word_class = word_classes()[name]
    outranked = {index for other in word_class.unless for span in _spans(clause, other) for index in span}
    for span in _spans(clause, name):
        is_negated = single_words("negation") & set(clause[max(0, span.start - _NEGATION_REACH) : span.start])
        if outranked.isdisjoint(span) and not (is_negated and word_class.is_negatable):
            return True
    return False


def _spans(clause: Stems, name: str) -> Iterator[range]:
    for phrase in word_classes()[name].stemmed:
        for start in range(len(clause) - len(phrase) + 1):
            if clause[start : start + len(phrase)] == phrase:
                yield range(start, start + len(phrase))
