"""A sample file for each reader, and ways to mangle one."""

import gzip
import io
import zipfile

from tests.support import ROOT, write_task

_CORPUS = ROOT / "tests" / "corpus"
_SUFFIXES = ".abw .conf .csv .db .docx .gnumeric .json .odp .ods .odt .pptx .svg .txt .xlsx .zip"
_SAVED = {
    f"a{suffix}": min((path.read_bytes() for path in sorted(_CORPUS.glob(f"*/*/seed/**/*{suffix}"))), key=len)
    for suffix in _SUFFIXES.split()
}
SAMPLES = {
    **_SAVED,
    "a.jsonc": b'{\n  // A comment.\n  "a": [1, 2.5e3, "\\u00e9",], /* Another. */ "b": {"c": null}\n}\n',
    "a.jsonl": b'{"a": 1}\n{"a": [true, "x"]}\n',
    "a.toml": b'a = 1\n[b.c]\nd = [2031-04-09, "x", inf]\n',
    "a.xml.gz": gzip.compress(b'<r xmlns:t="u"><t:p a="1">x<![CDATA[y]]></t:p></r>', mtime=0),
}
_TOKENS = [
    b"",
    b"0",
    b"-1",
    b"99999999999",
    b"NaN",
    b'"',
    b"<",
    b">",
    b"&",
    b"[",
    b"{",
    b",",
    b"\n",
    b"\r",
    b"\0",
    b"\xff",
    b"\xc3\xa9",
]


def task_for(folder, samples=SAMPLES):
    """Each sample is compared with itself, which takes its reader over all of it."""
    checks = [{"id": name, "kind": "same_as", "file": name} for name in samples]
    return write_task(folder, checks, {"end": samples})


def _spliced(data, rng):
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(data) + 1)
        # Just after a quote is inside a value, which leaves the syntax whole.
        at = rng.choice([at, data.find(b'"', at) + 1])
        start = rng.randrange(len(data) + 1)
        new = rng.choice([rng.choice(_TOKENS), rng.randbytes(1), data[start : start + rng.randrange(80)]])
        data = data[:at] + new + data[at + rng.choice([0, 1, len(new), rng.randrange(80)]) :]
    return data


def mutated(data, rng):
    """Mostly inside the packaging, where a checksum does not catch it first."""
    if data.startswith(b"\x1f\x8b") and rng.random() < 0.8:
        return gzip.compress(_spliced(gzip.decompress(data), rng), mtime=0)
    if data.startswith(b"PK") and rng.random() < 0.8:
        packed = io.BytesIO()
        with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(packed, "w") as new:
            chosen = rng.choice(old.namelist())
            for name in old.namelist():
                new.writestr(zipfile.ZipInfo(name), _spliced(old.read(name), rng) if name == chosen else old.read(name))
        return packed.getvalue()
    return _spliced(data, rng)
