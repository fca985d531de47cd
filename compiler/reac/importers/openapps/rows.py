"""The lists of rows in the state, and the `where` that stands for a row of each."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from reac.importers.openapps.likeness import flag, link, money, names, text, typed_text
from reac.importers.openapps.plan import Plan
from reac.importers.openapps.purchases import naming_new_order
from reac.importers.openapps.state import AppState, Row

Where = dict[str, Any]
# A place that is saved again from a search lands near its old pin, not on it.
PIN_DRIFT_KM = 0.5


@dataclass(frozen=True)
class RowList:
    """`key` holds the fields that people know a row by."""

    noun: str
    path: tuple[str, ...]
    key: tuple[str, ...]
    where: Callable[[Plan, Row], Where]
    ordered: bool = False

    @property
    def pointer(self) -> str:
        return "/" + "/".join(self.path)

    def rows(self, state: AppState) -> list[Row]:
        found: Any = state
        for name in self.path:
            found = (found or {}).get(name)
        return list(found or [])


def _todo(plan: Plan, row: Row) -> Where:
    return {"title": typed_text(row["title"]), "done": flag(row.get("done"))}


def _event(plan: Plan, row: Row) -> Where:
    return {
        "title": typed_text(row["title"]),
        "date": text(row["date"]),
        "description": typed_text(row.get("description")),
        "location": text(row.get("location")),
        "url": link(row.get("url")),
        "invitees": {"equals": names(row.get("invitees")), "as_set": True, "loose": True, "empty_is_absent": True},
        "recurring": row.get("recurring") or {"empty": True},
    }


def _place(plan: Plan, row: Row) -> Where:
    tolerance = next((km for place, km in plan.tolerances if place is row), PIN_DRIFT_KM)
    name = {**text(row["name"].partition(",")[0].strip() or row["name"]), "before": ","}
    return {"name": name, "coords": {"equals": row["coords"], "within_km": tolerance}}


def _cart_line(plan: Plan, row: Row) -> Where:
    where: Where = {key: {"equals": row[key], "loose": True} for key in ("sku", "title", "options") if key in row}
    where |= {key: row[key] for key in ("quantity", "unit_price") if key in row}
    return {**where, "selected": flag(row.get("selected"))}


def _order(plan: Plan, row: Row) -> Where:
    where = {key: text(row[key]) for key in ("name", "address", "status", "card_last4")}
    return {**where, "total": money(row["total"]), "items": {"equals": row["items"], "loose": True}}


def _ledger_row(plan: Plan, row: Row) -> Where:
    naming = naming_new_order(plan, row["description"])
    return {
        "account_id": row["account_id"],
        "description": {**naming, "loose": True} if naming else typed_text(row["description"]),
        "type": text(row["type"]),
        "amount": money(row["amount"]),
        "date": None,
        "balance": None,
    }


def _file(plan: Plan, row: Row) -> Where:
    where: Where = {key: row[key] for key in ("path", "kind", "size", "sha256", "deleted", "deleted_on") if key in row}
    if row["kind"] != "folder" and row.get("size") is None and row.get("sha256") is None:
        where = {key: value for key, value in where.items() if key not in ("size", "sha256")}
    return {**where, "path": naming_new_order(plan, row["path"]) or row["path"]}


ROW_LISTS = (
    RowList("todo", ("todo",), ("title",), _todo),
    RowList("event", ("calendar",), ("title", "date"), _event),
    RowList("place", ("map",), ("name",), _place),
    RowList("cart-line", ("online_shop", "cart"), ("sku",), _cart_line, ordered=True),
    RowList("order", ("online_shop", "orders"), (), _order),
    RowList("transaction", ("openbanking", "transactions"), (), _ledger_row, ordered=True),
    RowList("file", ("files", "files"), ("path", "deleted"), _file),
)
