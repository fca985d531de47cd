"""What a database defines, spelled alike however its statements were typed."""

from __future__ import annotations

import re
from typing import Any, Callable, Iterable, Iterator

# No closing mark is required, so that no search goes over the same text twice.
SQL_TOKEN = (
    rb"""(?s)--[^\n]*|/\*.*?(?:\*/|\Z)|(?:'[^']*'?)+|(?:"[^"]*"?)+|(?:`[^`]*`?)+|\[[^\]]*\]?"""
    rb"|[\w$\x80-\xff]+|[<>=!|]+|\S"
)


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def sql_tokens(sql: str) -> Iterator[str]:
    """Without comments, and in lower case but for strings. A name is quoted only if it is not one word."""
    for token in re.findall(SQL_TOKEN, sql.encode(errors="surrogateescape")):
        mark = token[:1]
        if mark in b'"`[':
            name = token[1:-1] if mark == b"[" else token[1:-1].replace(mark * 2, mark)
            token = name if re.fullmatch(rb"[\w$\x80-\xff]+", name) else b'"' + name.replace(b'"', b'""') + b'"'
        if not token.startswith((b"--", b"/*")):
            yield (token if mark == b"'" else token.lower()).decode(errors="surrogateescape")


def spelled_sql(tokens: Iterable[str]) -> str:
    pieces, last = [], "("
    for token in tokens:
        pieces.append(token if last in ("(", ".") or token in (")", ",", ".") else " " + token)
        last = token
    return "".join(pieces)


def check_constraints(sql: str) -> Iterator[str]:
    tokens: list[str] = []
    depth = 0
    for token in sql_tokens(sql):
        if tokens or token == "check":
            tokens.append(token)
            depth += (token == "(") - (token == ")")
        if len(tokens) > 1 and depth < 1:
            # Otherwise it is a column of that name.
            if tokens[1] == "(":
                yield spelled_sql(tokens)
            tokens, depth = [], 0


def table_definition(ask: Callable[[str], Iterable[Any]], table: str, sql: str) -> dict[str, Any]:
    def pragma(name: str, subject: str) -> list[Any]:
        # Not its table-valued form, which a table of that name would stand in for.
        return list(ask(f"PRAGMA {name}({quoted(subject)})"))

    def listed(names: Iterable[Any]) -> str:
        return "(" + ", ".join(map(str, names)) + ")"

    columns = {}
    for _, name, kind, is_required, default, _, _ in pragma("table_xinfo", table):
        tokens = list(sql_tokens(kind))
        if is_required:
            tokens.append("not null")
        if default and default.upper() != "NULL":
            tokens += ["default", *sql_tokens(default)]
        columns[name] = spelled_sql(tokens)
    constraints = list(check_constraints(sql))
    for _, index, _, origin, _ in pragma("index_list", table):
        if origin == "u":
            constraints.append("unique " + listed(row[2] for row in pragma("index_info", index)))
    keys: dict[int, list[Any]] = {}
    for row in pragma("foreign_key_list", table):
        keys.setdefault(row[0], []).append(row)
    for rows in keys.values():
        _, _, parent, _, to, on_update, on_delete, _ = rows[0]
        text = f"foreign key {listed(row[3] for row in rows)} references {parent}"
        if to:
            text += " " + listed(row[4] for row in rows)
        for event, action in (("update", on_update), ("delete", on_delete)):
            if action != "NO ACTION":
                text += f" on {event} {action.lower()}"
        constraints.append(text)
    return {"columns": columns, "constraints": sorted(constraints)}


def database_schema(ask: Callable[[str], Iterable[Any]], tables: Any) -> dict[str, Any]:
    """`ask` runs a query, and `tables` holds the names of the ordinary tables."""
    schema: dict[str, Any] = {"tables": {}, "indexes": {}, "views": {}, "triggers": {}, "virtual_tables": {}}
    groups = {"index": "indexes", "view": "views", "trigger": "triggers", "table": "virtual_tables"}
    listing = "SELECT type || '', name || '', rootpage, sql || '' FROM sqlite_master WHERE name NOT NULL AND sql != ''"
    for kind, name, page, sql in list(ask(listing)):
        if kind == "table" and name in tables:
            schema["tables"][name] = table_definition(ask, name, sql)
        elif kind in groups and not (kind == "table" and page):
            schema[groups[kind]][name] = spelled_sql(sql_tokens(sql))
    return schema
