"""An equation's structure on one line, in a notation like TeX's, from Office's markup or from MathML."""

from __future__ import annotations

import re
from typing import Iterable
from xml.etree.ElementTree import Element

from reac.formats.office.reader.markup import NO_ELEMENT, child_at

# What stands before each part of a construct. The parts are named in Office's markup, and in order in MathML.
OMML_CONSTRUCTS = {
    "m:sSup": {"m:e": "", "m:sup": "^"},
    "m:sSub": {"m:e": "", "m:sub": "_"},
    "m:sSubSup": {"m:e": "", "m:sub": "_", "m:sup": "^"},
    "m:sPre": {"m:sub": "_", "m:sup": "^", "m:e": ""},
    "m:limLow": {"m:e": "", "m:lim": "_"},
    "m:limUpp": {"m:e": "", "m:lim": "^"},
}
MATHML_CONSTRUCTS = {
    "math:msup": "^",
    "math:msub": "_",
    "math:msubsup": "_^",
    "math:munder": "_",
    "math:mover": "^",
    "math:munderover": "_^",
}
# Combining marks and their spacing forms: programs use either.
EQUATION_ACCENTS = {
    "hat": "\u0302^ˆ",
    "tilde": "\u0303~˜",
    "bar": "\u0304\u0305¯‾ˉ",
    "dot": "\u0307˙",
    "ddot": "\u0308¨",
    "vec": "\u20d7→",
}


def equation_notation(equation: Element) -> str:
    notation = mathml_notation(equation) if equation.tag.startswith("math:") else omml_notation(equation)
    # Spacing is the program's business, and so is the choice among look-alike signs.
    notation = re.sub("[ \t\r\n\xa0\u2000-\u200b\u2061-\u2064]", "", notation)
    return notation.translate(str.maketrans("−∗·∣", "-*⋅|"))


def equation_base(text: str) -> str:
    """Programs disagree on how much stands under an exponent, which shows only when that has scripts itself."""
    return "{" + text + "}" if text.endswith("}") else text


def equation_script(mark: str, text: str) -> str:
    return mark + "{" + text + "}" if text.strip() else ""


def equation_accent(character: str, base: str) -> str:
    names = [name for name, forms in EQUATION_ACCENTS.items() if character and character in forms]
    return "\\" + names[0] + "{" + base + "}" if names else equation_base(base) + equation_script("^", character)


def equation_rows(rows: Iterable[Iterable[str]]) -> str:
    lines = ["&".join(row) for row in rows]
    return lines[0] if len(lines) == 1 and "&" not in lines[0] else "\\matrix{" + "\\\\".join(lines) + "}"


def omml_notation(element: Element) -> str:
    def part(name: str) -> str:
        return omml_notation(child_at(element, name))

    def setting(name: str, default: str) -> str:
        found = child_at(element, tag + "Pr", name)
        return default if found is NO_ELEMENT else found.get("m:val", "")[:8]

    tag = element.tag
    if tag == "m:t":
        return element.text or ""
    if tag in OMML_CONSTRUCTS:
        notation = ""
        for name, mark in OMML_CONSTRUCTS[tag].items():
            notation += equation_script(mark, part(name)) if mark else equation_base(part(name))
        return notation
    if tag == "m:f":
        above, below = part("m:num"), part("m:den")
        kind = setting("m:type", "bar")
        if kind == "noBar":
            return equation_rows([[above], [below]])
        return above + "/" + below if kind == "lin" else "\\frac{" + above + "}{" + below + "}"
    if tag == "m:rad":
        degree = part("m:deg")
        return "\\sqrt" + ("[" + degree + "]" if degree else "") + "{" + part("m:e") + "}"
    if tag == "m:nary":
        limits = equation_script("_", part("m:sub")) + equation_script("^", part("m:sup"))
        return setting("m:chr", "∫") + limits + part("m:e")
    if tag == "m:d":
        inside = setting("m:sepChr", "|").join(map(omml_notation, element.findall("m:e")))
        return setting("m:begChr", "(") + inside + setting("m:endChr", ")")
    if tag in ("m:acc", "m:groupChr"):
        return equation_accent(setting("m:chr", "\u0302" if tag == "m:acc" else "⏟"), part("m:e"))
    if tag == "m:bar":
        return ("\\bar{" if setting("m:pos", "bot") == "top" else "\\underline{") + part("m:e") + "}"
    if tag == "m:m":
        return equation_rows(map(omml_notation, row.findall("m:e")) for row in element.findall("m:mr"))
    if tag == "m:eqArr":
        return equation_rows([omml_notation(row)] for row in element.findall("m:e"))
    return "" if tag == "w:del" else "".join(map(omml_notation, element))


def mathml_notation(element: Element) -> str:
    tag = element.tag
    if tag.startswith("math:annotation") or tag == "math:mphantom":
        return ""
    if tag == "math:mtable":
        return equation_rows(map(mathml_notation, row) for row in element)
    parts = [mathml_notation(child) for child in element]
    first, second = (*parts, "", "")[:2]
    if tag == "math:mover" and element.get("accent") == "true":
        return equation_accent(second, first)
    if tag == "math:munder" and element.get("accentunder") == "true":
        return "\\underline{" + first + "}"
    if tag in MATHML_CONSTRUCTS:
        return equation_base(first) + "".join(map(equation_script, MATHML_CONSTRUCTS[tag], parts[1:]))
    if tag == "math:mmultiscripts":
        split = next((at for at, child in enumerate(element) if child.tag == "math:mprescripts"), len(parts))
        before, after = ("".join(map(equation_script, "_^", side)) for side in (parts[split + 1 :], parts[1:split]))
        return before + equation_base(first) + after
    if tag == "math:mfrac":
        return "\\frac{" + first + "}{" + second + "}"
    if tag == "math:msqrt":
        return "\\sqrt{" + "".join(parts) + "}"
    if tag == "math:mroot":
        return "\\sqrt[" + second + "]{" + first + "}"
    if tag == "math:mfenced":
        return element.get("open", "(") + element.get("separators", ",")[:1].join(parts) + element.get("close", ")")
    return "".join(parts) if parts else element.text or ""
