"""The name of a new file, which may be the choice of whoever made it."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from reac.changes.files import FileDiff
from reac.drafting.choices import AT_MOST_ONE, Choice, Json, Reading
from reac.drafting.cues import HINT, PROOF, SIGN, Gives, Mentions, Plainly, Says, Unless
from reac.drafting.example import Example
from reac.knowledge.spellings import FileNameRule, file_name_rule
from reac.task.paths import literal_glob

_STAMP = re.compile(r"\d{4}-?\d\d-?\d\d.{0,4}\d\d.?\d\d|[0-9a-f]{12}|\d{10}")
# Files that come in greater numbers, as from an archive, bring their names with them.
_MOST_NEW = 2


def file_name(diff: FileDiff, example: Example) -> Iterator[Choice]:
    if rule := file_name_rule(diff.path):
        yield from _meaningless_name(diff, example, rule)
        return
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
    free = replace(
        _any_name(diff.path, ending),
        prior=_prior_of_any_name(stem, example),
        cues=[Plainly(Says("any_name"), 2 * PROOF), Plainly(Unless(Mentions(stem, share=1)), SIGN), Gives(stem, -SIGN)],
    )
    readings = [Reading(name="exact", text=f"just {name}"), free]
    yield Choice(file=diff.path, name=f"name of {stem}", question=f"What may {diff.path} be called?", readings=readings)


def _meaningless_name(diff: FileDiff, example: Example, rule: FileNameRule) -> Iterator[Choice]:
    folder, name = posixpath.split(diff.path)
    arrivals = [each.path for each in example.diffs if each.kind in ("created", "copied", "moved")]
    beside = [path for path in arrivals if posixpath.dirname(path) == folder]
    origin = diff.origin if diff.kind == "moved" else None
    was_renamed = origin is not None and posixpath.dirname(origin) == folder
    if diff.path not in beside or was_renamed or not example.end.is_regular(diff.path):
        return
    lines = (example.end.data(diff.path) or b"").decode(errors="replace").splitlines()
    if not set(rule.unless_lines).isdisjoint(lines):
        return
    ending = name[name.rindex(rule.kept_from) :]
    if len(beside) == 1:
        free = _any_name(diff.path, ending)
    elif origin and file_name_rule(origin) is rule:
        old_name = posixpath.basename(origin).rpartition(rule.kept_from)[0] + ending
        free = _old_name_too(diff.path, f"{folder}/{old_name}", example)
    else:
        return
    count = len(example.end.files(folder))
    free = replace(
        free,
        checks=[{"id": "no more files", "kind": "file_count", "glob": f"{literal_glob(folder)}/**", "at_most": count}],
        home=[*(free.home or ()), *([literal_glob(origin)] if origin else [])],
        prior=HINT,
        cues=[Gives(name, -PROOF), Plainly(Says("naming"), -PROOF)],
    )
    readings = [Reading(name="exact", text=f"just {name}"), free]
    question = f"What may {diff.path} be called?"
    yield Choice(file=diff.path, name="name", question=question, readings=readings, topic="names")


def _any_name(path: str, ending: str) -> Reading:
    folder = posixpath.dirname(path)
    return Reading(
        name="any-name",
        text="any name",
        rewrite=partial(_renamed, path, posixpath.join(folder, f"[added]{ending}")),
        home=[{"file": posixpath.join(literal_glob(folder), f"*{literal_glob(ending)}"), "added": AT_MOST_ONE}],
        frees="its name",
    )


def _old_name_too(path: str, other: str, example: Example) -> Reading:
    """For one of several files that moved, since `[added]` finds only a lone one."""
    under_old_name = {"kind": "file_hash", "file": other, "sha256": example.end.digest(path)}
    folder = posixpath.dirname(path)
    return Reading(
        name="old-name",
        text="this name, or its old one",
        rewrite=partial(_or_else, path, under_old_name),
        home=[literal_glob(path), literal_glob(other)],
        warning=f"the files that moved to {folder} must have their old names or the example's; others will fail",
    )


def _or_else(path: str, other: Json, check: Json) -> Json:
    if check.get("file") != path:
        return check
    own = {key: value for key, value in check.items() if key != "id"}
    return {"id": check["id"], "kind": "any_of", "checks": [own, other]}


def _prior_of_any_name(stem: str, example: Example) -> float:
    if _STAMP.search(stem):
        return 0
    is_named_after_its_source = any(posixpath.basename(path).partition(".")[0] == stem for path in example.seed.files())
    return -PROOF if is_named_after_its_source else -SIGN


def _renamed(path: str, pattern: str, check: Json) -> Json:
    if "checks" in check:
        return {**check, "checks": [_renamed(path, pattern, member) for member in check["checks"]]}
    return {**check, "file": pattern} if check.get("file") == path else check
