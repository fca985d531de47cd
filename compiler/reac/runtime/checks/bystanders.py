"""Files that a task neither changes nor reads. They are guarded by size and digest, and need no reader."""

from __future__ import annotations

from typing import Any, Callable, Iterator, Mapping, Sequence

from reac.runtime.checks.files import existing_file, file_digest
from reac.runtime.home import Home

# Half a SHA-256 is as safe here, and halves a large home's verifier.
SHORT_DIGEST = 32


def by_digest(
    known: Mapping[str, Sequence[Any]], served_digest: Callable[[Home, str], str | None] | None = None
) -> dict[str, Callable[[Home, str], Iterator[str]]]:
    """`known` gives each file's size, its digest and, where an app may serve only its view, the digest of that."""

    def differences(home: Home, path: str) -> Iterator[str]:
        if served_digest and home.lacks_bytes(path):
            if served_digest(home, path) != known[path][2]:
                yield "its view differs"
            return
        file = existing_file(home, path)
        is_same_size = file.seek(0, 2) == known[path][0]
        file.seek(0)
        if not is_same_size or file_digest(file)[:SHORT_DIGEST] != known[path][1]:
            yield "its bytes differ"

    return dict.fromkeys(known, differences)
