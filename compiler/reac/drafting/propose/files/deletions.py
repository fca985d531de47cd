"""Files and folders that were deleted, and what must stay of the places that held them."""

import os
import posixpath
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from reac.changes.files import FileDiff, entry_at
from reac.drafting.choices import Choice, Json, Reading
from reac.drafting.cues import HINT, PROOF, SIGN, AllOf, AnyOf, Cue, Gives, Mentions, Plainly, Says, Unless
from reac.drafting.example import Example
from reac.drafting.noise.clutter import TRASH
from reac.drafting.propose.files import MOST_NAMED
from reac.drafting.propose.files.bulk import folder_check
from reac.runtime.failure import Fail
from reac.states.state import State
from reac.task.model import is_under
from reac.task.paths import literal_glob

_UNGUARDED = (".cache", TRASH)


def deletions(example: Example) -> Iterator[Choice]:
    groups: dict[str, list[FileDiff]] = defaultdict(list)
    for diff in example.diffs:
        if diff.kind == "deleted":
            groups[diff.whole_folder or posixpath.dirname(diff.path)].append(diff)
    for folder, group in groups.items():
        if folder and not example.end.files(folder):
            # An application's folder goes on being used, so only the part of it that held these is to be empty.
            shared = posixpath.commonpath([posixpath.dirname(diff.path) for diff in group])
            yield _emptied_folder(shared if folder.startswith(".") and shared else folder, group, example)
        elif folder and len(group) > MOST_NAMED:
            checks = [folder_check(folder, group, example)]
            reading = Reading(name="exact", text="just these are gone", checks=checks, home=[literal_glob(folder)])
            yield Choice(file=group[0].path, name=folder, readings=[reading], whole=group)
        else:
            yield from _one_by_one(folder, group, example)


def _one_by_one(folder: str, group: Sequence[FileDiff], example: Example) -> Iterator[Choice]:
    """Those that were duplicates of one file that stays beside them share a choice."""
    changed = {diff.path for diff in example.diffs}
    staying = [path for path in example.seed.files(folder) if posixpath.dirname(path) == folder and path not in changed]
    duplicates: dict[str, list[FileDiff]] = defaultdict(list)
    for diff in group:
        twins = [path for path in staying if _are_twins(path, diff.path, example.seed)]
        if len(twins) == 1:
            duplicates[twins[0]].append(diff)
        else:
            yield _deletion(diff, example)
    yield from (_duplicates(kept, gone, example) for kept, gone in duplicates.items())


def _are_twins(one: str, other: str, state: State) -> bool:
    if not (state.is_regular(one) and state.is_regular(other) and 0 < state.size(one) == state.size(other)):
        return False
    digest = state.digest_if_readable(one)
    return digest is not None and digest == state.digest_if_readable(other)


def _duplicates(kept: str, gone: Sequence[FileDiff], example: Example) -> Choice:
    twins = [kept, *(diff.path for diff in gone)]
    names = [posixpath.basename(path) for path in twins]
    # What tells `lake (1).jpg` from `lake.jpg`.
    marks = [posixpath.splitext(name)[0].removeprefix(os.path.commonprefix(names)) for name in names]
    says_which = AnyOf((Says("which_one"), Says("position"), Says("trash"), *map(Gives, [*names, *marks])))
    cues: list[Cue] = [Says("duplicates", SIGN), AllOf((Says("either_one"), Unless(says_which)), PROOF + SIGN)]
    readings = _ways_to_go(list(map(_absence, gone)), gone, example)
    digest = example.seed.digest(kept)
    for way in [way for way in readings if way.name != "trash"]:
        absence = {key: value for key, value in way.checks[0].items() if key != "id"}
        outcomes = []
        for stays in twins:
            others = [{**absence, "file": path} for path in twins if path != stays]
            outcomes.append(
                {"kind": "all_of", "checks": [{"kind": "file_hash", "file": stays, "sha256": digest}, *others]}
            )
        any_twin = Reading(
            name=f"any-{way.name}",
            text=f"any one stays, and the others are {way.text}",
            checks=[{"id": f"one {names[0]}", "kind": "any_of", "checks": outcomes}],
            home=list(map(literal_glob, twins)),
            prior=way.prior - SIGN - HINT,
            cues=[*way.cues, *cues],
        )
        readings.append(any_twin)
    question = f"{gone[0].path} was deleted, and {kept} has the same bytes. What does the request need?"
    name = f"no {names[1]}"
    return Choice(file=gone[0].path, name=name, question=question, readings=readings, whole=gone, topic="duplicates")


def _deletion(diff: FileDiff, example: Example) -> Choice:
    readings = _ways_to_go([_absence(diff)], [diff], example)
    name = f"no {posixpath.basename(diff.path)}"
    question = f"{diff.path} was deleted. Where may it be now?"
    return Choice(file=diff.path, name=name, question=question, readings=readings, whole=[diff], topic="deleting")


def _absence(diff: FileDiff) -> Json:
    kind = "folder_absent" if diff.is_folder else "file_absent"
    return {"id": f"no {posixpath.basename(diff.path)}", "kind": kind, "file": diff.path}


def _ways_to_go(absent: list[Json], group: Sequence[FileDiff], example: Example) -> list[Reading]:
    gone = Reading(name="gone", text="gone, or in the Trash", checks=absent)
    if any(diff.is_folder or diff.path.startswith(_UNGUARDED) for diff in group):
        return [gone]
    without_copies = [{**check, "no_copies": True} for check in absent]
    for_good = Reading(
        name="for-good",
        text="gone, and not in the Trash",
        checks=[{**check, "for_good": True} for check in absent],
        cues=[Plainly(Says("for_good"), PROOF)],
    )
    return [
        *_in_the_trash(without_copies, group, example),
        for_good,
        replace(gone, checks=without_copies, prior=SIGN),
        Reading(name="absent", text="gone, whatever copies there are", checks=absent, prior=-PROOF),
    ]


def _in_the_trash(absent: list[Json], group: Sequence[FileDiff], example: Example) -> Iterator[Reading]:
    path = f"{TRASH}/files/{posixpath.basename(group[0].path)}"
    if len(group) == 1 and example.end.is_regular(path) and not example.seed.is_regular(path):
        is_there = {"id": "in the trash", "kind": "file_hash", "file": path, "sha256": example.end.digest(path)}
        yield Reading(name="trash", text="in the Trash", checks=[*absent, is_there], cues=[Says("trash", PROOF)])


def _emptied_folder(folder: str, group: Sequence[FileDiff], example: Example) -> Choice:
    if len(group) > MOST_NAMED or folder.startswith(_UNGUARDED):
        checks, home = [folder_check(folder, group, example)], [literal_glob(folder)]
        readings = [Reading(name="gone", text="its files are gone", checks=checks, home=home, prior=SIGN)]
    else:
        home = [literal_glob(diff.path) for diff in group]
        ways = _ways_to_go(list(map(_absence, group)), group, example)
        readings = [replace(way, home=home) for way in ways]
    if example.end.kind(folder) is None and not folder.startswith("."):
        readings = [*_folder_too(folder, group, example), *readings]
    name = f"no {posixpath.basename(folder)}"
    question = f"{folder} was emptied. What does the request need?"
    return Choice(file=group[0].path, name=name, question=question, readings=readings, whole=group)


def _folder_too(folder: str, group: Sequence[FileDiff], example: Example) -> Iterator[Reading]:
    """A state that was kept in version control has no empty folders, so only the prompt tells if this one had to go."""
    names_folder = Mentions(posixpath.basename(folder), share=1)
    names_a_file = AnyOf(tuple(Gives(posixpath.basename(diff.path)) for diff in group[:MOST_NAMED]))
    is_meant = AllOf((names_folder, Unless(names_a_file), Unless(Says("contents"))), 2 * PROOF)
    for way in _ways_to_go([{"kind": "folder_absent", "file": folder}], group, example):
        yield replace(
            way,
            name=f"folder-{way.name}",
            text=f"the folder too is {way.text}",
            home=[literal_glob(folder)],
            prior=way.prior - PROOF,
            cues=[*way.cues, is_meant],
        )


def folders_left(example: Example) -> Iterator[Choice]:
    """A folder whose files were moved out may stay, unless the prompt wants it gone."""
    origins = [posixpath.dirname(diff.origin) for diff in example.diffs if diff.kind == "moved" and diff.origin]
    gone = [folder for folder in dict.fromkeys(origins) if folder and entry_at(example.end, folder) is None]
    topmost = [folder for folder in gone if posixpath.dirname(folder) not in gone]
    for folder in topmost[:MOST_NAMED]:
        name = posixpath.basename(folder)
        is_meant = AllOf((Mentions(name, share=1), AnyOf((Says("clearing"), Mentions("rename")))))
        readings = [
            Reading(name="exact", text="yes", checks=[{"kind": "folder_absent"}], home=[]),
            Reading(name="free", text="no", home=[], prior=SIGN, cues=[Plainly(is_meant, -PROOF)]),
        ]
        whole = [FileDiff(folder, "deleted", entry_at(example.seed, folder), None)]
        question = f"Must the emptied {folder} be gone?"
        yield Choice(file=folder, name=f"no {name}", question=question, readings=readings, whole=whole)


def spared_clutter(example: Example) -> Iterator[Choice]:
    """No guard sees a cache or the Trash, so where the work is in one, the files that it spares are named."""
    for top in _UNGUARDED:
        try:
            before, after = set(example.seed.files(top)), set(example.end.files(top))
        except Fail:
            # It may be a link to another disk.
            continue
        is_trashing = top == TRASH and not after <= before
        is_worked_in = is_trashing or any(is_under(diff.path, top) for diff in example.diffs)
        spared = [{"kind": "file_present", "file": path} for path in sorted(before & after)[:MOST_NAMED]]
        if is_worked_in and spared:
            check = {"kind": "all_of", "guard": True, "checks": spared}
            reading = Reading(name="exact", text="still there", checks=[check], home=[])
            whole = [FileDiff(top, "resaved", None, None)]
            yield Choice(file=top, name=f"rest of {posixpath.basename(top)}", readings=[reading], whole=whole)
