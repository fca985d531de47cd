"""The argument type and the options that several commands share."""

import errno
import os
from pathlib import Path
from typing import Any

import click


class _CheckedPath(click.Path):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        # A shell variable that is not set would otherwise name the current folder.
        if value == "":
            self.fail("it is empty; give a path, or . for the current folder", param, ctx)
        if _is_link_loop(value):
            self.fail(f"{value!r} is a link that leads to itself; remove it, or give another path", param, ctx)
        return super().convert(value, param, ctx)


PATH = _CheckedPath(path_type=Path)
# For an output that may also be `-`.
PATH_OR_DASH = _CheckedPath(allow_dash=True)
jobs_option = click.option(
    "--jobs", type=click.IntRange(min=1), metavar="N", help="Worker processes; by default one for each processor."
)


def _is_link_loop(path: str) -> bool:
    try:
        os.stat(path)
    except OSError as error:
        return error.errno == errno.ELOOP
    return False
