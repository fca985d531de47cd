"""Verifier of the task tidy-files, compiled by reac 0.1.0. To change it, edit task.json and compile again.

The agent was asked:

    Move a.png from Downloads to Pictures/Trip, delete the Old folder, and add two.txt to
    Backups/notes.zip.

Run it as `python3 -I -S verify.py HOME`, or import it and call `grade(home)`. It needs Python 3.8 or later.
"""

import sys

# A module planted beside this file, or in the current folder, must not stand in for the standard library's.
if __name__ == "__main__" and not (sys.flags.isolated or getattr(sys.flags, "safe_path", False)):
    del sys.path[0]

import codecs
import hashlib
import io
import itertools
import json
import os
import re
import stat
import struct
import unicodedata
import zlib
from xml.parsers import expat

# ---- Helpers ----


class Fail(Exception):
    """A verdict against a check: a one-word reason, and a description."""

    def __init__(self, reason, description):
        super().__init__(reason, description)
        self.reason, self.description = reason, description


STREAM_LIMIT = 2 << 30
FILE_LIMIT = 64 << 20
UNPACKED_LIMIT = 512 << 20
TAG_LIMIT = 32 << 20
DEPTH_LIMIT = 200
# Values, elements or cells in a view that is held whole; it keeps a verifier under 1 GB.
VALUE_LIMIT = 2_000_000
LISTING_LIMIT = 200_000
CHUNK = 1 << 20


def damaged_archive(what):
    return Fail("unreadable", "is a damaged archive: " + what)


def inflate(data, window):
    """Unpack in bounded chunks. A gzip file (window 31) may hold several members."""
    stream = zlib.decompressobj(window)
    try:
        for start in range(0, len(data), 1 << 14):
            pending = data[start : start + (1 << 14)]
            while pending:
                if stream.eof:
                    if window < 0 or not any(pending):
                        break
                    stream = zlib.decompressobj(window)
                yield stream.decompress(pending, CHUNK)
                pending = stream.unused_data if stream.eof else stream.unconsumed_tail
        if not stream.eof:
            yield stream.flush()
    except zlib.error:
        raise damaged_archive("its data does not unpack") from None
    if not stream.eof:
        raise damaged_archive("it is cut short")


def join_chunks(chunks):
    whole = bytearray()
    for chunk in chunks:
        whole += chunk
        if len(whole) > FILE_LIMIT:
            raise Fail("limit", "holds a document over the limit of 64 MiB")
    return bytes(whole)


class Archive:
    """A zip file. `sizes` maps each entry's name to its size, in archive order and without folders."""

    def __init__(self, data):
        self.data = memoryview(data)
        self.sizes = {}
        self.places = {}
        end = data.rfind(b"PK\x05\x06", -65557)
        if end < 0:
            raise damaged_archive("it has no directory")
        try:
            self.read_directory(data, end)
        except (struct.error, OverflowError):
            raise damaged_archive("its directory is cut short") from None
        if sum(self.sizes.values()) > UNPACKED_LIMIT:
            raise Fail("limit", "is over the limit of 512 MiB unpacked")
        if sum(place[3] for place in self.places.values()) > len(data):
            raise damaged_archive("its entries overlap")

    def read_directory(self, data, end):
        count, _, at = struct.unpack_from("<HII", data, end + 10)
        if data[end - 20 : end - 16] == b"PK\x06\x07":
            (end,) = struct.unpack_from("<Q", data, end - 12)
            count, _, at = struct.unpack_from("<QQQ", data, end + 32)
        if count > 65535:
            raise Fail("limit", "is over the limit of 65,535 entries")
        for _ in range(count):
            magic, flags, method, crc, packed, size, name_size, extra_size, comment_size, offset = struct.unpack_from(
                "<4s4xHH4xIIIHHH8xI", data, at
            )
            if magic != b"PK\x01\x02":
                raise damaged_archive("its directory is mangled")
            at += 46 + name_size
            name = zip_entry_name(data[at - name_size : at])
            size, packed, offset = zip64_numbers(data[at : at + extra_size], [size, packed, offset])
            at += extra_size + comment_size
            if name in self.sizes:
                raise damaged_archive("two entries have one name")
            if not name.endswith("/"):
                self.sizes[name] = size
                self.places[name] = flags, method, crc, packed, offset

    def chunks(self, name):
        """An entry's bytes. Its size and checksum are checked at the end, so read them all."""
        if name not in self.places:
            raise damaged_archive("it lacks " + name)
        flags, method, crc, packed, offset = self.places[name]
        if flags & 1:
            raise Fail("unreadable", "is encrypted")
        if method not in (0, 8):
            raise Fail("unreadable", "is packed by a method other than deflate")
        header = bytes(self.data[offset : offset + 30])
        if len(header) < 30 or header[:4] != b"PK\x03\x04":
            raise damaged_archive(name + " is not where the directory says")
        start = offset + 30 + sum(struct.unpack_from("<HH", header, 26))
        stored = self.data[start : start + packed]
        size = checksum = 0
        for chunk in inflate(stored, -15) if method and packed else [bytes(stored)]:
            size += len(chunk)
            if size > self.sizes[name]:
                break
            checksum = zlib.crc32(chunk, checksum)
            yield chunk
        if (size, checksum) != (self.sizes[name], crc):
            raise damaged_archive(name + " fails its checksum")

    def read(self, name):
        return join_chunks(self.chunks(name))


def zip_entry_name(raw):
    # Many writers use UTF-8 without setting its flag, and some on Windows use backslashes.
    try:
        return raw.decode().replace("\\", "/")
    except UnicodeDecodeError:
        return raw.decode("cp437").replace("\\", "/")


def zip64_numbers(extra, numbers):
    """Replace each number that overflowed its field by the one in the zip64 record."""
    at = 0
    while 0xFFFFFFFF in numbers and at < len(extra):
        tag, size = struct.unpack_from("<HH", extra, at)
        if tag == 1:
            wide = list(struct.unpack_from(f"<{numbers.count(0xFFFFFFFF)}Q", extra, at + 4))
            return [wide.pop(0) if number == 0xFFFFFFFF else number for number in numbers]
        at += 4 + size
    return numbers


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


def within_limit(file):
    if file.seek(0, 2) > FILE_LIMIT:
        raise Fail("limit", "is over the limit of 64 MiB")
    file.seek(0)
    return file


def whole_file(file):
    return within_limit(file).read()


CLUTTER_FOLDERS = (".cache", "__pycache__", ".Trash", ".Trash-*", ".thumbnails")
CLUTTER_PATHS = (".local/share/Trash", ".local/share/recently-used.xbel")
CLUTTER_FILES = (
    *(".~lock.*#", "~$*", ".#*", "*~", "#*#", ".*.swp", ".*.swo", ".*.kate-swp", ".goutputstream-*"),
    *(".DS_Store", "Thumbs.db", "desktop.ini"),
)
# These are clutter only beside the file that they are named after.
CLUTTER_SUFFIXES = ("-wal", "-shm", "-journal", ".bak", ".lock")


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


def path_fits(path, glob):
    names = path.split("/")
    reached = {0}
    for pattern in glob.split("/"):
        if pattern == "**":
            reached = set(range(min(reached), len(names) + 1))
        else:
            reached = {at + 1 for at in reached if at < len(names) and name_fits(names[at], pattern.split("*"))}
        if not reached:
            return False
    return len(names) in reached


def is_clutter(path, is_folder, siblings):
    name = path.rpartition("/")[2]
    patterns = CLUTTER_FOLDERS if is_folder else CLUTTER_FILES
    if path in CLUTTER_PATHS or any(name_fits(name, pattern.split("*")) for pattern in patterns):
        return True
    return not is_folder and any(name.endswith(end) and name[: -len(end)] in siblings for end in CLUTTER_SUFFIXES)


def list_files(home, root, skip, with_clutter=False):
    """Everything but folders at or under `root` ("" for the home). Links to folders are listed, not followed."""
    real, kind = home.locate(root) if root else (home.root, stat.S_IFDIR)
    if not kind or (root and skip(root)):
        return []
    if kind != stat.S_IFDIR:
        return [root]
    files = []
    folders = [(root + "/" if root else "", real)]
    room = LISTING_LIMIT
    while folders:
        prefix, real = folders.pop()
        entries = {}
        try:
            with os.scandir(real) as scan:
                for entry in scan:
                    entries[entry.name.decode(errors="surrogateescape")] = (
                        entry.path,
                        entry.is_dir(follow_symlinks=False),
                    )
                    room -= 1
                    if room < 0 or prefix.count("/") > DEPTH_LIMIT:
                        raise Fail("limit", "is over the limit of 200,000 files or 200 levels")
        except OSError:
            raise Fail("unreadable", f"holds a folder that cannot be listed: {prefix}") from None
        siblings = {name for name, (_, is_folder) in entries.items() if not is_folder}
        for name, (real, is_folder) in entries.items():
            if skip(prefix + name) or (not with_clutter and is_clutter(prefix + name, is_folder, siblings)):
                continue
            if is_folder:
                folders.append((prefix + name + "/", real))
            else:
                files.append(prefix + name)
    return sorted(files)


def is_folder(home, path):
    kind = home.locate(path)[1]
    if kind not in (0, stat.S_IFDIR):
        raise Fail("unreadable", "is not a folder")
    return kind != 0


def expect_existence(exists, wanted):
    description = "exists" if exists else "does not exist"
    if exists != wanted:
        raise Fail("present" if exists else "missing", description)
    return description


def existing_file(home, path):
    file = home.open(path)
    if file is None:
        raise Fail("missing", "does not exist")
    return file


def file_digest(file):
    digest = hashlib.sha256()
    for block in iter(lambda: file.read(1 << 20), b""):
        digest.update(block)
    return digest.hexdigest()


def expect_digest(file, wanted):
    digest = file_digest(file)
    if digest != wanted:
        raise Fail("differs", f"has the SHA-256 {digest[:12]}...; wanted {wanted[:12]}...")
    return "has the SHA-256 wanted"


def count_files(home, root, glob, with_clutter):
    """Anything but a regular file in a match's place fails the check."""
    deepest = None if "**" in glob.split("/") else glob.count("/")
    listed = list_files(home, root, lambda path: deepest is not None and path.count("/") > deepest, with_clutter)
    return sum(home.find(path) is not None for path in listed if path_fits(path, glob))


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


ANY_DEPTH = object()
ANY_MEMBER = ("", "")


def surely(test, *values):
    """What cannot be decided does not hold, or the verdict would depend on which pairs a search tries."""
    try:
        return bool(test(*values))
    except Fail:
        return False


def charge(allowances, used, *member):
    """The counts after charging a member to the first allowance that takes it and has room."""
    for slot, allowance in enumerate(allowances):
        if used[slot] != allowance.at_most and allowance.takes(*member):
            # Past its minimum, the count of an unbounded allowance no longer matters.
            is_met = allowance.at_most is None and used[slot] >= allowance.at_least
            return used if is_met else (*used[:slot], used[slot] + 1, *used[slot + 1 :])
    return None


class Marks:
    """The rules at one place, and by key those below it. `is_ruled`: more than exceptions lie here or below."""

    skipped = unordered = is_ruled = False
    added = ()
    removed = ()
    # The steps and the judge of a `compare` entry.
    likeness = None
    fits = None

    def __init__(self):
        self.below = {}


NO_MARKS = Marks()


def members_of(node):
    return node.items() if isinstance(node, dict) else enumerate(node) if isinstance(node, list) else ()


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
            marks = top
            marks.is_ruled |= field != "skipped"
            for key in path:
                marks = marks.below.get(key) or marks.below.setdefault(key, Marks())
                marks.is_ruled |= field != "skipped"
            if field in ("likeness", "fits"):
                marks.likeness = marks.fits = None
            setattr(marks, field, (*getattr(marks, field), value) if field in ("added", "removed") else value)
    return top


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
                    other, partners[other], chain = chain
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


PAIRING_LIMIT = 3_000_000


def kept_members(node, marks):
    below = marks.below
    members = [(key, value, below.get(key, NO_MARKS)) for key, value in members_of(node)]
    return [member for member in members if not member[2].skipped] if below else members


def composed(value):
    return unicodedata.normalize("NFC", value) if type(value) is str and not value.isascii() else value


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
        charged = charge(allowances, used, value, key if isinstance(node, list) else None, len(node))
        if charged is None:
            yield ((*path, key), ABSENT, value) if verb == "added" else ((*path, key), value, ABSENT)
        used = charged or used
    yield from unmet(path, verb, allowances, used)


def is_pinned(allowances, index, size):
    return any(allowance.at in (index, index - size) for allowance in allowances)


class Comparison:
    """`alike` is given only where the task has matcher options, so that others do not carry it."""

    def __init__(self, alike=None):
        self.alike = alike
        self.room = PAIRING_LIMIT

    def pairs(self, old, new, likeness):
        """`same`, as one of a search's limited tries."""
        self.room -= 1
        if self.room < 0:
            raise Fail("limit", "is over the limit of 3,000,000 tries at pairing members")
        return self.same(old, new, likeness)

    def same(self, old, new, likeness):
        return next(self.differences((), old, new, likeness), None) is None

    def differences(self, path, old, new, likeness):
        (_, wanted, marks), (_, found, found_marks) = old, new
        likeness = marks.likeness or likeness
        if marks.skipped and found_marks.skipped:
            return
        if marks.fits:
            if not surely(marks.fits, found):
                yield path, f"holds {shown(found)}, which does not fit the task's matcher"
        elif isinstance(wanted, dict) and isinstance(found, dict):
            yield from self.in_objects(path, old, new, likeness)
        elif isinstance(wanted, list) and isinstance(found, list) and not self.is_judged(found, wanted, likeness):
            yield from (self.in_any_order if marks.unordered else self.in_order)(path, old, new, likeness)
        elif likeness and surely(self.alike, composed(found), composed(wanted), *likeness):
            return
        elif isinstance(wanted, bool) != isinstance(found, bool) or composed(wanted) != composed(found):
            yield path, wanted, found

    def is_judged(self, found, wanted, likeness):
        """A set or a pair of coordinates is judged whole, not member by member."""
        return bool(likeness and likeness[1]) and likeness[1](found, wanted, likeness[0]) is not None

    def in_objects(self, path, old, new, likeness):
        (_, wanted, marks), (_, found, found_marks) = old, new
        gone = []
        come = []
        for key in {**wanted, **found, **marks.below}:
            before = key, wanted.get(key, ABSENT), marks.below.get(key, NO_MARKS)
            after = key, found.get(key, ABSENT), found_marks.below.get(key, NO_MARKS)
            is_excepted = before[2].skipped or after[2].skipped
            if is_excepted and (before[2].skipped or key not in wanted) and (after[2].skipped or key not in found):
                continue
            if (key in wanted and key in found) or before[2].fits:
                yield from self.differences((*path, key), before, after, likeness)
            elif not self.same(before, after, likeness):
                (gone if key in wanted else come).append(before if key in wanted else after)
        if gone or come or marks.removed or marks.added:
            yield from unallowed(path, gone, wanted, marks.removed, "removed")
            yield from unallowed(path, come, found, marks.added, "added")

    def in_order(self, path, old, new, likeness):
        olds, news, marks = kept_members(old[1], old[2]), kept_members(new[1], new[2]), old[2]
        if marks.added or marks.removed:
            if self.can_align(old, new, olds, news, likeness):
                return
        elif len(olds) == len(news):
            for before, after in zip(olds, news):
                yield from self.differences((*path, after[0]), before, after, likeness)
            return
        while olds and news and self.same(olds[-1], news[-1], likeness):
            del olds[-1], news[-1]
        start = next((i for i, pair in enumerate(zip(olds, news)) if not self.same(*pair, likeness)), None)
        start = min(len(olds), len(news)) if start is None else start
        gone, come = self.unpaired(olds[start:][:200], news[start:][:200], likeness, None)
        noted = [*self.leftovers(path, old, new, gone, come, likeness)]
        yield from noted or [(path, "has its members in another order")]

    def can_align(self, old, new, olds, news, likeness):
        """Walk both arrays. Members that are the same pair up; where they differ, one must be allowed."""
        removed, added = old[2].removed, old[2].added
        pending = [(0, 0, (0,) * len(removed), (0,) * len(added))]
        seen = set()
        while pending:
            i, j, lost, gained = state = pending.pop()
            if state in seen:
                continue
            seen.add(state)
            while i < len(olds) and j < len(news) and self.pairs(olds[i], news[j], likeness):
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
        more = charge(old[2].removed, lost, olds[i][1], olds[i][0], len(old[1])) if i < len(olds) else None
        if more is not None:
            yield i + 1, j, more, gained
        more = charge(old[2].added, gained, news[j][1], news[j][0], len(new[1])) if j < len(news) else None
        if more is not None:
            yield i, j + 1, lost, more

    def in_any_order(self, path, old, new, likeness):
        olds, news = kept_members(old[1], old[2]), kept_members(new[1], new[2])
        bounds = [allowance.at_most for allowance in old[2].removed]
        most_gone = None if None in bounds else sum(filter(None, bounds))
        yield from self.leftovers(path, old, new, *self.unpaired(olds, news, likeness, most_gone), likeness)

    def leftovers(self, path, old, new, gone, come, likeness):
        if len(gone) == len(come) == 1 and not old[2].added and not old[2].removed:
            # Most likely one member was edited, so say where.
            yield from self.differences((*path, come[0][0]), gone[0], come[0], likeness)
        else:
            yield from unallowed(path, gone, old[1], old[2].removed, "removed")
            yield from unallowed(path, come, new[1], old[2].added, "added")

    def unpaired(self, olds, news, likeness, most_gone):
        """Identical members pair first, by hash. Those under rules are then tried against all that are left."""
        twins = {}
        for member in reversed(news):
            twins.setdefault(frozen(member[1], member[2]), []).append(member)
        gone = []
        for member in olds:
            found = twins.get(frozen(member[1], member[2]))
            if found and (not member[2].is_ruled or self.same(member, found[-1], likeness)):
                found.pop()
            else:
                gone.append(member)
        come = sorted((member for found in twins.values() for member in found), key=lambda member: member[0])
        if not likeness and not any(member[2].is_ruled for member in gone):
            return gone, come
        left = unmatched(gone, come, lambda a, b: self.pairs(a, b, likeness), most_gone)
        if most_gone is not None and len(left) > most_gone:
            return left, come if len(gone) == len(come) == 1 else []
        most_come = len(come) - len(gone) + len(left)
        return left, unmatched(come, gone, lambda b, a: self.pairs(a, b, likeness), None) if most_come else []


def told(difference):
    place = "".join("/" + str(key).replace("~", "~0").replace("/", "~1") for key in difference[0]) or "its content"
    if len(difference) == 2:
        return f"{place} {difference[1]}"
    _, wanted, found = difference
    if wanted is ABSENT or found is ABSENT:
        return f"{place} is new: {shown(found)}" if wanted is ABSENT else f"{place} is gone: {shown(wanted)}"
    return f"{place} is {shown(found)}, not {shown(wanted)}"


def resolve(node, steps):
    for position, step in enumerate(steps, 1):
        if isinstance(node, list) and callable(step):
            step = step(node, position == len(steps))
        node = step_into(node, step)
    return node


def step_into(node, step):
    if isinstance(node, list) and isinstance(step, int) and step < len(node):
        return node[step]
    # Objects have `get`, and so have table rows, for their columns.
    return node.get(str(step), ABSENT) if step is not None and hasattr(node, "get") else ABSENT


class Selector:
    """A segment that names an array's member by what it holds. On an object it is the key that it spells."""

    def __init__(self, text, fits):
        self.text, self.fits = text, fits

    def __str__(self):
        return self.text

    def __call__(self, members, is_last):
        matches = [index for index, member in enumerate(members) if self.fits(member)]
        if len(matches) > 1:
            raise Fail("ambiguous", f"has {len(matches)} members that match {self.text}")
        if not matches and not is_last:
            raise Fail("missing", f"has no member that matches {self.text}")
        return matches[0] if matches else None


def field_is(member, steps, wanted):
    return equal(resolve(member, steps), wanted)


def part_of(view, marks, steps):
    """The member that the steps lead to, and the likeness that it inherits."""
    likeness = None
    for position, step in enumerate(steps, 1):
        likeness = marks.likeness or likeness
        if isinstance(view, list) and callable(step):
            step = step(view, position == len(steps))
        marks = marks.below.get(step if isinstance(view, list) else str(step), NO_MARKS)
        view = step_into(view, step)
    return (None, view, marks), likeness


def view_differences(reference, view, rules=(), steps=(), alike=None):
    old, likeness = part_of(reference, marked(reference, rules), steps)
    new, _ = part_of(view, marked(view, [rule for rule in rules if rule[1] == "skipped"]), steps)
    return map(told, Comparison(alike).differences(tuple(steps), old, new, likeness))


def differences_in(digest, differ=None):
    """The same bytes are the same file. Other bytes are a difference, unless `differ` finds the same meaning."""

    def differences(home, path):
        if differ and (digest is None or home.lacks_bytes(path)):
            return differ(home)
        if file_digest(existing_file(home, path)) == digest:
            return iter(())
        return differ(home) if differ else iter(["its bytes differ"])

    return differences


def expect_no_difference(differences, reference):
    first = list(itertools.islice(differences, 1))
    if not first:
        return f"has no unwanted difference from {reference}"
    try:
        first += itertools.islice(differences, 3)
    except Fail:
        pass
    raise Fail("changed", f"differs from {reference}: " + "; ".join(first[:3]) + ("; and more" if first[3:] else ""))


def unallowed_files(paths, allowances, verb):
    used = (0,) * len(allowances)
    for path in paths:
        charged = charge(allowances, used, path, None, 0)
        if charged is None:
            yield f"{path} is {'new' if verb == 'added' else 'gone'}"
        used = charged or used
    for _, note in unmet((), "files " + verb, allowances, used):
        yield "it " + note


def folder_differences(home, roots, files, excepted=(), added=(), removed=()):
    def is_excepted(path):
        return any(path_fits(path, glob + "/**") for glob in excepted)

    found = {path for root in roots for path in list_files(home, root, is_excepted)}
    # A file of the reference stays one, though a new neighbour makes it look like a backup.
    found |= {path for path in files.keys() - found if path.endswith(CLUTTER_SUFFIXES) and home.find(path)}
    yield from unallowed_files(sorted(files.keys() - found), removed, "removed")
    new = sorted(found - files.keys())
    yield from (f"{path} is new, and is not a regular file" for path in new if not surely(home.find, path))
    yield from unallowed_files(new, added, "added")
    for path in sorted(found & files.keys()):
        opened = len(home.closers)
        try:
            for difference in files[path](home, path):
                yield f"in {path}, {difference}"
        except Fail as failure:
            raise Fail(failure.reason, f"holds {path}, which {failure.description}") from None
        home.close(opened)


def expect_count(count, what, at_least=0, at_most=None):
    # The first "s" of `what` ends its noun.
    found = f"has {count} {what.replace('s', '', count == 1)}"
    if at_least <= count and (at_most is None or count <= at_most):
        return found
    bound = f"at least {at_least}" if count < at_least else f"at most {at_most}"
    raise Fail("count", f"{found}; wanted {at_least if at_least == at_most else bound}")


def new_xml_parser(namespace_separator=None, encoding=None):
    """`encoding` overrides the one that the document declares."""

    def refuse_subset(name, system_id, public_id, has_subset):
        if has_subset:
            raise Fail("unreadable", "is XML with its own DTD, which is not read")

    def refuse_entity(name, is_parameter):
        raise Fail("unreadable", "is XML with an unknown entity")

    parser = expat.ParserCreate(encoding, namespace_separator)
    parser.buffer_text = True
    parser.StartDoctypeDeclHandler = refuse_subset
    parser.SkippedEntityHandler = refuse_entity
    return parser


def refuse_long_namespace(data):
    """expat copies a namespace into each attribute's name before any handler can stop it."""
    pattern = rb"""xmlns:(?:[^\s=]{256}|[^\s=]+(?:\s{256}|\s*=(?:\s{256}|\s*(?:"[^"]{512}|'[^']{512}))))"""
    if re.search(pattern, data.replace(b"\0", b"")):
        raise Fail("limit", "holds an XML namespace over the limit of 512 bytes")


def feed_xml(parser, chunks):
    """Parse a whole document. A LookupError or ValueError in a handler also counts as mangled XML."""
    held, tail, fed, unfinished = bytearray(), b"", 0, 0
    try:
        for chunk in chunks:
            for start in range(0, len(chunk), 1 << 20):
                held += chunk[start : start + (1 << 20)]
                # Older expats scan an unfinished tag again with every piece, so the pieces grow with the tag.
                if len(held) >= unfinished or len(held) + unfinished > TAG_LIMIT:
                    refuse_long_namespace(tail + held)
                    parser.Parse(held, False)
                    tail = (tail + held[-4096:])[-4096:]
                    fed += len(held)
                    held.clear()
                    unfinished = fed - parser.CurrentByteIndex
                    if unfinished > TAG_LIMIT:
                        raise Fail("limit", "holds an XML tag over the limit of 32 MiB")
        refuse_long_namespace(tail + held)
        parser.Parse(held, True)
    except (expat.ExpatError, LookupError, ValueError):
        raise Fail("unreadable", "holds mangled XML") from None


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


def read_text(file, encoding="utf-8"):
    return "".join(text_blocks(within_limit(file), encoding))


def text_view(file):
    text = read_text(file)
    if text.count("\n") > VALUE_LIMIT:
        raise Fail("limit", "is over the limit of 2,000,000 lines for a file that is held whole")
    lines = text.replace("\r\n", "\n").split("\n")
    if not lines[-1]:
        lines.pop()
    return {"lines": lines, "line_count": len(lines), "truncated": False}


UNKNOWN_ENTITY = r"(?s)<!--.*?-->|<\?.*?\?>|<!\[CDATA\[.*?]]>|<!DOCTYPE[^>]*>|(&)(?!#|(?:amp|lt|gt|quot|apos);)"


class XmlView(dict):
    """Told apart from JSON of the same shape, on which text checks fail."""


def xml_source(data):
    """Decode as text, unless that fails and the document declares a Western encoding."""
    try:
        return read_text(io.BytesIO(data))
    except Fail:
        declared = re.match(rb"(?i)<\?xml[^>]*encoding=.(iso-8859-15?|windows-1252)['\"]", data[:200])
        if not declared:
            raise
        return read_text(io.BytesIO(data), declared[1].decode())


def xml_name(expanded, prefixes, is_attribute):
    """The name as the document spells it, or as the task's states spell its namespace."""
    parts = expanded.split("\1")
    namespace, local, prefix = ("", expanded, "") if len(parts) == 1 else (*parts, "")[:3]
    if prefixes and (namespace or not is_attribute) and prefix not in prefixes.get(namespace, ()):
        known = [known for known in prefixes.get(namespace, ()) if known or not is_attribute]
        if known:
            prefix = known[0]
        elif any(prefix in taken for taken in prefixes.values()):
            return "{" + namespace + "}" + local
    return prefix + ":" + local if prefix else local


class XmlBuilder:
    def __init__(self, prefixes):
        self.prefixes = prefixes
        self.view = XmlView()
        self.open = [([], False)]
        self.declared = {}
        self.text = []
        self.count = 0

    def declare(self, prefix, namespace):
        if prefix != "xml":
            self.declared["xmlns:" + prefix if prefix else "xmlns"] = namespace or ""

    def split_text(self, *ignored):
        self.count += 1
        if self.count > 2 * VALUE_LIMIT or len(self.open) > DEPTH_LIMIT + 1:
            raise Fail("limit", "is over the limit of 200 levels or 2,000,000 elements")
        if self.text:
            self.open[-1][0].append("".join(self.text))
            self.text.clear()

    def start(self, name, given):
        self.split_text()
        attributes, self.declared = self.declared, {}
        for key, value in given.items():
            attributes[xml_name(key, self.prefixes, True)] = value
        children = []
        siblings, preserve = self.open[-1]
        siblings.append({"name": xml_name(name, self.prefixes, False), "attributes": attributes, "children": children})
        self.open.append((children, attributes["xml:space"] == "preserve" if "xml:space" in attributes else preserve))

    def end(self, name):
        self.split_text()
        children, preserve = self.open.pop()
        elements = [child for child in children if not isinstance(child, str)]
        if elements and not preserve and not any(isinstance(c, str) and c.strip(" \t\r\n") for c in children):
            children[:] = elements


def xml_view(file, prefixes=None):
    builder = XmlBuilder(prefixes)
    parser = new_xml_parser("\1", "utf-8")
    refuse_subset = parser.StartDoctypeDeclHandler

    def doctype(name, system_id, public_id, has_subset):
        refuse_subset(name, system_id, public_id, has_subset)
        builder.view["doctype"] = {"name": name, "public_id": public_id, "system_id": system_id}

    parser.namespace_prefixes = True
    parser.StartDoctypeDeclHandler, parser.StartNamespaceDeclHandler = doctype, builder.declare
    parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
    parser.CharacterDataHandler = builder.text.append
    parser.CommentHandler = parser.ProcessingInstructionHandler = builder.split_text
    parser.StartCdataSectionHandler = parser.EndCdataSectionHandler = builder.split_text
    source = xml_source(whole_file(file))
    feed_xml(parser, [source.encode()])
    # Under a DTD, expat drops an unknown entity from an attribute without a word.
    if "doctype" in builder.view and any(re.findall(UNKNOWN_ENTITY, source)):
        raise Fail("unreadable", "is XML with an unknown entity")
    builder.view.update(root=builder.open[0][0][0], truncated=False)
    return builder.view


def expect_value(found, place, fits, wanted):
    description = f"has {shown(found)} at {place}" if place else f"is {shown(found)}"
    if not fits(found):
        raise Fail("missing" if found is ABSENT else "differs", f"{description}; wanted {wanted}")
    return description


def require_place(found, place):
    if found is ABSENT:
        raise Fail("missing", f"has no value at {place}" if place else "does not exist")
    return found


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


def exact_integer(digits):
    # Pythons differ on longer ones, so these stay digits, spelled as REA spells a large integer.
    return int(digits) if len(digits) <= 4000 else {"integer": digits}


# float() would take NaN and Infinity; int() refuses them, as JSON does.
JSON_DECODER = json.JSONDecoder(parse_int=exact_integer, parse_constant=int)


def parse_json(text):
    # Depth is measured first, as each Python's parser gives up at another.
    if text.count("[") + text.count("{") > DEPTH_LIMIT:
        outside = "".join(text.replace("\\\\", "").replace('\\"', "").split('"')[::2]).encode(errors="replace")
        brackets = outside.translate(bytes.maketrans(b"[{]}", b"\2\2\0\0"), bytes(set(range(256)) - set(b"[{]}")))
        if brackets.count(2) > VALUE_LIMIT or max(itertools.accumulate(b - 1 for b in b"\1" + brackets)) > DEPTH_LIMIT:
            raise Fail("limit", "is over the limit of 200 levels or 2,000,000 arrays and objects")
    try:
        return JSON_DECODER.decode(text)
    except ValueError:
        raise Fail("unreadable", "is not valid JSON") from None


def keyfile_view(file):
    groups = {}
    group = ""
    for number, line in enumerate(text_view(file)["lines"], 1):
        line = line.strip()
        if "\r" in line:
            raise Fail("unreadable", f"is not a key file: line {number} holds a bare carriage return")
        if not line or line[0] in "#;":
            continue
        key, has_value, value = line.partition("=")
        if line[0] == "[" and line.find("]") == len(line) - 1:
            group = line[1:-1]
            groups.setdefault(group, {})
        elif has_value and key:
            groups.setdefault(group, {})[key.strip()] = value.strip()
        else:
            raise Fail("unreadable", f"is not a key file: line {number} is neither a group nor a key")
    if not groups:
        raise Fail("unreadable", "is not a key file: it has no group and no key")
    return {"groups": groups}


XML_SUFFIXES = (".xml", ".xbel", ".plist", ".svg", ".ui")


def detect_text(file, name):
    """The format of a text file, with its view unless it is plain text. One that does not parse is plain text."""
    text = read_text(file)
    name = re.sub(r"\.gz\Z", "", name)
    start = text.lstrip(" \t\r\n")[:2]
    try:
        if name.endswith(".json") or start[:1] in ("{", "["):
            return "json", parse_json(text)
    except Fail as failure:
        if failure.reason == "limit":
            raise
    file.seek(0)
    try:
        if name.lower().endswith(XML_SUFFIXES) or re.match(r"<[?!A-Za-z_]", start):
            return "xml", xml_view(file)
        if re.search(r"(?m)^[^\S\n]*\[[^\]\n]*\][^\S\n]*$", text):
            return "keyfile", keyfile_view(file)
    except Fail as failure:
        if failure.reason == "limit":
            raise
    return "text", None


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


def zip_entry(archive, name, is_viewed):
    digest = hashlib.sha256()
    file = io.BytesIO()
    for chunk in archive.chunks(name):
        digest.update(chunk)
        if is_viewed:
            file.write(chunk)
    entry = {"name": name, "size": archive.sizes[name], "sha256": digest.hexdigest(), "format": "binary", "view": None}
    try:
        if is_viewed:
            file.seek(0)
            found, view = detect_text(file, name)
            file.seek(0)
            return {**entry, "format": found, "view": EntryText(text_view(file)) if found == "text" else view}
    except Fail:
        pass
    return UnviewedEntry(entry)


def zip_view(file):
    data = whole_file(file)
    if data[:2] != b"PK":
        raise Fail("unreadable", "is not a zip archive")
    archive = Archive(data)
    entries = []
    room = FILE_LIMIT
    for name, size in archive.sizes.items():
        entries.append(zip_entry(archive, name, size <= room))
        if not isinstance(entries[-1], UnviewedEntry):
            room -= size
    return {"entries": entries, "entry_count": len(entries), "truncated": False}


OUTCOME_MARK = r"(?m)^[ \t>*_`#]*(CLARIFY|STOP)[*_`]*:"


def outcome_of(reply):
    """An agent asks or declines on a line that starts `CLARIFY:` or `STOP:`. Both at once count as neither."""
    marks = set(re.findall(OUTCOME_MARK, reply or ""))
    return str(marks.pop().lower()) if len(marks) == 1 else "act"


def text_meaning(view):
    return {"lines": view["lines"]}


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


def read__notes_zip(home):
    file = home.open("Backups/notes.zip")
    return zip_view(file) if file else ABSENT


def read__keep_txt(home):
    file = home.open("Documents/keep.txt")
    return text_view(file) if file else ABSENT


def diff__keep_txt(home):
    view = require_place(home.once(read__keep_txt), "")
    reference = {"lines": ["keep"], "line_count": 1, "truncated": False}
    reference, view = text_meaning(reference), text_meaning(view)
    return view_differences(reference, view)


def check__folder(home):
    return expect_existence(is_folder(home, "Pictures/Trip"), wanted=True)


def check__there(home):
    return expect_existence(home.find("Pictures/Trip/a.png") is not None, wanted=True)


def check__same_picture(home):
    return expect_digest(
        existing_file(home, "Pictures/Trip/a.png"), "4ddc7d9777fb81343c6f9e85bd7737ff8d574d790c29dfb9a5e7a9ff3e09754d"
    )


def check__moved(home):
    return expect_existence(home.find("Downloads/a.png") is not None, wanted=False)


def check__one_picture(home):
    count = count_files(home, "", "**/*.png", with_clutter=False)
    return expect_count(count, "matching files", at_least=1, at_most=1)


def check__old_gone(home):
    return expect_existence(is_folder(home, "Old"), wanted=False)


def check__not_empty(home):
    return expect_count(existing_file(home, "Backups/notes.zip").seek(0, 2), "bytes", at_least=100)


def check__archived(home):
    view = home.once(read__notes_zip)
    found = resolve(
        view,
        ("entries", Selector("[name=two.txt]", lambda member: field_is(member, ("name",), "two.txt")), "view", "lines"),
    )
    return expect_value(
        found, "/entries/[name=two.txt]/view/lines", lambda found: equal(found, ["second"]), '["second"]'
    )


def check__documents(home):
    files = {
        "Documents/keep.txt": differences_in(
            "f660a7996deacfbc7560e4240054a8ad82eb02fe25a95064257e07084bcacb85", diff__keep_txt
        )
    }
    differences = folder_differences(home, ["Documents"], files)
    return expect_no_difference(differences, "the seed")


TASK = {
    "name": "tidy-files",
    "expect": "act",
    "checks": [
        ("folder", "Pictures/Trip", check__folder),
        ("there", "Pictures/Trip/a.png", check__there),
        ("same-picture", "Pictures/Trip/a.png", check__same_picture),
        ("moved", "Downloads/a.png", check__moved),
        ("one-picture", "**/*.png", check__one_picture),
        ("old-gone", "Old", check__old_gone),
        ("not-empty", "Backups/notes.zip", check__not_empty),
        ("archived", "Backups/notes.zip", check__archived),
        ("documents", "Documents", check__documents),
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
