"""Coverage-guided fuzzing of every reader: `python -m tests.limits.fuzz_atheris -max_total_time=300`. Needs atheris."""

import io
import random
import sys
from contextlib import suppress

import atheris

with atheris.instrument_imports(include=["reac.runtime"]):
    from reac.runtime.formats import csv_table, json_text, keyfile, packed, text, xml_tree
    from reac.runtime.office import document, sheets, slides

    from reac.runtime.failure import Fail

from tests.limits.samples import SAMPLES, mutated

READERS = {
    ".conf": keyfile.keyfile_view,
    ".csv": csv_table.csv_view,
    ".json": json_text.json_view,
    ".jsonc": json_text.jsonc_view,
    ".jsonl": json_text.jsonl_view,
    ".toml": json_text.toml_view,
    ".txt": text.text_view,
    ".svg": xml_tree.xml_view,
    ".xml.gz": lambda file: xml_tree.xml_view(packed.gunzipped(file)),
    ".zip": packed.zip_view,
    **dict.fromkeys(
        (".xlsx", ".ods", ".gnumeric"), lambda file: sheets.sheets_meaning(sheets.read_sheets(file.read()))
    ),
    **dict.fromkeys((".docx", ".odt", ".abw"), lambda file: document.read_document(file.read())),
    **dict.fromkeys((".pptx", ".odp"), lambda file: slides.read_slides(file.read())),
}
NAMES = [name for name in SAMPLES if name[1:] in READERS]


def read_one(data):
    """The first byte picks the reader."""
    if data:
        with suppress(Fail):
            READERS[NAMES[data[0] % len(NAMES)][1:]](io.BytesIO(data[1:]))


def mutate(data, max_size, seed):
    rng = random.Random(seed)
    if len(data) < 2 or rng.random() < 0.05:
        index = rng.randrange(len(NAMES))
        data = bytes([index]) + SAMPLES[NAMES[index]]
    if rng.random() < 0.7:
        # An earlier mutation may have broken the packaging.
        with suppress(Exception):
            return (data[:1] + mutated(data[1:], rng))[:max_size]
    return atheris.Mutate(data, max_size)


if __name__ == "__main__":
    atheris.Setup([*sys.argv, "-max_len=100000", "-len_control=0", "-timeout=20"], read_one, custom_mutator=mutate)
    atheris.Fuzz()
