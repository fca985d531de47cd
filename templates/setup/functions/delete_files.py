"""Remove files, such as the log of an earlier run. One that is already gone is fine."""

from __future__ import annotations

from pathlib import Path

SCHEMA = {
    "properties": {"paths": {"type": "array", "items": {"type": "string", "format": "home-path"}}},
    "required": ["paths"],
}
IN_SELF_TESTS = True


def run(home: Path, paths: list[str]) -> None:
    for path in paths:
        file = home / path
        if home.resolve() not in (file.parent.resolve() / file.name).parents:
            raise OSError(f"{path} is behind a link out of the home")
        if file.is_dir() and not file.is_symlink():
            raise OSError(f"{path} is a folder")
        if file.is_symlink() or file.exists():
            file.unlink()
