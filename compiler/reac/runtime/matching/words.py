"""Where the words and numbers of a text begin and end."""

from __future__ import annotations

import re
import unicodedata

# From Thai to Myanmar, Khmer, and East Asian scripts: no space marks the end of a word.
UNSPACED_SCRIPTS = "[\u0e00-\u109f\u1780-\u17ff\u2e80-\U0010ffff]"


def is_word_letter(character: str) -> bool:
    # Unicode 3.2 is the one table that every Python has.
    return unicodedata.ucd_3_2_0.category(character)[0] in "LM" and not re.match(UNSPACED_SCRIPTS, character)


def splits_word(text: str, at: int) -> bool:
    """Whether a cut here falls within a word, as in can't or Q3, or a number. A unit or `.00` may follow a number."""
    before, after = text[max(at - 2, 0) : at].rjust(2), text[at : at + 4].ljust(4)
    if is_word_letter(before[1]):
        is_negated = re.match("['\u2019][tT]", after) and not is_word_letter(after[2])
        return bool(is_word_letter(after[0]) or "0" <= after[0] <= "9" or is_negated)
    return bool(re.match("(?s).[0-9](?:[0-9]|[.,](?!00?[^0-9])[0-9])|[0-9][.,][0-9]", before + after))
