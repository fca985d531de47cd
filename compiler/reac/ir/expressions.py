"""Expressions that an operation hands to the runtime. Any other value among their parts is a literal."""

from collections.abc import Callable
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


def call(function: str | Callable[..., Any], *arguments: Any) -> Call:
    """`function` is a linked function, or its name."""
    return Call(function if isinstance(function, str) else function.__name__, arguments)


def joined(operator: Literal["and", "or"], parts: list[Expression]) -> Expression:
    return parts[0] if len(parts) == 1 else Logic(operator, tuple(parts))
