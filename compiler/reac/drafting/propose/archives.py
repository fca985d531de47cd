"""A new archive of files from one folder, which some programs pack with that folder and others without."""

import posixpath
from collections.abc import Iterator

from reac.changes.selectors import as_pattern
from reac.drafting.choices import Choice, Json, Reading
from reac.drafting.cues import HINT, PROOF, SIGN, Says
from reac.drafting.example import Work
from reac.drafting.propose.generic import as_in_end
from reac.drafting.propose.new_files import whole
from reac.drafting.shapes import is_archive
from reac.task.pointers import escape

_MOST_ENTRIES = 40


def archive(work: Work) -> Iterator[Choice]:
    if not work.is_new or not is_archive(work.format):
        return
    names = [entry["name"] for entry in work.diff.after["entries"]]
    others = _other_names(names, work.example.seed.files()) if 0 < len(names) <= _MOST_ENTRIES else []
    if not others:
        return
    # A person may gather the files in a folder and pack that, which gives the archive its name.
    stem = posixpath.splitext(posixpath.basename(work.path))[0].removesuffix(".tar")
    gathered = [f"{stem}/{name}" for name in min(names, others, key=lambda layout: len(layout[0]))]
    layouts = [others] if gathered in (names, others) else [others, gathered]
    ways = [{"kind": "same_as"}, *(_renamed(names, layout) for layout in layouts)]
    # Files of several types may be a package, which a program finds only in one layout.
    is_collection = len({posixpath.splitext(name)[1] for name in names}) == 1 and len(names) > 1
    either = Reading(
        name="any-top",
        text="these files, loose or in a folder named as theirs or the archive is",
        checks=[{"kind": "any_of", "checks": ways}],
        prior=HINT if is_collection else -HINT,
        cues=[Says("archive_layout", -SIGN), Says("exactly", -PROOF)],
    )
    yield whole(work, f"Must the files in {work.path} have just these paths?", [as_in_end([""]), either])


def _renamed(names: list[str], others: list[str]) -> Json:
    compare = [
        {"pointer": as_pattern(f"/entries/{escape(f'[name={name}]')}/name"), "match": {"equals": other}}
        for name, other in zip(names, others, strict=True)
    ]
    return {"kind": "same_as", "compare": compare}


def _other_names(names: list[str], seeded: list[str]) -> list[str]:
    """Without the one folder that holds them all, or else within the one that they came from."""
    tops = {name.partition("/")[0] for name in names}
    if len(tops) == 1 and all("/" in name for name in names):
        return [name.partition("/")[2] for name in names]
    paths = set(seeded)
    folders = [path.removesuffix(names[0]) for path in seeded if path.endswith(f"/{names[0]}")]
    sources = [folder for folder in folders if all(folder + name in paths for name in names)]
    if len(sources) != 1:
        return []
    top = posixpath.basename(sources[0].rstrip("/"))
    return [f"{top}/{name}" for name in names]
