"""Steps in the Files app, whose rows are the files, the bin and the empty folders."""

import itertools
import posixpath
from collections.abc import Iterator
from contextlib import contextmanager

from reac.importers.folders import Unfit
from reac.importers.openapps.classes import Step
from reac.importers.openapps.plan import Plan, last_with, remove
from reac.importers.openapps.state import Row
from reac.task.problems import quote, suggestion

# Spelled out, since the `calendar` module's names follow the locale.
_MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)


def _live(rows: list[Row]) -> list[Row]:
    return [row for row in rows if not row["deleted"]]


def _parents(rows: list[Row]) -> set[str]:
    paths = [row["path"].split("/") for row in _live(rows)]
    return {"/".join(names[:length]) for names in paths for length in range(1, len(names))}


def _folders(rows: list[Row]) -> set[str]:
    return _parents(rows) | {row["path"] for row in _live(rows) if row["kind"] == "folder"}


def _taken(rows: list[Row]) -> set[str]:
    return _parents(rows) | {row["path"] for row in _live(rows)}


def _new_row(path: str, kind: str, size: int | None) -> Row:
    return {"path": path, "kind": kind, "size": size, "sha256": None, "deleted": False, "deleted_on": None}


@contextmanager
def _changing(plan: Plan) -> Iterator[list[Row]]:
    """The rows, to be changed in place. Afterwards exactly the empty folders have rows, as in the app."""
    rows: list[Row] = plan.app("files")["files"]
    parents = _parents(rows)
    yield rows
    rows += [_new_row(path, "folder", 0) for path in sorted(parents - _taken(rows))]
    filled = _parents(rows)
    rows[:] = [row for row in rows if row["deleted"] or row["kind"] != "folder" or row["path"] not in filled]


def _free_path(rows: list[Row], path: str) -> str:
    stem, extension = posixpath.splitext(path)
    paths = itertools.chain([path], (f"{stem} ({number}){extension}" for number in itertools.count(2)))
    return next(path for path in paths if path not in _taken(rows))


def _live_row(rows: list[Row], step: Step) -> Row:
    return last_with(_live(rows), "file", "path", step["path"], "path")


def _binned_row(rows: list[Row], step: Step) -> Row:
    binned = [row for row in rows if row["deleted"] and step["deleted_on"] in (None, row.get("deleted_on"))]
    noun = "binned file" if step["deleted_on"] is None else f"file binned on {step['deleted_on']} called"
    found = last_with(binned, noun, "path", step["path"], "path")
    if sum(row["path"] == step["path"] for row in binned) > 1:
        raise Unfit(f"several binned files are called {quote(step['path'])}", "tell them apart by `deleted_on`", "path")
    return found


def _require_free(rows: list[Row], path: str, field: str | None) -> None:
    if path in _taken(rows):
        raise Unfit(f"it cannot be done: {quote(path)} is taken", "start from a state without it", field)


def add_pdf(plan: Plan, path: str) -> None:
    """With no size and no digest, the row stands for any bytes."""
    with _changing(plan) as rows:
        _require_free(rows, path, None)
        rows.append(_new_row(path, "application/pdf", None))


def delete(plan: Plan, step: Step) -> None:
    with _changing(plan) as rows:
        _live_row(rows, step).update(deleted=True, deleted_on=step["deleted_on"])


def restore(plan: Plan, step: Step) -> None:
    with _changing(plan) as rows:
        _binned_row(rows, step).update(path=_free_path(rows, step["path"]), deleted=False, deleted_on=None)


def purge(plan: Plan, step: Step) -> None:
    with _changing(plan) as rows:
        remove(rows, _binned_row(rows, step))


def rename(plan: Plan, step: Step) -> None:
    if "/" in step["new_name"]:
        raise Unfit("it cannot be done: a name holds no /", "use MoveFileTask to change the folder", "new_name")
    with _changing(plan) as rows:
        row, path = _live_row(rows, step), posixpath.join(posixpath.dirname(step["path"]), step["new_name"])
        _require_free(rows, path, "new_name")
        row["path"] = path


def move(plan: Plan, step: Step) -> None:
    with _changing(plan) as rows:
        row, folder = _live_row(rows, step), step["folder"].strip("/")
        if folder and folder not in _folders(rows):
            fix = suggestion(folder, sorted(_folders(rows)))
            raise Unfit(f"it cannot be done: there is no folder {quote(folder)}", fix, "folder")
        if folder != posixpath.dirname(row["path"]):
            row["path"] = _free_path(rows, posixpath.join(folder, posixpath.basename(row["path"])))


def download_statement(plan: Plan, step: Step) -> None:
    bank, wanted = plan.app("openbanking"), step["account"]
    accounts = [row for row in bank["accounts"] if row["name"] == wanted or row["account_number"].endswith(wanted)]
    if len(accounts) != 1:
        fix = suggestion(wanted, [row["name"] for row in bank["accounts"]])
        raise Unfit(f"it cannot be done: {len(accounts)} accounts match {quote(wanted)}", fix, "account")
    year, month = step["month"][:4], _MONTHS[int(step["month"][5:]) - 1]
    dates = [row["date"] or "" for row in bank["transactions"] if row["account_id"] == accounts[0]["id"]]
    if not any(date.startswith(month[:3]) and date.endswith(year) for date in dates):
        message = f"it cannot be done: the account has no transaction in {month} {year}"
        raise Unfit(message, "choose a month that has a statement", "month")
    name = accounts[0]["name"].replace("/", "-").replace("\\", "-")
    add_pdf(plan, f"Statements/{name} \N{EM DASH} {month} {year}.pdf")
