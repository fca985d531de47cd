"""Writing TOML."""

from typing import Any


def write_toml(view: Any) -> bytes:
    import tomlkit  # Slow to import.

    return tomlkit.dumps(view).encode(errors="backslashreplace")
