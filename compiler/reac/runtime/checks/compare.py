"""`unchanged` and `same_as`: a file or a folder against a reference that the verifier carries."""

from __future__ import annotations

import itertools
import json
from typing import Any, Callable, Iterator, Sequence

from reac.runtime.checks.files import existing_file, file_digest
from reac.runtime.comparing.differences import TreeDiff, described, unmet
from reac.runtime.comparing.marks import NO_MARKS, Allowance, consume, holds_for_certain, marked, options_at
from reac.runtime.failure import Fail
from reac.runtime.home import Home
from reac.runtime.listing import CLUTTER_SUFFIXES, fits_any, list_files
from reac.runtime.pointer import step_into

Differ = Callable[[Any], Iterator[str]]


def unpacked(packed: str) -> Any:
    import binascii
    import zlib

    return json.loads(zlib.decompress(binascii.a2b_base64(packed)))


def meaning_once(home: Home, meaning: Callable[..., Any], view: Any, *arguments: Any) -> Any:
    """Several comparisons of one file share its meaning. The view is kept too, so that its id stays its own."""
    key = meaning, id(view)
    if key not in home.reads:
        home.reads[key] = view, meaning(view, *arguments)
    return home.reads[key][1]


def part_of(view: Any, marks: Any, steps: Sequence[Any]) -> tuple[Any, Any]:
    """The member that the steps lead to, and the options that it inherits."""
    options = None
    for position, step in enumerate(steps, 1):
        options = options_at(marks, options)
        if isinstance(view, list) and callable(step):
            step = step(view, position == len(steps))
        marks = marks.below.get(step if isinstance(view, list) else str(step), NO_MARKS)
        view = step_into(view, step)
    return (None, view, marks), options


def view_differences(
    reference: Any,
    view: Any,
    rules: Sequence[Any] = (),
    steps: Sequence[Any] = (),
    alike: Any = None,
    narrow: Sequence[Callable[[Any, Any], None]] = (),
    either: Any = None,
) -> Iterator[str]:
    """`narrow` skips more, once the rules are marked. `either` is how to mark alternatives, and the other state's."""

    def marks_of(tree: Any, own_rules: Sequence[Any]) -> Any:
        marks = marked(tree, own_rules)
        for skip in narrow:
            skip(tree, marks)
        return marks

    old_marks = marks_of(reference, rules)
    new_marks = marks_of(view, [rule for rule in rules if rule[1] in ("skipped", "kept")])
    if either:
        mark, other, pairs = either
        mark(old_marks, other, marks_of(other, rules), pairs)
    old, options = part_of(reference, old_marks, steps)
    new, _ = part_of(view, new_marks, steps)
    return map(described, TreeDiff(alike).differences(tuple(steps), old, new, options))


def refuse_link(home: Home, path: str) -> None:
    if home.find(path) and home.is_link(path):
        raise Fail("changed", "is a link, where the reference is a file")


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
        consumed = consume(allowances, used, path, None, 0)
        if consumed is None:
            yield f"{path} is {'new' if verb == 'added' else 'gone'}"
        used = consumed or used
    for _, note in unmet((), "files " + verb, allowances, used):
        yield "it " + note


def is_live_state(home: Home, path: str, added: Sequence[Allowance]) -> bool:
    """An open application's lock link or socket: hidden, not a regular file, and where any file may be added."""
    if "/." not in "/" + path:
        return False
    is_free = any(one.at_least == 0 and one.at_most is None and one.takes(path, None, 0) for one in added)
    return is_free and not holds_for_certain(home.find, path)


def folder_differences(
    home: Home,
    roots: Sequence[str],
    files: dict[str, Callable[[Home, str], Iterator[str]]],
    excepted: Sequence[str] = (),
    added: Sequence[Allowance] = (),
    removed: Sequence[Allowance] = (),
    links: Sequence[str] | None = None,
) -> Iterator[str]:
    """Where `links` lists the reference's, no other file may have become one."""
    is_excepted = fits_any([glob + "/**" for glob in excepted])
    found = {path for root in roots for path in list_files(home, root, is_excepted)}
    # A file of the reference stays one, though a new neighbour makes it look like a backup.
    found |= {path for path in files.keys() - found if path.endswith(CLUTTER_SUFFIXES) and home.find(path)}
    yield from unallowed_files(sorted(files.keys() - found), removed, "removed")
    new = sorted(path for path in found - files.keys() if not is_live_state(home, path, added))
    yield from (f"{path} is new, and is not a regular file" for path in new if not holds_for_certain(home.find, path))
    yield from unallowed_files(new, added, "added")
    for path in sorted(found & files.keys()):
        if links is not None and path not in links and home.is_link(path):
            yield f"{path} has become a link"
        opened = len(home.closers)
        try:
            for difference in files[path](home, path):
                yield f"in {path}, {difference}"
        except Fail as failure:
            raise Fail(failure.reason, f"holds {path}, which {failure.description}") from None
        home.close(opened)
