"""Whether a text holds a phrase as whole words."""

import re

from reac.runtime.matching.words import is_word_letter

# Over a text's shape, in which `t` is that letter and `a` any other.
_INSIDE = re.compile(
    r"(?<=[at])(?=[at0-9]|['\u2019]t(?![at]))"
    r"|(?<=[0-9])(?=[0-9]|[.,](?!00?(?![0-9]))[0-9])"
    r"|(?<=[0-9][.,])(?=[0-9])"
)


def holds_words(text: str, phrase: str) -> bool:
    shape = "".join("t" if c in "tT" else "a" if is_word_letter(c) else c for c in text)
    starts = (match.start() for match in re.finditer(f"(?={re.escape(phrase)})", text))
    return any(not _INSIDE.match(shape, at) and not _INSIDE.match(shape, at + len(phrase)) for at in starts)
