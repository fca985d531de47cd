"""From the chosen readings to checks: those that say what was asked, then a guard for each file."""

import posixpath
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from reac.drafting.choices import Choice, Entry, Json, Reading
from reac.drafting.patterns import covers, outermost, reaches_into
from reac.reference.places import leaves
from reac.task.kinds import looks_like_timestamp

Chosen = Mapping[Choice, Reading]

# Past this many comparisons of one file with the end state, they are written as one.
_MOST_COMPARISONS = 6
# Past this many checks, they are grouped, so that an audit has room to add its own.
_MOST_CHECKS = 20
_LONGEST_ID = 40
_ANY = {"at_least": 0}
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
    def is_within(entry: Entry) -> bool:
        return any(reaches_into(_pointer(entry), part) for part in only)

    def is_at_or_within(entry: Entry) -> bool:
        return is_within(entry) or any(covers(_pointer(entry), part) for part in only)

    excepts = [entry for reading in readings for entry in reading.excepts]
    # Other counts of members are from the seed, and say nothing of the end state.
    unbounded = [entry | {"removed": _ANY} for entry in excepts if isinstance(entry, dict) and _ANY in entry.values()]
    narrowed = [pattern for reading in readings for pattern in reading.only if is_within(pattern)]
    only = narrowed + [part for part in only if not any(reaches_into(pattern, part) for pattern in narrowed)]
    fields = {
        "only": [] if only == [""] else only,
        "except": [
            *outermost(entry for entry in excepts if isinstance(entry, str) and is_within(entry)),
            *distinct(filter(is_at_or_within, unbounded)),
        ],
        "either": outermost(entry for reading in readings for entry in reading.either if is_within(entry)),
        "unordered": distinct(entry for reading in readings for entry in reading.unordered if is_at_or_within(entry)),
        "compare": distinct(
            filter(is_at_or_within, (e for each in readings for e in (*each.compare, *each.compare_in_end)))
        ),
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
        "only": distinct(pattern for reading in readings for pattern in reading.only),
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
    merged: dict[str, Json] = {}
    for entry in entries:
        action = "added" if "added" in entry else "removed"
        count = entry[action]
        form = "exactly" if isinstance(count, int) else "at_most" if list(count) == ["at_most"] else count
        key = repr(entry | {action: form})
        if key not in merged:
            merged[key] = dict(entry)
        elif form == "exactly" and "at" not in entry:
            merged[key][action] += count
        elif form == "at_most" and "at" not in entry:
            merged[key][action] = {form: merged[key][action][form] + count[form]}
    return list(merged.values())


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
