"""Formatting generated Python with the pinned ruff, never one from PATH."""

import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

from ruff import find_ruff_bin  # type: ignore[import-untyped]

from reac.errors import ReacError

RUFF_OPTIONS = ("--isolated", "--no-cache", "--target-version", "py38", "--line-length", "120")


def format_python(sources: Sequence[str]) -> list[str]:
    """One run of ruff for them all."""
    if not sources:
        return []
    with tempfile.TemporaryDirectory(prefix="reac-") as folder:
        paths = [Path(folder, f"{index}.py") for index in range(len(sources))]
        for path, source in zip(paths, sources, strict=True):
            path.write_bytes(source.encode())
        # Signatures that were spread over lines for their annotations fit on one without them.
        layout = ("--config", "format.skip-magic-trailing-comma = true", "--config", "format.line-ending = 'lf'")
        command = [find_ruff_bin(), "format", *RUFF_OPTIONS, *layout, "--no-respect-gitignore", "."]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace", check=False)
        if done.returncode:
            raise ReacError(f"ruff could not format the generated code; reinstall reac, or report this: {done.stderr}")
        return [path.read_bytes().decode() for path in paths]
