"""For each format, a random content and a way to write it. Each writing is spelled anew, as another program might."""

import codecs
import csv
import io
import json
import re
import zipfile
from typing import Any
from xml.sax.saxutils import escape, quoteattr

from tests.differential.dice import Dice

_ELEMENTS = ("g", "item", "title", "p:note")
_ATTRIBUTES = ("id", "fill", "p:kind", "xml:space")


def encoded(dice: Dice, text: str) -> bytes:
    mark, encoding = dice.pick(
        *[(b"", "utf-8")] * 12,
        *[(codecs.BOM_UTF8, "utf-8")] * 2,
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
    )
    return mark + text.replace("\0", "").encode(encoding, errors="replace")


def write_text(dice: Dice, lines: Any) -> bytes:
    end = dice.pick("\n", "\n", "\r\n")
    return encoded(dice, end.join(map(str, lines)) + dice.pick(end, end, ""))


def _one_line(value: Any) -> str:
    return re.sub("[\r\n]", " ", str(value))


def new_json(dice: Dice) -> Any:
    if dice.chance(0.2):
        return dice.pick(dice.records(1), dice.twins())
    if dice.chance(0.2):
        return {"items": dice.twins()}
    return {"items": dice.records(1), **{dice.key(): dice.value() for _ in dice.times(1, 4)}}


def _json(dice: Dice, value: Any, indent: int | None = None) -> str:
    return json.dumps(value, indent=indent, ensure_ascii=dice.chance(0.7), sort_keys=dice.chance(0.3))


def write_json(dice: Dice, value: Any) -> bytes:
    return write_text(dice, _json(dice, value, dice.pick(None, 1)).split("\n"))


def write_jsonc(dice: Dice, value: Any) -> bytes:
    *lines, last = _json(dice, value, 1).split("\n")
    return write_text(dice, ['// "settings"', *lines, dice.pick(",", "/* ] */") if lines else "", last])


def write_jsonl(dice: Dice, records: Any) -> bytes:
    return write_text(dice, [_json(dice, record) + dice.pick("", "", "\n") for record in records])


def _toml(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_toml(key)} = {_toml(member)}" for key, member in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_toml, value)) + "]"
    return "2024-05-01" if value is None else json.dumps(value, ensure_ascii=False)


def write_toml(dice: Dice, value: Any) -> bytes:
    table = value if isinstance(value, dict) else {"items": value}
    return write_text(dice, ["# settings", *(f"{_toml(key)} = {_toml(member)}" for key, member in table.items())])


def new_keyfile(dice: Dice) -> Any:
    return {dice.key(): {dice.key(): dice.word() for _ in dice.times(1, 4)} for _ in dice.times(1, 3)}


def write_keyfile(dice: Dice, groups: Any) -> bytes:
    lines = [dice.pick("# settings", "; settings", "")]
    for name, entries in groups.items():
        lines.append(f"[{_one_line(name).replace(']', ')')}]")
        lines += [_one_line(key) + dice.pick("=", " = ") + _one_line(value) for key, value in entries.items()]
    return write_text(dice, lines)


def columns_of(records: list[dict[str, Any]]) -> list[str]:
    return list(dict.fromkeys(key for record in records for key in record))


def new_csv(dice: Dice) -> Any:
    return {"style": (dice.pick(",", ",", ";", "\t"), dice.chance(0.2)), "rows": dice.records()}


def write_csv(dice: Dice, table: Any) -> bytes:
    style, rows = table.get("style"), table.get("rows", [])
    separator, has_title = style if isinstance(style, tuple) else ("|", False)
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, quoting=dice.pick(csv.QUOTE_MINIMAL, csv.QUOTE_ALL))
    writer.writerows([["Stock"], []] if has_title else [])
    writer.writerow(columns_of(rows))
    for row in rows:
        cells = [row.get(column) for column in columns_of(rows)]
        writer.writerow([str(c).replace(".", ",") if separator == ";" and type(c) is float else c for c in cells])
    return write_text(dice, text.getvalue().split("\r\n"))


def new_xml(dice: Dice, depth: int = 2) -> Any:
    def child() -> Any:
        return new_xml(dice, depth - 1) if depth and dice.chance(0.8) else dice.word()

    attributes = {name: dice.pick("preserve", dice.word(), dice.word()) for name in dice.some(_ATTRIBUTES, 2, 0)}
    children = [child() for _ in dice.times(max(1, depth), depth + 1)]
    return {"name": dice.choice(_ELEMENTS), "attributes": attributes, "children": children}


def _xml_characters(value: Any) -> str:
    return re.sub("[\0\x0c]", "", str(value))


def _element(dice: Dice, node: Any, prefix: str, declarations: str = "") -> str:
    if not isinstance(node, dict):
        text = _xml_characters(node)
        spellings = f"<![CDATA[{text}]]>", f"{escape(text[:1])}<!-- c -->{escape(text[1:])}", f"<?pi?>{escape(text)}"
        return dice.choice(spellings) if dice.chance(0.2) else escape(text)
    name = (node["name"] if node.get("name") in _ELEMENTS else "other").replace("p:", prefix)
    attributes = "".join(
        f" {key.replace('p:', prefix)}={quoteattr(_xml_characters(value))}"
        for key, value in node.get("attributes", {}).items()
        if key in _ATTRIBUTES
    )
    children = node.get("children", [])
    indent = dice.pick("", "\n  ") if all(isinstance(child, dict) for child in children) else ""
    inner = "".join(indent + _element(dice, child, prefix) for child in children)
    return f"<{name}{declarations}{attributes}>{inner}</{name}>"


def write_xml(dice: Dice, root: Any) -> bytes:
    prefix = dice.pick("p", "p", "p", "ns0")
    declarations = f' xmlns="urn:a" xmlns:{prefix}="{"urn:other" if dice.chance(0.04) else "urn:p"}"'
    prolog = dice.pick("", '<?xml version="1.0"?>', '<?xml version="1.0" encoding="UTF-8"?>', '<!DOCTYPE g SYSTEM "g">')
    return write_text(dice, (prolog + _element(dice, root, prefix + ":", declarations)).split("\n"))


def new_text(dice: Dice) -> Any:
    return [dice.word() for _ in dice.times(1, 7)]


def zipped(parts: dict[str, bytes], compression: int = zipfile.ZIP_STORED) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in parts.items():
            archive.writestr(zipfile.ZipInfo(name), content, compression)
    return data.getvalue()


def new_zip(dice: Dice) -> Any:
    entries = {"a.txt": new_text, "d/b.json": new_json, "c.xml": new_xml, "e.ini": new_keyfile, "f.bin": new_text}
    return {name: entries[name](dice) for name in dice.some(list(entries), 3, 2)}


def write_zip(dice: Dice, entries: Any) -> bytes:
    def binary(dice: Dice, content: Any) -> bytes:
        return b"\0" + ascii(content).encode()

    writers = {"a.txt": write_text, "d/b.json": write_json, "c.xml": write_xml, "e.ini": write_keyfile}
    names = sorted(entries, reverse=dice.chance(0.15))
    parts = {ascii(name)[1:-1]: writers.get(name, binary)(dice, entries[name]) for name in names}
    return zipped(parts, dice.pick(zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED))
