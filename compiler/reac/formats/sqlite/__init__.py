"""SQLite databases. They are told by their content, as REA does."""

from reac.formats.signature import Signature

SIGNATURE = Signature(since=1, logs=("-wal", "-journal"))
