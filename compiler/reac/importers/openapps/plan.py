"""What a task asks for, gathered while its steps are carried out."""

from dataclasses import dataclass, field
from typing import Any

from reac.importers.folders import Unfit, free_id
from reac.importers.openapps.state import FILE, AppState, Row
from reac.task.pointers import escape
from reac.task.problems import quote, suggestion


@dataclass
class Plan:
    """Steps change `end`, whose new and lost rows become checks. For other changes they add checks and exceptions."""

    seed: AppState
    end: AppState
    base_url: str | None
    expect: str = "act"
    reply: str | None = None
    checks: list[dict[str, Any]] = field(default_factory=list)
    exceptions: list[Any] = field(default_factory=list)
    tolerances: list[tuple[Row, float]] = field(default_factory=list)
    new_orders: list[Row] = field(default_factory=list)
    pays: bool = False

    def check(self, name: str, kind: str, **fields: Any) -> None:
        place = {} if kind == "reply_matches" else {"file": FILE}
        self.checks.append({"id": free_id(name, self.checks), "kind": kind, **place, **fields})

    def app(self, key: str) -> Any:
        if not self.end.get(key):
            raise Unfit(f"the initial state has no `{key}`", "save the state with that app switched on")
        return self.end[key]


def last_with(rows: list[Row], noun: str, key: str, value: str, field: str) -> Row:
    """OpenApps looks a name up exactly, and takes the last match."""
    for row in reversed(rows):
        if row[key] == value:
            return row
    names = [row[key] for row in rows]
    longer = [name for name in names if name.startswith(f"{value},")]
    fix = f"did you mean `{longer[0]}`?" if longer else suggestion(value, names)
    raise Unfit(f"it cannot be done: there is no {noun} {quote(value)}", fix, field)


def remove(rows: list[Row], row: Row) -> None:
    rows[:] = [other for other in rows if other is not row]


def next_id(rows: list[Row]) -> int:
    return 1 + max((row["id"] for row in rows if type(row.get("id")) is int), default=0)


def selector(key: str, value: Any, *, negated: bool = False) -> str:
    if "][" in str(value):
        raise Unfit(f"no pointer can name {quote(value)}, which holds `][`", "rename it")
    typed = "" if isinstance(value, str) else ":"
    negation = "!" if negated else ""
    return escape(f"[{key}{typed}{negation}={value}]")
