"""Each registered format's samples: those in tests/formats/NAME/samples, or else files that applications saved."""

from functools import cache
from pathlib import Path

from reac.formats.detection import readable_formats
from reac.formats.registry import FORMATS
from tests.limits.samples import SAMPLES

HERE = Path(__file__).parent
# A format that is about the file itself has no bytes of its own to sample.
NAMES = [name for name, format in FORMATS.items() if not format.is_about_the_file]


@cache
def _saved():
    return {path: next(iter(readable_formats(data, path)), None) for path, data in SAMPLES.items()}


@cache
def samples(name):
    """By path in a home."""
    folder = HERE / name / "samples"
    own = {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in sorted(folder.rglob("*")) if path.is_file()
    }
    return own | {path: SAMPLES[path] for path, format in _saved().items() if format == name}
