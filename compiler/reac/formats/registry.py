"""Every format, by name. Where two claim one file, the earlier has it."""

import importlib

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

_RECORDS: list[Format] = [importlib.import_module(f"reac.formats.{name}").FORMAT for name in _FOLDERS]
FORMATS: dict[str, Format] = {record.name: record for record in _RECORDS}
LOG_SUFFIXES = tuple(suffix for format in FORMATS.values() for suffix in format.logs)
