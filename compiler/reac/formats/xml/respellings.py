"""Other ways to write XML, made on its text so that all else stays as it is."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from reac.formats.format import Rewrite
from reac.formats.text.respellings import Text

_ATTRIBUTE = re.compile(r"""([^\s=]+)\s*=\s*("[^"]*"|'[^']*')""")
_TOKEN = re.compile(
    r"<!--.*?-->|<\?.*?\?>|<!\[CDATA\[.*?\]\]>|<!DOCTYPE[^\[>]*\[.*?\]\s*>|<![^>]*>"
    r"""|<(?P<close>/?)(?P<name>[^\s/>]+)(?P<attributes>(?:"[^"]*"|'[^']*'|[^'">/])*)(?P<empty>/?)>|(?P<text>[^<]+)""",
    re.DOTALL,
)
Attributes = list[tuple[str, str]]


def _each_tag(xml: str, rewrite: Callable[[str, Attributes], tuple[str, Attributes]]) -> str:
    def tag(match: re.Match[str]) -> str:
        if not match["name"]:
            return match[0]
        name, attributes = rewrite(match["name"], _ATTRIBUTE.findall(match["attributes"]))
        written = "".join(f" {key}={value}" for key, value in attributes)
        return f"<{match['close']}{name}{written}{match['empty']}>"

    return _TOKEN.sub(tag, xml)


def _each_text(xml: str, rewrite: Callable[[str], str]) -> str:
    return _TOKEN.sub(lambda match: rewrite(match[0]) if (match["text"] or "").strip() else match[0], xml)


def reordered_attributes(xml: str) -> str:
    return _each_tag(xml, lambda name, attributes: (name, attributes[::-1]))


def other_quotes(xml: str) -> str:
    def requoted(value: str) -> str:
        quote, entity = ("'", "&apos;") if value[0] == '"' else ('"', "&quot;")
        return quote + value[1:-1].replace(quote, entity) + quote

    return _each_tag(xml, lambda name, attributes: (name, [(key, requoted(value)) for key, value in attributes]))


def end_tags(xml: str) -> str:
    def paired(tag: re.Match[str]) -> str:
        return f"<{tag['name']}{tag['attributes']}></{tag['name']}>" if tag["empty"] else tag[0]

    return _TOKEN.sub(paired, xml)


def cdata(xml: str) -> str:
    return _each_text(xml, lambda text: text if "&" in text else f"<![CDATA[{text}]]>")


def character_references(xml: str) -> str:
    def first_letter_escaped(text: str) -> str:
        return re.sub(r"^(\s*)([A-Za-z0-9])", lambda start: f"{start[1]}&#{ord(start[2])};", text)

    return _each_text(xml, first_letter_escaped)


def other_prefixes(xml: str) -> str:
    declared = set(re.findall(r"\sxmlns:([\w.-]+)\s*=", xml)) - {"xml"}
    # A prefix that a value spells, as in xsi:type="a:b", is not the writer's to choose.
    free = {prefix for prefix in declared if not re.search(rf"""["'>]{re.escape(prefix)}[:"' ]""", xml)}
    free -= {prefix for prefix in free if f"{prefix}1" in declared}

    def renamed(name: str) -> str:
        prefix, _, local = name.partition(":")
        if prefix == "xmlns" and local in free:
            return f"xmlns:{local}1"
        return f"{prefix}1:{local}" if local and prefix in free else name

    if not free:
        return xml
    return _each_tag(xml, lambda name, attributes: (renamed(name), [(renamed(key), text) for key, text in attributes]))


_REWRITES = (
    ("attribute-order", "has its attributes in another order", reordered_attributes),
    ("quotes", "has the other quotes round its attributes", other_quotes),
    ("empty-tags", "writes <a/> as <a></a>", end_tags),
    ("cdata", "has its text in CDATA sections", cdata),
    ("character-references", "writes some letters as character references", character_references),
    ("prefixes", "gives its namespaces other prefixes", other_prefixes),
)


def xml_spellings(source: Text, view: Any) -> Iterator[Rewrite]:
    for name, description, rewrite in _REWRITES:
        yield Rewrite(name, description, source.encode(rewrite(source.text)))
