"""The end state's office files, as LibreOffice saves them again."""

import posixpath
import shutil
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from reac.errors import ReacError
from reac.mutants.example import Example
from reac.mutants.mutant import Mutant

_SUFFIXES = (".xlsx", ".xlsm", ".ods", ".docx", ".odt", ".pptx", ".odp")
_SECONDS = 180


def libreoffice() -> str | None:
    return shutil.which("soffice") or shutil.which("libreoffice")


def resaved(example: Example, program: str) -> Iterator[Mutant]:
    """Of the files that the work wrote, or that were saved beside it."""
    by_suffix = defaultdict(list)
    for diff in example.diffs:
        suffix = posixpath.splitext(diff.path)[1].lower()
        if suffix in _SUFFIXES and diff.kind in ("created", "edited", "resaved") and diff.new:
            by_suffix[suffix].append(diff.path)
    with tempfile.TemporaryDirectory(prefix="reac-") as name:
        folder = Path(name)
        for suffix, paths in by_suffix.items():
            copies = {path: folder / f"{number}{suffix}" for number, path in enumerate(paths)}
            for path, copy in copies.items():
                copy.write_bytes(example.bytes_of(path) or b"")
            _convert(program, folder, suffix, list(copies.values()))
            for path, copy in copies.items():
                saved = folder / "saved" / copy.name
                if not saved.is_file():
                    raise ReacError(f"LibreOffice could not save {path}; see that it opens, or audit without --resave")
                description = f"{path} was opened and saved again by LibreOffice"
                yield Mutant("resaved/libreoffice", path, description, {path: saved.read_bytes()})


def _convert(program: str, folder: Path, suffix: str, files: list[Path]) -> None:
    """With a profile of its own, so that it neither joins a running LibreOffice nor changes its settings."""
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = [program, profile, "--headless", "--convert-to", suffix[1:], "--outdir", folder / "saved", *files]
    try:
        subprocess.run(list(map(str, command)), capture_output=True, stdin=subprocess.DEVNULL, timeout=_SECONDS)
    except subprocess.TimeoutExpired:
        raise ReacError(f"LibreOffice took over {_SECONDS} s to save the files; audit without --resave") from None
