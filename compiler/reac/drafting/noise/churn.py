"""Files that are noise as a whole: by an application's rules, by what idle runs do to them, or by a guess."""

import posixpath
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from reac.changes.files import FileDiff
from reac.drafting.choices import Choice, Reading
from reac.drafting.cues import HINT, AnyOf, Cue, Gives, Mentions, Says
from reac.drafting.evidence import holds
from reac.drafting.mentions import speaks_of, written_in
from reac.drafting.noise.idle import IDLE
from reac.drafting.noise.known import asked_by
from reac.drafting.noise.regions import Firmness
from reac.drafting.request import Request
from reac.drafting.shapes import has_lines
from reac.knowledge.applications import (
    Files,
    churn_of,
    is_application_file,
    is_in_application_folder,
    is_kind,
    owner_of,
    places_in,
)
from reac.knowledge.values import is_switch
from reac.states.state import State
from reac.task.paths import literal_glob

UNASKED = "an application's file that the prompt does not speak of"
PLACEHOLDER = "an empty file that an application may fill"

# A file that an idle run edits in more places than this is no list of settings.
_MOST_IDLE_EDITS = 40


@dataclass(frozen=True)
class Churn:
    """Why a whole file is noise. `glob` names it, and may name others of its kind."""

    reason: str
    glob: str
    firmness: Firmness


class ChurnFinder:
    """`diffs` are the example's, and `idle` those of the idle states, both by path."""

    def __init__(
        self, seed: State, diffs: Mapping[str, FileDiff], idle: Mapping[str, Sequence[FileDiff]], request: Request
    ) -> None:
        self.seed, self.diffs, self.idle, self.request = seed, diffs, idle, request

    def churn(self, path: str) -> Churn | None:
        diff, name = self.diffs.get(path), posixpath.basename(path)
        if diff and self._holds(Gives(name if "." in name else path)):
            return None
        if known := churn_of(path):
            return self._by_rule(path, *known)
        if posixpath.dirname(path) in self._rotated_folders:
            return Churn(IDLE, literal_glob(posixpath.dirname(path)), Firmness.KNOWN)
        if self._is_idle_churn(path):
            return Churn(IDLE, literal_glob(path), Firmness.KNOWN)
        if diff is None and self._is_placeholder(path):
            return Churn(PLACEHOLDER, literal_glob(path), Firmness.KNOWN)
        if diff and self._is_stray(diff):
            return Churn(UNASKED, literal_glob(path), Firmness.GUESSED)
        return None

    def _holds(self, cue: Cue | None) -> bool:
        return cue is not None and bool(holds(cue, self.request))

    def _by_rule(self, path: str, rule: Files, glob: str) -> Churn | None:
        diff = self.diffs.get(path)
        if diff and self._holds(asked_by(rule.asked_by)):
            return None
        if rule.is_certain:
            # A profile may keep a setting in a file that its list of the user's files lacks.
            is_unlisted = not rule.globs and diff is not None and path not in self.idle and self._is_hinted_at(diff)
            return Churn(rule.reason, glob, Firmness.UNLISTED if is_unlisted else Firmness.KNOWN)
        if self._is_idle_churn(path):
            return Churn(rule.reason, literal_glob(path), Firmness.KNOWN)
        if diff and self._looks_asked(diff):
            return None
        return Churn(rule.reason, literal_glob(path), Firmness.GUESSED)

    @cached_property
    def _rotated_folders(self) -> set[str]:
        """Those deep in a profile, whose files an idle run replaces with others under new names."""
        diffs = [diff for own in self.idle.values() for diff in own]
        gone = [diff.origin or diff.path for diff in diffs if diff.kind in ("deleted", "moved")]
        return {posixpath.dirname(path) for path in gone if is_application_file(path) and path.count("/") > 3}

    def _is_idle_churn(self, path: str) -> bool:
        """Whether idle runs change it in a way that no list of places would describe."""
        idle = [diff for diff in self.idle.get(path, ()) if diff.kind != "resaved"]
        diff = self.diffs.get(path)
        if not idle or places_in(path):
            return False
        if diff is None:
            return any(map(_is_rewritten, idle))
        if _is_kept(path) or self._is_named(diff):
            return False
        return any(_is_rewritten(each) and not (each.edits and _is_keyed(each)) for each in idle)

    def _is_placeholder(self, path: str) -> bool:
        """An empty file in an application's folder is as good as none, and there a new one may hold anything."""
        is_settings = _is_applications_own(path) and is_kind(path, "settings")
        return is_settings and self.seed.is_regular(path) and not self.seed.size(path)

    def _is_named(self, diff: FileDiff) -> bool:
        return self._holds(speaks_of(written_in(diff), share=1))

    def _is_hinted_at(self, diff: FileDiff) -> bool:
        stem = posixpath.basename(diff.path).partition(".")[0]
        return self._holds(Mentions(stem)) or (_is_keyed(diff) and self._holds(speaks_of(written_in(diff))))

    def _looks_asked(self, diff: FileDiff) -> bool:
        """A file's name is not enough to drop a setting that was switched, or that the prompt names."""
        return _is_keyed(diff) and (any(is_switch(edit.after) for edit in diff.edits) or self._is_named(diff))

    def _is_stray(self, diff: FileDiff) -> bool:
        """A new or a binary file in an application's folder, of which the prompt says nothing."""
        path = diff.path
        if diff.kind not in ("created", "replaced", "unreadable") or not _is_applications_own(path):
            return False
        cues = (speaks_of(written_in(diff)), Gives(posixpath.basename(path)), Says("more"), Says("less"))
        is_asked = holds(AnyOf(cues), self.request)
        # Where the prompt cannot be read, a file that has a view may hold the request.
        return is_asked is False or (is_asked is None and diff.format is None)


def _is_applications_own(path: str) -> bool:
    return is_in_application_folder(path) and not is_kind(path, "takes_effect") and not _is_kept(path)


def _is_kept(path: str) -> bool:
    owner = owner_of(path)
    return owner is not None and owner.is_kept(path)


def _is_keyed(diff: FileDiff) -> bool:
    return diff.format is not None and not has_lines(diff.format)


def _is_rewritten(idle: FileDiff) -> bool:
    """Whether an idle run replaced the file, or edited so much of it that it is no list of settings."""
    if not idle.edits:
        return True
    if _is_keyed(idle):
        return len(idle.edits) > _MOST_IDLE_EDITS
    return 4 * len(idle.edits) >= len(idle.after["lines"]) or any(edit.kind == "reordered" for edit in idle.edits)


def guessed_choice(diff: FileDiff, churn: Churn) -> Choice:
    check = {"kind": "file_absent" if diff.kind == "deleted" else "same_as"}
    exact = Reading(name="exact", text="as in the end state", checks=[check])
    free = Reading(name="free", text="noise: any value", prior=HINT, frees=churn.reason)
    return Choice(
        file=diff.path,
        name=posixpath.basename(diff.path),
        question=f"{diff.path} was {diff.kind}, and looks like {churn.reason}. Is it part of the request?",
        readings=[exact, free],
        whole=[diff],
        topic="bookkeeping",
    )
