"""The name of a new file, which may be the choice of whoever made it."""

import posixpath
import re
from collections.abc import Iterator
from functools import partial

from reac.changes.files import FileDiff
from reac.drafting.choices import AT_MOST_ONE, Choice, Json, Reading
from reac.drafting.cues import PROOF, SIGN, Gives, Mentions, Plainly, Says, Unless
from reac.drafting.example import Example
from reac.task.paths import literal_glob

_STAMP = re.compile(r"\d{4}-?\d\d-?\d\d.{0,4}\d\d.?\d\d|[0-9a-f]{12}|\d{10}")
# Files that come in greater numbers, as from an archive, bring their names with them.
_MOST_NEW = 2


def file_name(diff: FileDiff, example: Example) -> Iterator[Choice]:
    if diff.kind not in ("created", "copied") or diff.is_folder or diff.path.startswith("."):
        return
    new = [each.path for each in example.diffs if each.kind in ("created", "copied", "moved")]
    folder, name = posixpath.split(diff.path)
    stem, dot, suffix = name.partition(".")
    ending = dot + suffix
    beside = [path for path in new if posixpath.dirname(path) == folder and path != diff.path]
    if len(new) > _MOST_NEW or diff.path not in new or any(path.endswith(ending) for path in beside):
        return
    if diff.kind == "copied" and not beside:
        # A copy is known by its bytes, and `notes.txt.old` is as good a name as any.
        ending = ""
    free = Reading(
        name="any-name",
        text="any name",
        rewrite=partial(_renamed, diff.path, posixpath.join(folder, f"[added]{ending}")),
        home=[{"file": posixpath.join(literal_glob(folder), f"*{literal_glob(ending)}"), "added": AT_MOST_ONE}],
        prior=_prior_of_any_name(stem, example),
        cues=[Plainly(Says("any_name"), 2 * PROOF), Plainly(Unless(Mentions(stem, share=1)), SIGN), Gives(stem, -SIGN)],
        frees="its name",
    )
    readings = [Reading(name="exact", text=f"just {name}"), free]
    yield Choice(file=diff.path, name=f"name of {stem}", question=f"What may {diff.path} be called?", readings=readings)


def _prior_of_any_name(stem: str, example: Example) -> float:
    if _STAMP.search(stem):
        return 0
    is_named_after_its_source = any(posixpath.basename(path).partition(".")[0] == stem for path in example.seed.files())
    return -PROOF if is_named_after_its_source else -SIGN


def _renamed(path: str, pattern: str, check: Json) -> Json:
    if "checks" in check:
        return {**check, "checks": [_renamed(path, pattern, member) for member in check["checks"]]}
    return {**check, "file": pattern} if check.get("file") == path else check
