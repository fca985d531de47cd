"""The numbers that a person reads in running text. Each spelling has one reading."""

from __future__ import annotations

import re
from typing import Iterator

from reac.runtime.matching.typography import plain_typography
from reac.runtime.values import as_number

# Latin, Greek and Cyrillic. Other scripts put a number right beside a word, and \w differs between Pythons.
PROSE_LETTERS = r"A-Za-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u024f\u0370-\u052f"
PROSE_DASHES = r"\-\u2010-\u2014\u2212\ufe63\uff0d"
PROSE_SIGNS = r"[$\u00a2-\u00a5\u20a0-\u20bf]"
PROSE_MONEY = rf"{PROSE_SIGNS}|USD|EUR|GBP|JPY|CHF|CAD|AUD|CNY|INR|Rs"
PROSE_SCALES = {"k": 3, "m": 6, "mm": 6, "mn": 6, "b": 9, "bn": 9}
PROSE_SCALE_WORDS = {"hundred": 2, "thousand": 3, "lakh": 5, "million": 6, "crore": 7, "billion": 9, "trillion": 12}
# Dates, times and words are matched whole, so that no number is found inside one.
PROSE_TOKEN = (
    rf"(?P<sign>(?<![{PROSE_LETTERS}{PROSE_DASHES}0-9.%)])(?<![0-9]{PROSE_SIGNS})[{PROSE_DASHES}])?"
    r"(?:(?P<date>[0-9]{4}(?:[-/.][0-9]{1,2}){2}|[0-9]{1,2}(?P<gap>[-/.])[0-9]{1,2}(?P=gap)(?:[0-9]{2}){1,2})(?![0-9])"
    r"|T?[0-9]{1,2}(?::[0-9]{2})+(?![0-9])(?:\.[0-9]+)?"
    rf"|(?:(?<![0-9])(?P<money>{PROSE_MONEY})[ \u00a0]?(?P<late_sign>[{PROSE_DASHES}])?|[xX]+)?"
    r"(?P<figures>[1-9][0-9]{0,2}(?:[ '\u00a0\u2009\u2019\u202f][0-9]{3}(?![0-9]))+(?:[.,][0-9]+)?"
    rf"|[0-9]+(?:[.,][0-9]+)*|(?<![{PROSE_LETTERS}0-9.])\.[0-9]+)"
    r"(?:(?:[eE](?P<power>[-+]?[0-9]{1,3})|(?P<scale>[kKM]|[mb]n|(?(money)(?:[mbB]|MM)|(?!)))"
    rf"|(?P<words>(?:[ \u00a0]?(?ai:{'|'.join(PROSE_SCALE_WORDS)})s?){{1,3}}))(?![{PROSE_LETTERS}0-9])"
    rf"|(?P<code>(?![xX][0-9])[{PROSE_LETTERS}]+[0-9][{PROSE_LETTERS}0-9]*|[\u00bc-\u00be\u2150-\u215e]))?)"
    rf"|[{PROSE_LETTERS}]+(?:[0-9][{PROSE_LETTERS}0-9]*(?:\.[0-9]+)*)?"
)


def prose_numerals(figures: str) -> list[str]:
    """Without grouping, and with a decimal point. Several if the commas part a list, as in 1,2,3."""
    figures = re.sub("[^0-9.,]", "_", figures)
    if re.fullmatch(r"[1-9](?:[0-9]{0,2}(?:,[0-9]{3})*|[0-9]?(?:,[0-9]{2})+),[0-9]{3}(?:\.[0-9]+)?", figures):
        return [figures.replace(",", "")]
    if re.fullmatch(r"[0-9_]+,[0-9]+|[1-9][0-9]{0,2}\.[0-9]{3}(?:(?:\.[0-9]{3})*,[0-9]+|(?:\.[0-9]{3})+)", figures):
        return [re.sub("[._]", "", figures).replace(",", ".")]
    # In 1,500,2 a comma may group or part.
    return [] if re.search(",[0-9]{3}(?![0-9])", figures) else figures.replace("_", "").split(",")


def prose_numbers(text: str) -> Iterator[int | float | None]:
    text = plain_typography(text)
    # Within a sentence, brackets are an aside and not an accountant's minus.
    amount = rf"(?:{PROSE_MONEY})? ?[0-9][0-9.,' \u00a0\u202f]*(?:{PROSE_MONEY})?"
    is_debit = re.fullmatch(rf"(?:{PROSE_MONEY})? ?\({amount}\)", text.strip())
    for token in re.finditer(PROSE_TOKEN, text):
        if token["date"]:
            yield from map(int, re.findall("[0-9]{4}", token["date"]))
        elif token["figures"] and not token["code"]:
            power = int(token["power"] or PROSE_SCALES.get((token["scale"] or "").lower(), 0))
            power += sum(zeros * (token["words"] or "").lower().count(w) for w, zeros in PROSE_SCALE_WORDS.items())
            sign = "-" if token["sign"] or token["late_sign"] or is_debit else ""
            for numeral in prose_numerals(token["figures"]):
                # A whole number stays an integer, which is exact at any size.
                whole, _, fraction = numeral.partition(".")
                numeral = numeral if fraction.strip("0") else whole or "0"
                yield as_number(sign + numeral + (f"e{power}" if power else ""))
                sign = ""
