"""The legacy code page that a task's states hold a file in. It is found once, and fixed in the verifier."""

import codecs
import io
import re
from functools import lru_cache
from typing import Any

from reac.formats.format import Samples
from reac.runtime.reading.text import is_utf8

# The commonest first: a short text fits many equally well.
_CODE_PAGES = (
    *("cp1252", "cp1250", "cp1251", "cp932", "gb18030", "cp949", "big5", "euc_jp", "cp1253", "cp1254", "cp1255"),
    *("cp1256", "cp1257", "cp874", "iso8859_2", "koi8_r", "cp866", "iso8859_5", "iso8859_7", "cp850", "mac_roman"),
)
_LATIN = ("cp1252", "cp1250", "cp1254", "cp1257", "iso8859_2", "cp850", "mac_roman")
_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_SAMPLE_SIZE = 1 << 16


def looks_binary(data: bytes) -> bool:
    return bool(re.search(rb"[\x00-\x06\x0e-\x19\x1c-\x1f]", data[:_SAMPLE_SIZE]))


def text_arguments(samples: Samples) -> tuple[Any, ...]:
    code_page = legacy_code_page(samples)
    return (code_page,) if code_page else ()


def legacy_code_page(samples: Samples) -> str | None:
    if samples.version == 1:
        return None
    unmarked = [data for data in samples.files if not data.startswith(_MARKS) and not looks_binary(data)]
    legacy = [data for data in unmarked if not is_utf8(io.BytesIO(data))]
    if not legacy:
        return None
    # Lines of plain ASCII tell nothing, and would drown those that do.
    lines = dict.fromkeys(line for data in legacy for line in data.splitlines() if not line.isascii())
    sample = b"\n".join(lines)
    if len(sample) > _SAMPLE_SIZE:
        sample = re.sub(rb"[\x30-\xff]{0,1000}\Z", b"", sample[:_SAMPLE_SIZE])
    return _likeliest(sample)


@lru_cache(maxsize=64)
def _likeliest(sample: bytes) -> str | None:
    from charset_normalizer import from_bytes  # Slow to import.

    ruled_out = _ruled_out(sample)
    candidates = [name for name in _CODE_PAGES if name not in ruled_out]
    # A few words are too few for statistics, and most such files are Western.
    if "cp1252" in candidates and _has_western_letters(sample):
        return "cp1252"
    matches = from_bytes(sample, cp_isolation=candidates, preemptive_behaviour=False, enable_fallback=False)
    best = matches.best()
    if best is None:
        return None
    equals = [match for match in matches if match.chaos <= best.chaos and match.coherence >= best.coherence]
    names = {name for match in equals for name in match.could_be_from_charset}
    return next(name for name in candidates if name in names)


def _ruled_out(sample: bytes) -> tuple[str, ...]:
    # In a Latin alphabet, letters from outside ASCII do not make up whole words.
    run_lengths = [len(run) for run in re.findall(rb"[\x80-\xff]+", sample)]
    if 2 * sum(length for length in run_lengths if length >= 4) > sum(run_lengths):
        return _LATIN
    # In windows-1252 these would be ¹, ³ and the like, within a word.
    has_symbol_in_word = re.search(rb"[a-z][\x9f\xa3\xb1\xb3\xb9\xbe\xbf][a-z\xe0-\xff]|[\x81\x8d\x8f\x90\x9d]", sample)
    return ("cp1252",) if has_symbol_in_word else ()


def _has_western_letters(sample: bytes) -> bool:
    letters = {letter for letter in sample.decode("cp1252").lower() if letter.isalpha() and not letter.isascii()}
    return letters <= set("ªºµàáâãäåæçèéêëìíîïñòóôõöøùúûüÿßœ")
