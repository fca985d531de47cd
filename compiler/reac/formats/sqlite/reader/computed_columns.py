"""A computed column is worked out on every read, and no time limit stops SQLite within one call of a function."""

from __future__ import annotations

import re
from typing import Iterator

from reac.formats.sqlite.reader.schema import sql_tokens
from reac.runtime.failure import Fail

# By function, the arguments that must be short literals, so that its time and its result grow only with its input.
SQL_LITERAL_ARGUMENTS = {
    "format": (0,),
    "glob": (0,),
    "instr": (1,),
    "like": (0,),
    "ltrim": (1,),
    "printf": (0,),
    "replace": (1, 2),
    "rtrim": (1,),
    "trim": (1,),
}


def sql_arguments(tokens: list[str], start: int) -> tuple[list[list[str]], int]:
    """What stands in the brackets that open at `start`, split at its commas, and where they end."""
    arguments: list[list[str]] = [[]]
    depth = 0
    for at in range(start + 1, len(tokens)):
        depth += (tokens[at] == "(") - (tokens[at] == ")")
        if depth < 0:
            return arguments, at + 1
        if depth == 0 and tokens[at] == ",":
            arguments.append([])
        else:
            arguments[-1].append(tokens[at])
    return arguments, len(tokens)


def computed_expressions(sql: str) -> Iterator[list[str]]:
    """Those of the columns that are not stored."""
    tokens = list(sql_tokens(sql))
    at = 0
    while at < len(tokens):
        end = at + 1
        if tokens[at : at + 2] == ["as", "("]:
            end = sql_arguments(tokens, at + 1)[1]
            if tokens[end : end + 1] != ["stored"]:
                yield tokens[at + 1 : end]
        at = end


def is_short_literal(tokens: list[str]) -> bool:
    return bool(re.fullmatch(r"(?s)'[^']{0,100}'|''''|char \( [0-9 ,]{1,40} \)", " ".join(tokens)))


def call_growth(name: str, arguments: list[list[str]]) -> float:
    """How many times longer than its input the result can be. Infinite if the call's cost has no bound."""
    literals = [arguments[index] for index in SQL_LITERAL_ARGUMENTS[name] if index < len(arguments)]
    if not all(map(is_short_literal, literals)):
        return float("inf")
    if name in ("format", "printf") and re.search(r"%[^a-z%]*(\*|[0-9]{4})", literals[0][0]):
        return float("inf")
    if name == "replace" and len(literals) == 2:
        old, new = (len(each[0]) - 2 if len(each) == 1 else len(each) // 2 - 1 for each in literals)
        return max(1, new / max(1, old))
    return 1


def refuse_costly_columns(sql: str) -> None:
    if not re.search(r"(?i)\bas\b", sql):
        return
    growth = 1.0
    for tokens in computed_expressions(sql):
        for at, (token, following) in enumerate(zip(tokens, tokens[1:])):
            if token in ("like", "glob") and (following != "(" or tokens[at - 1] not in ("(", ",")):
                # As an operator, it has its pattern after it.
                is_joined = tokens[at + 2 : at + 3] in (["||"], ["collate"], ["-"])
                growth *= 1 if is_short_literal([following]) and not is_joined else float("inf")
            elif following == "(" and token in SQL_LITERAL_ARGUMENTS:
                growth *= call_growth(token, sql_arguments(tokens, at + 1)[0])
            elif following == "(" and token in ("randomblob", "zeroblob"):
                growth = float("inf")
            if growth > 1000:
                raise Fail("limit", "is over the limit on what a computed column may do")
