"""The functions that came after Excel 2007. An .xlsx file must store them as `_xlfn.NAME`, or they open as #NAME?."""

from __future__ import annotations

import re

from reac.formats.sheets.reader.formulas.tokens import formula_tokens

PREFIXED_FUNCTIONS = (
    " ACOT ACOTH AGGREGATE ANCHORARRAY ARABIC ARRAYTOTEXT BASE BETA.DIST BETA.INV BINOM.DIST BINOM.DIST.RANGE"
    " BINOM.INV BITAND BITLSHIFT BITOR BITRSHIFT BITXOR BYCOL BYROW CEILING.MATH CEILING.PRECISE CHISQ.DIST"
    " CHISQ.DIST.RT CHISQ.INV CHISQ.INV.RT CHISQ.TEST CHOOSECOLS CHOOSEROWS COMBINA CONCAT CONFIDENCE.NORM"
    " CONFIDENCE.T COT COTH COVARIANCE.P COVARIANCE.S CSC CSCH DAYS DECIMAL DROP ERF.PRECISE ERFC.PRECISE EXPAND"
    " EXPON.DIST F.DIST F.DIST.RT F.INV F.INV.RT F.TEST FILTER FILTERXML FLOOR.MATH FLOOR.PRECISE FORECAST.ETS"
    " FORECAST.LINEAR FORMULATEXT GAMMA GAMMA.DIST GAMMA.INV GAMMALN.PRECISE GAUSS GROUPBY HSTACK HYPGEOM.DIST IFNA"
    " IFS IMAGE ISFORMULA ISOMITTED ISOWEEKNUM LAMBDA LET LOGNORM.DIST LOGNORM.INV MAKEARRAY MAP MAXIFS MINIFS"
    " MODE.MULT MODE.SNGL MUNIT NEGBINOM.DIST NORM.DIST NORM.INV NORM.S.DIST NORM.S.INV NUMBERVALUE PDURATION"
    " PERCENTILE.EXC PERCENTILE.INC PERCENTOF PERCENTRANK.EXC PERCENTRANK.INC PERMUTATIONA PHI PIVOTBY POISSON.DIST"
    " QUARTILE.EXC QUARTILE.INC RANDARRAY RANK.AVG RANK.EQ REDUCE REGEXEXTRACT REGEXREPLACE REGEXTEST RRI SCAN SEC"
    " SECH SEQUENCE SHEET SHEETS SINGLE SKEW.P SORT SORTBY STDEV.P STDEV.S SWITCH T.DIST T.DIST.2T T.DIST.RT T.INV"
    " T.INV.2T T.TEST TAKE TEXTAFTER TEXTBEFORE TEXTJOIN TEXTSPLIT TOCOL TOROW UNICHAR UNICODE UNIQUE VALUETOTEXT"
    " VAR.P VAR.S VSTACK WEBSERVICE WEIBULL.DIST WRAPCOLS WRAPROWS XLOOKUP XMATCH XOR Z.TEST "
)


def needs_prefix(token: str) -> bool:
    """Whether a token such as `MAXIFS(` opens one of these functions."""
    return token.endswith("(") and " " + token[:-1].upper() + " " in PREFIXED_FUNCTIONS


def unprefixed_functions(stored: str) -> list[str]:
    """The newer functions that a formula, as an .xlsx file stores it, has bare or marked as a user's own."""
    # Most formulas are cleared by this quicker search, which does not mind quotes.
    calls = re.findall(r"[A-Za-z0-9_.]{1,40}\(", stored) if "(" in stored else []
    if not any(needs_prefix(call.replace("_xludf.", "")) for call in calls):
        return []
    names = [token.replace("_xludf.", "") for kind, token in formula_tokens(stored) if kind == "name"]
    return [name[:-1].upper() for name in names if needs_prefix(name)]
