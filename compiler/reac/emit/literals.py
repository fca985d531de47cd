"""The one way in which a task's text reaches code."""

import math
import unicodedata
from collections.abc import Mapping
from types import FunctionType
from typing import Any

from reac.ir.expressions import Call, IsThere, Lambda, Logic, Name, Not

_ESCAPES = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r", "\t": "\\t"}


def _is_plain(character: str) -> bool:
    """Letters, digits and signs of Unicode 3.2 stay readable; that table is the same in every Python."""
    table = unicodedata.ucd_3_2_0
    is_visible = table.category(character)[0] in "LNPS" and table.bidirectional(character) not in ("R", "AL")
    return " " <= character <= "~" or is_visible


def escaped(text: str) -> str:
    """The inside of a double-quoted Python string; it is also safe in a comment."""
    if text.isascii() and text.isprintable():
        return text.replace("\\", "\\\\").replace('"', '\\"')
    return "".join(_ESCAPES.get(c) or (c if _is_plain(c) else ascii(c)[1:-1]) for c in text)


def python(value: Any) -> str:
    """A Python expression for a JSON value, a tuple of them, a linked function or an IR expression."""
    match value:
        case str():
            return f'"{escaped(value)}"'
        case float() if not math.isfinite(value):
            return f'float("{value}")'
        case None | bool() | int() | float():
            return repr(value)
        case tuple():
            return f"({', '.join(map(python, value))}{',' if len(value) == 1 else ''})"
        case list():
            return f"[{', '.join(map(python, value))}]"
        case Mapping():
            return "{" + ", ".join(f"{python(key)}: {python(member)}" for key, member in value.items()) + "}"
        case Name(name):
            return name
        case Call(function, arguments):
            return f"{function}({', '.join(map(python, arguments))})"
        case Lambda(parameter, body):
            return f"lambda {parameter}: {python(body)}"
        case Logic(operator, parts):
            return f" {operator} ".join(map(_operand, parts))
        case Not(operand):
            return f"not {_operand(operand)}"
        case IsThere(operand):
            return f"{python(operand)} is not ABSENT"
        case FunctionType():
            return value.__name__
    raise TypeError(f"no literal for a {type(value).__name__}")


def _operand(value: Any) -> str:
    return f"({python(value)})" if isinstance(value, Logic) else python(value)
