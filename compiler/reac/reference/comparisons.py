"""`unchanged` and `same_as`."""

import contextlib
import itertools
from collections.abc import Callable, Iterator

from reac.formats.rea.reader.view_digests import served_digest
from reac.reference.diff import Either, differences
from reac.reference.truncation import has_cut_entry, is_cut, undecided
from reac.runtime.failure import Fail
from reac.runtime.listing import CLUTTER_SUFFIXES
from reac.states.globs import glob_fits, under_any
from reac.states.served import ServedState
from reac.states.state import State
from reac.task import model


def comparison(check: model.Comparison, state: State) -> str:
    found = _in_file(check.files[0], check, state) if check.roots is None else _in_folder(check, state)
    first = list(itertools.islice(found, 1))
    if not first:
        return f"has no unwanted difference from {check.compared_with}"
    with contextlib.suppress(Fail):  # The first difference has decided.
        first += itertools.islice(found, 3)
    more = "; and more" if len(first) > 3 else ""
    raise Fail("changed", f"differs from {check.compared_with}: {'; '.join(first[:3])}{more}")


def _in_file(reference: model.ReferenceFile, check: model.Comparison, state: State) -> Iterator[str]:
    source = reference.source
    if not state.has_file(source.path):
        raise Fail("missing", "does not exist")
    if check.roots is None and not reference.may_be_link and state.is_link(source.path):
        raise Fail("changed", "is a link, where the reference is a file")
    if reference.served_digest and isinstance(state, ServedState) and state.lacks_bytes(source.path):
        if served_digest(state, source.path) != reference.served_digest():
            yield "its view differs"
        return
    if source.format is None:
        if state.digest(source.path) != reference.digest:
            yield "its bytes differ"
        return
    if reference.digest and not state.lacks_bytes(source.path) and state.digest(source.path) == reference.digest:
        return
    document = state.document(source)
    assert document is not None
    if is_cut(document) or has_cut_entry(document):
        raise undecided()
    wanted, found = source.meaning_of(reference.view), source.meaning_of(document.view)
    steps = check.pointer.steps if check.pointer else ()
    unserved = source.record and source.record.unserved_key
    if unserved and unserved not in document.view:
        if steps[:1] == (unserved,):
            raise undecided()
        found = {**found, unserved: wanted[unserved]}
    either = Either(source.meaning_of(reference.other), reference.alternatives) if reference.alternatives else None
    skips_hollow = source.version > 1 or any(rule.action == "only" for rule in reference.rules)
    yield from map(str, differences(wanted, found, reference.rules, steps, either, skips_hollow=skips_hollow))


def excepted_by(check: model.Comparison) -> Callable[[str], bool]:
    """A test of whether a folder's comparison leaves a path out."""
    return under_any(rule.file for rule in check.rules if rule.file and rule.action == "skip" and rule.pointer is None)


def is_excepted(path: str, check: model.Comparison) -> bool:
    return excepted_by(check)(path)


def _in_folder(check: model.Comparison, state: State) -> Iterator[str]:
    references = {reference.source.path: reference for reference in check.files}
    found = {path for root in check.roots or () for path in state.files(root, excepted_by(check))}
    found |= {path for path in references.keys() - found if path.endswith(CLUTTER_SUFFIXES) and state.has_file(path)}
    yield from _unallowed(sorted(references.keys() - found), check, "removed")
    new = sorted(path for path in found - references.keys() if not _is_live_state(path, check, state))
    yield from (f"{path} is new, and is not a regular file" for path in new if not state.is_regular(path))
    yield from _unallowed(new, check, "added")
    for path in sorted(found & references.keys()):
        if not references[path].may_be_link and state.is_link(path):
            yield f"{path} has become a link"
        try:
            for difference in _in_file(references[path], check, state):
                yield f"in {path}, {difference}"
        except Fail as failure:
            raise Fail(failure.reason, f"holds {path}, which {failure.description}") from None


def _is_live_state(path: str, check: model.Comparison, state: State) -> bool:
    """An open application's lock link or socket, which counts for nothing where any file may be added."""
    is_hidden = any(name.startswith(".") for name in path.split("/"))
    rules = [rule for rule in check.rules if rule.action == "added" and rule.pointer is None]
    free = [rule.file for rule in rules if rule.bounds == model.Bounds(0)]
    return is_hidden and any(glob_fits(path, f"{glob}/**") for glob in free) and not state.is_regular(path)


def _unallowed(paths: list[str], check: model.Comparison, action: str) -> Iterator[str]:
    rules = [rule for rule in check.rules if rule.action == action and rule.pointer is None]
    counts = [0] * len(rules)
    for path in paths:
        for slot, rule in enumerate(rules):
            if counts[slot] != rule.bounds.at_most and glob_fits(path, f"{rule.file}/**"):
                counts[slot] += 1
                break
        else:
            yield f"{path} is {'new' if action == 'added' else 'gone'}"
    for rule, count in zip(rules, counts, strict=True):
        if not rule.bounds.holds(count):
            yield f"it has {count} of the {rule.bounds.at_least} files {action} that the task wants"
