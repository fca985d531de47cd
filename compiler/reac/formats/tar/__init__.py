"""Tar archives, plain or compressed by gzip, bzip2 or xz."""

import io

from reac.formats.signature import Signature
from reac.runtime.failure import Fail

COMPRESSIONS = {
    ".tar": "none",
    **dict.fromkeys((".tar.gz", ".tgz"), "gzip"),
    **dict.fromkeys((".tar.bz2", ".tbz2", ".tbz"), "bzip2"),
    **dict.fromkeys((".tar.xz", ".txz"), "xz"),
}


def _sniff(head: bytes) -> bool:
    # Not at the top, which every command imports.
    from reac.formats.tar.reader.headers import is_tar_header
    from reac.formats.tar.reader.stream import TarStream

    try:
        return is_tar_header(TarStream(io.BytesIO(head)).read(512))
    except Fail:
        return False


SIGNATURE = Signature(names=tuple(f"*{suffix}" for suffix in COMPRESSIONS), sniff=_sniff)
