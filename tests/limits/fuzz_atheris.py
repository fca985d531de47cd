"""Coverage-guided fuzzing of every reader: `python -m tests.limits.fuzz_atheris -max_total_time=300`. Needs atheris."""

import random
import sys
from contextlib import suppress

import atheris

with atheris.instrument_imports(include=["reac.runtime", "reac.formats"]):
    from reac.formats.detection import readable_formats
    from reac.formats.registry import FORMATS

    # A format is imported when it is first asked for, and must be by now to be instrumented.
    list(FORMATS.values())

from tests.limits.samples import SAMPLES, mutated

NAMES = list(SAMPLES)


def read_one(data):
    """The first byte picks the file's name."""
    if data:
        readable_formats(data[1:], NAMES[data[0] % len(NAMES)])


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
