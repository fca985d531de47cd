"""The places that pointers and patterns name in a view."""

import itertools
import operator
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import Any

from reac.formats.shape import Keys
from reac.runtime.added import member_identity
from reac.runtime.comparing.cell_ranges import CellRange
from reac.runtime.failure import Fail
from reac.runtime.reading.cell_address import column_letters, split_address, split_range
from reac.runtime.reading.tables import Row
from reac.runtime.values import ABSENT, SAVE_TIME
from reac.states.globs import star_fits
from reac.task.pointers import AnyDepth, Condition, Key, Range, Selector, Step, Wildcard, pointer_text


def json_equal(a: Any, b: Any) -> bool:
    if isinstance(a, dict) and isinstance(b, dict):
        return a.keys() == b.keys() and all(json_equal(a[key], b[key]) for key in a)
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and all(map(json_equal, a, b))
    if isinstance(a, dict | list | bool) or isinstance(b, dict | list | bool):
        return a is b
    return bool(a == b)


class _Enumerated(Collection[tuple[Key, Any]]):
    """An array's members with their indexes, as `items` gives an object's: without a copy."""

    def __init__(self, array: list[Any]) -> None:
        self.array = array

    def __iter__(self) -> Iterator[tuple[Key, Any]]:
        return enumerate(self.array)

    def __len__(self) -> int:
        return len(self.array)

    def __contains__(self, member: object) -> bool:
        return any(member == each for each in self)


def members(node: Any) -> Collection[tuple[Key, Any]]:
    if isinstance(node, dict):
        return node.items()
    return _Enumerated(node) if isinstance(node, list) else ()


def child(node: Any, key: Step) -> Any:
    """An array's member, an object's field or a row's column."""
    if isinstance(node, list) and isinstance(key, int) and key < len(node):
        return node[key]
    return node.get(str(key), ABSENT) if hasattr(node, "get") else ABSENT


def leaves(value: Any, path: Keys = ()) -> Iterator[tuple[Keys, Any]]:
    """Each scalar and each empty array or object within a value."""
    inner = members(value)
    if not inner:
        yield path, value
    for key, member in inner:
        yield from leaves(member, (*path, key))


def value_at(view: Any, path: Keys) -> Any:
    for key in path:
        view = child(view, key)
    return view


def trace(node: Any, steps: Sequence[Step]) -> tuple[Keys, Any]:
    """The keys that a pointer takes, and the value that it names or ABSENT."""
    path: list[Key] = []
    for position, step in enumerate(steps):
        if isinstance(step, Selector) and isinstance(node, list):
            matches = selected(step, node)
            if len(matches) > 1:
                raise Fail("ambiguous", f"has {len(matches)} members that match {step}")
            if not matches and position + 1 < len(steps):
                raise Fail("missing", f"has no member that matches {step}")
            if not matches:
                return (*path, str(step)), ABSENT
            step = matches[0]
        if isinstance(node, list) and not hasattr(node, "get") and _is_malformed_selector(step):
            raise Fail("format", f"has an array at {step}, which is no selector such as [KEY=VALUE]")
        path.append(step if isinstance(node, list) and isinstance(step, int) else str(step))
        node = child(node, step)
    return tuple(path), node


def _is_malformed_selector(step: Step) -> bool:
    return isinstance(step, str) and (step.startswith("[") or step.endswith("]"))


def resolve(node: Any, steps: Sequence[Step]) -> Any:
    return trace(node, steps)[1]


def is_element(node: Any) -> bool:
    if not isinstance(node, dict) or sorted(node) != ["attributes", "children", "name"]:
        return False
    return isinstance(node["attributes"], dict) and isinstance(node["children"], list)


def whole_text(node: Any) -> str:
    return "".join(_text_nodes(node))


def _text_nodes(node: Any) -> Iterator[str]:
    if isinstance(node, str):
        yield node
    elif is_element(node):
        for member in node["children"]:
            yield from _text_nodes(member)


def collapsed(text: str) -> str:
    return " ".join(filter(None, re.split("[ \t\r\n]", text)))


def selects(selector: Selector, member: Any) -> bool:
    return all(_holds(condition, member) != condition.negated for condition in selector.conditions)


def selected(selector: Selector, array: Sequence[Any]) -> list[int]:
    """The indexes of the members that match."""
    return [index for index in _candidates(selector.conditions[0], array) if selects(selector, array[index])]


def _candidates(condition: Condition, array: Sequence[Any]) -> Iterable[int]:
    """Indexes that take in every match. A long table is narrowed by one plain test, at the speed of `map`."""
    everything = range(len(array))
    is_plain = condition.form == "field" and not condition.negated and type(condition.value) in (str, int, float)
    if not is_plain or len(condition.path) != 1 or not isinstance(condition.path[0], str):
        return everything
    types = set(map(type, array))
    field, wanted = itertools.repeat(condition.path[0]), itertools.repeat(condition.value)
    if types == {dict}:
        may_match = map(operator.eq, map(dict.get, array, field), wanted)
    elif types == {Row} and isinstance(condition.value, str):
        # Not for a number, which a CSV cell in another column may be too ambiguous to be compared with.
        may_match = map(operator.contains, array, wanted)
    elif types == {Row}:
        may_match = map(operator.eq, map(Row.get, array, field), wanted)
    else:
        return everything
    return itertools.compress(everything, may_match)


def _holds(condition: Condition, member: Any) -> bool:
    if condition.form == "added":
        return member_identity(member, [str(field) for field in condition.path]) not in condition.value
    if condition.form == "child" and is_element(member):
        return _descendant_holds(member, [str(name) for name in condition.path], condition.value)
    return json_equal(resolve(member, condition.path), condition.value)


def _descendant_holds(element: Any, names: list[str], value: Any) -> bool:
    if names == ["text()"]:
        return bool(collapsed(whole_text(element)) == value)
    name, has_attribute, attribute = names[0].partition("@") if len(names) == 1 else (names[0], "", "")
    named = [member for member in element["children"] if is_element(member) and member["name"] == name]
    if len(names) > 1:
        return any(_descendant_holds(member, names[1:], value) for member in named)
    if has_attribute:
        return any(json_equal(member["attributes"].get(attribute, ABSENT), value) for member in named)
    return any(value in (collapsed(whole_text(member)), _text_less_save_times(member)) for member in named)


def _text_less_save_times(element: Any) -> Any:
    """As REA names a member. An element that holds only a time is named by it."""
    kept = [text for text in _text_nodes(element) if not re.fullmatch(SAVE_TIME, text.strip())]
    return collapsed("".join(kept)) or collapsed(whole_text(element))


def matching_paths(
    node: Any, steps: Sequence[Step], path: Keys = (), field: Callable[[Any, str], Any] = dict.get
) -> Iterator[Keys]:
    """Every path that a pattern names. Its last key, if plain, need not be in the object.

    With `child` as `field`, it fails at a part that has no view, as a pointer does.
    """
    if not steps:
        yield path
        return
    step, rest = steps[0], steps[1:]
    if isinstance(step, AnyDepth):
        yield from matching_paths(node, rest, path, field)
        for key, member in members(node):
            yield from matching_paths(member, steps, (*path, key), field)
    elif isinstance(step, Range):
        for key in _cells_in(node, step):
            yield from matching_paths(node[key], rest, (*path, key), field)
    elif isinstance(node, dict) and not isinstance(step, Wildcard):
        if str(step) in node or not rest:
            yield from matching_paths(field(node, str(step)), rest, (*path, str(step)), field)
    elif isinstance(step, Selector):
        for index in selected(step, node) if isinstance(node, list) else ():
            yield from matching_paths(node[index], rest, (*path, index), field)
    else:
        for key, member in members(node):
            if isinstance(step, Wildcard):
                is_named = step.pieces == ("", "") or star_fits(str(key), step.pieces)
            else:
                is_named = key == step
            if is_named:
                yield from matching_paths(member, rest, (*path, key), field)


def _cells_in(node: Any, cells: Range) -> list[str]:
    if not isinstance(node, dict):
        return []
    if cells.text in node:
        return [cells.text]
    top, left, bottom, right = split_range(cells.text)
    if (bottom - top + 1) * (right - left + 1) < len(node):
        columns = [column_letters(column) for column in range(left, right + 1)]
        addresses = (f"{letters}{row}" for row in range(top, bottom + 1) for letters in columns)
        return [address for address in addresses if address in node]
    placed = ((address, *split_address(address)) for address in node)
    return [address for address, row, column in placed if top <= row <= bottom and left <= column <= right]


def named_values(node: Any, steps: Sequence[Step], path: Keys = (), taken: str = "") -> Iterator[tuple[Keys, str, Any]]:
    """Each place that a pattern names, there or not: its path, the keys that stars and ranges took, and its value."""
    if not steps:
        yield path, taken, node
    elif isinstance(steps[0], AnyDepth):
        for inner in dict.fromkeys(matching_paths(node, steps, field=child)):
            if (found := value_at(node, inner)) is not ABSENT:
                yield (*path, *inner), taken + pointer_text(inner), found
    elif isinstance(step := steps[0], Wildcard | Range):
        if node is ABSENT and not taken:
            raise Fail("missing", f"has no value at {pointer_text(path)}")
        keys: Sequence[Key] = [inner[0] for inner in matching_paths(node, [step])]
        if isinstance(step, Range):
            keys = CellRange(step.text).keys_in(node, with_empty=True)
        for key in keys:
            yield from named_values(child(node, key), steps[1:], (*path, key), taken + pointer_text((key,)))
    elif isinstance(step, Selector) and isinstance(node, list):
        matches = selected(step, node)
        if not matches and not taken:
            raise Fail("missing", f"has no member that matches {step}")
        for index in matches:
            yield from named_values(node[index], steps[1:], (*path, index), taken)
    else:
        trace(node, [step])  # A malformed selector fails here.
        key = step if isinstance(step, int) and isinstance(node, list) else str(step)
        yield from named_values(child(node, step), steps[1:], (*path, key), taken)
