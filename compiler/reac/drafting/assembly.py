"""From the chosen readings to checks: those that say what was asked, then a guard for each file."""

import posixpath
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from reac.drafting.choices import Choice, Entry, Json, Reading
from reac.drafting.patterns import covers, outermost, reaches_into

Chosen = Mapping[Choice, Reading]

# Past this many comparisons of one file with the end state, they are written as one.
_MOST_COMPARISONS = 6
_LONGEST_ID = 40
_WITHOUT_FILE = ("any_of", "all_of", "file_count")


def file_checks(path: str, chosen: Chosen) -> list[tuple[Json, Choice | None]]:
    """The checks of one file's choices, each with the choice that it comes from. The guard comes from none."""
    checks: list[tuple[Json, Choice | None]] = []
    for choice, reading in chosen.items():
        checks += [({"id": slug(check.get("id", choice.name)), **_on(path, check)}, choice) for check in reading.checks]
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
    return checks


def _on(path: str, check: Json) -> Json:
    fields = {key: value for key, value in check.items() if key != "id"}
    if "checks" in check:
        return {**fields, "checks": [_on(path, member) for member in check["checks"]]}
    return fields if check["kind"] in _WITHOUT_FILE else {"kind": check["kind"], "file": path, **fields}


def _comparison(name: str, path: str, only: list[str], readings: Sequence[Reading]) -> Json:
    def is_within(entry: Entry) -> bool:
        return any(reaches_into(_pointer(entry), part) for part in only)

    def is_at_or_within(entry: Entry) -> bool:
        return is_within(entry) or any(covers(_pointer(entry), part) for part in only)

    # Members that came or went are counted from the seed, so such entries say nothing of the end state.
    excepts = [entry for reading in readings for entry in reading.excepts if isinstance(entry, str)]
    fields = {
        "only": [] if only == [""] else only,
        "except": outermost(filter(is_within, excepts)),
        "either": outermost(entry for reading in readings for entry in reading.either if is_within(entry)),
        "unordered": distinct(entry for reading in readings for entry in reading.unordered if is_at_or_within(entry)),
        "compare": distinct(entry for reading in readings for entry in reading.compare if is_at_or_within(entry)),
    }
    return {"id": slug(name), "kind": "same_as", "file": path, **_given(fields)}


def _guard(path: str, compared: list[str], readings: Sequence[Reading]) -> Json | None:
    excepts = [entry for reading in readings for entry in reading.excepts]
    free = outermost([*compared, *(entry for entry in excepts if isinstance(entry, str))])
    if "" in free:
        return None
    wide = [pattern for pattern in free if "*" in pattern or ":" in pattern]
    free = [pattern for pattern in free if not any(other != pattern and _holds(other, pattern) for other in wide)]

    def is_guarded(entry: Entry) -> bool:
        return not any(_holds(pattern, _pointer(entry)) for pattern in free)

    fields = {
        "except": [*free, *_summed(entry for entry in excepts if isinstance(entry, dict) and is_guarded(entry))],
        "either": outermost(entry for reading in readings for entry in reading.either if is_guarded(entry)),
        "unordered": distinct(entry for reading in readings for entry in reading.unordered if is_guarded(entry)),
        "compare": distinct(entry for reading in readings for entry in reading.compare if is_guarded(entry)),
    }
    return {"id": slug(f"rest-of-{_stem(path)}"), "kind": "unchanged", "file": path, **_given(fields)}


def _holds(outer: str, inner: str) -> bool:
    return "**" not in inner and covers(outer, inner)


def _summed(entries: Iterable[Json]) -> list[Json]:
    """Two entries that each allow one new member of an array are one that allows two."""
    merged: list[Json] = []
    for entry in entries:
        action = "added" if "added" in entry else "removed"
        is_exact = isinstance(entry[action], int) and "at" not in entry
        twins = [each for each in merged if is_exact and isinstance(each.get(action), int)]
        twin = next((each for each in twins if each | {action: 0} == entry | {action: 0}), None)
        if twin:
            twin[action] += entry[action]
        else:
            merged.append(dict(entry))
    return merged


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
