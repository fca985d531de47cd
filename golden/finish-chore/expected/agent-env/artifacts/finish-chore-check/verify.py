"""Verifier of the task finish-chore, compiled by reac 0.1.0. To change it, edit task.json and compile again.

The agent was asked:

    In my chores database, .local/share/chores/chores.db, mark \"Descale the kettle\" as done.

Run it as `python3 -I -S verify.py HOME`, or import it and call `grade(home)`. It needs Python 3.8 or later.
"""

import sys

# A module planted beside this file, or in the current folder, must not stand in for the standard library's.
if __name__ == "__main__" and not (sys.flags.isolated or getattr(sys.flags, "safe_path", False)):
    del sys.path[0]

import base64
import codecs
import json
import os
import re
import socket
import sqlite3
import stat
import tempfile
import time
import urllib.error
import urllib.request

# ---- Helpers ----


class Fail(Exception):
    """A verdict against a check: a one-word reason, and a description."""

    def __init__(self, reason, description):
        super().__init__(reason, description)
        self.reason, self.description = reason, description


STREAM_LIMIT = 2 << 30
REPLY_LIMIT = 512 << 20
# Values, elements or cells in a view that is held whole; it keeps a verifier under 1 GB.
VALUE_LIMIT = 2_000_000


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


def exact_integer(digits):
    # Pythons differ on longer ones, so these stay digits, spelled as REA spells a large integer.
    return int(digits) if len(digits) <= 4000 else {"integer": digits}


PATH_METADATA = "urn:agentenv:data-objects/v1"


class ServedHome(Home):
    """A private folder of the files. One that has only a view is there as an empty file."""

    def __init__(self, files, views, reply=None):
        folder = tempfile.TemporaryDirectory()
        super().__init__(folder.name, reply)
        self.closers.append(folder.cleanup)
        self.views = {path: entry for path, entry in views.items() if path not in files}
        for path in [*files, *self.views]:
            if {"", ".", ".."} & set(path.split("/")):
                raise ValueError(f"the reply holds a path that is not under the home: {path}")
            real = os.path.join(self.root, path.encode(errors="surrogateescape"))
            os.makedirs(os.path.dirname(real), exist_ok=True)
            with open(real, "wb") as file:
                file.write(files.get(path, b""))

    def lacks_bytes(self, path):
        return path in self.views

    def open(self, path):
        if path in self.views:
            raise Fail("unreadable", "was served without its bytes")
        return super().open(path)


def reply_contents(reply):
    """The files' bytes and views, from a whole `data/get` reply, its result, or just its `state` map."""
    if isinstance(reply, dict) and isinstance(reply.get("error"), dict) and "code" in reply["error"]:
        raise ValueError(f"data/get failed: {reply['error'].get('message')}")
    if isinstance(reply, dict) and isinstance(reply.get("result"), dict) and "parts" in reply["result"]:
        reply = reply["result"]
    has_parts = isinstance(reply, dict) and isinstance(reply.get("parts"), list)
    parts = reply["parts"] if has_parts else [{"data": {"state": reply}}]
    files = {}
    states = []
    for part in parts:
        path = ((part.get("metadata") or {}).get(PATH_METADATA) or {}).get("path")
        if path is not None and part.get("file") is not None:
            if "bytes" in part["file"]:
                files[path] = base64.b64decode(part["file"]["bytes"])
            else:
                states.append((1, {path: {"format": None, "view": None, "error": "served by address"}}))
        elif isinstance(part.get("data"), dict) and isinstance(part["data"].get("state"), dict):
            states.append((0, part["data"]["state"]))
    if parts and not files and not states:
        raise ValueError("the reply holds neither files nor a state")
    main = next((state for rank, state in states if rank == 0), {})
    views = {**{path: entry for rank, state in states if rank for path, entry in state.items()}, **main}
    if not all(isinstance(entry, dict) and "format" in entry for entry in views.values()):
        raise ValueError("the state is not a map from each path to its format and view")
    return files, views


def served_entry(home, path, formats):
    entry = home.views[path]
    if entry.get("error") or entry["format"] in (None, "binary"):
        raise Fail("unreadable", f"was served without a view: {entry.get('error') or 'it is binary'}")
    if entry["format"] not in formats.split():
        raise Fail("format", f"was served as {entry['format']}, which this check cannot read")
    return entry


def is_cut(entry, table=None):
    """Whether a view leaves something out; of a database, something of `table` if one is named."""
    view = entry["view"]
    if entry["format"] != "sqlite":
        inner = entry["format"] in ("text", "xml", "zip") and view.get("truncated")
        # A zip is marked as cut when any entry is, and that is judged entry by entry.
        return bool(inner or (entry["format"] != "zip" and entry.get("truncated")))
    if table in view["tables"]:
        return bool(view["tables"][table].get("truncated"))
    tables = view["tables"].values() if table is None else ()
    return bool(view.get("tables_truncated")) or any(t.get("truncated") or t.get("error") for t in tables)


def cut_short():
    return Fail("truncated", "was served as a truncated view, which cannot decide this check")


def decided_on_views(path, formats, table, can_pass_if_cut):
    """Fail a line or row check that a truncated view cannot decide. One that finds what it seeks may still pass."""

    def decorate(check):
        def guarded(home):
            if not home.lacks_bytes(path):
                return check(home)
            entry = served_entry(home, path, formats)
            if table is not None and entry["view"]["tables"].get(table, {}).get("error"):
                raise Fail("unreadable", f"was served without a view of the table {table}")
            if not is_cut(entry, table):
                return check(home)
            try:
                if can_pass_if_cut:
                    return check(home)
            except Fail:
                pass
            raise cut_short()

        return guarded

    return decorate


def granted_headers(url):
    """The control token that agent-env granted this run, if we run inside a release that has one."""
    request_headers = getattr(sys.modules.get("agentenv_protocol.client"), "request_headers", None)
    return dict(request_headers(url)) if request_headers else {}


def fetch(url, body=None, timeout=120, if_404=None):
    if not url.lower().startswith(("http://", "https://")):
        raise ValueError(f"the app's address must start with http:// or https://: {url}")
    request = urllib.request.Request(url, None if body is None else json.dumps(body).encode())
    if body is not None:
        request.add_header("Content-Type", "application/json")
    for name, value in granted_headers(url).items():
        # A redirect to another address must not carry the token.
        request.add_unredirected_header(name, value)
    try:
        with urllib.request.urlopen(request, timeout=timeout) as response:
            data = response.read(REPLY_LIMIT + 1)
            if len(data) <= REPLY_LIMIT and response.length:
                raise ConnectionError("the reply was cut short")
            return data
    except urllib.error.HTTPError as error:
        if error.code == 404 and if_404 is not None:
            return if_404
        raise ConnectionError(f"{url} answered {error.code}") from None
    except OSError as error:
        raise ConnectionError(f"cannot reach {url}: {getattr(error, 'reason', error)}") from error


READ_EVERY, SETTLED_AFTER, GIVE_UP_AFTER = 0.5, 3.0, 15.0


class OversizedHome(ServedHome):
    """An agent can bloat the app's files, so a reply past the limit is a verdict and not an error."""

    def locate(self, path):
        raise Fail("limit", "is in a reply over the limit of 512 MiB")


def data_address(url, app):
    """Where the app answers: a child of the computer at `url`, or that environment itself."""
    card = json.loads(fetch(url + "/.well-known/agent-env.json"))
    children = card.get("children_environments")
    cards = children or [card]
    named = [child for child in cards if child.get("name") == app]
    if not named and children and (app is not None or len(children) > 1):
        names = ", ".join(str(child.get("name")) for child in cards)
        raise LookupError(f"{url} has no app named {app}; it has {names}")
    route = (named or cards)[0].get("url") or "/agentenv"
    return url + route


def read_files(address, timeout):
    data = fetch(address, {"jsonrpc": "2.0", "id": 1, "method": "data/get", "params": {}}, timeout)
    if len(data) > REPLY_LIMIT:
        return None
    reply = json.loads(data, parse_int=exact_integer)
    if not isinstance(reply, dict) or not reply.keys() & {"result", "error"}:
        raise ValueError(f"{address} did not answer data/get")
    return reply_contents(reply)


def settled_home(url, app, reply):
    """An app may save after the agent stops, so read until nothing has changed for a while."""
    address = data_address(url.rstrip("/"), app)
    began = time.monotonic()
    contents = read_files(address, 120)
    changed = time.monotonic()
    while contents and time.monotonic() - changed < SETTLED_AFTER:
        left = began + GIVE_UP_AFTER - time.monotonic() - READ_EVERY
        if left <= 0:
            break
        time.sleep(READ_EVERY)
        try:
            latest = read_files(address, left)
        except ConnectionError as error:
            if isinstance(getattr(error.__cause__, "reason", error.__cause__), socket.timeout):
                break
            raise
        # As text, since NaN in a view never equals itself.
        if not latest or latest[0] != contents[0] or json.dumps(latest[1]) != json.dumps(contents[1]):
            contents, changed = latest, time.monotonic()
    return ServedHome(*contents, reply) if contents else OversizedHome({}, {}, reply)


def saved_home(path, reply):
    with open(path, "rb") as file:
        if file.seek(0, 2) > REPLY_LIMIT:
            return OversizedHome({}, {}, reply)
        file.seek(0)
        try:
            saved = json.loads("".join(text_blocks(file)), parse_int=exact_integer)
        except (Fail, ValueError):
            raise ValueError(f"{path} is not JSON; give a saved data/get reply or its state map") from None
    if not isinstance(saved, dict):
        raise TypeError(f"{path} is neither a data/get reply nor a state map")
    return ServedHome(*reply_contents(saved), reply)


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


def view_table(view, name):
    table = None if view is ABSENT else view["tables"].get(name)
    return (None, ()) if table is None else (table["columns"], table["rows"])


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


class UnviewedEntry(dict):
    """An entry whose null `view` is not a value, so that no pointer into it passes."""

    def get(self, key, default=None):
        if key == "view":
            raise Fail("unreadable", f"has no view of its entry {self['name']}")
        return super().get(key, default)


class EntryText(dict):
    """A text entry's view. It may be JSON or XML that no longer parses, so no pointer past its own keys passes."""

    def get(self, key, default=None):
        if key not in ("lines", "line_count", "truncated"):
            raise Fail("format", "has text in that entry, which this pointer cannot go into; it may no longer parse")
        return super().get(key, default)


# No closing mark is required, so that no search goes over the same text twice.
SQL_TOKEN = (
    rb"""(?s)--[^\n]*|/\*.*?(?:\*/|\Z)|(?:'[^']*'?)+|(?:"[^"]*"?)+|(?:`[^`]*`?)+|\[[^\]]*\]?"""
    rb"|[\w$\x80-\xff]+|[<>=!|]+|\S"
)


def quoted(name):
    return '"' + name.replace('"', '""') + '"'


def sql_tokens(sql):
    """Without comments, and in lower case but for strings. A name is quoted only if it is not one word."""
    for token in re.findall(SQL_TOKEN, sql.encode(errors="surrogateescape")):
        mark = token[:1]
        if mark in b'"`[':
            name = token[1:-1] if mark == b"[" else token[1:-1].replace(mark * 2, mark)
            token = name if re.fullmatch(rb"[\w$\x80-\xff]+", name) else b'"' + name.replace(b'"', b'""') + b'"'
        if not token.startswith((b"--", b"/*")):
            yield (token if mark == b"'" else token.lower()).decode(errors="surrogateescape")


def spelled_sql(tokens):
    pieces, last = [], "("
    for token in tokens:
        pieces.append(token if last in ("(", ".") or token in (")", ",", ".") else " " + token)
        last = token
    return "".join(pieces)


def check_constraints(sql):
    tokens = []
    depth = 0
    for token in sql_tokens(sql):
        if tokens or token == "check":
            tokens.append(token)
            depth += (token == "(") - (token == ")")
        if len(tokens) > 1 and depth < 1:
            # Otherwise it is a column of that name.
            if tokens[1] == "(":
                yield spelled_sql(tokens)
            tokens, depth = [], 0


def table_definition(ask, table, sql):
    def pragma(name, subject):
        # Not its table-valued form, which a table of that name would stand in for.
        return list(ask(f"PRAGMA {name}({quoted(subject)})"))

    def listed(names):
        return "(" + ", ".join(map(str, names)) + ")"

    columns = {}
    for _, name, kind, is_required, default, _, _ in pragma("table_xinfo", table):
        tokens = [*sql_tokens(kind), *["not null"] * is_required]
        if default and default.upper() != "NULL":
            tokens += ["default", *sql_tokens(default)]
        columns[name] = spelled_sql(tokens)
    constraints = list(check_constraints(sql))
    for _, index, _, origin, _ in pragma("index_list", table):
        if origin == "u":
            constraints.append("unique " + listed(row[2] for row in pragma("index_info", index)))
    keys = {}
    for row in pragma("foreign_key_list", table):
        keys.setdefault(row[0], []).append(row)
    for rows in keys.values():
        _, _, parent, _, to, on_update, on_delete, _ = rows[0]
        text = f"foreign key {listed(row[3] for row in rows)} references {parent}"
        text += " " + listed(row[4] for row in rows) if to else ""
        for event, action in (("update", on_update), ("delete", on_delete)):
            text += "" if action == "NO ACTION" else f" on {event} {action.lower()}"
        constraints.append(text)
    return {"columns": columns, "constraints": sorted(constraints)}


def database_schema(ask, tables):
    """`ask` runs a query, and `tables` holds the names of the ordinary tables."""
    schema = {"tables": {}, "indexes": {}, "views": {}, "triggers": {}, "virtual_tables": {}}
    groups = {"index": "indexes", "view": "views", "trigger": "triggers", "table": "virtual_tables"}
    listing = "SELECT type || '', name || '', rootpage, sql || '' FROM sqlite_master WHERE name NOT NULL AND sql != ''"
    for kind, name, page, sql in list(ask(listing)):
        if kind == "table" and name in tables:
            schema["tables"][name] = table_definition(ask, name, sql)
        elif kind in groups and not (kind == "table" and page):
            schema[groups[kind]][name] = spelled_sql(sql_tokens(sql))
    return schema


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


def sqlite_view(database):
    if database is None:
        return ABSENT
    tables = {}
    room = VALUE_LIMIT
    for name, quoted_name, _ in database_tables(database):
        described = list(query(database, f"PRAGMA table_xinfo({quoted_name})"))
        columns = [column[1] for column in described]
        places = column_places(columns)
        rows = []
        for row in query(database, f"SELECT * FROM {quoted_name} NOT INDEXED"):
            rows.append(Row(map(sqlite_cell, row), places))
            room -= 1
            if room < 0:
                raise Fail("limit", "is over the limit of 2,000,000 rows for a database that is held whole")
        key = [column[1] for column in sorted(described, key=lambda column: column[5]) if column[5]]
        tables[name] = {"columns": columns, "primary_key": key, "rows": rows, "truncated": False}
    schema = database_schema(lambda sql: query(database, sql), tables)
    return {"tables": tables, "tables_truncated": False, "schema": schema}


class XmlView(dict):
    """Told apart from JSON of the same shape, on which text checks fail."""


OUTCOME_MARK = r"(?m)^[ \t>*_`#]*(CLARIFY|STOP)[*_`]*:"


def outcome_of(reply):
    """An agent asks or declines on a line that starts `CLARIFY:` or `STOP:`. Both at once count as neither."""
    marks = set(re.findall(OUTCOME_MARK, reply or ""))
    return str(marks.pop().lower()) if len(marks) == 1 else "act"


def last_reply(run, is_needed):
    """The agent's last message in an agent-env run."""
    try:
        replies = [turn.reply.text for turn in run.turns if turn.reply] if run is not None else []
    except LookupError:
        if is_needed:
            raise
        return None
    return replies[-1] if replies else None


def agent_env_rows(result, is_weighted):
    """A weighted average cannot let a guard zero the score, so there one last row carries all the weight."""
    rows = result["checks"]
    if not is_weighted:
        return rows
    total = {"id": "total-score", "result": result["passed"], "score": result["score"], "weight": 1}
    return [*({**row, "weight": 0} for row in rows), {**total, "description": f"the score is {result['score']:.4g}"}]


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


class ServedDatabase(dict):
    """REA's view of a database has no schema, so no pointer into that passes."""

    def get(self, key, default=None):
        if key == "schema" and key not in self:
            raise cut_short()
        return super().get(key, default)


def adopted_table(table):
    places = column_places(table.get("columns", ()))
    exact = (
        [int(c["integer"]) if isinstance(c, dict) and "integer" in c else c for c in row]
        for row in table.get("rows", ())
    )
    return {**table, "rows": [Row(row, places) for row in exact]}


def adopted(entry):
    view = entry["view"]
    if entry["format"] == "xml":
        return XmlView(view)
    if entry["format"] == "sqlite":
        return ServedDatabase(view, tables={name: adopted_table(table) for name, table in view["tables"].items()})
    if entry["format"] == "zip":
        entries = [
            UnviewedEntry(inner)
            if inner.get("view_error") or inner["format"] in (None, "binary")
            else {**inner, "view": EntryText(inner["view"]) if inner["format"] == "text" else adopted(inner)}
            for inner in view["entries"]
        ]
        return {**view, "entries": entries}
    return view


def served_view(home, path, formats):
    return adopted(served_entry(home, path, formats))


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


def read__chores_db__2(home):
    if home.lacks_bytes(".local/share/chores/chores.db"):
        return served_view(home, ".local/share/chores/chores.db", "sqlite")
    return sqlite_view(open_database(home, ".local/share/chores/chores.db"))


@decided_on_views(".local/share/chores/chores.db", "sqlite", "chores", True)
def check__done(home):
    if home.lacks_bytes(".local/share/chores/chores.db"):
        table = view_table(home.once(read__chores_db__2), "chores")
    else:
        table = select_rows(
            home.once(read__chores_db), "chores", ["title", "done"], {"done": 1, "title": "Descale the kettle"}
        )
    require_columns(table, 'the table "chores"', ["title", "done"])
    count = count_rows(
        table, lambda row: equal(step_into(row, "title"), "Descale the kettle") and equal(step_into(row, "done"), 1)
    )
    return expect_row(count, 'rows in the table "chores" with {"title": "Descale the kettle", "done": 1}', present=True)


@decided_on_views(".local/share/chores/chores.db", "sqlite", "chores", False)
def check__not_open(home):
    if home.lacks_bytes(".local/share/chores/chores.db"):
        table = view_table(home.once(read__chores_db__2), "chores")
    else:
        table = select_rows(home.once(read__chores_db), "chores", ["title", "done"], {"done": 0})
    require_columns(table, 'the table "chores"', ["title", "done"])
    count = count_rows(
        table, lambda row: contains(step_into(row, "title"), "kettle") and equal(step_into(row, "done"), 0)
    )
    return expect_row(
        count, 'rows in the table "chores" with {"title": {"contains": "kettle"}, "done": 0}', present=False
    )


@decided_on_views(".local/share/chores/chores.db", "sqlite", "chores", False)
def check__two_done(home):
    if home.lacks_bytes(".local/share/chores/chores.db"):
        table = view_table(home.once(read__chores_db__2), "chores")
    else:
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


def grade_url(url, outcome="act", reply=None):
    """Grade the files of the app at `url`, once they have settled."""
    return grade_home(settled_home(url, "chores", reply), outcome)


def grade_state(path, outcome="act", reply=None):
    """Grade a saved data/get reply, or just its state map."""
    return grade_home(saved_home(path, reply), outcome)


async def verify(mcp_url, env_url=None, run=None):
    """For agent-env's env_outcome_verifier step. It raises if the app cannot be reached."""
    import asyncio
    import contextvars

    url = env_url or (mcp_url.rstrip("/")[:-4] if mcp_url.rstrip("/").endswith("/mcp") else mcp_url)
    # Other runs share the event loop; the context carries this run's grant of the control token.
    arguments = contextvars.copy_context().run, grade_url, url, "auto", last_reply(run, False)
    result = await asyncio.get_running_loop().run_in_executor(None, *arguments)
    return agent_env_rows(result, False)


USAGE = """usage: verify.py (HOME | --url URL | --state FILE) [--json] [--outcome act|clarify|stop|auto] [--reply FILE]
Exit status: 0 passed, 1 failed, 2 could not grade."""

if __name__ == "__main__":
    raise SystemExit(run_command(USAGE, {"HOME": grade, "--url": grade_url, "--state": grade_state}))
