"""Reading a file as a task would whose states hold it, and mangling one."""

import contextlib
import json
import random

from reac.formats.detection import fixed_source, readable_formats
from reac.formats.documents import read_document
from reac.formats.source import Source
from reac.runtime.failure import Fail
from reac.validate.loading import load
from tests.support import graded, write_files, write_task


def as_bytes(content):
    return content if isinstance(content, bytes) else content.encode()


def best_format(path, content, version=2):
    return next(iter(readable_formats(as_bytes(content), path, version=version)), None)


def view_of(path, content, format, *, states=None, version=2):
    """`states` are the file's contents in the task's states; by default it is the only one."""
    files = [as_bytes(state) for state in states or [content]]
    source = fixed_source(Source(path, format, version=version), files)
    return read_document(as_bytes(content), source).view


def is_unchanged(folder, path, before, after, version=2):
    """By both evaluators."""
    fields = {"version": version} if version > 1 else {}
    task = write_task(folder / "task", [{"kind": "unchanged", "file": path}], {"seed": {path: before}}, **fields)
    return graded(load(task, validate=False), write_files(folder / "home", {path: after}))["passed"]


def mutations(data, count):
    generator = random.Random(data)
    for _ in range(count):
        mutated = bytearray(data)
        for _ in range(generator.randint(1, 6)):
            at, start = generator.randrange(len(mutated) + 1), generator.randrange(len(data))
            piece = generator.choice([b"", generator.randbytes(1), data[start : start + generator.randint(1, 30)]])
            mutated[at : at + generator.randint(0, 8)] = piece
        yield bytes(mutated)


def survives_mutation(sample, format, count=300):
    """Each mutation gives plain data and a meaning, or a Fail. Gives how many were read."""
    data = sample.read_bytes()
    source = fixed_source(Source(sample.name, format), [data])
    read = 0
    for mutated in mutations(data, count):
        with contextlib.suppress(Fail):
            view = read_document(mutated, source).view
            json.dumps([view, source.meaning_of(view)], ensure_ascii=False).encode()
            read += 1
    return read
