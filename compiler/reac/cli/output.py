"""What all commands share: `--json`, and errors turned into messages and exit codes."""

import dataclasses
import errno
import functools
import json
import os
from collections.abc import Callable, Iterable
from typing import Any

import click

from reac.cli.memory import within_memory
from reac.errors import Diagnostic, ReacError, Refusal
from reac.runtime.terminal import printable

# As a shell reports a program that Ctrl-C ended.
INTERRUPTED = 130

_FIXES = {
    errno.EACCES: "change the permissions, or give another path",
    errno.EEXIST: "a folder is needed there, so move it away or give another path",
    errno.ENOTDIR: "a file stands where the path needs a folder, so give another path",
    errno.EISDIR: "give a file",
    errno.ENOENT: "check the path",
    errno.ENAMETOOLONG: "give a shorter one",
    errno.ENOSPC: "make room on that disk, and run this again",
    errno.EROFS: "give a path on a disk that can be written",
}


def print_json(value: object) -> None:
    click.echo(json.dumps(value, indent=2))


def print_lines(*lines: str, err: bool = False) -> None:
    """Each stays one line, whatever names and values it holds."""
    for line in lines:
        click.echo(printable(line), err=err)


def print_diagnostics(diagnostics: Iterable[Diagnostic]) -> None:
    for diagnostic in diagnostics:
        print_lines(*diagnostic.lines(), err=True)


def diagnostics_json(diagnostics: Iterable[Diagnostic]) -> list[dict[str, Any]]:
    return [dataclasses.asdict(diagnostic) for diagnostic in diagnostics]


def reporting(refused_status: int = 1) -> Callable[[Callable[..., int | None]], Callable[..., None]]:
    """Give a command `--json` (as `as_json`), and make what it returns or raises its exit status."""

    def decorate(run: Callable[..., int | None]) -> Callable[..., None]:
        @click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
        @functools.wraps(run)
        def command(*, as_json: bool, **options: Any) -> None:
            try:
                status = within_memory(functools.partial(run, as_json=as_json, **options)) or 0
            except Refusal as refusal:
                print_diagnostics(refusal.diagnostics)
                if as_json:
                    print_json({"error": "refused", "diagnostics": diagnostics_json(refusal.diagnostics)})
                status = refused_status
            except KeyboardInterrupt:
                print_lines("reac: interrupted", err=True)
                status = INTERRUPTED
            except BrokenPipeError:
                raise
            except (ReacError, OSError) as error:
                status = _fail(_explain(error), as_json)
            raise SystemExit(status)

        return command

    return decorate


def _fail(message: str, as_json: bool) -> int:
    print_lines(f"reac: error: {message}", err=True)
    if as_json:
        print_json({"error": message})
    return 2


def _explain(error: Exception) -> str:
    if not isinstance(error, OSError) or error.errno is None:
        return str(error)
    cause = f"{_without_scratch(error.filename)}: {error.strerror}" if error.filename else str(error.strerror)
    return f"{cause}; {_FIXES[error.errno]}" if error.errno in _FIXES else cause


def _without_scratch(filename: Any) -> str:
    """Output is built in a hidden folder beside its place. The user knows only the folder around that."""
    path = str(filename) if isinstance(filename, int) else os.fsdecode(filename)
    return path.partition("/.reac-")[0]
