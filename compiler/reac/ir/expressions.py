"""Expressions that an operation hands to the runtime. Any other value among their parts is a literal."""

from dataclasses import dataclass
from typing import Any, Literal


@dataclass(frozen=True)
class Name:
    """A name of the runtime's or the template's, never text from a task."""

    id: str


@dataclass(frozen=True)
class Call:
    function: str
    arguments: tuple[Any, ...]


@dataclass(frozen=True)
class Lambda:
    parameter: str
    body: Any


@dataclass(frozen=True)
class Logic:
    operator: Literal["and", "or"]
    parts: tuple[Any, ...]


@dataclass(frozen=True)
class Not:
    operand: Any


@dataclass(frozen=True)
class IsThere:
    operand: Any


Expression = Name | Call | Lambda | Logic | Not | IsThere


def call(function: str, *arguments: Any) -> Call:
    return Call(function, arguments)


def joined(operator: Literal["and", "or"], parts: list[Expression]) -> Expression:
    return parts[0] if len(parts) == 1 else Logic(operator, tuple(parts))
