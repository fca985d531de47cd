"""Reading a YAML task file as Hydra does, keeping the place of each key."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import yaml

from reac.errors import Diagnostic, Refusal
from reac.importers.json_input import read_input
from reac.task.origin import DEPTH_LIMIT
from reac.task.problems import quote

# Aliases let a small file stand for a huge value.
VALUE_LIMIT = 500_000
_TAG = "tag:yaml.org,2002:"


@dataclass(frozen=True)
class Place:
    """`line` and `column` count from 0, as the YAML library's do."""

    path: Path
    lines: list[str]
    line: int = 0
    column: int = 0

    def diagnostic(self, message: str, fix: str, severity: Literal["error", "warning"] = "error") -> Diagnostic:
        source = self.lines[self.line] if self.line < len(self.lines) else None
        return Diagnostic(message, str(self.path), self.line + 1, self.column + 1, None, fix, source, severity)

    def refusal(self, message: str, fix: str) -> Refusal:
        return Refusal([self.diagnostic(message, fix)])


class Mapping(dict[str, Any]):
    """A YAML mapping that knows where it and its keys stand."""

    def __init__(self, place: Place) -> None:
        self.place = place
        self.places: dict[str, Place] = {}

    def place_of(self, key: str | None) -> Place:
        return self.places.get(key or "", self.place)

    def take(self, other: "Mapping", key: str) -> None:
        self[key], self.places[key] = other[key], other.places[key]

    def merge(self, later: "Mapping") -> None:
        for key, value in later.items():
            if isinstance(value, Mapping) and isinstance(self.get(key), Mapping):
                self[key].merge(value)
            else:
                self.take(later, key)


class _Loader(yaml.SafeLoader):
    """OmegaConf's scalars: a date stays a string, and 1e3 is a number."""

    yaml_implicit_resolvers = {
        first: [resolver for resolver in resolvers if resolver[0] not in (_TAG + "timestamp", _TAG + "value")]
        for first, resolvers in yaml.SafeLoader.yaml_implicit_resolvers.items()
    }


_Loader.add_implicit_resolver(
    _TAG + "float", re.compile(r"[-+]?[0-9][0-9_]*(\.[0-9_]*)?[eE][-+]?[0-9]+$"), list("-+0123456789")
)


class _Document:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.text = read_input(path).text
        self.lines = re.split("\r\n|[\r\n\x85\u2028\u2029]", self.text)
        self.values = 0

    def place(self, mark: Any) -> Place:
        return Place(self.path, self.lines, mark.line, mark.column)

    def read(self) -> Any:
        try:
            self.loader = _Loader(self.text)
            node = self.loader.get_single_node()
            return None if node is None else self.value(node, 0)
        except yaml.MarkedYAMLError as error:
            message = f"not valid YAML: {', '.join(filter(None, [error.context, error.problem]))}"
            fix = "indent with spaces, and put text that holds `: ` or starts with a sign in quotes"
            raise self.place(error.problem_mark).refusal(message, fix) from None
        except yaml.reader.ReaderError as error:
            place = Place(self.path, self.lines, self.text.count("\n", 0, error.position))
            raise place.refusal("not valid YAML: the line holds a control character", "remove it") from None
        except RecursionError:
            raise Place(self.path, self.lines).refusal("the file nests too deep", "flatten it") from None

    def value(self, node: yaml.Node, depth: int) -> Any:
        self.values += 1
        if depth > DEPTH_LIMIT or self.values > VALUE_LIMIT:
            message = f"the file is over the limit of {DEPTH_LIMIT} levels or {VALUE_LIMIT} values"
            raise self.place(node.start_mark).refusal(message, "see that no anchor holds an alias of itself")
        if isinstance(node, yaml.MappingNode):
            return self.mapping(node, depth + 1)
        if isinstance(node, yaml.SequenceNode):
            return [self.value(member, depth + 1) for member in node.value]
        try:
            return self.loader.construct_object(node)
        except (ValueError, LookupError, AttributeError, yaml.YAMLError):
            message = f"{quote(node.value)} cannot be read as {node.tag.removeprefix(_TAG)}"
            raise self.place(node.start_mark).refusal(message, "put it in quotes, with no tag") from None

    def mapping(self, node: yaml.MappingNode, depth: int) -> Mapping:
        found, inherited = Mapping(self.place(node.start_mark)), []
        for key, member in node.value:
            place, value = self.place(key.start_mark), self.value(member, depth)
            if key.tag == _TAG + "merge":
                inherited += value if isinstance(value, list) else [value]
                if not all(isinstance(other, Mapping) for other in inherited):
                    raise place.refusal("`<<` merges mappings only", "give it the alias of a mapping")
            elif not isinstance(key, yaml.ScalarNode):
                raise place.refusal("a key must be plain text", "put it in quotes")
            elif key.value in found:
                first = found.places[key.value].line + 1
                raise place.refusal(f"duplicate key {quote(key.value)}", f"keep this one or that on line {first}")
            else:
                found[key.value], found.places[key.value] = value, place
        for other in inherited:
            for name in [name for name in other if name not in found]:
                found.take(other, name)
        return found


def read_tasks(path: Path, including: tuple[Path, ...] = ()) -> Mapping:
    """The file's tasks, merged in order with those of the files in its `defaults`."""
    document = _Document(path)
    own, merged = document.read(), Mapping(Place(path, document.lines))
    if own is None:
        return merged
    if not isinstance(own, Mapping):
        raise merged.place.refusal("the file is not a map of tasks", "write each task under its key, as `my_task:`")
    place, names = own.place_of("defaults"), own.pop("defaults", None) or []
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise place.refusal("`defaults` must be a list of file names", "write one `- name` a line")
    for name in names if "_self_" in names else [*names, "_self_"]:
        merged.merge(own if name == "_self_" else _included(name, place, (*including, path)))
    return merged


def _included(name: str, place: Place, including: tuple[Path, ...]) -> Mapping:
    path = including[-1].parent / (name if name.endswith((".yaml", ".yml")) else f"{name}.yaml")
    if not path.is_file():
        raise place.refusal(f"`defaults` names {quote(name)}, but there is no {path}", "add the file, or drop the name")
    if any(path.samefile(outer) for outer in including):
        cycle = " -> ".join(file.name for file in (*including, path))
        raise place.refusal(f"`defaults` goes in a circle: {cycle}", f"drop {quote(name)}")
    return read_tasks(path, including)
