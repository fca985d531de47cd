"""Mutation of office files inside their zip, where the checksum does not catch it first."""

import json
import re

from reac.runtime.failure import Fail
from tests.formats.office.handmade import unzipped, zipped

ODD_VALUES = [
    b"",
    b"0",
    b"1",
    b"-1",
    b"40",
    b"1e999",
    b"nan",
    b"999999999999999",
    b"-50%",
    b"9" * 400,
    b"D800",
    b"../x",
]
ATTRIBUTE = re.compile(rb' (?!xmlns)[\w:-]+="([^"]*)"')


def mangled_xml(xml, random):
    """Well-formed XML stays so, mostly: odd or swapped values, lost attributes, renamed and missing elements."""
    for _ in range(random.choice([1, 3, 10])):
        attributes = list(ATTRIBUTE.finditer(xml))
        tags = re.findall(rb"<([\w:-]+)", xml)
        action = random.randrange(5)
        if action < 3 and attributes:
            chosen, value = random.choice(attributes), random.choice([*ODD_VALUES, random.choice(attributes)[1]])
            start, end = chosen.span(1 if action else 0)
            xml = xml[:start] + (value if action else b"") + xml[end:]
        elif tags:
            new = random.choice(tags) if action == 3 else b"unknown"
            xml = re.sub(rb"(</?)" + random.choice(tags) + rb"(?=[ />])", rb"\g<1>" + new, xml)
    return xml


def mangled(data, random):
    if random.random() < 0.05:
        at = random.randrange(len(data))
        return data[:at] + bytes([random.randrange(256)]) + data[at + random.choice([1, 100]) :]
    if data[:2] != b"PK":
        return mangled_xml(data, random)
    parts = unzipped(data)
    names = sorted(name for name in parts if name.endswith((".xml", ".rels")))
    main = [name for name in names if re.search(r"(content|document|styles|slide\d|slideMaster1|theme1)\.xml$", name)]
    name = random.choice(random.choice([names, main, main]))
    parts[name] = mangled_xml(parts[name], random)
    if random.random() < 0.05:
        del parts[name]
    return zipped(parts)


def containers_of(value):
    if isinstance(value, (dict, list)):
        yield id(value)
        for member in value.values() if isinstance(value, dict) else value:
            yield from containers_of(member)


def checked_outcome(reader, data):
    """The reason for which a file is refused, or its view as JSON, which must be plain and share no container."""
    try:
        view = reader(data)
    except Fail as failure:
        assert failure.reason in ("unreadable", "limit")
        return failure.reason
    text, containers = json.dumps(view, allow_nan=False), list(containers_of(view))
    assert json.loads(text) == view
    assert len(containers) == len(set(containers))
    assert '"objects": [[' not in text
    return text
