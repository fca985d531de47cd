"""Verifier of the task finish-chore, compiled by reac 0.1.0. To change it, edit task.json and compile again.

The agent was asked:

    In my chores database, .local/share/chores/chores.db, mark \"Descale the kettle\" as done.

Run it as `python3 -I -S verify.py HOME`, or import it and call `grade(home)`. It needs Python 3.8 or later.
"""

import sys

# A module planted beside this file, or in the current folder, must not stand in for the standard library's.
if __name__ == "__main__" and not (sys.flags.isolated or getattr(sys.flags, "safe_path", False)):
    del sys.path[0]

import codecs
import json
import os
import re
import sqlite3
import stat
import time

# ---- Helpers ----


class Fail(Exception):
    """A verdict against a check: a one-word reason, and a description."""

    def __init__(self, reason, description):
        super().__init__(reason, description)
        self.reason, self.description = reason, description


def expect_count(count, what, at_least=0, at_most=None):
    # The first "s" of `what` ends its noun.
    found = f"has {count} {what.replace('s', '', count == 1)}"
    if at_least <= count and (at_most is None or count <= at_most):
        return found
    bound = f"at least {at_least}" if count < at_least else f"at most {at_most}"
    raise Fail("count", f"{found}; wanted {at_least if at_least == at_most else bound}")


class Row(list):
    """An array of cells that also answers to its columns' names."""

    __slots__ = ("places",)

    def __init__(self, cells, places):
        super().__init__(cells)
        self.places = places

    def get(self, column, default=None):
        return self[self.places[column]] if column in self.places else default


def column_places(columns):
    return {column: place for place, column in enumerate(columns)}


ABSENT = object()


def equal(found, wanted):
    """JSON equality: unlike Python's, it never takes a boolean for a number."""
    if isinstance(wanted, dict):
        same_keys = isinstance(found, dict) and found.keys() == wanted.keys()
        return same_keys and all(equal(found[key], wanted[key]) for key in wanted)
    if isinstance(wanted, list):
        return isinstance(found, list) and len(found) == len(wanted) and all(map(equal, found, wanted))
    return isinstance(found, bool) == isinstance(wanted, bool) and bool(found == wanted)


def shown(value):
    text = "no value" if value is ABSENT else json.dumps(value, ensure_ascii=False)
    return text if len(text) <= 120 else text[:117] + "..."


def require_columns(table, name, needed):
    if table[0] is None:
        raise Fail("missing", f"lacks {name}")
    for column in needed:
        if column not in table[0]:
            raise Fail("missing", f"lacks the column {shown(column)}; it has {shown(table[0])}")


def count_rows(table, fits):
    return sum(map(fits, table[1]))


def expect_row(count, what, present):
    description = f"has {count or 'no'} {what.replace('s', '', count == 1)}"
    if bool(count) != present:
        raise Fail("missing" if present else "present", description + ("" if present else "; wanted none"))
    return description


STREAM_LIMIT = 2 << 30


class Home:
    """The graded folder. Paths are bytes, so that the locale does not matter."""

    def __init__(self, folder, reply=None):
        self.root = os.path.join(os.path.realpath(os.fsencode(folder)), b"")
        if not folder or not os.path.isdir(self.root):
            raise NotADirectoryError(f"the home is not a folder: {folder}")
        self.reply = reply
        self.reads = {}
        self.closers = []

    def locate(self, path):
        """The real path and its type; 0 if nothing is there."""
        real = self.root
        try:
            for name in path.encode(errors="surrogateescape").split(b"/"):
                real = os.path.join(real, name)
                try:
                    mode = os.lstat(real).st_mode
                except (FileNotFoundError, NotADirectoryError):
                    return real, 0
                if stat.S_ISLNK(mode):
                    mode, real = os.stat(real).st_mode, os.path.realpath(real)
                    if not os.path.join(real, b"").startswith(self.root):
                        raise Fail("unreadable", "is behind a link out of the home")
        except OSError:
            raise Fail("unreadable", "is behind a broken link or a closed folder") from None
        return real, stat.S_IFMT(mode)

    def find(self, path):
        real, kind = self.locate(path)
        if kind not in (0, stat.S_IFREG):
            raise Fail("unreadable", "is not a regular file")
        return real if kind else None

    def open(self, path):
        real = self.find(path)
        if real is None:
            return None
        try:
            file = open(real, "rb", opener=lambda name, flags: os.open(name, flags | getattr(os, "O_NONBLOCK", 0)))  # noqa: SIM115
        except OSError:
            raise Fail("unreadable", "cannot be opened") from None
        self.closers.append(file.close)
        if os.fstat(file.fileno()).st_size > STREAM_LIMIT:
            raise Fail("limit", "is over the limit of 2 GiB")
        return file

    def lacks_bytes(self, path):
        return False

    def once(self, read):
        """What `read` gives, or its failure, for every check that asks."""
        if read not in self.reads:
            try:
                self.reads[read] = read(self)
            except Fail as failure:
                self.reads[read] = failure
        if isinstance(self.reads[read], Fail):
            raise self.reads[read]
        return self.reads[read]

    def close(self, keep=0):
        while len(self.closers) > keep:
            self.closers.pop()()


def text_blocks(file, encoding="utf-8"):
    data = file.read(1 << 18)
    decoder = codecs.getincrementaldecoder("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else encoding)()
    try:
        first = decoder.decode(data[3:] if data[:3] == codecs.BOM_UTF8 else data)
        if "\0" in first[:8192]:
            raise Fail("unreadable", "is binary")
        yield first
        while data:
            data = file.read(1 << 18)
            yield decoder.decode(data, not data)
    except UnicodeError:
        raise Fail("unreadable", "is binary, or text in an encoding other than UTF-8 and UTF-16") from None


def parse_arguments(words, flags):
    options = {}
    rest = iter(words)
    for word in rest:
        flag, inline, value = word.partition("=")
        if flag in flags:
            options[flag] = value if inline else next(rest, "")
        elif word in ("--json", "--help", "-h"):
            options[word] = word
        elif word.startswith("-") or "HOME" in options:
            raise ValueError(f"unexpected argument {word}; see --help")
        else:
            options["HOME"] = word
    return options


def read_reply(path):
    with open(path, "rb") as file:
        try:
            return "".join(text_blocks(file))
        except Fail:
            # The reply is the agent's work, so one that is not text is graded, as no reply.
            return ""


def run_command(usage, graders):
    """Exit status 0 is passed, 1 failed, 2 could not grade."""
    try:
        options = parse_arguments(sys.argv[1:], ["--outcome", "--reply", *graders.keys() - {"HOME"}])
        sources = [source for source in graders if source in options]
        if "--help" in options or "-h" in options or len(sources) != 1:
            asked = "--help" in options or "-h" in options
            print(usage, file=sys.stdout if asked else sys.stderr)
            return 0 if asked else 2
        reply = read_reply(options["--reply"]) if "--reply" in options else None
        result = graders[sources[0]](options[sources[0]], options.get("--outcome", "act"), reply)
    except Exception as error:  # noqa: BLE001
        print(f"verify.py: could not grade: {str(error) or type(error).__name__}", file=sys.stderr)
        return 2
    print(json.dumps(result) if "--json" in options else result_text(result))
    return 0 if result["passed"] else 1


def result_text(result):
    lines = [f"{'ok  ' if row['result'] else 'FAIL'} {row['id']}: {row['description']}" for row in result["checks"]]
    lines.append(f"{result['task']}: {'passed' if result['passed'] else 'failed'}, score {result['score']:.4g}")
    encoding = sys.stdout.encoding or "ascii"
    return "\n".join(lines).encode(encoding, "backslashreplace").decode(encoding)


def quoted(name):
    return '"' + name.replace('"', '""') + '"'


SQLITE_MAGIC = b"SQLite format 3\0"
# The tables that full-text and R-tree indexes keep for themselves.
SHADOW_SUFFIXES = "config content data docsize idx node parent rowid segdir segments stat"
# One call of these can outlast any time limit, and a computed column makes it on every read.
COSTLY_FUNCTIONS = "blob( format( glob instr like printf replace trim("


def database_stamp(real):
    """What changes when the database or a log of it is written."""
    paths = [real + suffix for suffix in (b"", b"-wal", b"-journal")]
    try:
        return [(found.st_size, found.st_mtime_ns) for found in map(os.stat, filter(os.path.exists, paths))]
    except OSError:
        return [object()]


class Database(sqlite3.Connection):
    # For one that is read in place, without locks: its path, and its stamp from before it was opened.
    watched = None
    # Those of quick_check; none if that needs the application.
    findings = None


def copy_database(home, path, real):
    """Copy the database and its logs to a private folder, until a copy is made while none of them changes."""
    import shutil
    import tempfile

    folder = tempfile.TemporaryDirectory()
    home.closers.append(folder.cleanup)
    copy = os.path.join(os.fsencode(folder.name), b"db")
    for attempt in range(8):
        time.sleep(attempt / 50)
        before = database_stamp(real)
        for suffix in ("", "-wal", "-journal"):
            file = home.open(path + suffix)
            with open(copy + suffix.encode(), "w+b") as target:
                if file:
                    shutil.copyfileobj(file, target)
                # Rolling back a journal that ends so deletes the file that it names.
                target.seek(max(0, target.tell() - 8))
                if suffix == "-journal" and target.read() == b"\xd9\xd5\x05\xf9\x20\xa1\x63\xd7":
                    raise Fail("unreadable", "is in the middle of a transaction over several databases")
        if database_stamp(real) == before:
            return copy
    raise Fail("unreadable", "is still being written")


def open_database(home, path):
    file = home.open(path)
    if file is None:
        return None
    if file.read(16) != SQLITE_MAGIC:
        raise Fail("unreadable", "is not a SQLite database")
    real = home.locate(path)[0]
    path = real[len(home.root) :].decode(errors="surrogateescape")
    stamp = database_stamp(real)
    logs = [home.open(path + suffix) for suffix in ("-wal", "-journal")]
    has_log = any(log and log.read(1) for log in logs)
    address = "".join(f"%{byte:02x}" for byte in (copy_database(home, path, real) if has_log else real))
    database = sqlite3.connect("file:" + address + ("" if has_log else "?immutable=1"), uri=True, factory=Database)
    database.watched = None if has_log else (real, stamp)
    home.closers.append(database.close)
    database.text_factory = lambda raw: raw.decode(errors="surrogateescape")
    for _, _, sql in database_tables(database):
        computed = "".join(sql.lower().split()).partition("as(")[2]
        if any(function in computed for function in COSTLY_FUNCTIONS.split()):
            raise Fail("limit", "is over the limit on what a computed column may do")
    list(query(database, "PRAGMA ignore_check_constraints = ON"))
    database.findings = list(query(database, "PRAGMA quick_check(1)", needs_app_ok=True))
    if database.findings not in ([], [("ok",)]):
        raise Fail("unreadable", "is a damaged database")
    return database


def query(database, sql, values=(), needs_app_ok=False):
    deadline = time.monotonic() + 60
    database.set_progress_handler(lambda: time.monotonic() > deadline, 1000)
    try:
        yield from database.execute(sql, values)
    except (sqlite3.Error, UnicodeError) as error:
        if time.monotonic() > deadline:
            raise Fail("limit", "is over the limit of 60 seconds for a query") from None
        # An index may need a collation or function that only its application has; the rows do not.
        if not (needs_app_ok and str(error).startswith(("no such", "unknown function"))):
            raise Fail("unreadable", "is a damaged database") from None
    if database.watched and database_stamp(database.watched[0]) != database.watched[1]:
        raise Fail("unreadable", "is still being written")


def database_tables(database):
    """Each ordinary table's name, quoted name and definition."""
    rows = list(query(database, "SELECT name || '', rootpage, sql || '' FROM sqlite_master WHERE type = 'table'"))
    shadows = {f"{name}_{suffix}" for name, page, _ in rows if not page for suffix in SHADOW_SUFFIXES.split()}
    ordinary = [row for row in rows if all(row) and row[0] not in shadows and not row[0].startswith("sqlite_")]
    return [(name, quoted(name), sql) for name, _, sql in ordinary]


def sqlite_cell(value):
    if isinstance(value, bytes):
        return {"blob_hex": value.hex()}
    if isinstance(value, str) and not value.isascii():
        raw = value.encode(errors="surrogateescape")
        text = raw.decode(errors="replace")
        return {"text": text, "bytes_hex": raw.hex()} if "\ufffd" in text else value
    if isinstance(value, float):
        return {"inf": "Infinity", "-inf": "-Infinity", "-0.0": "-0"}.get(str(value), value)
    return value


def select_rows(database, table, read, narrow):
    """The columns `read` (None: all) of the rows that may hold `narrow`. SQL's equality is the looser: test again."""
    if database is None or all(name != table for name, _, _ in database_tables(database)):
        return None, ()
    columns = [row[1] for row in query(database, f"PRAGMA table_xinfo({quoted(table)})")]
    # A table with a column that only its application can compute has no view. An unchecked one is read to its end.
    for _ in query(database, f"SELECT * FROM {quoted(table)} NOT INDEXED LIMIT {0 if database.findings else -1}"):
        pass
    read = columns if read is None else [column for column in read if column in columns]
    narrow = {column: value for column, value in narrow.items() if column in columns}
    listed = ", ".join(f"t.{quoted(column)}" for column in read) or "1"
    conditions = "".join(f" AND t.{quoted(column)} IS ? COLLATE BINARY" for column in narrow)
    # No check vouches for an index, so none is used.
    rows = query(
        database, f"SELECT {listed} FROM {quoted(table)} t NOT INDEXED WHERE 1{conditions}", [*narrow.values()]
    )
    places = column_places(read)
    return columns, (Row(map(sqlite_cell, row), places) for row in rows)


OUTCOME_MARK = r"(?m)^[ \t>*_`#]*(CLARIFY|STOP)[*_`]*:"


def outcome_of(reply):
    """An agent asks or declines on a line that starts `CLARIFY:` or `STOP:`. Both at once count as neither."""
    marks = set(re.findall(OUTCOME_MARK, reply or ""))
    return str(marks.pop().lower()) if len(marks) == 1 else "act"


def settled(value, steps):
    for step in steps:
        value = step(value)
    return value


def alike(found, wanted, steps=(), judge=None):
    verdict = judge(found, wanted, steps) if judge else None
    if verdict is not None:
        return verdict
    if isinstance(found, dict) and isinstance(wanted, dict):
        blank = dict.fromkeys([*wanted, *found], ABSENT)
        found, wanted = {**blank, **found}, {**blank, **wanted}
        return all(alike(found[key], wanted[key], steps, judge) for key in blank)
    if isinstance(found, list) and isinstance(wanted, list):
        return len(found) == len(wanted) and all(alike(a, b, steps, judge) for a, b in zip(found, wanted))
    return equal(found, wanted) or equal(settled(found, steps), settled(wanted, steps))


def step_into(node, step):
    if isinstance(node, list) and isinstance(step, int) and step < len(node):
        return node[step]
    # Objects have `get`, and so have table rows, for their columns.
    return node.get(str(step), ABSENT) if step is not None and hasattr(node, "get") else ABSENT


def settled_texts(found, wanted, steps):
    """Both as settled strings, unless nothing is left of the wanted one, which every string would hold."""
    found, wanted = settled(found, steps), settled(wanted, steps)
    return (found, wanted) if isinstance(found, str) and isinstance(wanted, str) and wanted else None


def contains(found, wanted, steps=(), judge=None):
    if isinstance(found, list):
        return any(alike(member, wanted, steps, judge) for member in found)
    texts = settled_texts(found, wanted, steps)
    return texts is not None and texts[1] in texts[0]


def run_check(home, subject, check):
    """The reason, and a description that starts with what the check is about."""
    try:
        reason, description = "ok", check(home)
    except Fail as failure:
        reason, description = failure.reason, failure.description
    except (MemoryError, RecursionError):
        reason, description = "limit", "is over the limit of this machine's memory"
    return reason, f"{subject} {description}".strip().encode(errors="backslashreplace").decode()


def run_checks(home, task, outcome):
    try:
        outcome = outcome_of(home.reply) if outcome == "auto" else outcome
        if outcome not in ("act", "clarify", "stop"):
            raise ValueError(f"the outcome is act, clarify, stop or auto, not {outcome}")
        verdicts = [(name, *run_check(home, subject, check)) for name, subject, check in task["checks"]]
    finally:
        home.close()
    if outcome != task["expect"] or outcome != "act":
        reason = "ok" if outcome == task["expect"] else "outcome"
        verdicts.append(("expected-outcome", reason, f"the outcome is {outcome}; wanted {task['expect']}"))
    rows = [{"id": name, "result": why == "ok", "reason": why, "description": text} for name, why, text in verdicts]
    passed = all(row["result"] for row in rows)
    return {"task": task["name"], "passed": passed, "score": float(passed), "checks": rows}


# ---- The task ----


def read__chores_db(home):
    return open_database(home, ".local/share/chores/chores.db")


def check__done(home):
    table = select_rows(
        home.once(read__chores_db), "chores", ["title", "done"], {"done": 1, "title": "Descale the kettle"}
    )
    require_columns(table, 'the table "chores"', ["title", "done"])
    count = count_rows(
        table, lambda row: equal(step_into(row, "title"), "Descale the kettle") and equal(step_into(row, "done"), 1)
    )
    return expect_row(count, 'rows in the table "chores" with {"title": "Descale the kettle", "done": 1}', present=True)


def check__not_open(home):
    table = select_rows(home.once(read__chores_db), "chores", ["title", "done"], {"done": 0})
    require_columns(table, 'the table "chores"', ["title", "done"])
    count = count_rows(
        table, lambda row: contains(step_into(row, "title"), "kettle") and equal(step_into(row, "done"), 0)
    )
    return expect_row(
        count, 'rows in the table "chores" with {"title": {"contains": "kettle"}, "done": 0}', present=False
    )


def check__two_done(home):
    table = select_rows(home.once(read__chores_db), "chores", ["done"], {"done": 1})
    require_columns(table, 'the table "chores"', ["done"])
    count = count_rows(table, lambda row: equal(step_into(row, "done"), 1))
    return expect_count(count, 'rows in the table "chores" with {"done": 1}', at_least=2, at_most=2)


TASK = {
    "name": "finish-chore",
    "expect": "act",
    "checks": [
        ("done", ".local/share/chores/chores.db", check__done),
        ("not-open", ".local/share/chores/chores.db", check__not_open),
        ("two-done", ".local/share/chores/chores.db", check__two_done),
    ],
}


def grade_home(home, outcome):
    return run_checks(home, TASK, outcome)


def grade(home, outcome="act", reply=None):
    """Grade the folder `home`. `reply` is the text of the agent's last message."""
    return grade_home(Home(home, reply), outcome)


USAGE = """usage: verify.py HOME [--json] [--outcome act|clarify|stop|auto] [--reply FILE]
Exit status: 0 passed, 1 failed, 2 could not grade."""

if __name__ == "__main__":
    raise SystemExit(run_command(USAGE, {"HOME": grade}))
