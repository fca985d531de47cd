"""What a target is: a module whose `build` turns loaded tasks into files, and writes nothing."""

import hashlib
import importlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, BinaryIO

from reac.errors import Diagnostic, ReacError
from reac.task.problems import suggestion
from reac.validate.loading import LoadedTask

DEFAULT_SUITE = "reac-tasks"

# Gives the same bytes, in blocks, each time that it is called.
Stream = Callable[[], Iterator[bytes]]


@dataclass(frozen=True)
class Options:
    """`abstention` is set when some task of the bundle expects `clarify` or `stop`.

    Every prompt then ends with `wordings.ABSTENTION`, and every outcome is taken from the reply.
    """

    app: str | None = None
    recording: bool = True
    functions: Path | None = None
    image: str | None = None
    suite: str = DEFAULT_SUITE
    abstention: bool = False


@dataclass(frozen=True)
class File:
    """One that `yields` is left out where the folder's owner has a file of that name, such as a README."""

    content: bytes | Stream
    executable: bool = False
    yields: bool = False

    def blocks(self) -> Iterator[bytes]:
        return iter([self.content]) if isinstance(self.content, bytes) else self.content()

    def read(self) -> bytes:
        return b"".join(self.blocks())

    def write_to(self, stream: BinaryIO) -> None:
        """Its `digest` is worked out on the way, unless that is known."""
        if "digest" in vars(self):
            stream.writelines(self.blocks())
            return
        digest = hashlib.sha256()
        for block in self.blocks():
            digest.update(block)
            stream.write(block)
        vars(self)["digest"] = digest.hexdigest()

    @cached_property
    def digest(self) -> str:
        digest = hashlib.sha256()
        for block in self.blocks():
            digest.update(block)
        return digest.hexdigest()


# By POSIX path from the bundle's root.
Files = Mapping[str, File]
Facts = Mapping[str, Any]


@dataclass(frozen=True)
class Part:
    """What one task adds to a bundle.

    `facts` is the JSON that `Bundle.common` needs of the task. It is stored in the manifest, since a later compile
    may keep this task without loading it. `evals` gives the names to add to each eval file's `tasks`.
    """

    files: Files
    facts: Facts = field(default_factory=dict)
    evals: Mapping[str, Sequence[str]] = field(default_factory=dict)


@dataclass(frozen=True)
class Bundle:
    """`parts` is by task name. `common` makes the shared files from the facts of every task, kept ones too, by name."""

    parts: Mapping[str, Part]
    common: Callable[[Mapping[str, Facts]], Files] = lambda facts: {}
    warnings: Sequence[Diagnostic] = ()

    @property
    def task_files(self) -> dict[str, File]:
        return {path: file for part in self.parts.values() for path, file in part.files.items()}


@dataclass(frozen=True)
class Target:
    """`flags` are the options that it heeds. One that `passes_reply` tells the agent how to ask or decline."""

    module: str
    flags: tuple[str, ...] = ()
    passes_reply: bool = True

    def build(self, tasks: Sequence[LoadedTask], options: Options) -> Bundle:
        """Raises Refusal, with the problems of all tasks, for what the harness cannot carry."""
        bundle: Bundle = importlib.import_module(f"reac.targets.{self.module}").build(tasks, options)
        return bundle


TARGETS = {
    "agent-env": Target("agent_env", ("--app", "--no-recording", "--image")),
    "verifier": Target("verifier", passes_reply=False),
    "harbor": Target("harbor", ("--image",)),
    "inspect": Target("inspect", ("--image",)),
    "osworld": Target("osworld", ("--suite",), passes_reply=False),
    "verifiers": Target("prime_verifiers", ("--image", "--suite")),
}


def text_file(text: str, *, executable: bool = False, yields: bool = False) -> File:
    """A lone surrogate, which UTF-8 cannot hold, is written as its escape."""
    return File(text.encode(errors="backslashreplace"), executable, yields)


def inside(folder: str, files: Files) -> dict[str, File]:
    return {f"{folder}/{name}": file for name, file in files.items()}


def find_target(name: str) -> Target:
    if name not in TARGETS:
        raise ReacError(f"unknown target {name!r}; {suggestion(name, TARGETS)}")
    return TARGETS[name]
