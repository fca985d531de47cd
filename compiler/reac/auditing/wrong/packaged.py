"""Wrong office files as real bytes, for tasks that read one as an archive or as XML, and so cannot see a view."""

from collections.abc import Iterator
from xml.sax.saxutils import escape

from reac.auditing.harmless.packing import ZIP_MAGIC, unzipped, zipped
from reac.auditing.misspelling import near_misses
from reac.auditing.scene import Scene
from reac.auditing.sight import blind_checks
from reac.auditing.trial import Trial
from reac.auditing.wrong.collateral import untouched_values
from reac.drafting.reading import OFFICE_FORMATS
from reac.formats.documents import gunzipped
from reac.runtime.values import shown


def reworded(scene: Scene) -> Iterator[Trial]:
    for work in scene.works:
        if work.format not in OFFICE_FORMATS or not blind_checks(scene.task, work.subject):
            continue
        data = scene.bytes_of(work.path) or b""
        parts = unzipped(data) if data.startswith(ZIP_MAGIC) else {"": gunzipped(data)}
        places = [("wrong-value/stored", spot.path) for spot in work.spots if spot.typed]
        for name, path in [*places, *(("collateral/stored", path) for path in untouched_values(work, (), 6))]:
            old = work.at(path)
            _, new = next(near_misses(old))
            found, wrong = (f">{escape(str(value))}<".encode() for value in (old, new))
            if any(found in part for part in parts.values()):
                edited = {part: xml.replace(found, wrong, 1) for part, xml in parts.items()}
                pointer = work.pointer(path)
                description = f"In {work.path}, {pointer} is {shown(new)}, not {shown(old)}"
                yield Trial(name, work.path, description, {work.path: edited.get("") or zipped(edited)}, pointer)
