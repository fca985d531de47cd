"""Naming an array's member by what it holds, as a person would."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from reac.drafting.alignment import id_attributes
from reac.reference.places import Path, child, collapsed, is_element, whole_text
from reac.task.pointers import escape, parse_selector

_LABELS = ("name", "title", "label", "key", "text", "subject", "summary", "url", "path", "kind")
_LONGEST = 72
_GENERATED = re.compile(r"\{?[0-9a-f]{8}-[0-9a-f-]{27}\}?|[0-9a-f]{16,}|.*\d{4}-\d\d-\d\d[T ]\d\d:\d\d.*", re.I)


def _condition(field: str, value: Any) -> str | None:
    if isinstance(value, str):
        text = f"[{field}={value}]" if 0 < len(value) <= _LONGEST and value.isprintable() else ""
    else:
        text = f"[{field}:={json.dumps(value)}]" if type(value) is int else ""
    is_plain = "=" not in field and not field.endswith(("!", ":")) and "][" not in text
    return text if text and is_plain else None


def label_fields(record: dict[str, Any]) -> list[str]:
    """A record's fields, those that a person would know it by first."""

    def rank(field: str) -> tuple[int, int]:
        value, name = record[field], field.lower()
        if isinstance(value, str) and re.search(r"[^\W\d_]", value) and not _GENERATED.fullmatch(value):
            return (0, _LABELS.index(name)) if name in _LABELS else (1, 0)
        return (2 if name.endswith("id") else 3), 0

    return sorted((field for field in record if isinstance(record[field], str | int)), key=rank)


def _element_candidates(element: Any) -> Iterator[str]:
    tag = f"[name={element['name']}]"
    named = [_condition("@" + key, element["attributes"][key]) for key in id_attributes(element)]
    own = [text for text in named if text]
    yield from own
    yield tag
    yield from (tag + text for text in own)
    inner = [member for member in element["children"][:8] if is_element(member)]
    for member in inner:
        for key in id_attributes(member):
            if text := _condition(f">{member['name']}@{key}", member["attributes"][key]):
                yield text
                yield from (first + text for first in own[:1])
    texts = {member["name"]: collapsed(whole_text(member)) for member in inner if len(member["children"]) == 1}
    yield from filter(None, (_condition(">" + name, texts[name]) for name in label_fields(texts)))
    others = list(element["attributes"].items())[:8]
    yield from (tag + text for key, value in others if (text := _condition("@" + key, value)))


def candidates(member: Any) -> list[str]:
    """Selectors that the member fits, the most telling first."""
    if is_element(member):
        return list(dict.fromkeys(_element_candidates(member)))
    if not isinstance(member, dict):
        return list(filter(None, [_condition("", member)]))
    fields = [field for field in label_fields(member) if field and field[0] not in "@>"]
    if "runs" in member or "paragraphs" in member or "shapes" in member:
        fields = [field for field in fields if field in ("title", "text", "kind")]
    elif isinstance(member.get("text"), str) and ("font" in member or "size" in member):
        fields = ["text"]
    single = [text for field in fields if (text := _condition(field, member[field]))]
    return single + [first + second for n, first in enumerate(single[:3]) for second in single[n + 1 : 4]]


class Selectors:
    """Finds selectors, and remembers what it has counted in each array."""

    def __init__(self) -> None:
        self._counts: dict[tuple[int, Any], tuple[Sequence[Any], Counter[Any]]] = {}

    def matches(self, selector: str, array: Sequence[Any]) -> int:
        parsed = parse_selector(selector)
        if parsed is None:
            return 0
        shape = tuple((condition.form, condition.path) for condition in parsed.conditions)
        if (id(array), shape) not in self._counts:
            counts = Counter(key for member in array for key in _keys(member, shape))
            self._counts[id(array), shape] = array, counts
        return self._counts[id(array), shape][1][tuple(condition.value for condition in parsed.conditions)]

    def own(self, array: Sequence[Any], index: int, other: Sequence[Any] = ()) -> str | None:
        """A selector for this member alone, which no member of `other` fits."""
        found = candidates(array[index])
        return next((text for text in found if (self.matches(text, array), self.matches(text, other)) == (1, 0)), None)

    def shared(self, old: Sequence[Any], i: int, new: Sequence[Any], j: int) -> str | None:
        """A selector for this member alone, before and after."""
        before = candidates(old[i])
        found = (text for text in candidates(new[j]) if text in before)
        return next((text for text in found if self.matches(text, old) == self.matches(text, new) == 1), None)

    def pointer(self, view: Any, path: Path) -> str:
        """The pointer of a place in one view."""
        text = ""
        for key in path:
            is_member = isinstance(view, list) and isinstance(key, int) and not isinstance(view[key], str)
            text += "/" + escape((is_member and self.own(view, int(key))) or key)
            view = child(view, key)
        return text


def _keys(member: Any, shape: Sequence[tuple[str, Path]]) -> set[tuple[Any, ...]]:
    keys: set[tuple[Any, ...]] = {()}
    for form, path in shape:
        if form == "child" and is_element(member):
            name, _, attribute = str(path[0]).partition("@")
            inner = [each for each in member["children"] if is_element(each) and each["name"] == name]
            values = [each["attributes"].get(attribute) if attribute else collapsed(whole_text(each)) for each in inner]
        else:
            values = [member]
            for step in path:
                values = [child(values[0], step)]
        plain = [str.__str__(v) if isinstance(v, str) else v for v in values if isinstance(v, str | int | float)]
        keys = {(*key, value) for key in keys for value in plain}
    return keys


def as_pattern(pointer: str) -> str:
    """The pattern that names just what the pointer does."""
    return "/".join(part if parse_selector(part) else part.replace("*", "~2") for part in pointer.split("/"))
