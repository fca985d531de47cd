"""The prefixes that a task's states give each namespace, by which a graded file's names are then spelled."""

from contextlib import suppress
from typing import Any

from reac.formats.format import Samples
from reac.formats.xml.reader import xml_source
from reac.runtime.failure import Fail
from reac.runtime.reading.expat import feed_xml, new_xml_parser

_XML = "http://www.w3.org/XML/1998/namespace"


def xml_arguments(samples: Samples) -> tuple[Any, ...]:
    prefixes: dict[str, dict[str, None]] = {}
    for data in samples.files:
        with suppress(Fail):
            for namespace, prefix in _used_prefixes(data):
                prefixes.setdefault(namespace, {})[prefix] = None
    if not any(prefixes):
        return ()
    return (tuple((namespace, tuple(used)) for namespace, used in prefixes.items()),)


def _used_prefixes(data: bytes) -> list[tuple[str, str]]:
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
    feed_xml(parser, [xml_source(data).encode()])
    return list(used)


def _namespace_and_prefix(expanded: str) -> tuple[str, str]:
    parts = expanded.split("\1")
    return (parts[0] if len(parts) > 1 else ""), (parts[2] if len(parts) > 2 else "")
