"""What the codes of a simple font mean when it has no table of its own, and how wide the standard fonts are."""

from __future__ import annotations

import re
from unicodedata import ucd_3_2_0

# Codes 161 to 251, with a space for each that is not used.
PDF_STANDARD_HIGH = "¡¢£⁄¥ƒ§¤'“«‹›ﬁﬂ –†‡· ¶•‚„”»…‰ ¿ `´ˆ˜¯˘˙¨ ˚¸ ˝˛ˇ—                Æ ª    ŁØŒº     æ   ı  łøœß"
# Codes 32 to 126, and 160 to 242.
PDF_SYMBOL_LOW = " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼"
PDF_SYMBOL_HIGH = "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…  ↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑           〉∫"
PDF_DINGBATS = " ✁✂✃✄☎✆✇✈✉☛☞✌✍✎✏✐✑✒✓✔✕✖✗✘✙✚✛✜✝✞✟✠✡✢✣✤✥✦✧★✩✪✫✬✭✮✯✰✱✲✳✴✵✶✷✸✹✺✻✼✽✾✿❀❁❂❃❄❅❆❇❈❉❊❋●❍■❏❐❑❒▲▼◆❖◗❘❙❚❛❜❝❞"
# Each character, then its glyph's name. Letters with accents and Greek ones are found by their Unicode names.
PDF_GLYPH_NAMES = (
    "!exclam \"quotedbl #numbersign $dollar %percent &ampersand 'quotesingle (parenleft )parenright *asterisk +plus "
    ",comma -hyphen .period /slash 0zero 1one 2two 3three 4four 5five 6six 7seven 8eight 9nine :colon ;semicolon "
    "<less =equal >greater ?question @at [bracketleft \\backslash ]bracketright ^asciicircum _underscore `grave "
    "{braceleft |bar }braceright ~asciitilde €Euro ‚quotesinglbase ƒflorin „quotedblbase …ellipsis †dagger "
    "‡daggerdbl ˆcircumflex ‰perthousand ‹guilsinglleft ŒOE ‘quoteleft ’quoteright “quotedblleft ”quotedblright "
    "•bullet –endash —emdash ˜tilde ™trademark ›guilsinglright œoe ¡exclamdown ¢cent £sterling ¤currency ¥yen "
    "¦brokenbar §section ¨dieresis ©copyright ªordfeminine «guillemotleft ¬logicalnot ®registered ¯macron °degree "
    "±plusminus ²twosuperior ³threesuperior ´acute µmu ¶paragraph ·periodcentered ¸cedilla ¹onesuperior "
    "ºordmasculine »guillemotright ¼onequarter ½onehalf ¾threequarters ¿questiondown ÆAE ÐEth ×multiply ÞThorn "
    "ßgermandbls æae ðeth ÷divide þthorn ıdotlessi ȷdotlessj ĐDcroat đdcroat İIdotaccent ĲIJ ĳij ŊEng ŋeng ˘breve "
    "ˇcaron ˙dotaccent ˝hungarumlaut ˛ogonek ˚ring ⁄fraction −minus ﬀff ﬁfi ﬂfl ﬃffi ﬄffl \xa0nbspace \xa0space "
    "-sfthyphen ΛLambda λlambda ςsigma1 ϕphi1 ϑtheta1 ϵepsilon1 ∞infinity ≤lessequal ≥greaterequal ≠notequal "
    "≈approxequal ≡equivalence ∼similar ∝proportional ∂partialdiff ∑summation ∏product ∫integral √radical ∇nabla "
    "∇gradient ∈element ∉notelement ∅emptyset ∩intersection ∪union ⊂propersubset ⊃propersuperset ⊆reflexsubset "
    "⊇reflexsuperset ∀universal ∃existential ∧logicaland ∨logicalor ∗asteriskmath ⋅dotmath ′prime ′minute ″second "
    "←arrowleft →arrowright ↑arrowup ↓arrowdown ↔arrowboth ⇒arrowdblright ⇐arrowdblleft ⇔arrowdblboth ◊lozenge "
    "⟨angbracketleft ⟩angbracketright ‖bardbl ⊥perpendicular ⊗circlemultiply ⊕circleplus ◦openbullet ℓlscript "
    "∑summationdisplay ∑summationtext ∏productdisplay ∫integraldisplay ∫integraltext №numero ✓check ␣visiblespace"
)
PDF_ACCENT_NAMES = {
    "dieresis": "DIAERESIS",
    "ring": "RING ABOVE",
    "slash": "STROKE",
    "dotaccent": "DOT ABOVE",
    "hungarumlaut": "DOUBLE ACUTE",
    "commaaccent": "CEDILLA",
}
# Codes 32 to 126, in thousandths of the font's size. Files need not give these, and they tell where words end.
PDF_STANDARD_WIDTHS = {
    "Helvetica": "278 278 355 556 556 889 667 191 333 333 389 584 278 333 278 278 556 556 556 556 556 556 556 556 556 "
    "556 278 278 584 584 584 556 1015 667 667 722 722 667 611 778 722 278 500 667 556 833 722 778 667 778 722 667 611 "
    "722 667 944 667 667 611 278 278 278 469 556 333 556 556 500 556 556 278 556 556 222 222 500 222 833 556 556 556 "
    "556 333 500 278 556 500 722 500 500 500 334 260 334 584",
    "HelveticaBold": "278 333 474 556 556 889 722 238 333 333 389 584 278 333 278 278 556 556 556 556 556 556 556 556 "
    "556 556 333 333 584 584 584 611 975 722 722 722 722 667 611 778 722 278 556 722 611 833 722 778 667 778 722 667 "
    "611 722 667 944 667 667 611 333 278 333 584 556 333 556 611 556 611 556 333 611 611 278 278 556 278 889 611 611 "
    "611 611 389 556 333 611 556 778 556 556 500 389 280 389 584",
    "Times": "250 333 408 500 500 833 778 180 333 333 500 564 250 333 250 278 500 500 500 500 500 500 500 500 500 500 "
    "278 278 564 564 564 444 921 722 667 667 722 611 556 722 722 333 389 722 611 889 722 722 556 722 667 556 611 722 "
    "722 944 722 722 611 333 278 333 469 500 333 444 500 444 500 444 333 500 500 278 278 500 278 778 500 500 500 500 "
    "333 389 278 500 500 722 500 500 444 480 200 480 541",
    "TimesBold": "250 333 555 500 500 1000 833 278 333 333 500 570 250 333 250 278 500 500 500 500 500 500 500 500 500 "
    "500 333 333 570 570 570 500 930 722 667 722 722 667 611 778 778 389 500 778 667 944 722 778 611 778 722 556 667 "
    "722 722 1000 722 722 667 333 278 333 581 500 333 500 556 444 556 444 333 500 556 278 333 556 278 833 556 500 556 "
    "556 444 389 333 556 500 722 500 500 444 394 220 394 520",
}
PDF_GLYPHS: dict[str, str] = {}


def pdf_base_encoding(name: str) -> dict[int, str]:
    if name in ("WinAnsiEncoding", "MacRomanEncoding"):
        text = bytes(range(32, 256)).decode("cp1252" if name[0] == "W" else "mac_roman", "replace")
        # The codes that Windows leaves unused show a bullet, and its soft hyphen is a visible one.
        return dict(enumerate(text.replace("\ufffd", "•").replace("\x7f", "•").replace("\xad", "-"), 32))
    if name == "Symbol":
        return {**dict(enumerate(PDF_SYMBOL_LOW, 32)), **dict(enumerate(PDF_SYMBOL_HIGH, 160))}
    if name == "ZapfDingbats":
        return dict(enumerate(PDF_DINGBATS, 32))
    return {**{code: chr(code) for code in range(32, 127)}, 39: "’", 96: "‘", **dict(enumerate(PDF_STANDARD_HIGH, 161))}


def pdf_glyph_text(name: str) -> str | None:
    """What a glyph's name stands for, by Adobe's rules: `f_i.alt` is f and i."""
    if not PDF_GLYPHS:
        PDF_GLYPHS.update((entry[1:], entry[0]) for entry in PDF_GLYPH_NAMES.split(" "))
    parts = [PDF_GLYPHS.get(part) or pdf_spelled_glyph(part) for part in name[:127].partition(".")[0].split("_")]
    return "".join(parts) if all(parts) else None


def pdf_spelled_glyph(name: str) -> str:
    if re.fullmatch("[A-Za-z]", name):
        return name
    if re.fullmatch("uni([0-9A-F]{4})+", name):
        return bytes.fromhex(name[3:]).decode("utf-16-be", "replace")
    if re.fullmatch("u[0-9A-F]{4,5}", name):
        return int(name[1:], 16).to_bytes(4, "big").decode("utf-32-be", "replace")
    if re.fullmatch("afii100[0-9]{2}", name):
        alphabet = "АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ"
        return {**dict(enumerate(alphabet, 17)), **dict(enumerate(alphabet.lower(), 65))}.get(int(name[-2:]), "")
    if not re.fullmatch("[A-Za-z]+", name):
        return ""
    case = "CAPITAL" if name[0].isupper() else "SMALL"
    accent = PDF_ACCENT_NAMES.get(name[1:], name[1:])
    for spelled in (f"LATIN {case} LETTER {name[0]} WITH {accent}", f"GREEK {case} LETTER {name}"):
        try:
            return ucd_3_2_0.lookup(spelled.upper())
        except KeyError:
            pass
    return ""


def pdf_standard_widths(font_name: str) -> dict[int, float]:
    if "Courier" in font_name:
        return dict.fromkeys(range(256), 600)
    family = ("Times" if "Times" in font_name else "Helvetica") + ("Bold" if "Bold" in font_name else "")
    return dict(enumerate(map(float, PDF_STANDARD_WIDTHS[family].split()), 32))
