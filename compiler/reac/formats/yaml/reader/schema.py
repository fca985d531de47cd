"""From scalars and tags to JSON values."""

from __future__ import annotations

import re
from typing import Any

from reac.runtime.reading.json_text import exact_integer
from reac.runtime.values import ABSENT

YAML_STANDARD_TAG = "tag:yaml.org,2002:"
YAML_CORE_TAGS = ("!!str", "!!int", "!!float", "!!bool", "!!null", "!!seq", "!!map")

# Tags under which the value is not the setting but says how to get it, so that the view must show them.
YAML_DIRECTIVE_TAGS = (
    # CloudFormation.
    "!(?:Ref|Sub|GetAtt|GetAZs|Join|Select|Split|FindInMap|ImportValue|Base64|Cidr|Transform"
    "|If|And|Or|Not|Equals|Condition"
    # Home Assistant and ESPHome.
    "|secret|include|include_dir_[a-z_]+|env_var|input|lambda|extend|remove"
    # Ansible, Compose, GitLab, MkDocs.
    "|vault|unsafe|reset|override|reference|ENV|relative|!python/name:.*)"
)

YAML_WORDS = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}


class YamlTagged:
    """A value that reads as its JSON, and keeps for comparisons a tag that JSON has no place for."""

    tag = ""


class YamlTaggedText(YamlTagged, str):
    pass


class YamlTaggedList(YamlTagged, list):  # type: ignore[type-arg]
    pass


class YamlTaggedMapping(YamlTagged, dict):  # type: ignore[type-arg]
    pass


def yaml_with_tag(value: Any, tag: str) -> Any:
    tagged: YamlTagged
    if isinstance(value, str):
        tagged = YamlTaggedText(value)
    else:
        tagged = YamlTaggedList(value) if isinstance(value, list) else YamlTaggedMapping(value)
    tagged.tag = tag
    return tagged


def yaml_is_directive(value: Any) -> bool:
    is_pair = isinstance(value, dict) and len(value) == 1
    return is_pair and re.fullmatch(YAML_DIRECTIVE_TAGS, next(iter(value))) is not None


def yaml_plain_value(text: str) -> Any:
    if text in YAML_WORDS:
        return YAML_WORDS[text]
    if text[0] not in "+-.0123456789":
        return text
    if re.fullmatch(r"[-+]?[0-9]+", text):
        return exact_integer(text)
    if re.fullmatch(r"0o[0-7]{1,3000}|0x[0-9a-fA-F]{1,3000}", text):
        return int(text, 0)
    if re.fullmatch(r"[-+]?(?:\.[0-9]+|[0-9]+(?:\.[0-9]*)?)(?:[eE][-+]?[0-9]+)?", text):
        if abs(float(text)) != float("inf"):
            return float(text)
        text = "-.inf" if text[0] == "-" else ".inf"
    if re.fullmatch(r"[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN)", text):
        return yaml_with_tag(text.lower().lstrip("+"), "!!float")
    return text


def yaml_core_tag(value: Any) -> str:
    if isinstance(value, YamlTagged):
        return value.tag
    tags = {str: "!!str", int: "!!int", float: "!!float", bool: "!!bool", list: "!!seq", dict: "!!map"}
    return tags.get(type(value), "!!null")


def yaml_tagged_value(content: Any, tag: str) -> Any:
    """`content` is a collection or a scalar's text. The result is ABSENT if a core tag does not fit it."""
    if tag == "!" or (tag == "!!timestamp" and isinstance(content, str)):
        return content
    if tag not in YAML_CORE_TAGS:
        return {tag: content} if re.fullmatch(YAML_DIRECTIVE_TAGS, tag) else yaml_with_tag(content, tag)
    if isinstance(content, str) and tag != "!!str":
        is_whole = tag == "!!float" and re.fullmatch(r"[-+]?[0-9]+", content)
        content = yaml_plain_value(content + ".0" if is_whole else content)
    return content if yaml_core_tag(content) == tag else ABSENT
