"""Room on disk for what would otherwise make memory grow with the number of rollouts."""

import contextlib
import sqlite3
from collections.abc import Iterator

from reac.errors import ReacError


@contextlib.contextmanager
def scratch_database() -> Iterator[sqlite3.Connection]:
    """SQLite keeps a nameless database in its cache, spills it to an unlinked file, and so leaves nothing behind."""
    with contextlib.closing(sqlite3.connect("")) as database:
        try:
            database.execute("PRAGMA journal_mode = OFF")
            yield database
        except sqlite3.OperationalError as error:
            raise ReacError(f"could not use a temporary file ({error}); set TMPDIR to a folder with room") from None
