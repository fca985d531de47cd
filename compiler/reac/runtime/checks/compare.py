"""`unchanged` and `same_as`: a file or a folder against a reference that the verifier carries."""

from __future__ import annotations

import itertools
import json
from typing import Any, Callable, Iterator, Sequence

from reac.runtime.checks.files import existing_file, file_digest
from reac.runtime.comparing.differences import Comparison, told, unmet
from reac.runtime.comparing.marks import NO_MARKS, Allowance, charge, marked, surely
from reac.runtime.failure import Fail
from reac.runtime.home import Home
from reac.runtime.listing import CLUTTER_SUFFIXES, list_files, path_fits
from reac.runtime.pointer import step_into

Differ = Callable[[Any], Iterator[str]]


def unpacked(packed: str) -> Any:
    import binascii
    import zlib

    return json.loads(zlib.decompress(binascii.a2b_base64(packed)))


def part_of(view: Any, marks: Any, steps: Sequence[Any]) -> tuple[Any, Any]:
    """The member that the steps lead to, and the likeness that it inherits."""
    likeness = None
    for position, step in enumerate(steps, 1):
        likeness = marks.likeness or likeness
        if isinstance(view, list) and callable(step):
            step = step(view, position == len(steps))
        marks = marks.below.get(step if isinstance(view, list) else str(step), NO_MARKS)
        view = step_into(view, step)
    return (None, view, marks), likeness


def view_differences(
    reference: Any, view: Any, rules: Sequence[Any] = (), steps: Sequence[Any] = (), alike: Any = None
) -> Iterator[str]:
    old, likeness = part_of(reference, marked(reference, rules), steps)
    new, _ = part_of(view, marked(view, [rule for rule in rules if rule[1] == "skipped"]), steps)
    return map(told, Comparison(alike).differences(tuple(steps), old, new, likeness))


def differences_in(digest: str | None, differ: Differ | None = None) -> Callable[[Home, str], Iterator[str]]:
    """The same bytes are the same file. Other bytes are a difference, unless `differ` finds the same meaning."""

    def differences(home: Home, path: str) -> Iterator[str]:
        if differ and (digest is None or home.lacks_bytes(path)):
            return differ(home)
        if file_digest(existing_file(home, path)) == digest:
            return iter(())
        return differ(home) if differ else iter(["its bytes differ"])

    return differences


def expect_no_difference(differences: Iterator[str], reference: str) -> str:
    first = list(itertools.islice(differences, 1))
    if not first:
        return f"has no unwanted difference from {reference}"
    try:
        first += itertools.islice(differences, 3)
    except Fail:
        pass
    raise Fail("changed", f"differs from {reference}: " + "; ".join(first[:3]) + ("; and more" if first[3:] else ""))


def unallowed_files(paths: Sequence[str], allowances: Sequence[Allowance], verb: str) -> Iterator[str]:
    used = (0,) * len(allowances)
    for path in paths:
        charged = charge(allowances, used, path, None, 0)
        if charged is None:
            yield f"{path} is {'new' if verb == 'added' else 'gone'}"
        used = charged or used
    for _, note in unmet((), "files " + verb, allowances, used):
        yield "it " + note


def folder_differences(
    home: Home,
    roots: Sequence[str],
    files: dict[str, Callable[[Home, str], Iterator[str]]],
    excepted: Sequence[str] = (),
    added: Sequence[Allowance] = (),
    removed: Sequence[Allowance] = (),
) -> Iterator[str]:
    def is_excepted(path: str) -> bool:
        return any(path_fits(path, glob + "/**") for glob in excepted)

    found = {path for root in roots for path in list_files(home, root, is_excepted)}
    # A file of the reference stays one, though a new neighbour makes it look like a backup.
    found |= {path for path in files.keys() - found if path.endswith(CLUTTER_SUFFIXES) and home.find(path)}
    yield from unallowed_files(sorted(files.keys() - found), removed, "removed")
    new = sorted(found - files.keys())
    yield from (f"{path} is new, and is not a regular file" for path in new if not surely(home.find, path))
    yield from unallowed_files(new, added, "added")
    for path in sorted(found & files.keys()):
        opened = len(home.closers)
        try:
            for difference in files[path](home, path):
                yield f"in {path}, {difference}"
        except Fail as failure:
            raise Fail(failure.reason, f"holds {path}, which {failure.description}") from None
        home.close(opened)
