"""From a plan to checks: one for each thing that changes, and a guard on all the rest."""

from typing import Any

from reac.importers.folders import Unfit
from reac.importers.openapps.everyday import USER
from reac.importers.openapps.likeness import money, typed_text
from reac.importers.openapps.plan import Plan, selector
from reac.importers.openapps.purchases import BALANCES
from reac.importers.openapps.rows import PIN_DRIFT_KM, ROW_LISTS, RowList, Where
from reac.importers.openapps.state import FILE, Row, uncompared
from reac.reference.matching import fits
from reac.task.kinds import looks_like_timestamp
from reac.task.matchers import read_where
from reac.task.problems import Problems

_TOP_LEVEL_CHECKS = 32
_LOOSE = {"loose": True}
# For each app, what is not the user's data.
_NOISE = {
    "todo": ["/todo/*/id"],
    "calendar": ["/calendar/*/id"],
    "map": ["/map/*/markerStyle"],
    "messenger": ["/messenger/*/messages/*/2"],
}
_PURCHASE_NOISE = [
    "/online_shop/orders/*/order_id",
    "/online_shop/orders/*/date",
    "/openbanking/transactions/*/id",
    "/openbanking/transactions/*/position",
]
_UNORDERED = {
    **{key: f"/{key}" for key in ("todo", "calendar", "map", "messenger")},
    "codeeditor": "/codeeditor/**/children",
    "files": "/files/files",
}
_COMPARE: dict[str, dict[str, dict[str, Any]]] = {
    "todo": {"/todo": _LOOSE, "/todo/*/done": {"as_boolean": True}},
    "calendar": {
        "/calendar": {"loose": True, "empty_is_absent": True},
        "/calendar/*/invitees": {"loose": True, "empty_is_absent": True, "as_set": True},
        "/calendar/*/url": {"ignore_case": True, "empty_is_absent": True},
    },
    "map": {"/map/*/name": {"loose": True, "before": ","}, "/map/*/coords": {"within_km": PIN_DRIFT_KM}},
    "messenger": {"/messenger": _LOOSE},
    "codeeditor": {"/codeeditor/**/content": {"trim_lines": True}},
    "online_shop": {"/online_shop": _LOOSE},
    "openbanking": {"/openbanking": _LOOSE},
}


def build_checks(plan: Plan) -> list[dict[str, Any]]:
    for listed in ROW_LISTS:
        _check_rows(plan, listed)
    for before, after in zip(plan.seed["messenger"], plan.end["messenger"], strict=True):
        if before != after:
            _check_thread(plan, after, len(before["messages"]))
    if plan.new_orders:
        _check_balances(plan)
    checks = [{**check, "allow_volatile": True} if _names_a_time(check) else check for check in plan.checks]
    if not checks and plan.expect == "act":
        raise Unfit("it is already done: the initial state is what it asks for", "ask for a change")
    if len(checks) >= _TOP_LEVEL_CHECKS:
        checks = [{"id": "steps", "kind": "all_of", "checks": checks}]
    return [*checks, _guard(plan)]


def _names_a_time(value: Any) -> bool:
    """A time in a check is one that the task asks for, never one that an app stamps."""
    return any(map(_names_a_time, value.values())) if isinstance(value, dict) else looks_like_timestamp(value)


def _count(plan: Plan, listed: RowList, where: Where) -> int:
    matcher = read_where(where, (), Problems.ignored())
    return sum(fits(row, matcher, plan.end) for row in listed.rows(plan.end))


def _changes(before: list[Row], after: list[Row]) -> tuple[list[Row], list[tuple[int, Row]]]:
    """The rows that go, and those that come, with their index."""
    gone, come = list(before), []
    for index, row in enumerate(after):
        if row in gone:
            gone.remove(row)
        else:
            come.append((index, row))
    return gone, come


def _check_rows(plan: Plan, listed: RowList) -> None:
    """Counts say that the change was made; the guard's allowances say that it was made no more than once."""
    gone, come = _changes(listed.rows(plan.seed), listed.rows(plan.end))
    removed = [_removed_where(plan, listed, row) for row in gone]
    added = [listed.where(plan, row) for _, row in come]
    for action, wheres in (("added", added), ("removed", removed)):
        for where in _distinct(wheres):
            _check_count(plan, listed, action, where)
    if listed.ordered:
        for (index, _), where in zip(come, added, strict=True):
            plan.exceptions.append({**_allowance(listed, "added", where, 1), "at": index})
    else:
        plan.exceptions += [_allowance(listed, "added", where, added.count(where)) for where in _distinct(added)]
    plan.exceptions += [_allowance(listed, "removed", where, removed.count(where)) for where in _distinct(removed)]


def _distinct(wheres: list[Where]) -> list[Where]:
    return [where for index, where in enumerate(wheres) if where not in wheres[:index]]


def _check_count(plan: Plan, listed: RowList, action: str, where: Where) -> None:
    name = f"{listed.noun}-{action}"
    if count := _count(plan, listed, where):
        plan.check(name, "row_count", pointer=listed.pointer, where=where, equals=count)
    else:
        plan.check(name, "row_absent", pointer=listed.pointer, where=where)


def _allowance(listed: RowList, action: str, where: Where, most: int) -> dict[str, Any]:
    return {"pointer": listed.pointer, action: {"at_most": most}, "where": where}


def _removed_where(plan: Plan, listed: RowList, row: Row) -> Where:
    """The row's key, unless a row that stays shares it."""
    whole = listed.where(plan, row)
    key = {name: whole[name] for name in listed.key}
    return whole if _count(plan, listed, key) else key


def _check_thread(plan: Plan, thread: Row, first_sent: int) -> None:
    """The contact answers each message at once, with text that no task can know."""
    pointer = f"/messenger/{selector('user', thread['user'])}/messages"
    sent = [message[0] for message in thread["messages"][first_sent:]]
    replies: dict[str, Any] = {"pointer": pointer, "added": {"at_most": len(sent)}, "where": {"/1": {"not": USER}}}
    texts = [{"pointer": f"{pointer}/{at}/0", "match": typed_text(text)} for at, text in enumerate(sent, first_sent)]
    if len(sent) == 1:
        replies["at"] = -1
    else:
        plan.check("sent-before-any-reply", "value_equals", pointer=f"{pointer}/{first_sent}/1", value=USER)
    rules = {"except": [f"{pointer}/*/2", replies], "compare": [{"pointer": pointer, "match": _LOOSE}, *texts]}
    plan.check("message-sent", "same_as", pointer=pointer, **rules)
    plan.exceptions.append(pointer)


def _check_balances(plan: Plan) -> None:
    for before, after in zip(plan.seed["openbanking"]["accounts"], plan.end["openbanking"]["accounts"], strict=True):
        if before == after:
            continue
        for key in BALANCES:
            pointer = f"/openbanking/accounts/{selector('id', after['id'])}/{key}"
            plan.check(key.replace("_", "-"), "value_matches", pointer=pointer, match=money(after[key]))
            plan.exceptions.append(pointer)


def _guard(plan: Plan) -> dict[str, Any]:
    filled = [key for key, value in plan.seed.items() if value]
    noise = ["/_*", *(f"/{key}" for key in uncompared(plan.seed))]
    noise += [pointer for key in filled for pointer in _NOISE.get(key, ())]
    unordered = [_UNORDERED[key] for key in filled if key in _UNORDERED]
    if plan.pays:
        noise += _PURCHASE_NOISE
        unordered.append("/online_shop/orders")
    compare = [{"pointer": at, "match": match} for key in filled for at, match in _COMPARE.get(key, {}).items()]
    rules = {"except": noise + plan.exceptions, "unordered": unordered, "compare": compare}
    stated = {field: entries for field, entries in rules.items() if entries}
    return {"id": "nothing-else", "kind": "unchanged", "file": FILE, **stated}
