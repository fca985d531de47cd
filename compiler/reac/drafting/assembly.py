"""From the chosen readings to checks: those that say what was asked, then a guard for each file."""

import posixpath
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from reac.drafting.choices import ANY_NUMBER, Choice, Entry, Json, Reading
from reac.drafting.patterns import covers, outermost, reaches_into
from reac.reference.places import leaves
from reac.task.kinds import looks_like_timestamp

Chosen = Mapping[Choice, Reading]

# Past this many comparisons of one file with the end state, they are written as one.
_MOST_COMPARISONS = 6
# Past this many checks, they are grouped, so that an audit has room to add its own.
_MOST_CHECKS = 20
_LONGEST_ID = 40
_WITHOUT_FILE = ("any_of", "all_of", "file_count")


def file_checks(path: str, chosen: Chosen) -> list[tuple[Json, Choice | None]]:
    """The checks of one file's choices, each with the choice that it comes from. The guard comes from none."""
    checks: list[tuple[Json, Choice | None]] = []
    for choice, reading in chosen.items():
        for check in reading.checks:
            checks.append(({"id": slug(check.get("id", choice.name)), **_on(path, check)}, choice))
    comparing = {choice: outermost(reading.as_end) for choice, reading in chosen.items() if reading.as_end}
    compared = outermost(pattern for patterns in comparing.values() for pattern in patterns)
    readings = list(chosen.values())
    if len(comparing) > _MOST_COMPARISONS:
        checks.append((_comparison(f"changes-to-{_stem(path)}", path, compared, readings), None))
    else:
        checks += [(_comparison(each.name, path, only, readings), each) for each, only in comparing.items()]
    is_guarded = not any(choice.whole for choice in chosen)
    if is_guarded and (guard := _guard(path, compared, readings)):
        checks.append((guard, None))
    for rewrite in filter(None, (reading.rewrite for reading in readings)):
        checks = [(rewrite(check), choice) for check, choice in checks]
    once: dict[str, tuple[Json, Choice | None]] = {}
    for check, source in checks:
        once.setdefault(repr({**check, "id": None}), (check, source))
    return list(once.values())


def _on(path: str, check: Json) -> Json:
    fields = {key: value for key, value in check.items() if key != "id"}
    if "checks" in check:
        return {**fields, "checks": [_on(path, member) for member in check["checks"]]}
    # What a program stamps was set aside before, so a time that is still required was asked for.
    if any(looks_like_timestamp(value) for _, value in leaves(fields)):
        fields["allow_volatile"] = True
    return fields if check["kind"] in _WITHOUT_FILE else {"kind": check["kind"], "file": path, **fields}


def _comparison(name: str, path: str, only: list[str], readings: Sequence[Reading]) -> Json:
    """A `same_as` of these parts, with the entries of all the file's readings that bear on them."""

    def is_within(entry: Entry) -> bool:
        return any(reaches_into(_pointer(entry), part) for part in only)

    def is_at_or_within(entry: Entry) -> bool:
        return is_within(entry) or any(covers(_pointer(entry), part) for part in only)

    free, counted = _split(_entries(readings, "excepts"))
    # Other counts of members are from the seed, and say nothing of the end state.
    unbounded = [entry | {"removed": ANY_NUMBER} for entry in counted if ANY_NUMBER in entry.values()]
    narrowed = list(filter(is_within, _entries(readings, "only")))
    only = narrowed + [part for part in only if not any(reaches_into(pattern, part) for pattern in narrowed)]
    fields = {
        "only": [] if only == [""] else only,
        "except": [*outermost(filter(is_within, free)), *distinct(filter(is_at_or_within, unbounded))],
        "either": outermost(filter(is_within, _entries(readings, "either"))),
        "unordered": distinct(filter(is_at_or_within, _entries(readings, "unordered"))),
        "compare": distinct(filter(is_at_or_within, _entries(readings, "compare", "compare_in_end"))),
    }
    return {"id": slug(name), "kind": "same_as", "file": path, **_given(fields)}


def _entries(readings: Sequence[Reading], *fields: str) -> list[Any]:
    return [entry for reading in readings for field in fields for entry in getattr(reading, field)]


def _split(excepts: Sequence[Entry]) -> tuple[list[str], list[Json]]:
    """The patterns that are free, and the entries that count members."""
    free = [entry for entry in excepts if isinstance(entry, str)]
    return free, [entry for entry in excepts if isinstance(entry, dict)]


def _guard(path: str, compared: list[str], readings: Sequence[Reading]) -> Json | None:
    excepted, counted = _split(_entries(readings, "excepts"))
    free = outermost([*compared, *excepted])
    if "" in free:
        return None
    wide = [pattern for pattern in free if "*" in pattern or ":" in pattern]
    free = [pattern for pattern in free if not any(other != pattern and _holds(other, pattern) for other in wide)]

    def is_guarded(entry: Entry) -> bool:
        return not any(_holds(pattern, _pointer(entry)) for pattern in free)

    fields = {
        "only": distinct(_entries(readings, "only")),
        "except": [*free, *_summed(filter(is_guarded, counted))],
        "either": outermost(filter(is_guarded, _entries(readings, "either"))),
        "unordered": distinct(filter(is_guarded, _entries(readings, "unordered"))),
        "compare": distinct(filter(is_guarded, _entries(readings, "compare"))),
    }
    return {"id": slug(f"rest-of-{_stem(path)}"), "kind": "unchanged", "file": path, **_given(fields)}


def _holds(outer: str, inner: str) -> bool:
    return "**" not in inner and covers(outer, inner)


def _summed(entries: Iterable[Json]) -> list[Json]:
    """Two entries that each allow one new member of an array are one that allows two."""
    alike: dict[str, list[Json]] = defaultdict(list)
    for entry in entries:
        action = _action(entry)
        alike[repr(entry | {action: _form_of(entry[action])})].append(entry)
    return list(map(_sum_of, alike.values()))


def _action(entry: Json) -> str:
    return "added" if "added" in entry else "removed"


def _form_of(count: int | Json) -> str:
    """Counts of one form can be added up."""
    if isinstance(count, int):
        return "exactly"
    return "at_most" if list(count) == ["at_most"] else repr(count)


def _sum_of(entries: Sequence[Json]) -> Json:
    first, action = entries[0], _action(entries[0])
    form = _form_of(first[action])
    if "at" in first or form not in ("exactly", "at_most"):
        return first
    if form == "exactly":
        return first | {action: sum(entry[action] for entry in entries)}
    return first | {action: {"at_most": sum(entry[action]["at_most"] for entry in entries)}}


def _pointer(entry: Entry) -> str:
    return entry if isinstance(entry, str) else str(entry["pointer"])


def _given(fields: Json) -> Json:
    return {key: value for key, value in fields.items() if value}


def _stem(path: str) -> str:
    name = posixpath.basename(path).lstrip(".")
    return name.partition(".")[0]


def distinct(entries: Iterable[Any]) -> list[Any]:
    return list({repr(entry): entry for entry in entries}.values())


def slug(text: str) -> str:
    """An id, from a few words in any script."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text[:200])
    plain = unicodedata.normalize("NFKD", spaced).encode("ascii", "ignore").decode()
    whole = "-".join(re.findall("[a-z0-9]+", plain.lower()))
    cut = whole if len(whole) <= _LONGEST_ID else whole[: _LONGEST_ID + 1].rpartition("-")[0]
    return cut or whole[:_LONGEST_ID] or "change"


def numbered(names: Iterable[str]) -> Iterator[str]:
    """The names, with a number after each that has come before."""
    taken: set[str] = set()
    for name in names:
        own, number = name, 1
        while own in taken:
            number += 1
            own = f"{name}-{number}"
        taken.add(own)
        yield own


def with_own_ids(checks: Sequence[Json]) -> list[Json]:
    ids = numbered(check["id"] for check in checks)
    return [{**check, "id": name} for check, name in zip(checks, ids, strict=True)]


def laid_out(parts: Mapping[str, Sequence[Json]]) -> list[Json]:
    """The task's checks, from those of each file and, under "", of the home."""
    asked = {path: [check for check in checks if not _is_guard(check)] for path, checks in parts.items()}
    if sum(map(len, asked.values())) > _MOST_CHECKS:
        asked = {path: _grouped(_stem(path), checks) for path, checks in asked.items()}
    checks = [check for own in asked.values() for check in own]
    guards = [check for path, own in parts.items() if asked[path] for check in own if _is_guard(check)]
    if len(checks) + len(guards) > _MOST_CHECKS:
        checks, guards = _grouped("changes", checks), _grouped("rest-of-files", guards)
    # Files that the work leaves alone, but that need more than a digest.
    others = [check for path, own in parts.items() if not asked[path] for check in own]
    named = [check for check in others if check.get("file")]
    grouped = _grouped("settings-and-data", named) if len(named) > 2 else named
    return with_own_ids([*checks, *guards, *grouped, *(check for check in others if not check.get("file"))])


def _is_guard(check: Json) -> bool:
    return check["kind"] == "unchanged" or bool(check.get("guard"))


def _grouped(name: str, checks: list[Json]) -> list[Json]:
    if len(checks) < 2:
        return checks
    members = [{key: value for key, value in check.items() if key not in ("id", "guard")} for check in checks]
    is_guard = {"guard": True} if all(map(_is_guard, checks)) else {}
    return [{"id": slug(name), "kind": "all_of", **is_guard, "checks": members}]
