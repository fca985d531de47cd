"""The `verifier` target: each task's verify.py, alone."""

from collections.abc import Sequence

from reac.emit.verifier import emit_verifiers
from reac.targets.base import Bundle, Options, Part, text_file
from reac.validate.loading import LoadedTask


def build(tasks: Sequence[LoadedTask], options: Options) -> Bundle:
    sources = emit_verifiers([loaded.task for loaded in tasks])
    names = [loaded.task.name for loaded in tasks]
    return Bundle(
        {name: Part({f"{name}/verify.py": text_file(source)}) for name, source in zip(names, sources, strict=True)}
    )
