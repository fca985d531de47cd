"""The operators that build harmless variations, and which of them suit which format."""

import posixpath
from collections.abc import Callable, Iterator
from typing import Any

from reac.auditing.harmless import incidental, markup, plain, settings
from reac.auditing.harmless.database import database_layouts
from reac.auditing.harmless.office import office_spellings
from reac.auditing.harmless.packing import GZIP_MAGIC, gzipped, repackings
from reac.auditing.harmless.plain import Text
from reac.auditing.harmless.variation import Variation
from reac.auditing.scene import Scene
from reac.auditing.trees import spread
from reac.auditing.trial import Content, Trial
from reac.drafting.edits import file_change
from reac.drafting.reading import OFFICE_FORMATS, chosen_format, view_as
from reac.formats.documents import gunzipped
from reac.task.model import FileCheck, is_under, walk

_ANY_TEXT = (plain.line_ends, plain.byte_order_mark, plain.final_newline, plain.composition)
_SPELLINGS: dict[str, tuple[Callable[[Text, Any], Iterator[Variation]], ...]] = {
    "text": (),
    "json": (settings.json_spellings,),
    "jsonc": (settings.json_spellings, settings.jsonc_spellings),
    "jsonl": (settings.jsonl_spellings,),
    "toml": (settings.toml_spellings,),
    "keyfile": (settings.keyfile_spellings,),
    "csv": (settings.csv_spellings,),
    "xml": (markup.xml_spellings,),
}


def surroundings(scene: Scene) -> Iterator[Trial]:
    yield Trial("another-home", "", "The home is at another path, and its files have other times")
    paths = [change.path for change in scene.sample if scene.bytes_of(change.path) is not None][:3]
    lock = ".~lock.{}#"
    clutter = {
        "lock-files": [
            posixpath.join(posixpath.dirname(path), lock.format(posixpath.basename(path))) for path in paths
        ],
        "backups": [f"{path}~" for path in paths],
        "caches": [".cache/thumbnails/normal/1.png"],
    }
    # What the task itself makes or clears is no clutter.
    asked = {".cache" if is_under(each.path, ".cache") else each.path for each in scene.asked_clutter}
    for name, left in clutter.items():
        free = [path for path in left if not any(is_under(path, root) for root in asked)]
        files: dict[str, Content] = {
            path: b"left behind\n" for path in free if len(path.encode(errors="replace")) < 250
        }
        if files:
            yield Trial(f"clutter/{name}", "", f"The application left {', '.join(files)} behind", files)


def respellings(scene: Scene) -> Iterator[Trial]:
    """Of the files that were written. One that was only moved, or left alone, keeps its bytes."""
    written = [change for change in (*scene.meant, *scene.changes) if change.kind in ("edited", "created")]
    formats = {change.path: change.format for change in written} | dict(_only_respelled(scene))
    for path, format in list(formats.items())[:12]:
        data = scene.bytes_of(path)
        for found in _variations(scene, path, format, data) if format and data else ():
            files: dict[str, Content] = {path + suffix: held for suffix, held in found.beside.items()}
            if found.data != data or files:
                description = f"{path} {found.description}"
                # Only a check knows which prefixes to read a file by, so that one cannot be confirmed alone.
                yield Trial(
                    found.name, path, description, {**files, path: found.data}, lossless=found.name != "prefixes"
                )


def _only_respelled(scene: Scene) -> Iterator[tuple[str, str | None]]:
    """Files that a check names, and that were saved again beside the work. If that is all the work, it is the task."""
    named = sorted({check.source.path for check in walk(scene.task.checks) if isinstance(check, FileCheck)})
    for path in spread(named, 32) if scene.meant else ():
        old, new = scene.bytes_of(path, scene.seed), scene.bytes_of(path)
        if old and new and old != new and file_change(scene.seed, scene.end, path) is None:
            yield path, chosen_format(path, [scene.end])


def _variations(scene: Scene, path: str, format: str, data: bytes) -> Iterator[Variation]:
    yield from repackings(data)
    if format == "sqlite":
        yield from database_layouts(data, scene.end.logs(path))
    elif format in OFFICE_FORMATS:
        yield from office_spellings(data)
    elif format in _SPELLINGS:
        source, view = Text.of(gunzipped(data)), view_as(scene.end, path, format)
        found = [each for vary in _ANY_TEXT for each in vary(source)]
        for each in (*found, *(each for vary in _SPELLINGS[format] for each in vary(source, view))):
            if each.data != source.encode(source.text):
                packed = gzipped(each.data) if data.startswith(GZIP_MAGIC) else each.data
                yield Variation(each.name, each.description, packed)


OPERATORS: tuple[Callable[[Scene], Iterator[Trial]], ...] = (
    surroundings,
    respellings,
    incidental.other_noise,
    incidental.other_ids,
    incidental.float_noise,
    incidental.formula_for_value,
)
