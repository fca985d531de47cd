"""Classes of English words, such as those of place, from the files in `english/`.

Each table of a file is one class: its `phrases`, an `example` that holds one, and optionally a `counterexample` that
does not count. `unless` names the classes whose phrases outrank its own: "any order" is no word of order.
"""

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from pathlib import Path

import snowballstemmer

_STEMMER = snowballstemmer.stemmer("english")
# A word of a sentence or of a name: `showLineNumbers` and `HTTPProxy` have three and two.
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z]+(?:'t)?|\d+")

Stems = tuple[str, ...]


@dataclass(frozen=True)
class WordClass:
    phrases: Sequence[str]
    example: str
    counterexample: str | None = None
    unless: Sequence[str] = ()
    # The keys of a view that a prompt asks for with these words.
    keys: Sequence[str] = ()
    # Whether a "not" before it cancels it.
    is_negatable: bool = True

    @cached_property
    def stemmed(self) -> tuple[Stems, ...]:
        """Its phrases. A draft asks about only a few classes, and stemming them all takes a while."""
        return tuple(map(stems, self.phrases))


def words(text: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(text)]


@lru_cache(16384)
def stem(word: str) -> str:
    """British and American spellings share one."""
    american = re.sub(r"(?<=...)our", "or", re.sub(r"(?<=...)is(?=e|ing|ation)", "iz", word))
    american = re.sub(r"^cent(re|red)$", "center", american).replace("grey", "gray")
    return str(_STEMMER.stemWord(american))


def stems(text: str) -> Stems:
    return tuple(map(stem, words(text)))


@cache
def word_classes() -> Mapping[str, WordClass]:
    classes = {}
    for file in sorted(Path(__file__).with_name("english").glob("*.toml")):
        for name, table in tomllib.loads(file.read_text(encoding="utf-8")).items():
            assert name not in classes, f"{file.name} defines {name} again"
            classes[name] = WordClass(**table)
    return classes


@cache
def single_words(name: str) -> frozenset[str]:
    """The stems of a class whose phrases are each one word."""
    return frozenset(phrase[0] for phrase in word_classes()[name].stemmed)


def names_steps(name: str) -> bool:
    """Whether a list under this heading or key holds what is done in turn."""
    return not single_words("steps").isdisjoint(stems(name[:200]))


def is_function_word(word: str) -> bool:
    """Such as "the" or "with", which tell nothing of what a text is about."""
    return stem(word.lower()) in single_words("function")
