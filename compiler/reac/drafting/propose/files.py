"""Files and folders that came, went or moved, and the names of new ones."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from reac.changes.files import FileDiff, entry_at
from reac.drafting.choices import Choice, Entry, Json, Reading
from reac.drafting.cues import PROOF, SIGN, AllOf, AnyOf, Cue, Gives, Mentions, Plainly, Says, Unless
from reac.drafting.example import Example
from reac.drafting.noise.clutter import TRASH
from reac.drafting.propose.properties import properties_of, property_check
from reac.drafting.shapes import is_recording
from reac.task.model import is_under
from reac.task.paths import literal_glob

# More files than this with one fate are checked by their folder.
MOST_NAMED = 8


def in_bulk(diffs: Sequence[FileDiff], example: Example) -> Iterator[Choice]:
    """Many files that came to one folder, or were edited in it."""
    for folder, group in _crowds(diffs):
        origins = [diff.origin for diff in group if diff.kind == "moved" and diff.origin]
        left = [posixpath.commonpath(list(map(posixpath.dirname, origins)))] if origins else []
        folders = [each for each in dict.fromkeys([*left, folder]) if each]
        folders = [each for each in folders if not any(is_under(each, other) for other in folders if other != each)]
        checks = [_folder_check(each, group, example) for each in folders]
        loose = [origin for origin in origins if not any(is_under(origin, each) for each in folders)]
        if loose:
            checks.append(
                {"id": "moved", "kind": "all_of", "checks": [{"kind": "file_absent", "file": p} for p in loose]}
            )
        home = [*map(literal_glob, folders), *map(literal_glob, loose)]
        reading = Reading(name="exact", text="as in the end state", checks=checks, home=home)
        yield Choice(file=group[0].path, name=folder, readings=[reading], whole=group)


def _crowds(diffs: Sequence[FileDiff]) -> list[tuple[str, list[FileDiff]]]:
    """By folder; or if that leaves too many, by the folder at the top of the home."""
    kinds = ("created", "moved", "copied", "edited", "replaced")
    files = [diff for diff in diffs if diff.kind in kinds and not diff.is_folder]
    near: dict[tuple[str, str], list[FileDiff]] = defaultdict(list)
    far: dict[tuple[str, str], list[FileDiff]] = defaultdict(list)
    for diff in files:
        near[diff.kind, diff.whole_folder or posixpath.dirname(diff.path)].append(diff)
        far["", diff.path.partition("/")[0] if "/" in diff.path else ""].append(diff)
    is_scattered = sum(len(group) for group in near.values() if len(group) <= MOST_NAMED) > 4 * MOST_NAMED
    groups = far if is_scattered or len(near) > 4 * MOST_NAMED else near
    return [(folder, group) for (_, folder), group in groups.items() if folder and len(group) > MOST_NAMED]


def _folder_check(folder: str, group: Sequence[FileDiff], example: Example) -> Json:
    name = posixpath.basename(folder)
    if not example.end.files(folder):
        return {"id": f"nothing in {name}", "kind": "file_count", "glob": f"{literal_glob(folder)}/**", "equals": 0}
    check: Json = {"id": name, "kind": "same_as", "file": folder}
    if all(diff.origin for diff in group):
        check["aspect"] = "bytes"
    elif all(diff.format and is_recording(diff.format) for diff in group):
        check["aspect"] = "look"
    own = set(group)
    others = [literal_glob(diff.path) for diff in example.diffs if is_under(diff.path, folder) and diff not in own]
    return {**check, "except": others} if others else check


def deletions(diffs: Sequence[FileDiff], example: Example) -> Iterator[Choice]:
    groups: dict[str, list[FileDiff]] = defaultdict(list)
    for diff in diffs:
        if diff.kind == "deleted":
            groups[_emptied(diff, example) or posixpath.dirname(diff.path)].append(diff)
    for folder, group in groups.items():
        if folder and not example.end.files(folder):
            # An application's folder goes on being used, so only the part of it that held these is to be empty.
            shared = posixpath.commonpath([posixpath.dirname(diff.path) for diff in group])
            yield _emptied_folder(shared if folder.startswith(".") and shared else folder, group, example)
        elif len(group) > MOST_NAMED and folder:
            reading = Reading(name="exact", text="just these are gone", checks=[_folder_check(folder, group, example)])
            reading = replace(reading, home=[literal_glob(folder)])
            yield Choice(file=group[0].path, name=folder, readings=[reading], whole=group)
        else:
            yield from (_deletion(diff, example) for diff in group)


def kept_clutter(diffs: Sequence[FileDiff], example: Example) -> Iterator[Choice]:
    """No guard sees a cache or the Trash, so where the work is in one, what it spares is named."""
    for top in (".cache", TRASH):
        is_trashing = top == TRASH and set(example.end.files(top)) - set(example.seed.files(top))
        if not is_trashing and not any(is_under(diff.path, top) for diff in diffs):
            continue
        spared = sorted({*example.seed.files(top)} & {*example.end.files(top)})[:MOST_NAMED]
        if spared:
            check = {
                "kind": "all_of",
                "guard": True,
                "checks": [{"kind": "file_present", "file": path} for path in spared],
            }
            reading = Reading(name="exact", text="still there", checks=[check], home=[])
            whole = [FileDiff(top, "resaved", None, None)]
            yield Choice(file=top, name=f"rest of {posixpath.basename(top)}", readings=[reading], whole=whole)


def _emptied(diff: FileDiff, example: Example) -> str | None:
    """The topmost folder that went with the file, or the one that it leaves empty."""
    folder = posixpath.dirname(diff.path)
    return diff.whole_folder or (folder if folder and not example.end.files(folder) else None)


def _deletion(diff: FileDiff, example: Example) -> Choice:
    readings = _ways_to_go([{"kind": "folder_absent" if diff.is_folder else "file_absent"}], [diff], example)
    name = f"no {posixpath.basename(diff.path)}"
    question = f"{diff.path} was deleted. Where may it be now?"
    return Choice(file=diff.path, name=name, question=question, readings=readings, whole=[diff], topic="deleting")


def _ways_to_go(checks: list[Json], group: Sequence[FileDiff], example: Example) -> list[Reading]:
    gone = Reading(name="gone", text="gone, or in the Trash", checks=checks)
    if any(diff.is_folder or diff.path.startswith((".cache", TRASH)) for diff in group):
        return [gone]
    gone = replace(gone, checks=[{**check, "no_copies": True} for check in checks], prior=SIGN)
    purged = [{**check, "for_good": True} for check in checks]
    for_good = Reading(name="for-good", text="gone, and not in the Trash", checks=purged)
    readings = [replace(for_good, cues=[Plainly(Says("for_good"), PROOF)]), gone]
    trashed = f"{TRASH}/files/{posixpath.basename(group[0].path)}"
    if len(group) == 1 and example.end.is_regular(trashed) and not example.seed.is_regular(trashed):
        kept = {"id": "in the trash", "kind": "file_hash", "file": trashed, "sha256": example.end.digest(trashed)}
        readings.insert(
            0, Reading(name="trash", text="in the Trash", checks=[*gone.checks, kept], cues=[Says("trash", PROOF)])
        )
    return [*readings, Reading(name="absent", text="gone, whatever copies there are", checks=checks, prior=-PROOF)]


def _emptied_folder(folder: str, group: Sequence[FileDiff], example: Example) -> Choice:
    """A state that was kept in version control has no empty folders, so only the prompt tells if it had to go."""
    name = posixpath.basename(folder)
    home: list[Entry] = [literal_glob(diff.path) for diff in group]
    checks: list[Json] = [
        {
            "id": f"no {posixpath.basename(diff.path)}",
            "kind": "folder_absent" if diff.is_folder else "file_absent",
            "file": diff.path,
        }
        for diff in group
    ]
    readings = _ways_to_go(checks, group, example)
    if len(group) > MOST_NAMED or folder.startswith((".cache", TRASH)):
        home = [literal_glob(folder)]
        count = _folder_check(folder, group, example)
        readings = [Reading(name="gone", text="its files are gone", checks=[count], prior=SIGN)]
    if example.end.kind(folder) is None and not folder.startswith("."):
        by_name = AnyOf(tuple(Gives(posixpath.basename(diff.path)) for diff in group[:MOST_NAMED]))
        is_meant = AllOf((Mentions(name, share=1), Unless(by_name), Unless(Says("contents"))), 2 * PROOF)
        whole = _ways_to_go([{"kind": "folder_absent", "file": folder}], group, example)
        readings[:0] = [
            replace(
                way,
                name=f"folder-{way.name}",
                text=f"the folder too is {way.text}",
                prior=way.prior - PROOF,
                cues=[*way.cues, is_meant],
            )
            for way in whole
        ]
    readings = [
        replace(reading, home=[literal_glob(folder)] if reading.name.startswith("folder-") else home)
        for reading in readings
    ]
    question = f"{folder} was emptied. What does the request need?"
    return Choice(file=group[0].path, name=f"no {name}", question=question, readings=readings, whole=group)


def one_file(diff: FileDiff, example: Example) -> Choice:
    """One that has no view to edit, or that holds another's bytes."""
    name, entry, warning = posixpath.basename(diff.path), diff.new_entry, ""
    checks: list[Json]
    if entry and entry.link is not None:
        target = properties_of(example.end, diff.path).get("leads_to")
        checks = [
            {**(property_check("leads_to", target) if target else property_check("link", entry.link)), "id": name}
        ]
    elif entry and entry.kind == "folder":
        checks = [{"kind": "folder_present"}]
    elif diff.kind == "unreadable" or not entry or entry.kind != "file":
        checks = [{"kind": "file_present"}] if entry and entry.kind == "file" else []
        warning = f"{diff.path} cannot be read, so only that it exists is checked"
    elif diff.kind == "moved":
        checks = [{"kind": "same_as", "aspect": "bytes"}]
        checks.append({"id": f"no {posixpath.basename(diff.origin or '')}", "kind": "file_absent", "file": diff.origin})
    elif diff.kind == "copied" or example.end.formats(diff.path):
        checks = [{"kind": "same_as"}]
    else:
        checks = [{"kind": "file_hash", "sha256": example.end.digest(diff.path)}]
        warning = f"{diff.path} is checked byte for byte, so another correct save of it may fail"
    reading = Reading(name="exact", text="as in the end state", checks=checks, warning=warning)
    # What a new folder holds is guarded as ever.
    is_new_folder = diff.is_folder and diff.kind == "created"
    return Choice(
        file=diff.path,
        name=name,
        readings=[replace(reading, home=[] if is_new_folder else None)],
        whole=[diff],
    )


def folders_left(diffs: Sequence[FileDiff], example: Example) -> Iterator[Choice]:
    """A folder whose files were moved out may stay, unless the prompt wants it gone."""
    origins = [posixpath.dirname(diff.origin) for diff in diffs if diff.kind == "moved" and diff.origin]
    gone = [folder for folder in dict.fromkeys(origins) if folder and entry_at(example.end, folder) is None]
    for folder in [each for each in gone if posixpath.dirname(each) not in gone][:MOST_NAMED]:
        name = posixpath.basename(folder)
        exact = Reading(name="exact", text="yes", checks=[{"kind": "folder_absent"}], home=[])
        is_meant = AllOf((Mentions(name, share=1), AnyOf((Says("clearing"), Mentions("rename")))))
        free = Reading(name="free", text="no", home=[], prior=SIGN, cues=[Plainly(is_meant, -PROOF)])
        whole = [FileDiff(folder, "deleted", entry_at(example.seed, folder), None)]
        yield Choice(
            file=folder,
            name=f"no {name}",
            question=f"Must the emptied {folder} be gone?",
            readings=[exact, free],
            whole=whole,
        )


def file_name(diff: FileDiff, example: Example) -> Iterator[Choice]:
    """The name of a new file may be the choice of whoever made it."""
    folder, name = posixpath.split(diff.path)
    stem, dot, suffix = name.partition(".")
    new = [each.path for each in example.diffs if each.kind in ("created", "copied", "moved")]
    rivals = [path for path in new if posixpath.dirname(path) == folder and path.endswith(dot + suffix)]
    if diff.kind not in ("created", "copied") or diff.is_folder or rivals != [diff.path] or diff.path.startswith("."):
        return
    # Files that come in numbers, as from an archive, bring their names with them.
    if len(new) > 2:
        return
    ending = (
        "" if diff.kind == "copied" and sum(posixpath.dirname(path) == folder for path in new) == 1 else dot + suffix
    )
    pattern = posixpath.join(folder, f"[added]{ending}")

    def rewrite(check: Json) -> Json:
        if "checks" in check:
            return {**check, "checks": list(map(rewrite, check["checks"]))}
        return {**check, "file": pattern} if check.get("file") == diff.path else check

    is_stamped = bool(re.search(r"\d{4}-?\d\d-?\d\d.{0,4}\d\d.?\d\d|[0-9a-f]{12}|\d{10}", stem))
    is_derived = any(posixpath.basename(path).partition(".")[0] == stem for path in example.seed.files())
    cues: list[Cue] = [
        Plainly(Says("any_name"), 2 * PROOF),
        Plainly(Unless(Mentions(stem, share=1)), SIGN),
        Gives(stem, -SIGN),
    ]
    entry = {"file": posixpath.join(literal_glob(folder), f"*{literal_glob(ending)}"), "added": {"at_most": 1}}
    prior = 0 if is_stamped else -PROOF if is_derived else -SIGN
    free = Reading(
        name="any-name", text="any name", rewrite=rewrite, home=[entry], prior=prior, cues=cues, frees="its name"
    )
    readings = [Reading(name="exact", text=f"just {name}"), free]
    yield Choice(file=diff.path, name=f"name of {stem}", question=f"What may {diff.path} be called?", readings=readings)
