"""A key file's dialect: its name gives the syntax, and the task's states show which features it needs."""

import fnmatch
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from reac.formats.format import Samples
from reac.formats.keyfile.names import GIT_NAMES, JAVA_NAMES, PYTHON_NAMES, SYSTEMD_NAMES
from reac.formats.keyfile.reader import (
    INI_BARE_KEY,
    git_entries,
    ini_entries,
    ini_lines,
    property_entries,
    without_inline_comment,
)
from reac.formats.text.code_pages import legacy_code_page
from reac.formats.text.reader import text_view
from reac.runtime.failure import Fail


@dataclass(frozen=True)
class Dialect:
    """`listed` are the keys of which the program takes every value, and not just the last; `*` is all of them."""

    names: tuple[str, ...]
    syntax: Any = ini_entries
    features: tuple[str, ...] = ()
    listed: tuple[str, ...] = ()


_GIT = Dialect(
    GIT_NAMES,
    git_entries,
    listed=(
        *("directory", "extraheader", "fetch", "gitproxy", "helper", "insteadof", "merge", "path", "push"),
        *("pushinsteadof", "pushurl", "url"),
    ),
)
_JAVA = Dialect(JAVA_NAMES, property_entries)
# configparser refuses a file that repeats a key, so neither value may pass for the key's.
_PYTHON = Dialect(PYTHON_NAMES, features=("colons", "indented continuation"), listed=("*",))
_SYSTEMD = Dialect(SYSTEMD_NAMES, features=("backslash continuation",), listed=("*",))
_DIALECTS = (_GIT, _JAVA, _PYTHON, _SYSTEMD)
# In these a `#` or `;` is part of the value, wherever it stands.
_WITHOUT_INLINE_COMMENTS = ("*.desktop", "*.directory", "*.list", "*.theme", ".editorconfig", "*rc", "*.txt", "*.md")


def _is_named(path: str, globs: Sequence[str]) -> bool:
    name = "/" + path.lower().removesuffix(".gz")
    return any(fnmatch.fnmatchcase(name, glob if glob[0] == "*" else f"*/{glob}") for glob in globs)


def keyfile_arguments(samples: Samples) -> tuple[Any, ...]:
    """Those of `keyfile_view`. There are none where REA's plain reading loses nothing."""
    if samples.version == 1:
        return ()
    encoding = legacy_code_page(samples) or "utf-8"
    files = []
    for data in samples.files:
        with suppress(Fail):
            files.append(text_view(io.BytesIO(data), encoding)["lines"])

    dialect = next((dialect for dialect in _DIALECTS if _is_named(samples.path, dialect.names)), None)
    if dialect is None:
        features = {feature for lines in files for feature in _features_shown(lines)}
        if _is_named(samples.path, _WITHOUT_INLINE_COMMENTS):
            features.discard("inline comments")
        dialect = Dialect((), features=tuple(sorted(features)))
    repeated = {key for lines in files for key in _repeated_keys(lines, dialect)}
    listed = ("*",) if "*" in dialect.listed else tuple(sorted({*dialect.listed, *repeated}))

    if dialect.syntax is ini_entries and not (dialect.features or listed or encoding != "utf-8"):
        return ()
    return dialect.syntax, dialect.features, listed, encoding


def _repeated_keys(lines: Sequence[str], dialect: Dialect) -> list[str]:
    try:
        counts = Counter((group, key) for group, key, _ in dialect.syntax(lines, dialect.features))
    except Fail:
        return []
    return [key for (_, key), count in counts.items() if key is not None and count > 1]


def _features_shown(lines: Sequence[str]) -> Iterator[str]:
    try:
        texts = [(indent, text) for _, indent, text in ini_lines(lines, ()) if text]
    except Fail:
        return
    # Without a heading, a script or a list of words would pass for a key file.
    if not any(re.match(r"\[[^\]]*\]\s*($|[#;])", text) for _, text in texts):
        return
    key_indent = None
    awaits_value = is_continued = False
    for indent, commented in texts:
        text = without_inline_comment(commented)
        if text != commented:
            yield "inline comments"
        was_continued, is_continued = is_continued, text.endswith("\\")
        is_deeper = key_indent is not None and indent > key_indent
        if was_continued and ("=" not in text or is_deeper) and not text.startswith("["):
            yield "backslash continuation"
        elif is_deeper and (awaits_value or not re.match(r"[^=]+=|[\w. -]+:\s|\[", text)):
            yield "indented continuation"
        elif text.startswith("["):
            key_indent = None
        elif re.fullmatch(INI_BARE_KEY, text):
            yield "bare keys"
            key_indent = None
        else:
            if re.match(r"[\w. -]+:(\s|$|[^=]*$)", text):
                yield "colons"
            key_indent, awaits_value = indent, text.endswith(("=", ":"))
