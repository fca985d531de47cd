"""Texts whose words may be left to whoever writes them."""

import re
from typing import Any

from reac.drafting.choices import Json
from reac.drafting.cues import PROOF, SIGN, AllOf, AnyOf, Cue, Gives, If, Plainly, Says, Unless
from reac.knowledge.words import is_function_word

OWN_WORDS = "any wording with the names and numbers given"
GIVEN_WORDS = "any text with its numbers, and those of its words that the prompt gives"
# A word, or a whole such as `3.50` or `ann@example.org`.
WORD = re.compile(r"\w+(?:[.,:/@-]\w+)*")

_PLAIN_WORD = re.compile(r"(?<!\S)[^\W\d_]+[,.!?]?(?!\S)")
# A letter need not greet its reader by name, unless that is asked.
_GREETING = re.compile(r"\A(?:Hi|Hello|Hey|Dear)(?: [A-Z][a-z]+){1,2},")
# A text of this many words is somebody's wording, and no longer a name or a value.
_FEWEST_WORDS = 5
_MOST_WORDS = 60


def is_wording(value: Any) -> bool:
    return isinstance(value, str) and len(_PLAIN_WORD.findall(value[:2000])) >= _FEWEST_WORDS


def wording(text: str) -> list[Cue]:
    """What speaks for and against leaving a text to whoever writes it."""
    # A prompt may say what to write in the very words of the example, and still leave the wording open.
    is_dictated = AllOf((Gives(text.rstrip(".\n ")), Unless(Plainly(Says("any_wording")))), -PROOF)
    return [AnyOf((Says("own_words"), Says("any_wording")), SIGN), is_dictated, Says("exactly", -PROOF)]


def own_words(text: str) -> Json:
    """A matcher for its numbers, which may have been worked out, and for those of its names that the prompt gives."""
    tests: list[Any] = [{"empty": False}]
    past_greeting = _words(_GREETING.sub("", text))
    for word in _words(text):
        if _has_digit(word):
            tests.append({"has_words": word})
        elif word[0].isupper() and not is_function_word(word):
            is_wanted: Cue = Gives(word, verbatim=True)
            if word not in past_greeting:
                is_wanted = AllOf((is_wanted, Says("greeting")))
            tests.append(If(is_wanted, {"has_words": word}))
    return {"all_of": tests, "ignore_case": True}


def given_words(text: str) -> Json:
    """A matcher for its numbers, and for any word of it that the prompt gives."""
    tests: list[Any] = [{"empty": False}]
    for word in _telling_words(text):
        test = {"has_words": word}
        tests.append(test if _has_digit(word) else If(Gives(word), test))
    return {"all_of": tests, "ignore_case": True}


def gives_in_part(text: str, weight: float = SIGN) -> Cue:
    """The prompt gives some of its words and not the others, as "Add milk" does of "buy milk"."""
    given = tuple(Gives(word) for word in _telling_words(text) if not _has_digit(word))
    return Plainly(AllOf((AnyOf(given), Unless(AllOf(given)), Unless(Says("exactly")))), weight)


def _words(text: str) -> list[str]:
    return list(dict.fromkeys(WORD.findall(text)))[:_MOST_WORDS]


def _telling_words(text: str) -> list[str]:
    return [word for word in _words(text) if _has_digit(word) or (len(word) > 1 and not is_function_word(word))]


def _has_digit(word: str) -> bool:
    return any(map(str.isdigit, word))
