"""What a task's states fix: the prefixes by which a graded file's names are spelled, and whether it may have a DTD."""

from contextlib import suppress
from typing import Any

from reac.formats.format import Samples
from reac.formats.xml import has_own_dtd
from reac.formats.xml.reader import read_internal_entities, xml_name_parts, xml_source
from reac.runtime.failure import Fail
from reac.runtime.reading.expat import feed_xml, new_xml_parser

_XML = "http://www.w3.org/XML/1998/namespace"


def xml_arguments(samples: Samples) -> tuple[Any, ...]:
    reads_dtd = samples.version > 1 and any(map(has_own_dtd, samples.files))
    prefixes: dict[str, dict[str, None]] = {}
    for data in samples.files:
        with suppress(Fail):
            for namespace, prefix in _used_prefixes(data, reads_dtd):
                prefixes.setdefault(namespace, {})[prefix] = None
    spellings = tuple((namespace, tuple(used)) for namespace, used in prefixes.items()) if any(prefixes) else ()
    if reads_dtd:
        return spellings, read_internal_entities
    return (spellings,) if spellings else ()


def _used_prefixes(data: bytes, reads_dtd: bool) -> list[tuple[str, str]]:
    """Each namespace that a name is in, with its prefix, in document order."""
    used: dict[tuple[str, str], None] = {}

    def start(name: str, attributes: dict[str, str]) -> None:
        used[_namespace_and_prefix(name)] = None
        for namespace, prefix in map(_namespace_and_prefix, attributes):
            if namespace not in ("", _XML):
                used[namespace, prefix] = None

    parser = new_xml_parser("\1", "utf-8")
    parser.namespace_prefixes = True
    parser.StartElementHandler = start
    source = xml_source(data)
    if reads_dtd:
        parser.StartDoctypeDeclHandler = None
        read_internal_entities(parser, source)
    feed_xml(parser, [source.encode()])
    return list(used)


def _namespace_and_prefix(expanded: str) -> tuple[str, str]:
    namespace, _, prefix = xml_name_parts(expanded)
    return namespace, prefix
