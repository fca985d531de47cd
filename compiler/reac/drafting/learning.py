"""What other correct states show to be free, beyond what the end state does."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from reac.changes.edits import Edit
from reac.changes.files import FileDiff, diff_states
from reac.drafting.assembly import distinct
from reac.drafting.choices import AT_MOST_ONE, Choice, Entry, Reading
from reac.drafting.cues import PROOF
from reac.drafting.noise.idle import varying_entry
from reac.drafting.noise.sifting import Sifted
from reac.drafting.patterns import covers, parent_pointer, places_of
from reac.drafting.propose.values import generalised
from reac.knowledge.applications import is_application_file, is_settings
from reac.states.state import State
from reac.task.paths import literal_glob

VARIES = "it differs between correct states"

_AS_SEEN = Reading(name="as-seen", text="as in any of them", prior=PROOF, frees=VARIES)


def learned(sifted: Sifted, failing: Mapping[str, State]) -> Iterator[Choice]:
    """For each file in which these correct states differ from the end state outside the work."""
    work = {diff.path: diff for diff in sifted.work if diff.kind != "resaved"}
    for path, diffs in _differences(sifted, failing.values()).items():
        own = work.get(path)
        are_edits = all(diff.kind in ("edited", "resaved") for diff in diffs)
        if are_edits and (own is None or own.edits):
            if reading := _places(path, [edit for diff in diffs for edit in _outside(diff, own, sifted)]):
                yield _choice(path, reading)
            elif own is None and any(diff.kind == "resaved" for diff in diffs):
                yield _choice(path, replace(_AS_SEEN, text="it may be saved again", frees=""))
        elif own is None and (entries := _whole(path, diffs)):
            yield _choice(path, replace(_AS_SEEN, home=entries), whole=diffs[:1])


def _differences(sifted: Sifted, states: Iterable[State]) -> dict[str, list[FileDiff]]:
    """From the end state to each of these, by path. A file that moved counts as deleted too."""
    by_path: dict[str, list[FileDiff]] = defaultdict(list)
    for state in states:
        for diff in diff_states(sifted.example.end, state, sifted.example.states.owned_paths):
            if diff.kind == "moved" and diff.origin:
                by_path[diff.origin].append(FileDiff(diff.origin, "deleted", diff.old_entry, None))
            if diff.path not in sifted.churn:
                by_path[diff.path].append(diff)
    return by_path


def _choice(path: str, reading: Reading, whole: Sequence[FileDiff] = ()) -> Choice:
    kept = Reading(name="kept", text="as it was", home=[] if whole else None)
    question = f"Correct states differ in {path}. What may it be?"
    return Choice(file=path, name=f"varying {path}", question=question, readings=[kept, reading], whole=whole)


def _outside(diff: FileDiff, own: FileDiff | None, sifted: Sifted) -> list[Edit]:
    """The edits that are neither known noise, nor at a place of the work, whose readings do their own learning."""
    noise = sifted.noise.get(diff.path)
    regions = noise.located(diff.before, diff.after) if noise else []
    worked = places_of(own.edits) if own else []

    def is_at_work(edit: Edit) -> bool:
        (place,) = places_of([edit])
        return any(covers(other, place) or covers(place, other) for other in worked)

    return [edit for edit in diff.edits if not is_at_work(edit) and not any(each.holds(edit) for each in regions)]


def _places(path: str, edits: Sequence[Edit]) -> Reading | None:
    """An application's setting that varies is free. In the user's own file, only what was seen is."""
    excepts: list[Entry] = []
    seen: dict[str, list[Any]] = defaultdict(list)
    unordered = places_of(edit for edit in edits if edit.kind == "reordered")
    for edit in (edit for edit in edits if edit.kind != "reordered" and not edit.site.is_derived):
        place = places_of([edit])[0]
        if is_settings(path) or edit.site.is_look:
            excepts.append(varying_entry(edit))
        elif edit.kind == "changed":
            seen[place] += [edit.before, edit.after]
        else:
            holder = place if edit.is_member else parent_pointer(place)
            excepts.append({"pointer": holder, edit.kind: AT_MOST_ONE, "match": {"equals": edit.value}})
    compare = [{"pointer": place, "match": generalised(values)} for place, values in seen.items()]
    if not (excepts or compare or unordered):
        return None
    return replace(_AS_SEEN, excepts=distinct(excepts), compare=compare, unordered=unordered)


def _whole(path: str, diffs: Sequence[FileDiff]) -> list[Entry]:
    """A file that may be absent is not thereby free to hold anything."""
    actions = set()
    for diff in diffs:
        if diff.old_entry is None or diff.origin:
            actions.add("added")
        elif diff.kind == "deleted":
            actions.add("removed")
        else:
            return [literal_glob(path)] if is_application_file(path) else []
    return [{"file": literal_glob(path), action: AT_MOST_ONE} for action in sorted(actions)]


def other_outcomes(path: str, checks: list[Any], names: Sequence[str]) -> Reading:
    """The last resort: the file may also be just as one of these correct states has it."""
    alternatives = [{"kind": "same_as", "file": path, "reference": f"{name}/{path}"} for name in names]
    own = [{key: value for key, value in check.items() if key not in ("id", "guard")} for check in checks]
    group = {"kind": "any_of", "checks": [{"kind": "all_of", "checks": own}, *alternatives]}
    warning = "the task compares with pass-* folders, so task.json must stay beside them"
    return Reading(name="any-of", text="as in any correct state", checks=[group], excepts=[""], warning=warning)
