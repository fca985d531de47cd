"""Every format, by name. Where two claim one file, the earlier has it."""

import importlib
from collections.abc import Iterator, Mapping
from functools import cache

from reac.formats.format import Format
from reac.formats.signature import Signature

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

SIGNATURES: dict[str, Signature] = {
    name: importlib.import_module(f"reac.formats.{name}").SIGNATURE for name in _FOLDERS
}
LOG_SUFFIXES = tuple(suffix for signature in SIGNATURES.values() for suffix in signature.logs)


@cache
def _imported(name: str) -> Format:
    record: Format = importlib.import_module(f"reac.formats.{name}.format").FORMAT
    return record


class _Formats(Mapping[str, Format]):
    """Imports a format when it is first asked for: a task reads few, and importing them all is a fifth of a compile."""

    def __getitem__(self, name: str) -> Format:
        if name not in SIGNATURES:
            raise KeyError(name)
        return _imported(name)

    def __iter__(self) -> Iterator[str]:
        return iter(SIGNATURES)

    def __len__(self) -> int:
        return len(SIGNATURES)


FORMATS: Mapping[str, Format] = _Formats()
