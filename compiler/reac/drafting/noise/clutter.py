"""Backups, caches and the Trash, which no guard sees, and which count only where the prompt asks about them."""

import posixpath
from collections.abc import Iterator, Sequence
from dataclasses import replace

from reac.changes.files import FileDiff, diff_states, entry_at
from reac.drafting.cues import AllOf, AnyOf, Cue, Gives, Mentions, Says
from reac.drafting.evidence import holds
from reac.drafting.example import Example
from reac.drafting.request import Request
from reac.formats.registry import LOG_SUFFIXES
from reac.knowledge.applications import is_application_file
from reac.runtime.listing import is_clutter
from reac.task.model import is_under

TRASH = ".local/share/Trash"
_DATABASE_FILES = (*LOG_SUFFIXES, "-shm")


def changed_clutter(example: Example) -> list[str]:
    """The topmost files and folders of clutter in which a file came, went or changed its size."""
    seed, end = example.seed, example.end
    roots = example.states.owned_paths or ("",)
    paths: set[str] = set()
    for state in (seed, end):
        for root in roots:
            paths |= set(state.files(root, with_clutter=True)) - set(state.files(root))
    changed = (path for path in sorted(paths) if entry_at(seed, path) != entry_at(end, path))
    return list(dict.fromkeys(_top(path) for path in changed if not path.endswith(_DATABASE_FILES)))


def _top(path: str) -> str:
    folders = [path[:end] for end, mark in enumerate(path) if mark == "/"]
    return next((folder for folder in folders if is_clutter(folder, True, ())), path)


def asked_clutter(example: Example, tops: Sequence[str], request: Request) -> Iterator[FileDiff]:
    has_copy = any(diff.kind == "copied" for diff in example.diffs)
    # Where both are left, an editor made the one with a tilde.
    named = [top for top in tops if holds(Gives(posixpath.basename(top)), request) or top.endswith(".bak")]
    for top in tops:
        is_gone = entry_at(example.end, top) is None
        is_only_copy = not has_copy and (top in named or not named) and not is_application_file(top)
        may_be_backup = top.endswith((".bak", "~")) and (is_gone or is_only_copy)
        if not holds(_asking(top, may_be_backup), request):
            continue
        for diff in diff_states(example.seed, example.end, [top], with_clutter=True):
            # What an application adds to a cache or to the Trash is never the work.
            if diff.path == top or (diff.kind == "deleted" and not is_under(diff.path, f"{TRASH}/info")):
                yield replace(diff, whole_folder=top) if is_under(top, diff.whole_folder or top) else diff


def _asking(top: str, may_be_backup: bool) -> Cue:
    name = posixpath.basename(top)
    if may_be_backup:
        return AnyOf((Gives(name), Says("backup")))
    subject = Says("trash") if top == TRASH else Mentions("recent" if "recent" in name else name, share=1)
    return AnyOf((AllOf((Says("clearing"), subject)), Gives(top)))
