"""What a target is: a module whose `build` turns loaded tasks into files, and writes nothing."""

import importlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from reac.errors import Diagnostic, ReacError
from reac.task.problems import suggestion
from reac.validate.loading import LoadedTask

TARGETS = {"agent-env": "agent_env", "verifier": "verifier", "harbor": "harbor", "inspect": "inspect"}


@dataclass(frozen=True)
class Options:
    """`abstention` is set when some task of the bundle expects `clarify` or `stop`.

    Every prompt then ends with `wordings.ABSTENTION`, and every outcome is taken from the reply.
    """

    app: str | None = None
    recording: bool = True
    functions: Path | None = None
    image: str | None = None
    abstention: bool = False


@dataclass(frozen=True)
class File:
    """One that `yields` is left out where the folder's owner has a file of that name, such as a README."""

    data: bytes
    executable: bool = False
    yields: bool = False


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


# Raises Refusal, with the problems of all tasks, for what the harness cannot carry.
Build = Callable[[Sequence[LoadedTask], Options], Bundle]


def text_file(text: str, *, executable: bool = False, yields: bool = False) -> File:
    """A lone surrogate, which UTF-8 cannot hold, is written as its escape."""
    return File(text.encode(errors="backslashreplace"), executable, yields)


def find_target(name: str) -> Build:
    if name not in TARGETS:
        raise ReacError(f"unknown target {name!r}; {suggestion(name, TARGETS)}")
    build: Build = importlib.import_module(f"reac.targets.{TARGETS[name]}").build
    return build
