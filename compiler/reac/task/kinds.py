"""Building each kind of check from JSON that the schema has accepted."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from reac.runtime.listing import is_clutter
from reac.task import many, model
from reac.task.matchers import read_matcher, read_where
from reac.task.origin import Location
from reac.task.paths import LITERAL_STAR, glob_root, read_glob, read_path
from reac.task.pointers import parse_selector
from reac.task.problems import Problems, quote
from reac.task.rules import read_bounds, read_rules
from reac.task.written import Written

GROUP_DEPTH = 3

_CLUTTER_ENDINGS = ("-wal", "-shm", "-journal", ".bak", ".lock", ".swp", "#")
_ROW_BOUNDS = {"row_present": model.Bounds(at_least=1), "row_absent": model.Bounds(at_most=0)}


def _existence(check: Written) -> model.Check:
    subject, _, state = check.raw["kind"].partition("_")
    for_good = check.raw.get("for_good", False)
    no_copies = for_good or check.raw.get("no_copies", False)
    if no_copies and state == "present":
        check.error("kind", "`no_copies` and `for_good` are for what must be absent", "remove them")
    return model.Existence(
        **check.on_file(),
        is_folder=subject == "folder",
        present=state == "present",
        no_copies=no_copies,
        for_good=for_good,
    )


def _file_count(check: Written) -> model.Check:
    glob = read_glob(check.raw["glob"], (*check.at, "glob"), check.problems)
    return model.FileCount(
        **check.common(),
        glob=glob,
        root=glob_root(glob).replace(LITERAL_STAR, "*"),
        with_clutter=_asks_for_clutter(glob),
        bounds=read_bounds(check.raw),
    )


def _asks_for_clutter(glob: str) -> bool:
    """Whether the glob, or a folder on its way, names clutter outright, as `**/*~` does."""
    if glob.endswith(_CLUTTER_ENDINGS):
        return True
    names = glob.split("/")
    return any(is_clutter("/".join(names[:end]), end < len(names), {"*"}) for end in range(1, len(names) + 1))


def _file_size(check: Written) -> model.Check:
    return model.FileSize(**check.on_file(), bounds=read_bounds(check.raw))


def _file_hash(check: Written) -> model.Check:
    return model.FileHash(**check.on_file(), sha256=check.raw["sha256"].lower())


def _lines(check: Written) -> model.Check:
    return model.Lines(**check.on_file(), lines=tuple(check.raw["lines"]), present=check.raw["kind"] == "lines_present")


def _line_count(check: Written) -> model.Check:
    raw = check.raw
    matcher = check.matcher(has_view=False, has_place=False) if "match" in raw else None
    bounds = read_bounds(raw)
    return model.LineCount(
        **check.on_file(), exact=raw.get("exact"), contains=raw.get("contains"), matcher=matcher, bounds=bounds
    )


def _value(check: Written) -> model.Check:
    return model.Value(**check.on_file(), pointer=check.pointer(), matcher=check.matcher())


def _value_absent(check: Written) -> model.Check:
    return model.ValueAbsent(**check.on_file(), pointer=check.pointer())


def _text(check: Written) -> model.Check:
    raw = check.raw
    options = {"normalize_whitespace": True} if raw.get("normalize_whitespace") else {}
    value = raw["value"]
    needle = value.strip() if options else value
    if raw["kind"] != "text_equals" and not needle:
        check.error("value", "every text holds an empty `value`", "give it some text")
        # Or the matcher would report it again.
        value = "?"
    tests: dict[str, dict[str, Any]] = {
        "text_equals": {"equals": value},
        "text_contains": {"contains": value},
        "text_absent": {"not": {"contains": value}},
    }
    matcher = read_matcher({**tests[raw["kind"]], **options}, check.at, check.problems)
    pointer = check.pointer(may_be_empty=True)
    return model.Text(**check.on_file(), pointer=pointer, matcher=matcher, attribute=raw.get("text_attribute"))


def _member_count(check: Written) -> model.Check:
    raw = check.raw
    matching = parse_selector(raw.get("matching", ""))
    if "matching" in raw and matching is None:
        check.error("matching", f"{quote(raw['matching'])} is no selector", "write it as [name=entry] or [@id=x]")
    pointer = check.pointer(may_be_empty=True)
    return model.MemberCount(**check.on_file(), pointer=pointer, matching=matching, bounds=read_bounds(raw))


def _rows(check: Written) -> model.Check:
    raw = check.raw
    if "table" in raw and "pointer" in raw:
        check.error("pointer", "the check has both `table` and `pointer`", "keep one")
    where = read_where(raw["where"], (*check.at, "where"), check.problems) if "where" in raw else None
    if where:
        check.refuse_relative("where", where)
    bounds = _ROW_BOUNDS.get(raw["kind"]) or read_bounds(raw)
    pointer = check.optional_pointer()
    return model.Rows(**check.on_file(), table=raw.get("table"), pointer=pointer, where=where, bounds=bounds)


def _cell(check: Written) -> model.Check:
    raw = check.raw
    if raw.get("formula") is False:
        check.error("formula", "`formula` is a formula, or true for any", "to check what the cell shows, use `value`")
    matcher = None if "formula" in raw else check.matcher(has_view=False)
    return model.Cell(
        **check.on_file(), sheet=raw.get("sheet"), cell=raw["cell"], formula=raw.get("formula"), matcher=matcher
    )


def _everything_under(folder: str | None) -> list[str]:
    globs = ["*", "**", "**/*"]
    return [*globs, folder, *(f"{folder}/{glob}" for glob in globs)] if folder else globs


def _comparison(check: Written) -> model.Check:
    raw = check.raw
    if raw["kind"] == "unchanged" and raw.get("guard") is False:
        check.error("guard", "`unchanged` is always a guard", "remove `guard`")
    if "reference" in raw:
        read_path(raw["reference"], (*check.at, "reference"), check.problems, "the task's folder")
    rules = tuple(read_rules(raw, check.at, check.problems))
    for rule in rules:
        if rule.action == "skip" and not rule.pointer and rule.file in _everything_under(raw.get("file")):
            check.problems.error(rule.at, "the entry excepts everything, so the check cannot fail", "name a part")
    pointer = check.optional_pointer()
    globs = enumerate(raw.get("resaved", ()))
    resaved = tuple(read_glob(glob, (*check.at, "resaved", index), check.problems) for index, glob in globs)
    reference = raw.get("reference")
    return model.Comparison(**check.on_file(), reference=reference, pointer=pointer, rules=rules, resaved=resaved)


def _reply(check: Written) -> model.Check:
    return model.Reply(**check.common(), matcher=check.matcher(has_view=False, has_place=False))


def _group(check: Written) -> model.Check:
    if check.at.count("checks") > GROUP_DEPTH:
        check.error("kind", f"groups nest at most {GROUP_DEPTH} deep", "flatten the group")
    members = []
    for index, raw in enumerate(check.raw["checks"]):
        at = (*check.at, "checks", index)
        for key in sorted(raw.keys() & {"weight", "guard"}):
            message = f"`{key}` has no effect inside a group"
            check.problems.error((*at, key), message, "put it on the group", on_key=True)
        inherited = {"allow_volatile": True} if check.raw.get("allow_volatile") else {}
        members.append(read_check({**inherited, **raw}, at, f"{check.id}-{index + 1}", check.problems))
    return model.Group(**check.common(), checks=tuple(members))


_BUILDERS: dict[str, Callable[[Written], model.Check]] = {
    "file_present": _existence,
    "file_absent": _existence,
    "folder_present": _existence,
    "folder_absent": _existence,
    "file_count": _file_count,
    "file_size": _file_size,
    "file_hash": _file_hash,
    "lines_present": _lines,
    "lines_absent": _lines,
    "line_count": _line_count,
    "value_equals": _value,
    "value_matches": _value,
    "value_absent": _value_absent,
    "text_equals": _text,
    "text_contains": _text,
    "text_absent": _text,
    "member_count": _member_count,
    "row_present": _rows,
    "row_absent": _rows,
    "row_count": _rows,
    "cell_equals": _cell,
    "values_match": many.values_match,
    "cells_compute": many.cells_compute,
    "same_rows": many.same_rows,
    "labelled_values": many.labelled_values,
    "unchanged": _comparison,
    "same_as": _comparison,
    "reply_matches": _reply,
    "any_of": _group,
    "all_of": _group,
}

_TIMESTAMP = re.compile(
    r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d([.,]\d+)?)? ?(Z|[+-]\d\d(:?\d\d)?)?"
    r"|(Mon|Tue|Wed|Thu|Fri|Sat|Sun) [A-Z][a-z]{2} +\d{1,2} \d\d:\d\d:\d\d \d{4}\s*",
    re.ASCII,
)


def looks_like_timestamp(value: Any) -> bool:
    return isinstance(value, str) and _TIMESTAMP.fullmatch(value) is not None


def read_check(raw: dict[str, Any], at: Location, default_id: str, problems: Problems) -> model.Check:
    for place, value in _expected_values(raw):
        if looks_like_timestamp(value) and not raw.get("allow_volatile"):
            message = f"{quote(value)} looks like a time that the app stamps, which another run will not repeat"
            problems.error((*at, *place), message, 'leave it out; if the user asks for it, add "allow_volatile": true')
    return _BUILDERS[raw["kind"]](Written(raw, at, raw.get("id", default_id), problems))


def _expected_values(raw: dict[str, Any]) -> Iterator[tuple[Location, Any]]:
    """What the check wants a value to equal, each with its place in the check."""
    yield ("value",), raw.get("value")
    yield ("match",), _operand_of_equals(raw.get("match"))
    for key, match in raw.get("where", {}).items():
        yield ("where", key), _operand_of_equals(match)


def _operand_of_equals(match: Any) -> Any:
    return match.get("equals") if isinstance(match, dict) else match
