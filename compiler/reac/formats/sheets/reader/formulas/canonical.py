"""Formulas as they are compared."""

from __future__ import annotations

import re

from reac.formats.sheets.reader.formulas.spelling import spell_formula, without_anchors

# Newer names of functions, which Gnumeric saves under the older.
FUNCTION_SYNONYMS = {
    "STDEV.S(": "STDEV(",
    "STDEV.P(": "STDEVP(",
    "VAR.S(": "VAR(",
    "VAR.P(": "VARP(",
    "RANK.EQ(": "RANK(",
    "MODE.SNGL(": "MODE(",
    "PERCENTILE.INC(": "PERCENTILE(",
    "QUARTILE.INC(": "QUARTILE(",
    "COVARIANCE.P(": "COVAR(",
}
# A string, a quoted name, or a word with the bracket that it opens.
FORMULA_WORD = r""""[^"]*"?|'[^']*'?|[^"'(),+*/&<>=^;: -]+[(]?"""


def canonical_formula(text: str) -> str:
    """A formula without `$`, spaces or the case of names, outside its strings."""

    def fold(match: re.Match[str]) -> str:
        word = match[0].upper()
        return match[0] if word[0] == '"' else FUNCTION_SYNONYMS.get(word, word)

    return "=" + re.sub(FORMULA_WORD, fold, without_anchors(spell_formula(text)))
