"""Building values: anchors and aliases, tags, keys and merges, all within limits."""

from __future__ import annotations

import json
import re
from typing import Any, Dict, Tuple

from reac.formats.yaml.reader.cursor import YamlCursor
from reac.formats.yaml.reader.schema import (
    YAML_STANDARD_TAG,
    YamlTagged,
    yaml_is_directive,
    yaml_plain_value,
    yaml_tagged_value,
    yaml_with_tag,
)
from reac.runtime.failure import Fail
from reac.runtime.limits import VALUE_LIMIT
from reac.runtime.values import ABSENT, shown

# Under "!" a node's tag, and under "&" the list in which its anchor will hold it.
YamlProperties = Dict[str, Any]
# A style ("plain", "quoted", "block", "collection" or "alias"), and the text or the value.
YamlContent = Tuple[str, Any]

# A tag may add a level to each of these, and a view has at most 200.
YAML_DEPTH_LIMIT = 100
YAML_ALIAS_LIMIT = 500_000
YAML_MERGE_KEY = object()


class YamlComposer:
    def __init__(self, cursor: YamlCursor) -> None:
        self.cursor = cursor
        self.anchors: dict[str, list[Any]] = {}
        self.handles: dict[str, str] = {}
        self.depth = self.values = self.copies = 0

    def descend(self) -> None:
        self.depth += 1
        if self.depth > YAML_DEPTH_LIMIT:
            raise Fail("limit", "is over the limit of 100 levels for YAML")

    def read_property(self) -> YamlProperties:
        cursor = self.cursor
        anchor = cursor.take(r"&([^ \t\n,\[\]{}]+)(?=[ \t\n,\]}])")
        if anchor:
            self.anchors[anchor[1]] = []
            return {"&": self.anchors[anchor[1]]}
        tag = cursor.take(r"(?a)(?:!<([^ \t\n>]+)>|(!(?:[\w-]*!)?)([\w%#;/?:@&=+$.~*'()-]*))(?=[ \t\n,\]}])")
        if not tag:
            raise cursor.invalid("a mangled anchor or tag")
        verbatim, handle, suffix = tag.groups()
        if handle not in (None, "!") and not suffix:
            raise cursor.invalid("a mangled anchor or tag")
        prefixes = {"!": "!", "!!": YAML_STANDARD_TAG, **self.handles}
        if not verbatim and handle not in prefixes:
            raise cursor.invalid("a tag whose handle no %TAG declares")
        name = verbatim or (prefixes[handle] + suffix if suffix else "!")
        name = re.sub("%([2-7][0-9A-Fa-f])", lambda escape: chr(int(escape[1], 16)), name)
        return {"!": re.sub("^" + re.escape(YAML_STANDARD_TAG), "!!", name)}

    def joined(self, first: YamlProperties, second: YamlProperties) -> YamlProperties:
        if first.keys() & second.keys():
            raise self.cursor.invalid("two anchors or two tags on one value")
        return {**first, **second}

    def read_alias(self) -> Any:
        alias = self.cursor.take(r"\*([^ \t\n,\[\]{}]+)")
        if not alias or alias[1] not in self.anchors:
            raise self.cursor.invalid("an alias with no anchor before it")
        finished = self.anchors[alias[1]]
        if not finished:
            raise Fail("unreadable", "has an alias inside its own anchor, which is not supported")
        return self.copied(finished[0])

    def copied(self, value: Any) -> Any:
        """Long text counts as many values: sharing it is free, but comparing it is not."""
        self.copies += 1 + (len(value) >> 7 if isinstance(value, str) else 0)
        if self.copies > YAML_ALIAS_LIMIT:
            raise Fail("limit", "is over the limit of 500,000 values repeated by aliases")
        if not isinstance(value, (dict, list)):
            return value
        self.descend()
        copy: Any
        if isinstance(value, dict):
            self.copies += sum(map(len, value)) >> 7
            copy = {key: self.copied(member) for key, member in value.items()}
        else:
            copy = [self.copied(member) for member in value]
        self.depth -= 1
        return yaml_with_tag(copy, value.tag) if isinstance(value, YamlTagged) else copy

    def value(self, properties: YamlProperties, content: YamlContent) -> Any:
        self.values += 1
        if self.values > VALUE_LIMIT:
            raise Fail("limit", "is over the limit of 2,000,000 keys and values")
        style, value = content
        if style == "alias" and properties:
            raise self.cursor.invalid("an anchor or a tag on an alias")
        if "!" in properties:
            value = yaml_tagged_value(value, properties["!"])
            if value is ABSENT:
                raise self.cursor.invalid("a value that is no " + properties["!"])
        elif style == "plain":
            value = yaml_plain_value(value)
        if "&" in properties:
            properties["&"].append(value)
        return value

    def key(self, properties: YamlProperties, content: YamlContent) -> Any:
        value = self.value(properties, content)
        is_merge = properties["!"] == "!!merge" if "!" in properties else content == ("plain", "<<")
        return YAML_MERGE_KEY if is_merge else value

    def key_text(self, key: Any) -> str:
        """A key that is not text is spelled as JSON."""
        if isinstance(key, str):
            return key
        text = "<<" if key is YAML_MERGE_KEY else json.dumps(key, ensure_ascii=False, sort_keys=True)
        if len(text) > 1024:
            raise Fail("limit", "is over the limit of 1,024 characters for a key that is not text")
        return text

    def mapping(self, entries: list[tuple[Any, Any, int]]) -> dict[str, Any]:
        """From each entry's key, value and place in the text. Its own keys win over merged ones."""
        own: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        for key, value, place in entries:
            sources = value if key is YAML_MERGE_KEY and isinstance(value, list) else [value]
            if key is YAML_MERGE_KEY and not any(map(yaml_is_directive, sources)):
                if not all(isinstance(source, dict) for source in sources):
                    self.cursor.at = place
                    raise self.cursor.invalid("a merge (<<) of something other than mappings")
                for source in reversed(sources):
                    merged.update(source)
                continue
            name = self.key_text(key)
            if name in own:
                self.cursor.at = place
                raise self.cursor.invalid(f"the key {shown(name)} a second time")
            own[name] = value
        return {**merged, **own} if merged else own
