"""An OpenDocument data style as a number format in Excel's syntax."""

from __future__ import annotations

from xml.etree.ElementTree import Element

from reac.formats.sheets.reader.number_formats import format_digits
from reac.runtime.reading.cell_address import whole_number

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
# Those that Excel's sections have without saying so.
ODS_IMPLIED_CONDITIONS = ([">=0"], [">0"], [">0", "<0"], [">0", "<0", "=0"], [">=0", "<0"])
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


def ods_digits_code(part: Element) -> str:
    def count(name: str, default: int = 0) -> int:
        return min(whole_number(part.get(name), default), 30)

    zeros, places = count("min-integer-digits"), count("decimal-places")
    whole = format_digits("#,#" if part.get("grouping") == "true" else "#", zeros)
    if part.tag == "fraction":
        longest = len(part.get("max-denominator-value", ""))
        below_digits = max(count("min-denominator-digits", 1), count("gnm-max-denominator-digits"), longest)
        above_digits = max(1, count("min-numerator-digits"), count("max-numerator-digits"))
        fraction = "?" * above_digits + "/" + (part.get("denominator-value") or "?" * below_digits)
        return f"{whole} {fraction}" if "min-integer-digits" in part.attrib else fraction
    if part.tag == "number" and "decimal-places" not in part.attrib and whole == "0":
        return "General"
    needed = count("min-decimal-places", 0 if part.get("decimal-replacement") == "" else places)
    code = whole + ("." + ("0" * needed).ljust(places, "#") if places else "")
    if part.tag == "scientific-number":
        return code + "E+" + "0" * count("min-exponent-digits", 2)
    return code + "," * (part.get("display-factor", "").count("0") // 3)


def ods_date_part_code(part: Element, is_elapsed: bool) -> str:
    short, long = ODS_DATE_CODES[part.tag]
    code = long if part.get("style") == "long" else short
    if part.get("textual") == "true":
        code += "mm"
    if is_elapsed:
        code = f"[{code}]"
    places = min(whole_number(part.get("decimal-places")), 9)
    return code + "." + "0" * places if places else code


def ods_section_code(style: Element) -> str:
    code = ""
    elapsed = style.get("truncate-on-overflow") == "false"
    for part in style[:100]:
        if part.tag in ("number", "scientific-number", "fraction"):
            code += ods_digits_code(part)
        elif part.tag in ODS_DATE_CODES:
            code += ods_date_part_code(part, elapsed)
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
    is_implied = conditions in ODS_IMPLIED_CONDITIONS or (style.tag == "text-style" and len(maps) == 1)
    sections = []
    for each, condition in zip(maps, conditions):
        code = ods_section_code(styles.get(each.get("apply-style-name", ""), style))
        sections.append(code if is_implied else f"[{condition}]{code}")
    return ";".join([*sections, ods_section_code(style)])
