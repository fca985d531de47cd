"""Every format, by name. Where two claim one file, the earlier has it."""

import importlib
from pathlib import Path

from reac.formats.format import Format

_FOLDERS = (
    "text",
    "json",
    "xml",
    "sqlite",
    "zip",
    "jsonc",
    "jsonl",
    "toml",
    "csv",
    "sheets",
    "document",
    "slides",
    "yaml",
    "calendar",
    "contacts",
    "tar",
    "mail",
    "dconf",
    "prefs",
    "dxf",
    "html",
    "markdown",
    "pdf",
    "image",
    "media",
    "keyfile",
    "file",
)

_MODULES = [
    importlib.import_module(f"reac.formats.{name}")
    for name in _FOLDERS
    if (Path(__file__).parent / name / "__init__.py").exists()
]
FORMATS: dict[str, Format] = {module.FORMAT.name: module.FORMAT for module in _MODULES if hasattr(module, "FORMAT")}
LOG_SUFFIXES = tuple(suffix for format in FORMATS.values() for suffix in format.logs)
