"""The structure of a YAML stream: documents, indented blocks and bracketed flow."""

from __future__ import annotations

import re
from typing import Any, Tuple

from reac.formats.yaml.reader.composer import YamlComposer, YamlContent, YamlProperties
from reac.formats.yaml.reader.cursor import YamlCursor
from reac.formats.yaml.reader.scalars import yaml_block_scalar, yaml_plain_scalar, yaml_quoted_scalar

YamlNode = Tuple[YamlProperties, YamlContent]

YAML_NOTHING = ("plain", "")


class YamlParser:
    """Recursive descent, with no going back: a node is read first, and is a key if a colon follows it."""

    def __init__(self, text: str) -> None:
        self.cursor = YamlCursor(text)
        self.composer = YamlComposer(self.cursor)

    def documents(self) -> list[Any]:
        cursor = self.cursor
        documents = []
        cursor.skip()
        while cursor.peek():
            self.read_directives()
            is_marked = cursor.indent < 0 and cursor.take("---")
            if is_marked or cursor.indent >= 0:
                self.composer.anchors = {}
                documents.append(self.composer.value(*self.block_node(-1)))
                cursor.continues_block(-1)
            if cursor.take(r"\.\.\."):
                cursor.skip()
                if not cursor.starts_line:
                    raise cursor.invalid("more text after the end of a document")
        return documents

    def read_directives(self) -> None:
        cursor = self.cursor
        handles = self.composer.handles = {}
        names = []
        while cursor.at == cursor.line_start:
            line = cursor.take(r"%([^\n]+)")
            if not line:
                break
            name, *words = re.split(r"[ \t]+", re.split(r"[ \t]#", line[1])[0].rstrip(" \t"))
            if name == "YAML" and (name in names or not re.fullmatch(r"1\.[0-9]+", " ".join(words))):
                raise cursor.invalid("a %YAML that is repeated, or names no version 1.x")
            if name == "TAG":
                if len(words) != 2 or words[0] in handles:
                    raise cursor.invalid("a %TAG that is mangled or repeated")
                handles[words[0]] = words[1]
            names.append(name)
            cursor.skip()
        if names and not (cursor.indent < 0 and cursor.sees("---")):
            raise cursor.invalid("no --- after the directives")

    def block_node(self, parent_indent: int, is_compact: bool = False, in_mapping: bool = False) -> YamlNode:
        """`is_compact`: a block may start on this line, as after `-`. In a mapping, a list need not be indented."""
        cursor, composer = self.cursor, self.composer
        # Properties on lines of their own belong to the block; those on a key's line, to the key.
        above: YamlProperties = {}
        while True:
            cursor.skip()
            is_list = cursor.sees("-")
            least_indent = parent_indent if is_list and in_mapping else parent_indent + 1
            if cursor.starts_line and cursor.indent < least_indent:
                return above, YAML_NOTHING
            start = cursor.at
            column = start - cursor.line_start
            may_open_block = (cursor.starts_line or is_compact) and not cursor.follows_tab
            if is_list or cursor.sees("?"):
                self.expect_block(may_open_block)
                block = self.block_sequence(column) if is_list else self.block_mapping(column)
                return above, ("collection", block)
            beside = self.properties_in_line()
            if cursor.peek() not in "#\n":
                break
            if not beside:
                raise cursor.invalid("a comment with no space before it")
            above = composer.joined(above, beside)
        if cursor.peek() in "|>":
            return composer.joined(above, beside), ("block", yaml_block_scalar(cursor, parent_indent))
        content = self.content(parent_indent + 1, False)
        if not self.takes_colon(start):
            return composer.joined(above, beside), content
        self.expect_block(may_open_block)
        return above, ("collection", self.block_mapping(column, (beside, content)))

    def expect_block(self, may_open_block: bool) -> None:
        if not may_open_block:
            raise self.cursor.invalid("a key or a list that follows a tab, or needs quotes or a line of its own")

    def properties_in_line(self) -> YamlProperties:
        properties: YamlProperties = {}
        while self.cursor.peek() in "&!":
            properties = self.composer.joined(properties, self.composer.read_property())
            self.cursor.take(r"[ \t]*")
        return properties

    def takes_colon(self, key_start: int) -> bool:
        if not self.cursor.take(r"[ \t]*:(?=[ \t\n])"):
            return False
        self.expect_short_key(key_start)
        return True

    def expect_short_key(self, key_start: int) -> None:
        cursor = self.cursor
        if cursor.at - key_start > 1025 or "\n" in cursor.text[key_start : cursor.at]:
            raise cursor.invalid("a key that runs over a line or over 1,024 characters; check the indentation")

    def block_sequence(self, column: int) -> list[Any]:
        cursor, composer = self.cursor, self.composer
        composer.descend()
        members: list[Any] = []
        while not members or (cursor.continues_block(column) and cursor.sees("-")):
            cursor.at += 1
            members.append(composer.value(*self.block_node(column, is_compact=True)))
        composer.depth -= 1
        return members

    def block_mapping(self, column: int, first_key: YamlNode | None = None) -> dict[str, Any]:
        cursor, composer = self.cursor, self.composer
        composer.descend()
        entries: list[tuple[Any, Any, int]] = []
        while not entries or cursor.continues_block(column):
            start = cursor.at
            if first_key or not cursor.sees("?"):
                key = composer.key(*(first_key or self.implicit_key(column)))
                value = composer.value(*self.block_node(column, in_mapping=True))
                first_key = None
            else:
                cursor.at += 1
                key = composer.key(*self.block_node(column, is_compact=True, in_mapping=True))
                value = None
                if cursor.continues_block(column) and cursor.take(r":(?=[ \t\n])"):
                    value = composer.value(*self.block_node(column, is_compact=True, in_mapping=True))
            entries.append((key, value, start))
        composer.depth -= 1
        return composer.mapping(entries)

    def implicit_key(self, column: int) -> YamlNode:
        start = self.cursor.at
        node = self.properties_in_line(), self.content(column + 1, False)
        if not self.takes_colon(start):
            raise self.cursor.invalid("no key and colon, among lines that have them")
        return node

    def content(self, least_indent: int, in_flow: bool) -> YamlContent:
        first = self.cursor.peek()
        if first in "[{":
            return "collection", self.flow_collection(least_indent)
        if first in "'\"":
            return "quoted", yaml_quoted_scalar(self.cursor, least_indent)
        if first == "*":
            return "alias", self.composer.read_alias()
        return "plain", yaml_plain_scalar(self.cursor, least_indent, in_flow)

    def flow_collection(self, least_indent: int) -> Any:
        cursor, composer = self.cursor, self.composer
        composer.descend()
        closer = "]" if cursor.peek() == "[" else "}"
        cursor.at += 1
        cursor.skip_in_flow(least_indent)
        entries = []
        while cursor.peek() != closer:
            start = cursor.at
            entries.append(self.flow_entry(least_indent, closer == "}"))
            if cursor.at == start or cursor.peek() not in (",", closer):
                raise cursor.invalid("a comma or a bracket too many or too few")
            if cursor.take(","):
                cursor.skip_in_flow(least_indent)
        cursor.at += 1
        composer.depth -= 1
        return entries if closer == "]" else composer.mapping(entries)

    def flow_entry(self, least_indent: int, in_mapping: bool) -> Any:
        """A mapping's entry, or a list's member, where `key: value` is a mapping of its own."""
        cursor, composer = self.cursor, self.composer
        start = cursor.at
        is_explicit = cursor.take(r"\?(?=[ \t\n])")
        properties, content = self.flow_node(least_indent)
        # After a key that is written as in JSON, the colon needs no space.
        style, _ = content
        has_value = cursor.take(":" if style in ("quoted", "collection") else r":(?=[ \t\n,\[\]{}])")
        if not (in_mapping or is_explicit):
            if not has_value:
                return composer.value(properties, content)
            self.expect_short_key(start)
        key = composer.key(properties, content)
        depth = composer.depth
        if not in_mapping:
            composer.descend()
        value = composer.value(*self.flow_node(least_indent)) if has_value else None
        entry = key, value, start
        composer.depth = depth
        return entry if in_mapping else composer.mapping([entry])

    def flow_node(self, least_indent: int) -> YamlNode:
        cursor = self.cursor
        properties: YamlProperties = {}
        cursor.skip_in_flow(least_indent)
        while cursor.peek() in "&!":
            properties = self.composer.joined(properties, self.composer.read_property())
            cursor.skip_in_flow(least_indent)
        content = self.content(least_indent, True)
        cursor.skip_in_flow(least_indent)
        return properties, content
