"""Number formats in one spelling. Programs rewrite a format's quotes, padding, case and locale at every save."""

from __future__ import annotations

import re
from xml.etree.ElementTree import Element

from reac.runtime.reading.cell_address import whole_number

FORMAT_TOKEN = r'(?is)"[^"]*"?|[\\_*].|\[[^\]]*\]?|general|am/pm|a/p|e[-+]|.'
FORMAT_COLORS = {
    "#000000": "[Black]",
    "#0000ff": "[Blue]",
    "#00ff00": "[Green]",
    "#00ffff": "[Cyan]",
    "#ff0000": "[Red]",
    "#ff00ff": "[Magenta]",
    "#ffff00": "[Yellow]",
    "#ffffff": "[White]",
}
# Each part of an OpenDocument date: its short code and its long one.
ODS_DATE_CODES = {
    "day": ("d", "dd"),
    "month": ("m", "mm"),
    "year": ("yy", "yyyy"),
    "day-of-week": ("ddd", "dddd"),
    "hours": ("h", "hh"),
    "minutes": ("m", "mm"),
    "seconds": ("s", "ss"),
    "am-pm": ("AM/PM", "AM/PM"),
    "text-content": ("@", "@"),
    "boolean": ("General", "General"),
}


def format_literal(text: str) -> str:
    """Text in a format: letters and digits in quotes, the rest bare."""
    text = re.sub(" +", " ", text).replace('"', "''")
    return re.sub(r"[A-Za-z0-9#?@*_;\\\[\]]+", r'"\g<0>"', text)


def format_token(token: str) -> tuple[bool, str]:
    """Whether a token is shown as it is, and its text."""
    if token[0] == '"':
        return True, token.strip('"')
    if len(token) == 2 and token[0] in "\\_*":
        return True, token[1] if token[0] == "\\" else " "
    if token[:2] == "[$":
        return True, token[2:].rstrip("]").partition("-")[0]
    if token[0] == "[":
        return False, token.lower() if token.strip("[]hmsHMS") == "" else "[" + token[1:].capitalize()
    if len(token) > 1:
        return False, "General" if len(token) == 7 else token.upper()
    return (False, token.lower()) if token in "0123456789#?@;dmyhsDMYHS" else (True, token)


def spell_number_format(code: str) -> str:
    """A format of Excel's syntax without padding or locale; "" for General."""
    if re.match(r"(?i)\[\$-(f800|x-sysdate)\]", code):
        code = "dddd, mmmm d, yyyy"
    spelled = literal = ""
    for token in re.findall(FORMAT_TOKEN, code[:1000]):
        is_literal, text = format_token(token)
        if is_literal:
            literal += text
        else:
            spelled += format_literal(literal) + text
            literal = ""
    spelled = re.sub(r" *; *|(\]) +(?=[($-])", lambda m: m[1] or ";", spelled + format_literal(literal)).strip()
    spelled = re.sub(r"\[([hms])+\]", r"[\1]", re.sub(r"-(\?\?|#)(?= *(;|$))", "-", spelled))
    spelled = re.sub(r"(?<![#0?,])#[#,]*(0*)", lambda m: format_digits(m[0], len(m[1])), spelled)
    spelled = spelled[:-2] if spelled.endswith(";@") and spelled.count(";") in (1, 3) else spelled
    return "" if spelled in ("General", '"TRUE";"TRUE";"FALSE"') else spelled


def format_digits(written: str, zeros: int) -> str:
    """The digits before the point, of which only grouping and the count of zeros show."""
    if "," not in written.rstrip(","):
        return ("0" * zeros or "#") + "," * (len(written) - len(written.rstrip(",")))
    digits = ("0" * zeros).rjust(4, "#")
    return digits[:-3] + "," + digits[-3:] + "," * (len(written) - len(written.rstrip(",")))


def ods_digits_code(part: Element) -> str:
    def count(name: str, default: int = 0) -> int:
        return min(whole_number(part.get(name), default), 30)

    zeros, places = count("min-integer-digits"), count("decimal-places")
    whole = format_digits("#,#" if part.get("grouping") == "true" else "#", zeros)
    if part.tag == "fraction":
        below = part.get("denominator-value") or "?" * max(
            count("min-denominator-digits", 1),
            count("gnm-max-denominator-digits"),
            len(part.get("max-denominator-value", "")),
        )
        above = "?" * max(1, count("min-numerator-digits"), count("max-numerator-digits"))
        return (whole + " " if "min-integer-digits" in part.attrib else "") + above + "/" + below
    if part.tag == "number" and "decimal-places" not in part.attrib and whole == "0":
        return "General"
    needed = count("min-decimal-places", 0 if part.get("decimal-replacement") == "" else places)
    code = whole + ("." + ("0" * needed).ljust(places, "#") if places else "")
    if part.tag == "scientific-number":
        return code + "E+" + "0" * count("min-exponent-digits", 2)
    return code + "," * (part.get("display-factor", "").count("0") // 3)


def ods_section_code(style: Element) -> str:
    code = ""
    elapsed = style.get("truncate-on-overflow") == "false"
    for part in style[:100]:
        if part.tag in ("number", "scientific-number", "fraction"):
            code += ods_digits_code(part)
        elif part.tag in ODS_DATE_CODES:
            letters = ODS_DATE_CODES[part.tag][part.get("style") == "long"]
            letters += "mm" if part.get("textual") == "true" else ""
            places = min(whole_number(part.get("decimal-places")), 9)
            code += ("[" + letters + "]" if elapsed else letters) + ("." + "0" * places if places else "")
            elapsed = False
        elif part.tag in ("text", "currency-symbol"):
            text = part.text or ("$" if part.tag != "text" else "")
            code += "".join("\\" + letter for letter in text[:100])
        elif part.tag == "fill-character":
            code += " "
        elif part.tag == "text-properties":
            code = FORMAT_COLORS.get(part.get("color", "").lower(), "") + code
    return code


def ods_format_code(style: Element, styles: dict[str, Element]) -> str:
    """An OpenDocument data style in Excel's syntax."""
    maps = style.findall("map")[:3]
    conditions = [each.get("condition", "").replace("value()", "").replace(" ", "") for each in maps]
    implied = conditions in ([">=0"], [">0"], [">0", "<0"], [">0", "<0", "=0"], [">=0", "<0"]) or (
        style.tag == "text-style" and len(maps) == 1
    )
    sections = [
        ("" if implied else f"[{condition}]") + ods_section_code(styles.get(each.get("apply-style-name", ""), style))
        for each, condition in zip(maps, conditions)
    ]
    return ";".join([*sections, ods_section_code(style)])
