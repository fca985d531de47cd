"""Verifier of the task add-milk, compiled by reac 0.1.0. To change it, edit task.json and compile again.

The agent was asked:

    Add buy milk to my to-do list and save it.

Run it as `python3 -I -S verify.py HOME`, or import it and call `grade(home)`. It needs Python 3.8 or later.
"""

import sys

# A module planted beside this file, or in the current folder, must not stand in for the standard library's.
if __name__ == "__main__" and not (sys.flags.isolated or getattr(sys.flags, "safe_path", False)):
    del sys.path[0]

import binascii
import codecs
import gc
import itertools
import os
import stat
import time
import unicodedata

# ---- The task ----


def check__milk(home):
    @decided_on_views("Documents/todo.txt", "text", None, True)
    def check(home):
        return expect_lines(home.once(read__todo_txt), ["buy milk"], present=True)

    return check(home)


def check__rest(home):
    differences = diff__todo_txt(home)
    return expect_no_difference(differences, "the seed")


TASK = {
    "name": "add-milk",
    "expect": "act",
    "checks": [("milk", "Documents/todo.txt", check__milk), ("rest", "Documents/todo.txt", check__rest)],
}


def read__todo_txt(home):
    blocks = (
        served_lines(home, "Documents/todo.txt")
        if home.lacks_bytes("Documents/todo.txt")
        else line_blocks(home.open("Documents/todo.txt"))
    )
    return tally_lines(blocks, ["buy milk"])


def read__todo_txt__2(home):
    if home.lacks_bytes("Documents/todo.txt"):
        return served_plain_view(home, "Documents/todo.txt", "text")
    file = home.open("Documents/todo.txt")
    return text_view(file) if file else ABSENT


def diff__todo_txt(home):
    reference = {"lines": ["To do", "call the plumber", "water the ferns"]}
    view = require_place(home.once(read__todo_txt__2), "")
    require_whole(home, "Documents/todo.txt")
    view = meaning_once(home, text_meaning, view)
    rules = [(("lines",), "added", Allowance(1, 1))]
    return view_differences(reference, view, rules)


def grade_home(home, outcome):
    return run_checks(home, TASK, outcome)


def grade(home, outcome="act", reply=None):
    """Grade the folder `home`. `reply` is the text of the agent's last message."""
    return grade_home(Home(home, reply), outcome)


def grade_url(url, outcome="act", reply=None):
    """Grade the files of the app at `url`, once they have settled."""
    return grade_home(settled_home(url, None, reply), outcome)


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


# ---- Helpers ----


# -- The one way in which a check fails


class Fail(Exception):
    """A verdict against a check: a one-word reason, and a description."""

    def __init__(self, reason, description):
        super().__init__(reason, description)
        self.reason, self.description = reason, description


# -- JSON values: no value, equality, numbers, and how a description shows them

ABSENT = object()


def shown(value):
    import json

    text = "no value" if value is ABSENT else json.dumps(value, ensure_ascii=False)
    return text if len(text) <= 120 else text[:117] + "..."


def pointer_to(path):
    return "".join("/" + str(key).replace("~", "~0").replace("/", "~1") for key in path)


# -- Following a pointer that was parsed at compile time into keys, indexes and selectors


def refuse_malformed_selector(segment):
    """It would name no member of any array, which would pass for the member being gone."""
    if segment.startswith("[") or segment.endswith("]"):
        raise Fail("format", f"has an array at {segment}, which is no selector such as [KEY=VALUE]")


def step_into(node, step):
    if isinstance(node, list) and isinstance(step, int) and step < len(node):
        return node[step]
    # Objects have `get`, and so have table rows, for their columns.
    if step is not None and hasattr(node, "get"):
        return node.get(str(step), ABSENT)
    if isinstance(node, list) and isinstance(step, str):
        refuse_malformed_selector(step)
    return ABSENT


# -- How much a verifier reads before it fails a check with the reason `limit`

STREAM_LIMIT = 2 << 30
FILE_LIMIT = 64 << 20
REPLY_LIMIT = 512 << 20
LINE_LIMIT = 64 << 20
# Values, elements or cells in a view that is held whole; it keeps a verifier under 1 GB.
VALUE_LIMIT = 2_000_000

# -- The folder that is graded


def open_without_waiting(name, flags):
    """A pipe that is put in a file's place at the last moment would wait for a writer."""
    return os.open(name, flags | getattr(os, "O_NONBLOCK", 0))


class Home:
    """The graded folder. Paths are bytes, so that the locale does not matter."""

    # Whether it shows which files are executable, and which are links.
    has_modes = True

    def __init__(self, folder, reply=None):
        self.root = os.path.join(os.path.realpath(os.fsencode(folder)), b"")
        if not folder or not os.path.isdir(self.root):
            raise NotADirectoryError(f"the home is not a folder: {folder}")
        self.reply = reply
        self.reads = {}
        # Other names for files, and the credit in proportion that checks have earned.
        self.aliases = {}
        self.credits = {}
        # The real path of each regular file that a listing has shown, and that is no link.
        self.plain_files = {}
        self.closers = []

    def locate(self, path):
        """The real path and its type; 0 if nothing is there."""
        path = self.aliases.get(path, path)
        if path in self.plain_files:
            return self.plain_files[path], stat.S_IFREG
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
            file = open(real, "rb", opener=open_without_waiting)  # noqa: SIM115
        except OSError:
            raise Fail("unreadable", "cannot be opened") from None
        self.closers.append(file.close)
        if os.fstat(file.fileno()).st_size > STREAM_LIMIT:
            raise Fail("limit", "is over the limit of 2 GiB")
        return file

    def alias(self, name, path):
        self.aliases[name] = path

    def is_link(self, path):
        path = self.aliases.get(path, path)
        return path not in self.plain_files and os.path.islink(self.root + path.encode(errors="surrogateescape"))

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


def within_limit(file):
    if file.seek(0, 2) > FILE_LIMIT:
        raise Fail("limit", "is over the limit of 64 MiB")
    file.seek(0)
    return file


# -- A home that an app served in a `data/get` reply: bytes where it has them, else REA's views

PATH_METADATA = "urn:agentenv:data-objects/v1"


class ServedHome(Home):
    """A private folder of the files. One that has only a view is there as an empty file."""

    has_modes = False

    def __init__(self, files, views, reply=None):
        import tempfile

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

    def alias(self, name, path):
        super().alias(name, path)
        if path in self.views:
            self.views[name] = self.views[path]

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
                files[path] = binascii.a2b_base64(part["file"]["bytes"])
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


def served_lines(home, path):
    lines = served_entry(home, path, "text")["view"]["lines"]
    return ["\n".join(lines)] if lines else []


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


# -- Served views in the form that our readers give, and pointers into ones that may be truncated


def served_plain_view(home, path, formats):
    """For formats that need no adopting, whose verifiers then do not carry that code."""
    return served_entry(home, path, formats)["view"]


def has_cut_entry(entry):
    inner = entry["view"]["entries"] if entry["format"] == "zip" else ()
    return any(member["view"] is not None and is_cut(member) for member in inner)


def require_whole(home, path):
    entry = home.views.get(path) if home.lacks_bytes(path) else None
    if entry and (is_cut(entry) or has_cut_entry(entry)):
        raise cut_short()


# -- Text: UTF-8, UTF-16 with a byte-order mark, or a given code page


def is_utf8(file):
    decoder = codecs.getincrementaldecoder("utf-8")()
    try:
        for data in iter(lambda: file.read(1 << 18), b""):
            decoder.decode(data)
        decoder.decode(b"", True)
        return True
    except UnicodeError:
        return False
    finally:
        file.seek(0)


def text_blocks(file, encoding="utf-8", allows_nul=False):
    # A file in a legacy code page may have been saved again as UTF-8.
    if encoding != "utf-8" and is_utf8(file):
        encoding = "utf-8"
    data = file.read(1 << 18)
    decoder = codecs.getincrementaldecoder("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else encoding)()
    try:
        first = decoder.decode(data[3:] if data[:3] == codecs.BOM_UTF8 else data)
        if "\0" in first[:8192] and not allows_nul:
            raise Fail("unreadable", "is binary")
        yield first
        while data:
            data = file.read(1 << 18)
            yield decoder.decode(data, not data)
    except UnicodeError:
        known = "UTF-8 and UTF-16" if encoding == "utf-8" else "UTF-8, UTF-16 and " + encoding
        raise Fail("unreadable", "is binary, or text in an encoding other than " + known) from None


def read_text(file, encoding="utf-8"):
    return "".join(text_blocks(within_limit(file), encoding))


def line_blocks(file, encoding="utf-8", allows_nul=False):
    """The text in blocks of whole lines, with LF between a block's lines and none after its last."""
    pending = [""]
    for block in text_blocks(file, encoding, allows_nul) if file else ():
        head, newline, tail = block.rpartition("\n")
        if newline:
            text = "".join([*pending, head, newline])
            yield (text.replace("\r\n", "\n") if "\r" in text else text)[:-1]
            pending = []
        pending.append(tail)
        if sum(map(len, pending)) > LINE_LIMIT:
            raise Fail("limit", "has a line over the limit of 64 MiB")
    if any(pending):
        yield "".join(pending)


# -- Plain text, as lines


def text_view(file, encoding="utf-8"):
    text = read_text(file, encoding)
    if text.count("\n") > VALUE_LIMIT:
        raise Fail("limit", "is over the limit of 2,000,000 lines for a file that is held whole")
    lines = text.replace("\r\n", "\n").split("\n")
    if not lines[-1]:
        lines.pop()
    return {"lines": lines, "line_count": len(lines), "truncated": False}


def text_meaning(view):
    return {"lines": view["lines"]}


# -- The files under a folder, less the clutter that applications leave about


def name_fits(name, pieces):
    if len(pieces) == 1:
        return name == pieces[0]
    at, end = len(pieces[0]), len(name) - len(pieces[-1])
    if at > end or not name.startswith(pieces[0]) or not name.endswith(pieces[-1]):
        return False
    for piece in pieces[1:-1]:
        at = name.find(piece, at, end)
        if at < 0:
            return False
        at += len(piece)
    return True


# -- A comparison's rules, marked on the places of a view that they name

ANY_DEPTH = object()
ANY_MEMBER = ("", "")


def holds_for_certain(test, *values):
    """What cannot be decided does not hold, or the verdict would depend on which pairs a search tries."""
    try:
        return bool(test(*values))
    except Fail:
        return False


class Allowance:
    """How many members may be added or removed, and which."""

    def __init__(self, at_least, at_most, fits=None, at=None):
        self.at_least, self.at_most, self.fits, self.at = at_least, at_most, fits, at

    def takes(self, member, index, size):
        is_placed = self.at is None or (index is not None and self.at in (index, index - size))
        return is_placed and (self.fits is None or holds_for_certain(self.fits, member))


def consume(allowances, used, *member):
    """The counts after counting a member towards the first allowance that takes it and has room."""
    for slot, allowance in enumerate(allowances):
        if used[slot] != allowance.at_most and allowance.takes(*member):
            # Past its minimum, the count of an unbounded allowance no longer matters.
            is_met = allowance.at_most is None and used[slot] >= allowance.at_least
            return used if is_met else (*used[:slot], used[slot] + 1, *used[slot + 1 :])
    return None


class Marks:
    """The rules at one place, and by key those below it. `is_ruled`: more than exceptions lie here or below."""

    skipped = unordered = is_ruled = False
    # Named by `only`, and on the way to such a place.
    kept = leads_to_kept = False
    # Under `either`, the member of the other state that is accepted too.
    alternative = None
    added = ()
    removed = ()
    # The steps and the judge of a `compare` entry.
    options = None
    # The same, of the format's own: what a save may move, whatever the task says further up.
    leeway = None
    fits = None
    # A format's own test of whether what was found is like what is wanted.
    judge = None

    def __init__(self):
        self.below = {}


NO_MARKS = Marks()


def options_at(marks, inherited):
    """The task's steps and judge, and the format's leeway, that apply at a place; None if there are none."""
    if marks.options:
        return (*marks.options, marks.leeway or (inherited and inherited[2]))
    if marks.leeway:
        return (*(inherited or ((), None))[:2], marks.leeway)
    return inherited


def members_of(node):
    if isinstance(node, dict):
        return node.items()
    return enumerate(node) if isinstance(node, list) else ()


def places(node, steps, path=()):
    """Every path that a pattern names. A tuple is a segment with stars; a last plain key need not be there."""
    if not steps:
        yield path
        return
    step, rest = steps[0], steps[1:]
    if step is ANY_DEPTH:
        yield from places(node, rest, path)
        chosen, rest = members_of(node), steps
    elif isinstance(step, tuple):
        chosen = [(key, member) for key, member in members_of(node) if step is ANY_MEMBER or name_fits(str(key), step)]
    elif hasattr(step, "keys_in"):
        chosen = [(key, node[key]) for key in step.keys_in(node)]
    elif isinstance(node, dict):
        chosen = [(str(step), node.get(str(step), ABSENT))] if str(step) in node or not rest else []
    elif callable(step):
        chosen = [(index, member) for index, member in members_of(node) if step.fits(member)]
    else:
        chosen = [(step, node[step])] if isinstance(node, list) and isinstance(step, int) and step < len(node) else []
    for key, member in chosen:
        yield from places(member, rest, (*path, key))


def marked(view, rules):
    """Each rule is a pattern, the field of Marks to set there, and its value."""
    top = Marks()
    for steps, field, value in rules:
        for path in dict.fromkeys(places(view, steps)):
            way = [top]
            for key in path:
                way.append(way[-1].below.setdefault(key, Marks()))
            for marks in way:
                marks.is_ruled |= field not in ("skipped", "kept")
                marks.leads_to_kept |= field == "kept"
            if field in ("options", "leeway", "fits", "judge"):
                marks.options = marks.fits = marks.judge = None
            setattr(marks, field, (*getattr(marks, field), value) if field in ("added", "removed") else value)
    return top


# -- Pairing the members of two lists when being alike is not transitive, as under a tolerance


def unmatched(members, others, same, most):
    """Those left over by a largest pairing that prefers earlier members. It stops once past `most`."""
    free = dict.fromkeys(range(len(others)))
    partners = {}
    left = []
    for start, member in enumerate(members):
        # Breadth-first for a chain of re-pairings that ends at a free partner.
        queue = [(start, None)]
        visited = set()
        for index, chain in queue:
            end = next((other for other in free if same(members[index], others[other])), None)
            if end is not None:
                del free[end]
                partners[end] = index
                while chain:
                    other, new_partner, chain = chain
                    partners[other] = new_partner
                break
            for other in partners if free else ():
                if other not in visited and same(members[index], others[other]):
                    visited.add(other)
                    queue.append((partners[other], (other, index, chain)))
        else:
            left.append(member)
            if most is not None and len(left) > most:
                break
    return left


# -- How a view differs from its reference, under the rules marked on both

PAIRING_LIMIT = 3_000_000


def kept_members(node, marks):
    below = marks.below
    members = [(key, value, below.get(key, NO_MARKS)) for key, value in members_of(node)]
    return [member for member in members if not member[2].skipped] if below else members


def composed(value):
    return unicodedata.normalize("NFC", value) if type(value) is str and not value.isascii() else value


def is_copy(wanted, found):
    """A quick way past what is plainly the same. `==` alone takes true for 1."""
    return type(wanted) is type(found) and wanted == found and repr(wanted) == repr(found)


def frozen(value, marks):
    """A hashable form that two values share just when they are identical, their exceptions aside."""
    if not isinstance(value, (dict, list)):
        return (bool, value) if isinstance(value, bool) else composed(value)
    forms = {}
    for key, member in members_of(value):
        below = marks.below.get(key, NO_MARKS)
        if not below.skipped:
            forms[key] = frozen(member, below)
    return frozenset(forms.items()) if isinstance(value, dict) else tuple(forms.values())


def unmet(path, verb, allowances, used):
    for allowance, count in zip(allowances, used):
        if count < allowance.at_least:
            yield path, f"has {count} of the {allowance.at_least} {verb} that the task wants"


def unallowed(path, members, node, allowances, verb):
    used = (0,) * len(allowances)
    for key, value, _ in members:
        consumed = consume(allowances, used, value, key if isinstance(node, list) else None, len(node))
        if consumed is None:
            yield ((*path, key), ABSENT, value) if verb == "added" else ((*path, key), value, ABSENT)
        used = consumed or used
    yield from unmet(path, verb, allowances, used)


def is_pinned(allowances, index, size):
    return any(allowance.at in (index, index - size) for allowance in allowances)


class TreeDiff:
    """`alike` is given only where the task has matcher options, so that others do not carry it."""

    def __init__(self, alike=None):
        self.alike = alike
        self.room = PAIRING_LIMIT

    def pairs(self, old, new, options):
        """`same`, as one of a search's limited tries."""
        self.room -= 1
        if self.room < 0:
            raise Fail("limit", "is over the limit of 3,000,000 tries at pairing members")
        return self.same(old, new, options)

    def same(self, old, new, options):
        return next(self.differences((), old, new, options), None) is None

    def differences(self, path, old, new, options):
        (_, wanted, marks), (_, found, found_marks) = old, new
        options = options_at(marks, options)
        if marks.skipped and found_marks.skipped:
            return
        if marks is NO_MARKS and found_marks is NO_MARKS and is_copy(wanted, found):
            return
        if marks.alternative and self.same(marks.alternative, new, options):
            return
        if marks.judge:
            if wanted != found and (ABSENT in (wanted, found) or not marks.judge(found, wanted)):
                yield path, "is not like the one wanted"
        elif marks.fits:
            if not holds_for_certain(marks.fits, found):
                yield path, f"holds {shown(found)}, which does not fit the task's matcher"
        elif isinstance(wanted, dict) and isinstance(found, dict):
            yield from self.in_objects(path, old, new, options)
        elif isinstance(wanted, list) and isinstance(found, list) and not self.is_judged(found, wanted, options):
            yield from (self.in_any_order if marks.unordered else self.in_order)(path, old, new, options)
        elif options and self.is_alike(composed(found), composed(wanted), options):
            return
        elif isinstance(wanted, bool) != isinstance(found, bool) or composed(wanted) != composed(found):
            yield path, wanted, found

    def is_alike(self, found, wanted, options):
        steps, judge, leeway = options
        if leeway and holds_for_certain(self.alike, found, wanted, *leeway):
            return True
        return holds_for_certain(self.alike, found, wanted, steps, judge)

    def is_judged(self, found, wanted, options):
        """A set or a pair of coordinates is judged whole, not member by member."""
        return bool(options and options[1]) and options[1](found, wanted, options[0]) is not None

    def in_objects(self, path, old, new, options):
        (_, wanted, marks), (_, found, found_marks) = old, new
        gone = []
        come = []
        for key in {**wanted, **found, **marks.below}:
            before_marks, after_marks = marks.below.get(key, NO_MARKS), found_marks.below.get(key, NO_MARKS)
            if before_marks.skipped and after_marks.skipped:
                continue
            is_unmarked = before_marks is NO_MARKS and after_marks is NO_MARKS
            if is_unmarked and is_copy(wanted.get(key, ABSENT), found.get(key, ABSENT)):
                continue
            before = key, wanted.get(key, ABSENT), before_marks
            after = key, found.get(key, ABSENT), after_marks
            if (before_marks.skipped and key not in found) or (after_marks.skipped and key not in wanted):
                continue
            if (key in wanted and key in found) or before_marks.fits:
                yield from self.differences((*path, key), before, after, options)
            elif not self.same(before, after, options):
                if key in wanted:
                    gone.append(before)
                else:
                    come.append(after)
        if gone or come or marks.removed or marks.added:
            yield from unallowed(path, gone, wanted, marks.removed, "removed")
            yield from unallowed(path, come, found, marks.added, "added")

    def in_order(self, path, old, new, options):
        olds, news, marks = kept_members(old[1], old[2]), kept_members(new[1], new[2]), old[2]
        if marks.added or marks.removed:
            if self.can_align(old, new, olds, news, options):
                return
        elif len(olds) == len(news):
            for before, after in zip(olds, news):
                yield from self.differences((*path, after[0]), before, after, options)
            return
        while olds and news and self.same(olds[-1], news[-1], options):
            del olds[-1], news[-1]
        start = 0
        while start < min(len(olds), len(news)) and self.same(olds[start], news[start], options):
            start += 1
        # The verdict is in. The first members that differ are enough to say where.
        gone, come = self.unpaired(olds[start:][:200], news[start:][:200], options, None)
        noted = [*self.leftovers(path, old, new, gone, come, options)]
        yield from noted or [(path, "has its members in another order")]

    def can_align(self, old, new, olds, news, options):
        """Walk both arrays. Members that are the same pair up; where they differ, one must be allowed."""
        removed, added = old[2].removed, old[2].added
        pending = [(0, 0, (0,) * len(removed), (0,) * len(added))]
        seen = set()
        while pending:
            i, j, lost, gained = state = pending.pop()
            if state in seen:
                continue
            seen.add(state)
            while i < len(olds) and j < len(news) and self.pairs(olds[i], news[j], options):
                # An allowance for one index may take a member that has a twin beside it.
                if is_pinned(removed, olds[i][0], len(old[1])) or is_pinned(added, news[j][0], len(new[1])):
                    pending += self.skips(old, new, olds, news, (i, j, lost, gained))
                i, j = i + 1, j + 1
            is_met = all(count >= allowance.at_least for allowance, count in zip(removed + added, lost + gained))
            if is_met and (i, j) == (len(olds), len(news)):
                return True
            pending += self.skips(old, new, olds, news, (i, j, lost, gained))
        return False

    def skips(self, old, new, olds, news, state):
        i, j, lost, gained = state
        more = consume(old[2].removed, lost, olds[i][1], olds[i][0], len(old[1])) if i < len(olds) else None
        if more is not None:
            yield i + 1, j, more, gained
        more = consume(old[2].added, gained, news[j][1], news[j][0], len(new[1])) if j < len(news) else None
        if more is not None:
            yield i, j + 1, lost, more

    def in_any_order(self, path, old, new, options):
        olds, news = kept_members(old[1], old[2]), kept_members(new[1], new[2])
        bounds = [allowance.at_most for allowance in old[2].removed]
        most_gone = None if None in bounds else sum(filter(None, bounds))
        yield from self.leftovers(path, old, new, *self.unpaired(olds, news, options, most_gone), options)

    def leftovers(self, path, old, new, gone, come, options):
        if len(gone) == len(come) == 1 and not old[2].added and not old[2].removed:
            # Most likely one member was edited, so say where.
            yield from self.differences((*path, come[0][0]), gone[0], come[0], options)
        else:
            yield from unallowed(path, gone, old[1], old[2].removed, "removed")
            yield from unallowed(path, come, new[1], old[2].added, "added")

    def unpaired(self, olds, news, options, most_gone):
        """Identical members pair first, by hash. Those under rules are then tried against all that are left."""
        twins = {}
        for member in reversed(news):
            twins.setdefault(frozen(member[1], member[2]), []).append(member)
        gone = []
        for member in olds:
            found = twins.get(frozen(member[1], member[2]))
            if found and (not member[2].is_ruled or self.same(member, found[-1], options)):
                found.pop()
            else:
                gone.append(member)
        come = sorted((member for found in twins.values() for member in found), key=lambda member: member[0])
        if not options and not any(member[2].is_ruled for member in gone):
            return gone, come
        left = unmatched(gone, come, lambda a, b: self.pairs(a, b, options), most_gone)
        if most_gone is not None and len(left) > most_gone:
            return left, come if len(gone) == len(come) == 1 else []
        most_come = len(come) - len(gone) + len(left)
        return left, unmatched(come, gone, lambda b, a: self.pairs(a, b, options), None) if most_come else []


def described(difference):
    place = pointer_to(difference[0]) or "its content"
    if len(difference) == 2:
        return f"{place} {difference[1]}"
    _, wanted, found = difference
    if wanted is ABSENT or found is ABSENT:
        return f"{place} is new: {shown(found)}" if wanted is ABSENT else f"{place} is gone: {shown(wanted)}"
    return f"{place} is {shown(found)}, not {shown(wanted)}"


# -- `unchanged` and `same_as`: a file or a folder against a reference that the verifier carries


def meaning_once(home, meaning, view, *arguments):
    """Several comparisons of one file share its meaning. The view is kept too, so that its id stays its own."""
    key = meaning, id(view)
    if key not in home.reads:
        home.reads[key] = view, meaning(view, *arguments)
    return home.reads[key][1]


def part_of(view, marks, steps):
    """The member that the steps lead to, and the options that it inherits."""
    options = None
    for position, step in enumerate(steps, 1):
        options = options_at(marks, options)
        if isinstance(view, list) and callable(step):
            step = step(view, position == len(steps))
        marks = marks.below.get(step if isinstance(view, list) else str(step), NO_MARKS)
        view = step_into(view, step)
    return (None, view, marks), options


def view_differences(reference, view, rules=(), steps=(), alike=None, narrow=(), either=None):
    """`narrow` skips more, once the rules are marked. `either` is how to mark alternatives, and the other state's."""

    def marks_of(tree, own_rules):
        marks = marked(tree, own_rules)
        for skip in narrow:
            skip(tree, marks)
        return marks

    old_marks = marks_of(reference, rules)
    new_marks = marks_of(view, [rule for rule in rules if rule[1] in ("skipped", "kept")])
    if either:
        mark, other, pairs = either
        mark(old_marks, other, marks_of(other, rules), pairs)
    old, options = part_of(reference, old_marks, steps)
    new, _ = part_of(view, new_marks, steps)
    return map(described, TreeDiff(alike).differences(tuple(steps), old, new, options))


def expect_no_difference(differences, reference):
    first = list(itertools.islice(differences, 1))
    if not first:
        return f"has no unwanted difference from {reference}"
    try:
        first += itertools.islice(differences, 3)
    except Fail:
        pass
    raise Fail("changed", f"differs from {reference}: " + "; ".join(first[:3]) + ("; and more" if first[3:] else ""))


# -- Checks on the lines of a text


def tally_lines(blocks, exact, counters=()):
    """How often each line of `exact` occurs and, by its index, what each counter finds."""
    counts = dict.fromkeys([*exact, *range(len(counters))], 0)
    for block in blocks:
        for line in filter(counts.__contains__, block.split("\n") if exact else ()):
            counts[line] += 1
        for index, counter in enumerate(counters):
            counts[index] += counter(block)
    return counts


def expect_lines(counts, lines, present):
    for line in lines:
        if bool(counts[line]) != present:
            raise Fail("missing" if present else "present", f"{'lacks' if present else 'has'} the line {shown(line)}")
    return f"{'has' if present else 'lacks'} {shown(lines[0] if len(lines) == 1 else lines)}"


# -- Checks on what a pointer names


def require_place(found, place):
    if found is ABSENT:
        raise Fail("missing", f"has no value at {place}" if place else "does not exist")
    return found


# -- Other people's text on a terminal

# Control characters, line separators and marks of direction. `isprintable` differs between Pythons.
TERMINAL_CONTROLS = (
    *range(0x20),
    *range(0x7F, 0xA0),
    0x61C,
    0x200E,
    0x200F,
    *range(0x2028, 0x202F),
    *range(0x2066, 0x206A),
)
TERMINAL_ESCAPES = {code: ascii(chr(code))[1:-1] for code in TERMINAL_CONTROLS}


def printable(text):
    """One line, in which a name that an agent chose is shown and not obeyed."""
    return text.translate(TERMINAL_ESCAPES)


# -- verify.py's command line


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
        if "--help" in options or "-h" in options:
            print(usage)
            return 0
        if len(sources) != 1:
            print(usage, file=sys.stderr)
            return 2
        reply = read_reply(options["--reply"]) if "--reply" in options else None
        result = graders[sources[0]](options[sources[0]], options.get("--outcome", "act"), reply)
    except Exception as error:  # noqa: BLE001
        print(printable(f"verify.py: could not grade: {str(error) or type(error).__name__}"), file=sys.stderr)
        return 2
    try:
        print(result_json(result) if "--json" in options else result_text(result), flush=True)
    except BrokenPipeError:
        # A reader such as `head` has had enough. The exit status must still be the verdict.
        sys.stdout = None
    # Python would end by searching all its objects for cycles, which is a twentieth of a small task.
    gc.freeze()
    return 0 if result["passed"] else 1


def result_json(result):
    import json

    return json.dumps(result)


def result_text(result):
    lines = [f"{'ok  ' if row['result'] else 'FAIL'} {row['id']}: {row['description']}" for row in result["checks"]]
    lines.append(f"{result['task']}: {'passed' if result['passed'] else 'failed'}, score {result['score']:.4g}")
    encoding = sys.stdout.encoding or "ascii"
    return "\n".join(map(printable, lines)).encode(encoding, "backslashreplace").decode(encoding)


# -- Between a verifier and a harness: the outcome that a reply declares, and agent-env's rows


def outcome_line(outcome, own_words):
    """The pattern of a line that starts `CLARIFY:` or `STOP:`. A harness's own word may also stand alone."""
    import re

    marks = [outcome.upper() + "[*_`]*:"]
    marks += [re.escape(word) + r"[*_`]*(?::|[ \t\r.]*$)" for word in own_words.get(outcome, ())]
    return r"^[ \t>*_`#]*(?:" + "|".join(marks) + ")"


def outcome_of(reply, own_words=None):
    """Whether the agent asked, declined or acted. To ask and decline at once counts as neither."""
    import re

    lines = {outcome: outcome_line(outcome, own_words or {}) for outcome in ("clarify", "stop")}
    declared = [outcome for outcome, line in lines.items() if re.search(line, reply or "", re.MULTILINE)]
    return declared[0] if len(declared) == 1 else "act"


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


# -- Parsing JSON, alike on every Python


def exact_integer(digits):
    # Pythons differ on longer ones, so these stay digits, spelled as REA spells a large integer.
    return int(digits) if len(digits) <= 4000 else {"integer": digits}


# -- HTTP requests to the app under test


def granted_headers(url):
    """The control token that agent-env granted this run, if we run inside a release that has one."""
    request_headers = getattr(sys.modules.get("agentenv_protocol.client"), "request_headers", None)
    return dict(request_headers(url)) if request_headers else {}


def fetch(url, body=None, timeout=120, if_404=None):
    # Importing these takes longer than grading a folder.
    import json
    import urllib.error
    import urllib.request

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


# -- Reading an agent-env app's files through `data/get`, once they have settled

READ_EVERY, SETTLED_AFTER, GIVE_UP_AFTER = 0.5, 3.0, 15.0


class OversizedHome(ServedHome):
    """An agent can bloat the app's files, so a reply past the limit is a verdict and not an error."""

    def locate(self, path):
        raise Fail("limit", "is in a reply over the limit of 512 MiB")


def data_address(url, app):
    """Where the app answers: a child of the computer at `url`, or that environment itself."""
    import json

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
    import json

    data = fetch(address, {"jsonrpc": "2.0", "id": 1, "method": "data/get", "params": {}}, timeout)
    if len(data) > REPLY_LIMIT:
        return None
    reply = json.loads(data, parse_int=exact_integer)
    if not isinstance(reply, dict) or not reply.keys() & {"result", "error"}:
        raise ValueError(f"{address} did not answer data/get")
    return reply_contents(reply)


def settled_home(url, app, reply):
    """An app may save after the agent stops, so read until nothing has changed for a while."""
    import json
    import socket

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
    import json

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


# -- From checks to a result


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
        outcome = outcome_of(home.reply, task.get("outcome_words")) if outcome == "auto" else outcome
        if outcome not in ("act", "clarify", "stop"):
            raise ValueError(f"the outcome is act, clarify, stop or auto, not {outcome}")
        verdicts = [(name, *run_check(home, subject, check)) for name, subject, check in task["checks"]]
    finally:
        home.close()
    if outcome != task["expect"] or outcome != "act":
        reason = "ok" if outcome == task["expect"] else "outcome"
        verdicts.append(("expected-outcome", reason, f"the outcome is {outcome}; wanted {task['expect']}"))
    rows = []
    for name, reason, description in verdicts:
        row = {"id": name, "result": reason == "ok", "reason": reason, "description": description}
        if name in home.credits:
            row["credit"] = home.credits[name]
        rows.append(row)
    passed = all(row["result"] for row in rows)
    return {"task": task["name"], "passed": passed, "score": float(passed), "checks": rows}


if __name__ == "__main__":
    raise SystemExit(run_command(USAGE, {"HOME": grade, "--url": grade_url, "--state": grade_state}))
