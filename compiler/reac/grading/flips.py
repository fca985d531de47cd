"""Each file's verdict on each rollout, and where two files disagree."""

import json
import sqlite3
from dataclasses import dataclass

from reac.grading.rows import Row


@dataclass(frozen=True)
class Flip:
    """`passed` is the second file's verdict. `checks` are those that fail on the side that fails."""

    task: str
    wording: str
    rollout: str
    passed: bool
    checks: tuple[str, ...]


@dataclass(frozen=True)
class Comparison:
    """`compared` rollouts have a verdict in both files; `only_first` and `only_second` in one. `flips` may be cut."""

    compared: int
    now_pass: int
    now_fail: int
    only_first: int
    only_second: int
    flips: tuple[Flip, ...]


_PAIRS = "FROM verdicts old JOIN verdicts new ON new.file = 1 AND new.rollout = old.rollout WHERE old.file = 0"


class Verdicts:
    """Files are numbered from 0. Of two verdicts on a rollout in one file, the later counts."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        database.execute(
            "CREATE TABLE verdicts (file, rollout, passed, checks, PRIMARY KEY (file, rollout)) WITHOUT ROWID"
        )

    def add(self, file: int, row: Row) -> None:
        if row.passed is not None:
            # As JSON, because SQLite takes no lone surrogate, and a folder's name may hold one.
            rollout = json.dumps([row.task, row.wording, row.rollout])
            checks = json.dumps([check["id"] for check in row.checks if not check["result"]])
            self._database.execute("REPLACE INTO verdicts VALUES (?, ?, ?, ?)", (file, rollout, row.passed, checks))

    def count(self, file: int) -> int:
        return int(self._database.execute("SELECT count(*) FROM verdicts WHERE file = ?", (file,)).fetchone()[0])

    def compare(self, limit: int) -> Comparison:
        totals = f"SELECT count(*), total(new.passed > old.passed), total(new.passed < old.passed) {_PAIRS}"
        compared, now_pass, now_fail = map(int, self._database.execute(totals).fetchone())
        flipped = self._database.execute(
            "SELECT old.rollout, new.passed, CASE WHEN new.passed THEN old.checks ELSE new.checks END "
            f"{_PAIRS} AND new.passed != old.passed ORDER BY old.rollout LIMIT ?",
            (min(limit, compared),),
        )
        flips = []
        for key, passed, checks in flipped:
            task, wording, rollout = json.loads(key)
            flips.append(Flip(task, wording, rollout, bool(passed), tuple(json.loads(checks))))
        only_first, only_second = (self.count(file) - compared for file in (0, 1))
        return Comparison(compared, now_pass, now_fail, only_first, only_second, tuple(flips))
