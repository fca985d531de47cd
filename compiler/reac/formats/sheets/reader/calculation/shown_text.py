"""The text that a value shows under a number format, in American Excel."""

from __future__ import annotations

import functools
import re
from typing import Any

from reac.formats.sheets.reader.calculation.operators import CELL_OPERATORS
from reac.formats.sheets.reader.calculation.serials import LAST_SERIAL, SERIAL_MONTHS, SERIAL_WEEKDAYS, serial_date
from reac.formats.sheets.reader.calculation.values import (
    CellError,
    fifteen_digits,
    general_number_text,
    round_cell_number,
    to_cell_text,
)

SHOWN_FORMAT_TOKEN = r'(?is)"[^"]*"?|[\\_*].|\[[^\]]*\]?|general|am/pm|a/p|e[-+]|y+|m+|d+|h+|s+|.'
SHOWN_DATE_TOKEN = r"(?i)[ymdhs]+|\[[hms]+\]|am/pm|a/p"
DIGIT_PLACEHOLDERS = ("0", "#", "?")
EMPTY_PLACEHOLDERS = {"0": "0", "#": "", "?": " "}


def shown_literal(token: str) -> str:
    if token[0] == '"':
        return token.strip('"')
    if token[0] == "[":
        return token[2:].rstrip("]").partition("-")[0] if token[:2] == "[$" else ""
    if len(token) == 2 and token[0] in "\\_*":
        return {"\\": token[1], "_": " ", "*": ""}[token[0]]
    return token


@functools.lru_cache(maxsize=256)
def format_sections(code: str) -> list[list[str]]:
    sections: list[list[str]] = [[]]
    for token in re.findall(SHOWN_FORMAT_TOKEN, code[:255]):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return sections


def section_for_number(sections: list[list[str]], number: float) -> tuple[list[str], bool]:
    """The section that shows a number, and whether it leaves the minus sign to be added."""
    sections = [each for each in sections[:3] if "@" not in each] or [["General"]]
    for position, section in enumerate(sections):
        stated = re.search(r"\[(<[>=]?|>=?|=) *(-?[0-9]+(?:\.[0-9]*)?)\]", "".join(section))
        if stated:
            operator, bound = stated[1], float(stated[2])
        elif position == len(sections) - 1:
            follows_condition = "[" in "".join(sections[0]) and number >= 0
            return section, position != 1 or follows_condition
        elif position:
            operator, bound = "<", 0.0
        else:
            operator, bound = ">" if len(sections) > 2 else ">=", 0.0
        if CELL_OPERATORS[operator](number, bound):
            return section, not (operator[0] == "<" and bound <= 0)
    return ["General"], True


def is_minutes_token(tokens: list[str], position: int) -> bool:
    """`m` means minutes after hours or before seconds, and months anywhere else."""
    before, after = date_letters(tokens[:position]), date_letters(tokens[position + 1 :])
    return len(tokens[position]) < 3 and (before.endswith("h") or after.startswith("s"))


def date_letters(tokens: list[str]) -> str:
    """The first letter of each token that stands for a part of a date or time."""
    return "".join(token.lower().strip("[")[0] for token in tokens if re.fullmatch(SHOWN_DATE_TOKEN, token))


def shown_date(number: float, tokens: list[str]) -> str:
    if not 0 <= number < LAST_SERIAL + 1:
        raise CellError
    places = min(tokens.count("0"), 3)
    seconds, fraction = divmod(int(round_cell_number(number * 86400 * 10**places)), 10**places)
    decimals = list(str(fraction).zfill(places))
    year, month, day = serial_date(seconds // 86400)
    month_name, weekday = SERIAL_MONTHS.split()[month - 1], SERIAL_WEEKDAYS.split()[seconds // 86400 % 7]
    hour = seconds // 3600 % 24
    has_noon = any(token.lower() in ("am/pm", "a/p") for token in tokens)
    numbers = {"d": day, "m": month, "h": (hour - 1) % 12 + 1 if has_noon else hour, "s": seconds % 60}
    names = {"ddd": weekday[:3], "dddd": weekday, "mmm": month_name[:3], "mmmm": month_name, "mmmmm": month_name[0]}
    parts = []
    for position, token in enumerate(tokens):
        code = token.lower()
        if code == "0" and decimals:
            parts.append(decimals.pop(0))
        elif not re.fullmatch(SHOWN_DATE_TOKEN, token):
            parts.append(shown_literal(token))
        elif "/" in code:
            morning, afternoon = (token.upper() if code == "am/pm" else token).split("/")
            parts.append(afternoon if hour >= 12 else morning)
        elif code[0] == "[":
            parts.append(str(seconds // {"h": 3600, "m": 60, "s": 1}[code[1]]).zfill(len(code) - 2))
        elif code[0] == "y":
            parts.append(str(year) if len(code) > 2 else str(year)[2:])
        elif code[0] in "dm" and len(code) > 2:
            parts.append(names.get(code) or names[code[:4]])
        elif code[0] == "m" and is_minutes_token(tokens, position):
            parts.append(str(seconds // 60 % 60).zfill(len(code)))
        else:
            parts.append(str(numbers[code[0]]).zfill(min(len(code), 2)))
    return "".join(parts)


def shown_whole_digits(digits: str, tokens: list[str], grouped: bool = False) -> str:
    """Lay digits into placeholders from the right. The first placeholder takes all that are left."""
    slots = [position for position, token in enumerate(tokens) if token in DIGIT_PLACEHOLDERS]
    if not slots:
        return "".join(map(shown_literal, tokens)) + digits
    shown: list[str] = []
    count = 0
    for position in reversed(range(len(tokens))):
        token = tokens[position]
        if token not in DIGIT_PLACEHOLDERS:
            shown.append(shown_literal(token))
            continue
        taken, digits = (digits, "") if position == slots[0] else (digits[-1:], digits[:-1])
        for digit in reversed(taken or EMPTY_PLACEHOLDERS[token]):
            starts_group = grouped and count and count % 3 == 0 and digit != " "
            shown.append(digit + "," if starts_group else digit)
            count += 1
    return "".join(reversed(shown))


def decimal_digits(number: float, places: int) -> tuple[str, str]:
    """The digits before the point, without a leading zero, and so many after it."""
    mantissa, exponent = f"{round_cell_number(number, places):.14e}".split("e")
    point = int(exponent) + 1
    digits = ("0" * -point + mantissa.replace(".", "")).ljust(max(point, 0) + places, "0")
    point = max(point, 0)
    return digits[:point].lstrip("0"), digits[point : point + places]


def shown_decimal(number: float, tokens: list[str]) -> str:
    # A comma between digits groups thousands, and one after them divides by a thousand.
    kept: list[str] = []
    grouped = False
    for position, token in enumerate(tokens):
        if token != "," or not kept or kept[-1] not in DIGIT_PLACEHOLDERS:
            kept.append(token)
        elif "".join(tokens[position + 1 : position + 2]) in DIGIT_PLACEHOLDERS:
            grouped = True
        else:
            number /= 1000
    point = kept.index(".") if "." in kept else len(kept)
    whole, decimals = decimal_digits(number, sum(token in DIGIT_PLACEHOLDERS for token in kept[point:]))
    decimals = decimals.rstrip("0")
    text = shown_whole_digits(whole, kept[:point], grouped)
    for token in kept[point:]:
        if token in DIGIT_PLACEHOLDERS:
            text += decimals[:1] or EMPTY_PLACEHOLDERS[token]
            decimals = decimals[1:]
        else:
            text += shown_literal(token)
    return text


def shown_scientific(number: float, tokens: list[str], marker: int) -> str:
    before, _, after = "".join(token for token in tokens[:marker] if token in "0#?.").partition(".")
    width = max(len(before), 1)
    power = int(f"{number:.{len(after)}e}".split("e")[1])
    power = power // width * width if "#" in before else power - width + 1
    power = power if number else 0
    sign = "-" if power < 0 else tokens[marker][1].strip("-")
    mantissa = shown_decimal(fifteen_digits(number / 10.0**power), tokens[:marker])
    return mantissa + tokens[marker][0] + sign + shown_whole_digits(str(abs(power)), tokens[marker + 1 :])


def shown_fraction(number: float, parts: tuple[str, ...]) -> str:
    before, above, below, after = parts
    has_whole = any(placeholder in before for placeholder in DIGIT_PLACEHOLDERS)
    whole, rest = divmod(number, 1) if has_whole else (0, number)
    choices = [int(below)] if below[0] in "123456789" else range(1, 10 ** min(len(below), 3))
    denominator = min(choices, key=lambda each: round(abs(rest - round(rest * each) / each), 12))
    numerator = int(round_cell_number(rest * denominator))
    if has_whole and numerator == denominator:
        whole, numerator = whole + 1, 0
    fraction = shown_whole_digits(str(numerator), list(above)) + "/" + str(denominator).ljust(below.count("?"))
    if has_whole and not numerator:
        fraction = " " * len(fraction)
    digits = str(int(whole)) if whole or (has_whole and not numerator) else ""
    ending = "".join(map(shown_literal, format_sections(after)[0]))
    return shown_whole_digits(digits, format_sections(before)[0]) + fraction + ending


def shown_number(number: float, tokens: list[str]) -> str:
    """A number that is not negative, in a section that is not a date's."""
    lowered = [token.lower() for token in tokens]
    if "general" in lowered:
        general = general_number_text(float(f"{number:.10g}") if number < 1e10 else number)
        return "".join(general if token.lower() == "general" else shown_literal(token) for token in tokens)
    if not any(token in DIGIT_PLACEHOLDERS for token in tokens):
        return "".join(map(shown_literal, tokens))
    number = min(number * 100.0 ** min(tokens.count("%"), 9), 1e308)
    for marker in ("e+", "e-"):
        if marker in lowered:
            return shown_scientific(number, tokens, lowered.index(marker))
    fraction = re.fullmatch(r"(.*?)([0#?]+)/([0#?]+|[1-9][0-9]*)(.*)", "".join(tokens)) if "/" in tokens else None
    return shown_fraction(number, fraction.groups()) if fraction else shown_decimal(number, tokens)


def text_in_format(value: Any, code: str) -> str:
    """As TEXT does it: a number that the format cannot show raises #VALUE!."""
    sections = format_sections(code)
    if type(value) is not float:
        text = to_cell_text(value)
        section = sections[-1] if len(sections) > 3 or "@" in sections[-1] else ["@"]
        return "".join(text if token == "@" else shown_literal(token) for token in section)
    tokens, needs_sign = section_for_number(sections, value)
    if any(re.fullmatch(SHOWN_DATE_TOKEN, token) for token in tokens):
        return shown_date(value if needs_sign else abs(value), tokens)
    text = shown_number(abs(value), tokens)
    is_negative = value < 0 and needs_sign and text != shown_number(0.0, tokens)
    return "-" + text if is_negative else text


def formatted_text(value: Any, number_format: str) -> str:
    """What a cell shows that holds this calculated value, if its column is wide enough."""
    if value is None:
        return ""
    if type(value) is CellError:
        return value.code
    if not number_format and type(value) is float and (1e-4 <= abs(value) < 1e9 or not value):
        # Most of a large sheet, at a tenth of the cost.
        return f"{value + 0.0:.10g}"
    try:
        return text_in_format(value, number_format or "General")
    except (CellError, ArithmeticError, ValueError):
        return "########"
