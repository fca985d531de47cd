"""Naming an array's member by what it holds, as a person would. Edits, mutants and `reac show` all name it so."""

import itertools
import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from reac.changes.alignment import id_attributes
from reac.changes.sites import Site
from reac.formats.format import Format
from reac.formats.shape import Keys, Role
from reac.reference.places import child, collapsed, is_element, selected, whole_text
from reac.task.pointers import Key, escape, parse_selector

_LABELS = ("name", "title", "label", "key", "text", "subject", "summary", "url", "path", "kind")
_NAMING_ROLES = (Role.CONTENT, Role.DERIVED, Role.ID)
_LONGEST = 72
# A longer array is searched for each selector: to count all its values would take as much memory as the array.
_LONGEST_COUNTED = 100_000
_GENERATED = re.compile(r"\{?[0-9a-f]{8}-[0-9a-f-]{27}\}?|[0-9a-f]{16,}|.*\d{4}-\d\d-\d\d[T ]\d\d:\d\d.*", re.I)

# For each condition of a selector, its form and its path.
_Conditions = tuple[tuple[str, Keys], ...]


class Selectors:
    """Finds selectors, and remembers what it has counted in each array. `site` is always the array's."""

    def __init__(self) -> None:
        self._counts: dict[tuple[int, _Conditions], tuple[Sequence[Any], Counter[Any]]] = {}

    def matches(self, selector: str, array: Sequence[Any]) -> int:
        parsed = parse_selector(selector)
        if parsed is None:
            return 0
        if len(array) > _LONGEST_COUNTED:
            return len(selected(parsed, array))
        conditions = tuple((condition.form, condition.path) for condition in parsed.conditions)
        if (id(array), conditions) not in self._counts:
            counts = Counter(values for member in array for values in _values(member, conditions))
            self._counts[id(array), conditions] = array, counts
        _, counts = self._counts[id(array), conditions]
        return counts[tuple(condition.value for condition in parsed.conditions)]

    def own(self, site: Site, array: Sequence[Any], index: int, other: Sequence[Any] = ()) -> str | None:
        """A selector for this member alone, which no member of `other` fits."""
        for selector in candidates(site, array, index):
            if self.matches(selector, array) == 1 and not self.matches(selector, other):
                return selector
        return None

    def shared(self, site: Site, old: Sequence[Any], i: int, new: Sequence[Any], j: int) -> str | None:
        """A selector for this member alone, before and after."""
        before = set(candidates(site, old, i))
        for selector in candidates(site, new, j):
            if selector in before and self.matches(selector, old) == self.matches(selector, new) == 1:
                return selector
        return None

    def segment(self, site: Site, holder: Any, key: Key) -> str:
        """How a pointer goes from `holder` to its member. A plain value goes by its index."""
        if isinstance(holder, list) and isinstance(key, int) and hasattr(child(holder, key), "get"):
            return escape(self.own(site, holder, key) or key)
        return escape(key)

    def pointer(self, format: Format, tree: Any, path: Keys) -> str:
        """The pointer of a place in one view or meaning."""
        site, pointer = Site.top(format, tree), ""
        for key in path:
            pointer += "/" + self.segment(site, tree, key)
            member = child(tree, key)
            site, tree = site.inside(tree, key, member), member
        return pointer


def as_pattern(pointer: str) -> str:
    """The pattern that names just what the pointer does."""
    return "/".join(part if parse_selector(part) else part.replace("*", "~2") for part in pointer.split("/"))


def candidates(site: Site, array: Sequence[Any], index: int) -> Iterator[str]:
    """Selectors that a member fits, the most telling first."""
    member = array[index]
    if is_element(member):
        yield from filter(None, _element_candidates(member))
    elif hasattr(member, "get"):
        record = member if isinstance(member, dict) else {name: member.get(name) for name in member.places}
        fields = _naming_fields(site, site.inside(array, index, record), record)
        conditions = list(filter(None, (_condition(field, record[field]) for field in fields)))
        yield from conditions
        yield from map("".join, itertools.combinations(conditions[:4], 2))
    else:
        yield from filter(None, [_condition("", member)])


def label_fields(record: dict[str, Any]) -> list[str]:
    """A record's fields, those that a person would know it by first."""

    def rank(field: str) -> tuple[int, int]:
        value, name = record[field], field.lower()
        if isinstance(value, str) and re.search(r"[^\W\d_]", value) and not _GENERATED.fullmatch(value):
            return (0, _LABELS.index(name)) if name in _LABELS else (1, 0)
        return (2 if name.endswith("id") else 3), 0

    return sorted((field for field in record if isinstance(record[field], str | int)), key=rank)


def _naming_fields(array_site: Site, site: Site, record: dict[str, Any]) -> list[str]:
    """The shape's key, then what somebody typed, then ids. A look or a measure names nothing."""
    key = array_site.place.key
    roles = {field: site.inside(record, field, record[field]).role for field in label_fields(record)}
    fields = [field for field in key if field in roles]
    fields += [field for field, role in roles.items() if field not in key and role in _NAMING_ROLES]
    fields.sort(key=lambda field: roles[field] is Role.ID)
    return [field for field in fields if field and field[0] not in "@>"]


def _condition(field: str, value: Any) -> str | None:
    if isinstance(value, str) and 0 < len(value) <= _LONGEST and value.isprintable():
        text = f"[{field}={value}]"
    elif type(value) is int:
        text = f"[{field}:={json.dumps(value)}]"
    else:
        return None
    is_plain = "=" not in field and not field.endswith(("!", ":")) and "][" not in text
    return text if is_plain else None


def _element_candidates(element: Any) -> Iterator[str | None]:
    tag = f"[name={element['name']}]"
    own = list(filter(None, (_condition("@" + key, element["attributes"][key]) for key in id_attributes(element))))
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
    yield from (_condition(">" + name, texts[name]) for name in label_fields(texts))
    for key, value in itertools.islice(element["attributes"].items(), 8):
        if text := _condition("@" + key, value):
            yield tag + text


def _values(member: Any, conditions: _Conditions) -> Iterator[tuple[Any, ...]]:
    """Each way to fill in the conditions such that the member fits them."""
    return itertools.product(*(_values_at(member, form, path) for form, path in conditions))


def _values_at(member: Any, form: str, path: Keys) -> set[Any]:
    if form == "child" and is_element(member):
        name, _, attribute = str(path[0]).partition("@")
        inner = [each for each in member["children"] if is_element(each) and each["name"] == name]
        values = [each["attributes"].get(attribute) if attribute else collapsed(whole_text(each)) for each in inner]
    else:
        for step in path:
            member = child(member, step)
        values = [member]
    return {str.__str__(v) if isinstance(v, str) else v for v in values if isinstance(v, str | int | float)}
