"""Verifier of the task rename-client, compiled by reac 0.1.0. To change it, edit task.json and compile again.

The agent was asked:

    The client changed its name. In Documents/quote.docx replace \"Tarnwick Mills\" with \"Quillon Foods\"
    everywhere, including the page header, and save it as the same Word file.

Run it as `python3 -I -S verify.py HOME`, or import it and call `grade(home)`. It needs Python 3.8 or later.
"""

import sys

# A module planted beside this file, or in the current folder, must not stand in for the standard library's.
if __name__ == "__main__" and not (sys.flags.isolated or getattr(sys.flags, "safe_path", False)):
    del sys.path[0]

import codecs
import colorsys
import hashlib
import itertools
import json
import os
import posixpath
import re
import stat
import struct
import unicodedata
import zlib
from urllib.parse import unquote
from xml.etree.ElementTree import Element, TreeBuilder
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


def as_number(value):
    """A finite number, from a number or from a decimal numeral in a string."""
    if hasattr(value, "number"):
        value = value.number()
    elif isinstance(value, str) and len(value) <= 400:
        if re.fullmatch(r"[+-]?[0-9]+", value):
            value = int(value)
        elif re.fullmatch(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?", value):
            value = float(value)
    is_number = isinstance(value, (int, float)) and not isinstance(value, bool)
    return value if is_number and abs(value) != float("inf") else None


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


def unpacked(packed):
    import binascii
    import zlib

    return json.loads(zlib.decompress(binascii.a2b_base64(packed)))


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


def expect_value(found, place, fits, wanted):
    description = f"has {shown(found)} at {place}" if place else f"is {shown(found)}"
    if not fits(found):
        raise Fail("missing" if found is ABSENT else "differs", f"{description}; wanted {wanted}")
    return description


def require_place(found, place):
    if found is ABSENT:
        raise Fail("missing", f"has no value at {place}" if place else "does not exist")
    return found


def office_texts(node):
    if isinstance(node, dict) and isinstance(node.get("text"), str):
        yield node["text"]
    elif isinstance(node, (dict, list)):
        for member in node.values() if isinstance(node, dict) else node:
            yield from office_texts(member)


def office_text(found):
    if not isinstance(found, (str, dict, list)):
        raise Fail("format", f"has {shown(found)} there, which is not text")
    return found if isinstance(found, str) else "\n".join(office_texts(found))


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


def within(tolerance):
    def judge(found, wanted, steps):
        from fractions import Fraction

        a, b = as_number(found), as_number(wanted)
        if a is None or b is None:
            return None
        # As decimals, so that 1.1 is within 0.1 of 1.
        return abs(Fraction(str(a)) - Fraction(str(b))) <= Fraction(str(tolerance))

    return judge


def settled_texts(found, wanted, steps):
    """Both as settled strings, unless nothing is left of the wanted one, which every string would hold."""
    found, wanted = settled(found, steps), settled(wanted, steps)
    return (found, wanted) if isinstance(found, str) and isinstance(wanted, str) and wanted else None


def contains(found, wanted, steps=(), judge=None):
    if isinstance(found, list):
        return any(alike(member, wanted, steps, judge) for member in found)
    texts = settled_texts(found, wanted, steps)
    return texts is not None and texts[1] in texts[0]


# Each level is five in the view, which has to stay within the general limit of 200.
STORY_DEPTH_LIMIT = 30


class ViewAllowance:
    """Counts what is read and what is built, since a small file can name one part or style a million times."""

    def __init__(self):
        self.nodes = self.xml_bytes = self.values = self.characters = 0

    def metered(self, chunks):
        """Pass XML on, counting its elements and attributes before the parser allocates them."""
        for chunk in chunks:
            self.xml_bytes += len(chunk)
            # Opening a part has a cost too, however little it holds.
            self.nodes += 100 + chunk.count(b"<") - chunk.count(b"</") + chunk.count(b"=")
            if self.xml_bytes > FILE_LIMIT or self.nodes > VALUE_LIMIT:
                raise Fail("limit", "is over the limit of 64 MiB of XML or 2,000,000 elements and attributes")
            yield chunk

    def spend(self, values, characters=0):
        self.values += values
        self.characters += characters
        if self.values > VALUE_LIMIT or self.characters > FILE_LIMIT // 2:
            raise Fail("limit", "is over the limit of 2,000,000 values or 32 Mi characters")

    def revisit(self, shared):
        """Pay for another walk through an element that many others refer to."""
        for item in shared.iter():
            self.spend(1 + len(item.attrib), sum(map(len, [item.text or "", item.tail or "", *item.attrib.values()])))

    def kept(self, members):
        """An object for the view: the members that do not hold a default (None, false, zero, empty), and any text."""
        shown = {key: value for key, value in members.items() if value or key == "text"}
        self.spend(len(shown) + 1, sum(len(value) for value in shown.values() if isinstance(value, str)))
        return shown

    def copied(self, value):
        """A deep copy, for what the file stores once and shows many times."""
        self.spend(1, len(value) if isinstance(value, str) else 0)
        if isinstance(value, dict):
            return {key: self.copied(member) for key, member in value.items()}
        return [self.copied(member) for member in value] if isinstance(value, list) else value


def deeper_story(depth):
    if depth >= STORY_DEPTH_LIMIT:
        raise Fail("limit", "is over the limit of 30 tables, lists, groups, links or notes inside each other")
    return depth + 1


def parse_elements(chunks, prefixes):
    """Parse XML, naming tags and attributes `prefix:name` by `prefixes` (namespace to prefix, "" for none).

    So the document's own prefixes do not matter. A namespace that is not listed gives `?:name`.
    """
    builder = TreeBuilder()
    names = {}
    depth = count = 0

    def spell(name):
        if len(names) >= 65536:
            raise Fail("limit", "is over the limit of 65,536 different XML names")
        namespace, _, local = name.rpartition(" ")
        prefix = prefixes.get(namespace, "?") if namespace else ""
        names[name] = prefix + ":" + local if prefix else local
        return names[name]

    def start(name, attributes):
        nonlocal depth, count
        depth += 1
        count += 1
        if depth > DEPTH_LIMIT or count > VALUE_LIMIT:
            raise Fail("limit", "is over the limit of 200 levels or 2,000,000 elements")
        builder.start(names.get(name) or spell(name), {names.get(k) or spell(k): v for k, v in attributes.items()})

    def end(name):
        nonlocal depth
        depth -= 1
        builder.end(names[name])

    parser = new_xml_parser(" ")
    parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = start, end, builder.data
    feed_xml(parser, chunks)
    return builder.close()


def open_package(data):
    """Open an OOXML or OpenDocument file."""
    if data[:4] == b"\xd0\xcf\x11\xe0":
        raise Fail("unreadable", "is encrypted, or in a binary Office format of before 2007")
    if data[:2] != b"PK":
        raise Fail("unreadable", "is not an office document")
    package = Archive(data)
    if "META-INF/manifest.xml" in package.sizes and b"encryption-data" in package.read("META-INF/manifest.xml"):
        raise Fail("unreadable", "is encrypted")
    return package


def part_relations(package, part):
    """An OOXML part's relationships ("" for the package's): id to (last word of the type, part name or URL)."""
    folder, name = posixpath.split(part)
    listing = posixpath.join(folder, "_rels", name + ".rels")
    if listing not in package.sizes:
        return {}
    relations = {}
    loose_names = {}
    for relation in parse_elements(package.chunks(listing), {}):
        target = relation.get("Target", "")
        if relation.get("TargetMode") != "External":
            target = posixpath.normpath(posixpath.join("/", folder, target.replace("\\", "/"))).lstrip("/")
            if target not in package.sizes:
                # Part names compare without case or percent escapes.
                loose_names = loose_names or {unquote(entry).lower(): entry for entry in package.sizes}
                target = loose_names.get(unquote(target).lower(), target)
        relations[relation.get("Id", "")] = relation.get("Type", "").rpartition("/")[2], target
    return relations


def part_digest(package, name):
    digest = hashlib.sha256()
    for chunk in package.chunks(name):
        digest.update(chunk)
    return digest.hexdigest()


OOXML_CHART_PREFIXES = {
    "http://schemas.openxmlformats.org/drawingml/2006/chart": "",
    "http://purl.oclc.org/ooxml/drawingml/chart": "",
    "http://schemas.openxmlformats.org/drawingml/2006/main": "",
    "http://purl.oclc.org/ooxml/drawingml/main": "",
}
CHART_TYPES = {"circle": "pie", "ofpie": "pie", "ring": "doughnut", "filled-radar": "radar", "xy": "scatter"}


def chart_view(kind, sideways, stacking, titles, series):
    """`titles` are those of the chart, its category axis and its value axis."""
    kind = CHART_TYPES.get(kind, kind)
    chart = {"type": "column" if kind == "bar" and not sideways else kind}
    if stacking and kind in ("bar", "line", "area"):
        chart["stacking"] = stacking
    keys = ("title",) if kind in ("pie", "doughnut") else ("title", "x_title", "y_title")
    chart.update({key: " ".join(title.split()) for key, title in zip(keys, titles) if title.strip()})
    chart["series"] = [{key: part for key, part in zip(("name", "categories", "values"), s) if part} for s in series]
    return chart


def chart_point(text):
    """A label or a number. Programs do not agree on which of the two a label such as 2024 is."""
    try:
        number = float(f"{float(text):.15g}")
    except ValueError:
        return text or None
    if number - number != 0:
        return None
    return int(number) if number.is_integer() and abs(number) < 1e15 else number


def chart_points(texts):
    return [point for point in map(chart_point, texts) if point is not None]


def ooxml_chart_title(owner):
    title = None if owner is None else owner.find("title/tx")
    if title is None:
        return ""
    lines = ["".join(" " if e.tag == "br" else e.findtext("t", "") for e in line) for line in title.iter("p")]
    return " ".join(lines or [value.text or "" for value in title.iter("v")])


def ooxml_series(series, spell):
    parts = []
    for tags in (("tx",), ("cat", "xVal"), ("val", "yVal")):
        source = next((child for child in series if child.tag in tags), Element(""))
        formula = source.findtext("*/f")
        points = chart_points([value.text or "" for value in source.iter("v")])
        if spell and formula:
            parts.append(spell(formula))
        else:
            parts.append(" ".join(map(str, points)) if tags == ("tx",) else points)
    return parts


def ooxml_chart(package, part, spell=None):
    root = parse_elements(package.chunks(part), OOXML_CHART_PREFIXES)
    area = root.findall("chart/plotArea/*")
    plots = [child for child in area if child.tag.endswith("Chart")] or [Element("unknownChart")]
    axes = {e.get("val"): axis for axis in area if axis.tag.endswith("Ax") for e in axis.findall("axId")}
    owners = [root.find("chart")] + [axes.get(e.get("val")) for e in plots[0].findall("axId")[:2]]
    settings = {child.tag: child.get("val", "") for child in plots[0]}
    titles = [ooxml_chart_title(owner) for owner in owners]
    all_series = [series for plot in plots for series in plot.findall("ser")]
    if len(all_series) == 1 and root.find("chart/title") is not None:
        # A title with no text of its own shows the name of the only series.
        titles[0] = titles[0] or ooxml_series(all_series[0], None)[0]
    return chart_view(
        plots[0].tag[:-5].replace("3D", "").lower(),
        settings.get("barDir") == "bar",
        {"stacked": "stacked", "percentStacked": "percent"}.get(settings.get("grouping", ""), ""),
        titles,
        [ooxml_series(series, spell) for series in all_series],
    )


NO_ELEMENT = Element("")
MEASURE_PATTERN = re.compile(r"\s*([-+]?(?:[0-9]{1,15}\.?[0-9]{0,30}|\.[0-9]{1,30}))\s*([a-z%]{0,4})\s*\Z", re.ASCII)
POINTS_PER_UNIT = {"pt": 1, "in": 72, "inch": 72, "cm": 72 / 2.54, "mm": 72 / 25.4, "pc": 12, "pi": 12, "px": 0.75}
TWIP = 1 / 20
EMU = 1 / 12700
BASIC_COLORS = {
    "black": "#000000",
    "blue": "#0000ff",
    "cyan": "#00ffff",
    "darkBlue": "#000080",
    "darkCyan": "#008080",
    "darkGray": "#808080",
    "darkGreen": "#008000",
    "darkMagenta": "#800080",
    "darkRed": "#800000",
    "darkYellow": "#808000",
    "green": "#00ff00",
    "lightGray": "#c0c0c0",
    "magenta": "#ff00ff",
    "red": "#ff0000",
    "white": "#ffffff",
    "yellow": "#ffff00",
}


def child_at(element, *tags):
    """The first child by each tag in turn, or NO_ELEMENT, which has no children or attributes."""
    for tag in tags:
        found = element.find(tag)
        if found is None:
            return NO_ELEMENT
        element = found
    return element


def first_present(*elements):
    return next((element for element in elements if element is not NO_ELEMENT), NO_ELEMENT)


def unwrapped(parent, wrappers):
    """The children, with those of any wrapper in its place, and one branch of each mc:AlternateContent."""
    pending = [iter(parent)]
    while pending:
        for element in pending[-1]:
            if element.tag == "mc:AlternateContent":
                pending.append(iter(understood_branch(element)))
                break
            if element.tag in wrappers:
                pending.append(iter(element))
                break
            yield element
        else:
            pending.pop()


def understood_branch(alternatives):
    """The choice if it holds a Word drawing or there is no fallback; other choices need extensions."""
    choice, fallback = child_at(alternatives, "mc:Choice"), child_at(alternatives, "mc:Fallback")
    return choice if not len(fallback) or choice.find("w:drawing") is not None else fallback


def measure_parts(text):
    """A number and its unit, which is "?" if the text is no measure."""
    match = MEASURE_PATTERN.match(text) if text and len(text) < 64 else None
    return (float(match[1]), match[2]) if match else (0, "?")


def markup_integer(text, default=0):
    number, unit = measure_parts(text)
    return default if unit else int(number)


def length_points(text, bare_unit=1):
    number, unit = measure_parts(text)
    return number * (POINTS_PER_UNIT.get(unit, 0) if unit else bare_unit)


def percent_fraction(text, bare_whole=100000):
    number, unit = measure_parts(text)
    return number / (100 if unit == "%" else bare_whole)


def rounded_to(number, steps=1):
    """Round to so many steps in a unit. The nudge keeps halves, which are common, clear of conversion noise."""
    value = round(number * steps + 0.13) / steps
    return int(value) if value.is_integer() else value


def hex_color(text):
    match = re.match(r"#?([0-9a-fA-F]{6})\Z", text or "")
    return "#" + match[1].lower() if match else None


def first_font(names):
    """The first of a list of fonts and their fallbacks."""
    return re.split("[;,]", names[:200], maxsplit=1)[0].strip(" '\"")


class StyleTree:
    """Styles that inherit. `extend` lays a named style's own properties over those of its parent."""

    def __init__(self, allowance, parents, extend):
        self.allowance, self.parents, self.extend = allowance, parents, extend
        self.resolved = {}

    def format(self, name):
        """A style's properties over those of its ancestors. A loop ends where it closes."""
        chain = {}
        while name in self.parents and name not in self.resolved and name not in chain:
            chain[name] = None
            name = self.parents[name]
        properties = self.resolved.get(name, {})
        for link in reversed(chain):
            properties = self.resolved[link] = self.extend(properties, link)
            self.allowance.spend(4 + len(properties) // 2 + len(properties.get("tabs", ())))
        return properties


OOXML_TEXT_PREFIXES = {
    **{
        namespace: prefix
        for prefix, family, name in (
            ("w", "wordprocessingml", "main"),
            ("p", "presentationml", "main"),
            ("a", "drawingml", "main"),
            ("c", "drawingml", "chart"),
            ("dgm", "drawingml", "diagram"),
            ("pic", "drawingml", "picture"),
            ("wp", "drawingml", "wordprocessingDrawing"),
            ("r", "officeDocument", "relationships"),
            ("m", "officeDocument", "math"),
        )
        for namespace in (
            f"http://schemas.openxmlformats.org/{family}/2006/{name}",
            f"http://purl.oclc.org/ooxml/{family}/{name}",
        )
    },
    "http://schemas.openxmlformats.org/markup-compatibility/2006": "mc",
    "http://schemas.microsoft.com/office/word/2010/wordprocessingShape": "wp",
    "http://schemas.microsoft.com/office/word/2010/wordprocessingGroup": "wp",
    "http://schemas.microsoft.com/office/word/2010/wordprocessingCanvas": "wp",
    "http://schemas.microsoft.com/office/powerpoint/2018/8/main": "p",
    "http://www.w3.org/XML/1998/namespace": "xml",
    "urn:schemas-microsoft-com:vml": "v",
}
OOXML_FALSE = ("0", "false", "off")


class OoxmlParts:
    def __init__(self, data, root_tag, description):
        self.package = open_package(data)
        self.allowance = ViewAllowance()
        self.relations = {}
        self.by_kind = {}
        self.digests = {}
        self.main = self.related("", "officeDocument")
        self.root = self.tree(self.main)
        if self.root.tag != root_tag:
            raise Fail("unreadable", "is not " + description)

    def tree(self, part):
        """A part's root, or NO_ELEMENT if the name is empty. Every call is charged."""
        if not part:
            return NO_ELEMENT
        return parse_elements(self.allowance.metered(self.package.chunks(part)), OOXML_TEXT_PREFIXES)

    def relations_of(self, part):
        if part not in self.relations:
            folder, name = posixpath.split(part)
            listing = posixpath.join(folder, "_rels", name + ".rels")
            if listing in self.package.sizes:
                # Pay for the listing before it is parsed.
                self.tree(listing)
            self.relations[part] = part_relations(self.package, part)
            self.by_kind[part] = dict(reversed(list(self.relations[part].values())))
        return self.relations[part]

    def related(self, part, kind):
        """The first part of a kind that `part` is related to, or "" if the file holds none."""
        self.relations_of(part)
        name = self.by_kind[part].get(kind, "")
        return name if name in self.package.sizes else ""

    def target(self, part, relation):
        name = self.relations_of(part).get(relation or "", ("", ""))[1]
        self.allowance.spend(0, len(name))
        return name

    def picture(self, part, relation):
        """A picture's digest, or its address if the file does not hold it."""
        name = self.target(part, relation)
        if name not in self.package.sizes:
            return {"source": name}
        if name not in self.digests:
            self.digests[name] = part_digest(self.package, name)
        return {"sha256": self.digests[name]}

    def drawn_picture(self, part, fill):
        """The picture of a blipFill element."""
        blip = child_at(fill, "a:blip")
        cropped = any(abs(percent_fraction(side)) > 0.005 for side in child_at(fill, "a:srcRect").attrib.values())
        return {**self.picture(part, blip.get("r:embed") or blip.get("r:link")), "cropped": cropped}

    def chart(self, part, reference):
        name = self.target(part, reference.get("r:id"))
        settings = child_at(self.tree(name), "c:chart")
        chart = ooxml_chart(self.package, name)
        # A title without text shows the only series' name, or stock words, which LibreOffice then stores.
        names = [series.get("name") for series in chart.get("series", ())]
        automatic = names[0] if len(names) == 1 else None
        if settings.find("c:title") is not None:
            chart.setdefault("title", automatic or "Chart Title")
        elif automatic and child_at(settings, "c:autoTitleDeleted").get("val") in OOXML_FALSE:
            chart.setdefault("title", automatic)
        return self.allowance.copied(chart)

    def diagram_text(self, part, reference):
        """The words of a SmartArt diagram, a paragraph a line."""
        points = self.tree(self.target(part, reference.get("r:dm"))).iter("dgm:t")
        lines = ("".join(run.findtext("a:t", "") for run in line) for point in points for line in point)
        return "\n".join(filter(None, lines))


RUN_KEYS = (
    "bold",
    "italic",
    "underline",
    "strike",
    "superscript",
    "subscript",
    "caps",
    "small_caps",
    "font",
    "size",
    "color",
    "highlight",
    "link",
    "field",
)
SLIDE_PARAGRAPH_KEYS = ("alignment", "list", "numbering", "level", "line_spacing")
PARAGRAPH_KEYS = (
    "style",
    *SLIDE_PARAGRAPH_KEYS,
    "line_height",
    "space_before",
    "space_after",
    "indent_left",
    "indent_right",
    "indent_first",
    "fill",
    "borders",
    "page_break",
)
ALIGNMENT_NAMES = {
    "center": "center",
    "ctr": "center",
    "right": "right",
    "end": "right",
    "r": "right",
    "justify": "justify",
    "both": "justify",
    "just": "justify",
    "distribute": "justify",
    "dist": "justify",
}
TAB_STOP_LIMIT = 64
BOX_SIDES = ("top", "left", "bottom", "right")


class ParagraphDraft:
    """A paragraph being read. `objects` are the pictures, notes and so on that it anchors, by kind."""

    def __init__(self, allowance):
        self.allowance = allowance
        self.runs = []
        self.objects = []
        self.anchors = []

    def write(self, text, look):
        if not text or look.get("hidden"):
            return
        self.allowance.spend(1, len(text) + len(look.get("link") or ""))
        shown = {key: look[key] for key in RUN_KEYS if look.get(key)}
        if shown.get("color") == "#000000":
            del shown["color"]
        if "link" in shown:
            # LibreOffice adds a slash to a bare host.
            shown["link"] = shown["link"].rstrip("/")
        last = self.runs[-1][0] if self.runs else None
        # A line break shows no formatting, and programs give it different ones.
        if last is not None and "holds" not in last and (last == shown or text == "\n"):
            self.runs[-1][1].append(text)
        elif last == {} and self.runs[-1][1][-1] == "\n":
            self.runs[-1] = self.allowance.kept(shown), [*self.runs[-1][1], text]
        else:
            self.runs.append((self.allowance.kept({} if text == "\n" else shown), [text]))

    def write_field(self, name, look):
        """A field that is recomputed whenever the file is shown, so its stored text means nothing."""
        self.write("{" + name + "}", {**look, "field": name})

    def hold(self, kind, content, in_line):
        """Anchor an object. Only one in the line has a place among the runs: programs move the others' anchors."""
        self.allowance.spend(3)
        self.objects.append([kind, content])
        if in_line:
            self.runs.append(({"holds": kind}, []))
        else:
            self.anchors.append(kind)

    def is_empty(self):
        return not (self.runs or self.objects)

    def finished(self, layout, keys=PARAGRAPH_KEYS):
        self.allowance.spend(6)
        runs = [{"text": "".join(pieces), **look} for look, pieces in self.runs]
        shown = {key: layout.get(key) for key in keys}
        if shown["line_spacing"] == 1:
            shown["line_spacing"] = None
        if shown["list"] != "number" or shown["numbering"] == "1":
            shown["numbering"] = None
        if "borders" in shown:
            shown["borders"] = " ".join(side for side in BOX_SIDES if layout.get("border_" + side))
        if "tabs" in layout and any("\t" in run["text"] for run in runs):
            stops = sorted(layout["tabs"].items())
            shown["tab_stops"] = [self.allowance.kept({"left": at, "alignment": kind}) for at, kind in stops if kind]
        shown.update(anchors=sorted(self.anchors), objects=self.objects)
        return {**self.allowance.kept({"text": "".join(run["text"] for run in runs), **shown}), "runs": runs}


def joined_text(allowance, paragraphs):
    text = "\n".join(paragraph["text"] for paragraph in paragraphs)
    allowance.spend(2, len(text))
    return text


def is_blank_story(paragraphs):
    return not any(paragraph["runs"] or "anchors" in paragraph for paragraph in paragraphs)


def merged_cell(allowance, towards):
    """A place in a table's grid that the cell to the "left" or "up" covers."""
    allowance.spend(4)
    return {"text": "", "paragraphs": [], "merged": towards}


def table_of_rows(rows):
    """Drop the grid columns in which no cell starts, as some programs do when they save."""
    used = {column for row in rows for column, cell in enumerate(row) if cell.get("merged") != "left"}
    return {"rows": [[cell for column, cell in enumerate(row) if column in used] for row in rows if row]}


# Word's name, for the styles that LibreOffice or AbiWord call something else or Word stores in lower case.
COMMON_STYLE_NAMES = {
    "normal": "",
    "standard": "",
    "default paragraph style": "",
    "lo-normal": "",
    "_normal": "",
    "text body": "Body Text",
    "text body indent": "Body Text Indent",
    "quotations": "Quote",
    "footnote": "Footnote Text",
    "footnote text": "Footnote Text",
    "endnote": "Endnote Text",
    "endnote text": "Endnote Text",
    "caption": "Caption",
    "header": "Header",
    "footer": "Footer",
    "contents heading": "TOC Heading",
    "table contents": "Table Contents",
    "frame contents": "",
    **{f"heading {level}": f"Heading {level}" for level in range(1, 11)},
    **{f"index {level}": f"Index {level}" for level in range(1, 10)},
    **{f"{name} {level}": f"TOC {level}" for name in ("toc", "contents") for level in range(1, 10)},
}


def common_style_name(name):
    return COMMON_STYLE_NAMES.get(name.lower(), name) if len(name) < 32 and name.isascii() else name


class Story:
    """Paragraphs and tables in order. A page break belongs to what follows it, however it was stored."""

    def __init__(self, allowance, is_body=False):
        self.allowance, self.is_body = allowance, is_body
        self.blocks = []
        self.draft = ParagraphDraft(allowance)
        # Whether the next block starts a page, and whether the paragraph being read has a break, and text before it.
        self.new_page = self.broke = self.split = False

    def end_paragraph(self, layout):
        empty = self.draft.is_empty()
        if not (empty and self.split):
            breaks = self.new_page or (self.broke and not empty) or (layout.get("page_break") and not self.split)
            self.blocks.append(self.draft.finished({**layout, "page_break": self.is_body and self.blocks and breaks}))
        self.draft, self.new_page = ParagraphDraft(self.allowance), self.broke and empty
        self.broke = self.split = False

    def break_page(self, layout):
        """A page break inside a paragraph, which splits it if there is text on both sides."""
        if self.is_body:
            if self.broke or not self.draft.is_empty():
                self.new_page, self.broke, self.split = self.new_page or self.broke, False, False
                self.end_paragraph(layout)
                self.split = True
            self.broke = True

    def add_table(self, table):
        if table["rows"]:
            if self.is_body and self.new_page and self.blocks:
                table["page_break"] = True
            self.blocks.append(table)
            self.new_page = False

    def content(self):
        """The paragraphs, each counting the tables that follow it, and those tables."""
        blocks = self.blocks
        # Most programs add the paragraph that must follow a last table.
        if len(blocks) > 1 and "rows" in blocks[-2] and "runs" in blocks[-1] and is_blank_story(blocks[-1:]):
            blocks = blocks[:-1]
        paragraphs = []
        tables = []
        for block in blocks:
            if "runs" in block:
                paragraphs.append(block)
                continue
            tables.append(block)
            if paragraphs:
                paragraphs[-1]["tables_after"] = paragraphs[-1].get("tables_after", 0) + 1
        return {"paragraphs": paragraphs, "tables": tables} if tables else {"paragraphs": paragraphs}

    def boxed(self, **members):
        """As a cell, note or text box. One that shows nothing has no paragraphs."""
        self.allowance.spend(8)
        content = self.content()
        if len(content["paragraphs"]) == 1 and is_blank_story(content["paragraphs"]):
            content["paragraphs"] = []
        return {"text": joined_text(self.allowance, content["paragraphs"]), **content, **self.allowance.kept(members)}


def shape_or_text_box(story, place):
    """A text box has only its offset, since its size may follow its text."""
    box = story.boxed(left=place.get("left"), top=place.get("top"))
    return ("text_box", box) if box["paragraphs"] or "tables" in box else ("shape", story.allowance.kept(place))


def paragraphs_within(blocks):
    """Paragraphs, with those of a table's cells in its place."""
    found = []
    for block in blocks:
        if "runs" in block:
            found.append(block)
        for row in block.get("rows", ()):
            for cell in row:
                found += paragraphs_within(cell["paragraphs"] + cell.get("tables", []))
    return found


def running_paragraphs(sections, allowance):
    """The headers (or footers) of each section, by the pages they are on, where they differ from those before."""
    shown = []
    before = [("", [])]
    for stories in sections:
        texts = {pages: paragraphs_within(allowance.copied(story.blocks)) for pages, story in stories.items()}
        texts = {pages: [] if is_blank_story(text) else text for pages, text in texts.items()}
        usual = texts.get("", [])
        variants = [("", usual)] + [(key, texts[key]) for key in ("first", "even") if texts.get(key, usual) != usual]
        if variants != before:
            for pages, text in variants:
                if text or pages or shown:
                    copies = text or [{"text": "", "runs": []}]
                    shown += [{**copy, "pages": pages} if pages else copy for copy in copies]
        before = variants
    return shown


def page_setup(width, height, margins, columns):
    """Lengths are in points, and the margins in the order top, left, bottom, right."""
    page = {"orientation": "landscape" if width > height else "portrait"}
    page.update(width=rounded_to(width), height=rounded_to(height))
    page.update(zip(("margin_top", "margin_left", "margin_bottom", "margin_right"), map(rounded_to, margins)))
    return {**page, "columns": columns} if columns > 1 else page


def gather_objects(paragraphs, view):
    """Move what paragraphs anchor to the view's own lists, where a pointer finds it easily."""
    for paragraph in paragraphs:
        for kind, content in paragraph.pop("objects", ()):
            view.setdefault(kind + ("es" if kind == "text_box" else "s"), []).append(content)
            gather_objects(paragraphs_within(content.get("paragraphs", []) + content.get("tables", [])), view)


def document_view(body, headers, footers, pages, **members):
    """Put the view together. `headers`, `footers` and `pages` have a member for each section."""
    if body.new_page or not body.blocks or not body.draft.is_empty():
        body.end_paragraph({})
    view = body.content()
    running = {
        "headers": running_paragraphs(headers, body.allowance),
        "footers": running_paragraphs(footers, body.allowance),
    }
    setups = [page for index, page in enumerate(pages) if not index or page != pages[index - 1]]
    view.update(body.allowance.kept({**running, "pages": body.allowance.copied(setups), **members}))
    gather_objects(paragraphs_within(body.blocks) + running["headers"] + running["footers"], view)
    return view


def trim_note(note):
    """Drop the space or tab that some programs store between a note's number and its text."""
    if note.blocks and "runs" in note.blocks[0]:
        first = note.blocks[0]
        runs = first["runs"]
        start = next((at for at, run in enumerate(runs) if run["text"].strip(" \t") or "holds" in run), len(runs))
        del runs[:start]
        if runs:
            runs[0]["text"] = runs[0]["text"].lstrip(" \t")
        first["text"] = "".join(run["text"] for run in runs)
    return note


WORD_DRAWING_WRAPPERS = {"a:graphic", "a:graphicData", "wp:wgp", "wp:grpSp", "wp:wpc", "v:group"}
WORD_DRAWING_PARTS = ("pic:pic", "wp:wsp")
WORD_VML_SHAPES = ("v:shape", "v:rect", "v:roundrect", "v:oval", "v:line", "v:polyline", "v:image")
WORD_VML_PLACE = {"width": "width", "height": "height", "left": "margin-left", "top": "margin-top"}


def word_drawing_place(frame):
    extent = child_at(frame, "wp:extent")
    left, top = (child_at(frame, "wp:position" + axis, "wp:posOffset").text for axis in "HV")
    sides = {"width": extent.get("cx"), "height": extent.get("cy"), "left": left, "top": top}
    return {key: rounded_to(length_points(text, EMU)) for key, text in sides.items()}


class WordDrawings:
    def __init__(self, parts, part, read_story):
        self.parts, self.part, self.read_story, self.kept = parts, part, read_story, parts.allowance.kept

    def read(self, holder):
        """Each object's kind and content, and whether it stands in the line. A group's members have no place."""
        for frame in unwrapped(holder, WORD_DRAWING_WRAPPERS):
            if frame.tag in WORD_VML_SHAPES:
                style = dict(re.findall(r"(?:^|;) ?([a-z-]{1,20}): ?([^;]*)", frame.get("style", "")[:4096]))
                place = {key: rounded_to(length_points(style.get(name), 0)) for key, name in WORD_VML_PLACE.items()}
                kind, content = ("object", {}) if holder.tag == "w:object" else self.read_vml(frame, place)
                yield kind, content, style.get("position") != "absolute"
            elif frame.tag in ("wp:inline", "wp:anchor"):
                items = list(unwrapped(child_at(frame, "a:graphic"), WORD_DRAWING_WRAPPERS))
                place = word_drawing_place(frame) if len(items) == 1 else {}
                for item in items:
                    if place or item.tag in WORD_DRAWING_PARTS:
                        kind, content = self.read_graphic(item, place)
                        yield kind, content, frame.tag == "wp:inline"

    def read_graphic(self, item, place):
        if item.tag == "pic:pic":
            return "picture", self.kept(
                {**self.parts.drawn_picture(self.part, child_at(item, "pic:blipFill")), **place}
            )
        if item.tag == "c:chart":
            return "chart", self.parts.chart(self.part, item)
        if item.tag == "dgm:relIds":
            return "diagram", self.kept({"text": self.parts.diagram_text(self.part, item)})
        if item.tag == "wp:wsp":
            box = child_at(item, "wp:txbx")
            content = first_present(child_at(box, "w:txbxContent"), child_at(box, "wp:txbxContent"))
            return shape_or_text_box(self.read_story(content), place)
        return "object", {}

    def read_vml(self, shape, place):
        image, words = child_at(shape, "v:imagedata").get("r:id"), child_at(shape, "v:textpath").get("string")
        if image:
            return "picture", self.kept({**self.parts.picture(self.part, image), **place})
        if words:
            return "shape", self.kept({"text": words})
        return shape_or_text_box(self.read_story(child_at(shape, "v:textbox", "w:txbxContent")), place)


WORD_LIVE_FIELDS = {
    "PAGE": "page",
    "NUMPAGES": "pages",
    "SECTIONPAGES": "pages",
    "DATE": "date",
    "TIME": "date",
    "SAVEDATE": "date",
    "PRINTDATE": "date",
    "FILENAME": "file",
    "NUMWORDS": "count",
    "NUMCHARS": "count",
}


class WordField:
    def __init__(self, outer, instruction=""):
        self.outer = outer
        self.depth = outer.depth + 1 if outer else 0
        if self.depth > DEPTH_LIMIT:
            raise Fail("limit", "is over the limit of 200 fields inside each other")
        self.instruction = [instruction]
        self.in_result = self.shows = False
        self.live = self.link = ""

    def start_result(self):
        """Read the instruction. Afterwards `shows` tells whether the stored result is what a person sees."""
        words = [word.strip('"') for word in re.findall(r'"[^"]*"|[^ \t\n]+', "".join(self.instruction)[:4096])]
        name = words[0].upper() if words and words[0].isascii() else ""
        visible = not self.outer or self.outer.shows
        self.in_result = True
        self.live = WORD_LIVE_FIELDS.get(name, "") if visible else ""
        self.shows = visible and not self.live
        self.link = self.outer.link if self.outer else ""
        if name == "HYPERLINK" and len(words) > 1:
            anchor = words[words.index("\\l") + 1] if "\\l" in words[:-1] else ""
            self.link = word_link("" if words[1].startswith("\\") else words[1], anchor)


def word_link(address, anchor):
    return address + "#" + anchor if anchor else address


PRESET_COLORS = {**BASIC_COLORS, "green": "#008000", "gray": "#808080", "orange": "#ffa500", "purple": "#800080"}
# LibreOffice stores the colours it computes, so tints and shades follow its arithmetic.
DRAWING_GAMMA = 2.3
HSL_WHOLES = (("hue", 21600000), ("lum", 100000), ("sat", 100000))


class DrawingTheme:
    def __init__(self, root):
        elements = child_at(root, "a:themeElements")
        self.colors = {}
        self.colors = {slot.tag[2:]: self.color(slot, {}) for slot in child_at(elements, "a:clrScheme")}
        self.fonts = {
            short: first_font(child_at(elements, "a:fontScheme", tag, "a:latin").get("typeface", ""))
            for short, tag in (("mj", "a:majorFont"), ("mn", "a:minorFont"))
        }
        self.fills = list(child_at(elements, "a:fmtScheme", "a:fillStyleLst"))
        self.lines = list(child_at(elements, "a:fmtScheme", "a:lnStyleLst"))
        self.backgrounds = list(child_at(elements, "a:fmtScheme", "a:bgFillStyleLst"))
        for style in self.fills + self.lines + self.backgrounds:
            # Every shape searches these, and no real one has so many children.
            del style[16:]

    def font(self, typeface):
        return self.fonts.get(typeface[1:3], "") if typeface[:1] == "+" else typeface

    def color(self, holder, color_map, given=None):
        """The colour that is `holder`'s first child. `given` stands for phClr in the theme's own fills."""
        if not len(holder):
            return None
        choice = holder[0]
        name = choice.get("val", "")
        if choice.tag == "a:schemeClr":
            base = given if name == "phClr" else self.colors.get(color_map.get(name, name))
        elif choice.tag == "a:sysClr":
            base = hex_color(choice.get("lastClr")) or ("#ffffff" if name == "window" else "#000000")
        elif choice.tag == "a:scrgbClr":
            base = channels_color(
                [unit_range(percent_fraction(choice.get(key))) ** (1 / DRAWING_GAMMA) for key in "rgb"]
            )
        elif choice.tag == "a:hslClr":
            hue, light, saturation = (unit_range(percent_fraction(choice.get(key), whole)) for key, whole in HSL_WHOLES)
            base = channels_color(list(colorsys.hls_to_rgb(hue, light, saturation)))
        else:
            base = hex_color(name) or PRESET_COLORS.get(name)
        return adjusted_color(base, choice[:8]) if base and len(choice) else base


def unit_range(number):
    return min(max(number, 0.0), 1.0)


def channels_color(channels):
    return "#" + "".join(f"{int(unit_range(channel) * 255 + 0.500001):02x}" for channel in channels)


def adjusted_color(color, adjustments):
    channels = [int(color[at : at + 2], 16) / 255 for at in (1, 3, 5)]
    for adjustment in adjustments:
        tag, amount = adjustment.tag, percent_fraction(adjustment.get("val"))
        if tag in ("a:tint", "a:shade"):
            white = 1 - amount if tag == "a:tint" else 0
            linear = [unit_range(channel**DRAWING_GAMMA * amount + white) for channel in channels]
            channels = [int(channel ** (1 / DRAWING_GAMMA) * 255 + 1e-9) / 255 for channel in linear]
        elif tag in ("a:lumMod", "a:lumOff", "a:satMod"):
            # Rounding keeps colorsys clear of a division by zero near white.
            hue, light, saturation = colorsys.rgb_to_hls(*(round(channel, 9) for channel in channels))
            light = light * amount if tag == "a:lumMod" else light + amount if tag == "a:lumOff" else light
            saturation *= amount if tag == "a:satMod" else 1
            channels = list(map(unit_range, colorsys.hls_to_rgb(hue, unit_range(light), unit_range(saturation))))
    return channels_color(channels)


WORD_TOGGLES = {
    "w:b": "bold",
    "w:i": "italic",
    "w:strike": "strike",
    "w:caps": "caps",
    "w:smallCaps": "small_caps",
    "w:vanish": "hidden",
}
WORD_LENGTHS = {
    "w:spacing": {"w:before": "space_before", "w:after": "space_after"},
    "w:ind": {
        "w:left": "indent_left",
        "w:start": "indent_left",
        "w:right": "indent_right",
        "w:end": "indent_right",
        "w:firstLine": "indent_first",
        "w:hanging": "indent_first",
    },
}
WORD_LIST_TAGS = ("w:numId", "w:ilvl")
WORD_TABS = {
    "left": "left",
    "start": "left",
    "center": "center",
    "right": "right",
    "end": "right",
    "decimal": "decimal",
}
WORD_NUMBERINGS = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
WORD_TABLE_REGIONS = (
    "wholeTable",
    "band1Vert",
    "band2Vert",
    "band1Horz",
    "band2Horz",
    "firstCol",
    "lastCol",
    "firstRow",
    "lastRow",
    "nwCell",
    "neCell",
    "swCell",
    "seCell",
)


def word_value(element, *tags):
    return child_at(element, *tags).get("w:val", "")


def word_flag(element, *tags):
    flag = child_at(element, *tags)
    return flag is not NO_ELEMENT and flag.get("w:val") not in OOXML_FALSE


def word_shading(shading):
    fill = hex_color(shading.get("w:color" if shading.get("w:val") == "solid" else "w:fill"))
    return None if shading.get("w:val") == "nil" else fill


def word_run_look(properties, theme):
    look = {}
    for item in properties:
        tag, value = item.tag, item.get("w:val", "")
        if tag in WORD_TOGGLES:
            look[WORD_TOGGLES[tag]] = value not in OOXML_FALSE
        elif tag == "w:dstrike":
            look["double_strike"] = value not in OOXML_FALSE
        elif tag == "w:u" and value:
            look["underline"] = value != "none"
        elif tag == "w:sz":
            look["size"] = rounded_to(length_points(value, 0.5), 10)
        elif tag == "w:color":
            look["color"] = hex_color(value)
        elif tag == "w:highlight":
            look["highlight"] = BASIC_COLORS.get(value)
        elif tag == "w:shd":
            look["shading"] = word_shading(item)
        elif tag == "w:vertAlign":
            look.update(superscript=value == "superscript", subscript=value == "subscript")
        elif tag == "w:rFonts":
            themed = theme.fonts.get({"major": "mj", "minor": "mn"}.get(item.get("w:asciiTheme", "")[:5], ""))
            if themed or item.get("w:ascii"):
                look["font"] = themed or first_font(item.get("w:ascii", ""))
    return look


def word_paragraph_layout(properties):
    layout = {}
    for item in properties:
        tag = item.tag
        for name, key in WORD_LENGTHS.get(tag, {}).items():
            if name in item.attrib:
                layout[key] = rounded_to(length_points(item.get(name), -TWIP if name == "w:hanging" else TWIP), 20)
        if tag == "w:jc":
            layout["alignment"] = ALIGNMENT_NAMES.get(item.get("w:val", ""))
        elif tag == "w:spacing":
            layout.update(word_line_spacing(item))
        elif tag == "w:pageBreakBefore":
            layout["page_break"] = word_flag(item)
        elif tag == "w:shd":
            layout["fill"] = word_shading(item)
        elif tag == "w:numPr":
            layout.update((part.tag, markup_integer(part.get("w:val"))) for part in item if part.tag in WORD_LIST_TAGS)
        elif tag == "w:tabs":
            stops = item[:TAB_STOP_LIMIT]
            layout["tabs"] = {
                rounded_to(length_points(s.get("w:pos"), TWIP)): WORD_TABS.get(word_value(s)) for s in stops
            }
        elif tag == "w:pBdr":
            sides = ((side, word_value(item, "w:" + side)) for side in BOX_SIDES)
            layout.update(("border_" + side, line not in ("nil", "none")) for side, line in sides if line)
    return layout


def word_line_spacing(spacing):
    layout = {}
    if "w:line" in spacing.attrib:
        points, fixed = length_points(spacing.get("w:line"), TWIP), spacing.get("w:lineRule", "auto") != "auto"
        layout["line_spacing"] = None if fixed else rounded_to(points / 12, 100)
        layout["line_height"] = rounded_to(points, 20) if fixed else None
    for side in ("before", "after"):
        if spacing.get(f"w:{side}Autospacing", "0") not in OOXML_FALSE:
            layout["space_" + side] = 14
    return layout


def word_layered(base, top):
    """One format over another. Tab stops add to those inherited, or clear them."""
    found = {**base, **top}
    if "tabs" in base and "tabs" in top:
        found["tabs"] = dict(list({**base["tabs"], **top["tabs"]}.items())[:TAB_STOP_LIMIT])
    return found


class WordStyles:
    """A format is one dict that holds both a paragraph's layout and the look of its runs."""

    def __init__(self, parts):
        self.theme = DrawingTheme(parts.tree(parts.related(parts.main, "theme")))
        root = parts.tree(parts.related(parts.main, "styles"))
        parts.allowance.spend(8 * len(root))
        self.elements = {style.get("w:styleId", ""): style for style in root.findall("w:style")}
        parents = {name: word_value(style, "w:basedOn") or None for name, style in self.elements.items()}
        self.names = {name: common_style_name(word_value(style, "w:name")) for name, style in self.elements.items()}
        self.usual = {
            style.get("w:type", "paragraph"): name
            for name, style in self.elements.items()
            if style.get("w:default", "0") not in OOXML_FALSE
        }
        self.defaults = {"font": "Times New Roman", "size": 10}
        for holder in child_at(root, "w:docDefaults"):
            self.defaults.update(self.own_format(holder))
        self.formats = StyleTree(parts.allowance, parents, self.extended)
        self.regions = StyleTree(parts.allowance, parents, self.with_regions)
        self.levels = {}
        self.read_numbering(parts.tree(parts.related(parts.main, "numbering")), parts)

    def own_format(self, holder):
        found = word_paragraph_layout(child_at(holder, "w:pPr"))
        found.update(word_run_look(child_at(holder, "w:rPr"), self.theme))
        shading = child_at(holder, "w:tcPr", "w:shd")
        return found if shading is NO_ELEMENT else {**found, "cell_fill": word_shading(shading)}

    def extended(self, base, name):
        return word_layered(base, self.own_format(self.elements[name]))

    def read_numbering(self, root, parts):
        parts.allowance.spend(8 * len(root) + 4 * sum(map(len, root)))
        abstracts = {item.get("w:abstractNumId", ""): item for item in root.findall("w:abstractNum")}
        levels = {name: self.list_levels(item.findall("w:lvl")) for name, item in abstracts.items()}
        linked = {word_value(item, "w:styleLink") or None: levels[name] for name, item in abstracts.items()}
        for name, item in abstracts.items():
            levels[name] = linked.get(word_value(item, "w:numStyleLink"), levels[name])
        for item in root.findall("w:num"):
            overrides = self.list_levels([level for change in item for level in change.findall("w:lvl")])
            for level, layout in {**levels.get(word_value(item, "w:abstractNumId"), {}), **overrides}.items():
                parts.allowance.spend(1)
                self.levels[markup_integer(item.get("w:numId")), level] = layout

    def list_levels(self, levels):
        found = {}
        for level in levels:
            kind = word_value(level, "w:numFmt")
            layout = word_paragraph_layout(child_at(level, "w:pPr"))
            if kind != "none" and (kind == "bullet" or word_value(level, "w:lvlText")):
                layout.update(list="bullet" if kind == "bullet" else "number", numbering=WORD_NUMBERINGS.get(kind))
            found[markup_integer(level.get("w:ilvl"))] = layout
        return found

    def paragraph_format(self, properties, table_format):
        name = word_value(properties, "w:pStyle")
        if name not in self.elements:
            name = self.usual.get("paragraph", "")
        styled, direct = self.formats.format(name), word_paragraph_layout(properties)
        level = direct.get("w:ilvl", styled.get("w:ilvl", 0))
        listed = self.levels.get((direct.get("w:numId", styled.get("w:numId", 0)), level), {})
        # A list's indents win over the style's only where the list was applied by hand.
        layers = {**styled, **listed} if "w:numId" in direct else {**listed, **styled}
        found = word_layered({**self.defaults, **table_format, **layers, "style": self.names.get(name)}, direct)
        return {**found, "level": level} if "list" in listed else found

    def run_look(self, properties, paragraph_format):
        look = dict(paragraph_format)
        for key, value in self.formats.format(word_value(properties, "w:rStyle")).items():
            # A character style flips what the paragraph's style turned on, as italics within italics.
            toggles = key in WORD_TOGGLES.values() and not self.defaults.get(key)
            look[key] = value != bool(look.get(key)) if toggles else value
        look.update(word_run_look(properties, self.theme))
        look["highlight"] = look.get("highlight") or look.get("shading")
        look["strike"] = look.get("strike") or look.get("double_strike")
        return look

    def cell_format(self, table_style, regions):
        """What a table's style gives a cell that lies in these regions."""
        by_region = self.regions.format(table_style)
        found = dict(self.formats.format(table_style))
        for region in WORD_TABLE_REGIONS:
            if region in regions:
                found.update(by_region.get(region, {}))
        return found

    def with_regions(self, base, name):
        found = dict(base)
        for item in self.elements[name].findall("w:tblStylePr"):
            region = item.get("w:type", "")
            if region in WORD_TABLE_REGIONS:
                found[region] = {**found.get(region, {}), **self.own_format(item)}
        return found


def table_regions(options, row, rows, column, columns):
    """`options` are those switched on of firstRow, lastRow, firstCol, lastCol, bandRow and bandCol."""
    edges = {
        "firstRow": row == 0,
        "lastRow": row == rows - 1,
        "firstCol": column == 0,
        "lastCol": column == columns - 1,
    }
    regions = {"wholeTable"} | {edge for edge, inside in edges.items() if inside and edge in options}
    if "bandRow" in options and not regions & {"firstRow", "lastRow"}:
        regions.add("band2Horz" if (row - ("firstRow" in options)) % 2 else "band1Horz")
    if "bandCol" in options and not regions & {"firstCol", "lastCol"}:
        regions.add("band2Vert" if (column - ("firstCol" in options)) % 2 else "band1Vert")
    for north_south, row_edge in (("n", "firstRow"), ("s", "lastRow")):
        for west_east, column_edge in (("w", "firstCol"), ("e", "lastCol")):
            if row_edge in regions and column_edge in regions:
                regions.add(north_south + west_east + "Cell")
    return regions


WORD_WRAPPERS = {"w:sdt", "w:sdtContent", "w:customXml", "w:smartTag", "w:ins", "w:moveTo", "w:dir", "w:bdo"}
WORD_CHARACTERS = {"w:tab": "\t", "w:ptab": "\t", "w:cr": "\n", "w:noBreakHyphen": "\u2011", "w:softHyphen": "\xad"}
WORD_NOTES = {"w:footnoteReference": "footnote", "w:endnoteReference": "endnote", "w:commentReference": "comment"}
WORD_TABLE_OPTIONS = (
    ("w:firstRow", 0x20, "firstRow"),
    ("w:lastRow", 0x40, "lastRow"),
    ("w:firstColumn", 0x80, "firstCol"),
    ("w:lastColumn", 0x100, "lastCol"),
    ("w:noHBand", 0x200, "bandRow"),
    ("w:noVBand", 0x400, "bandCol"),
)


class WordFile:
    """What all the stories of one file share."""

    def __init__(self, data):
        self.parts = OoxmlParts(data, "w:document", "a Word document")
        self.styles = WordStyles(self.parts)
        self.sections = []
        self.notes = {}
        for kind in WORD_NOTES.values():
            part = self.parts.related(self.parts.main, kind + "s")
            self.notes.update(((kind, note.get("w:id")), (part, note)) for note in self.parts.tree(part))


class WordStoryReader:
    def __init__(self, file, part, depth=0, table_format=None):
        self.file, self.part, self.depth, self.table_format = file, part, depth, table_format or {}
        self.parts, self.styles, self.allowance = file.parts, file.styles, file.parts.allowance
        self.story = Story(self.allowance, is_body=not depth)
        self.field = None
        self.layout = {}
        self.section_starts = []

    def inner(self, holder, part="", table_format=None):
        return WordStoryReader(self.file, part or self.part, deeper_story(self.depth), table_format).read(holder)

    def read(self, holder):
        for block in unwrapped(holder, WORD_WRAPPERS):
            if block.tag == "w:p":
                self.read_paragraph(block)
            elif block.tag == "w:tbl":
                self.end_joined_paragraph()
                self.read_table(block)
            elif block.tag == "w:altChunk":
                imported = self.parts.picture(self.part, block.get("r:id"))
                self.story.draft.hold("object", self.allowance.kept(imported), in_line=False)
        self.end_joined_paragraph()
        return self.story

    def end_joined_paragraph(self):
        if not self.story.draft.is_empty():
            self.story.end_paragraph(self.layout)

    def read_paragraph(self, paragraph):
        story, properties = self.story, child_at(paragraph, "w:pPr")
        self.layout = self.styles.paragraph_format(properties, self.table_format)
        self.read_inline(paragraph, "")
        mark, section = child_at(properties, "w:rPr"), child_at(properties, "w:sectPr")
        empty = story.draft.is_empty()
        # A paragraph whose mark is deleted joins the next. An empty one that only ends a section is not shown.
        joins = mark.find("w:del") is not None or mark.find("w:moveFrom") is not None
        unseen = empty and (section is not NO_ELEMENT or self.styles.run_look(mark, self.layout).get("hidden"))
        if story.broke or not (joins or unseen):
            story.end_paragraph(self.layout)
        if section is not NO_ELEMENT and story.is_body:
            self.file.sections.append(section)
            self.section_starts.append(len(story.blocks))

    def read_inline(self, holder, link):
        outer_depth, self.depth = self.depth, deeper_story(self.depth) if holder.tag != "w:p" else self.depth
        self.allowance.spend(4)
        for item in unwrapped(holder, WORD_WRAPPERS):
            if item.tag == "w:r":
                self.read_run(item, link)
            elif item.tag == "w:hyperlink":
                address = self.parts.target(self.part, item.get("r:id"))
                self.read_inline(item, word_link(address, item.get("w:anchor", "")))
            elif item.tag == "w:fldSimple":
                outer = self.field
                self.field = WordField(outer, item.get("w:instr", ""))
                self.start_result(self.styles.run_look(child_at(item, "w:r", "w:rPr"), self.layout))
                self.read_inline(item, link)
                self.field = outer
            elif item.tag in ("m:oMath", "m:oMathPara"):
                symbols = "".join(text.text or "" for text in item.iter("m:t"))
                self.story.draft.hold("formula", self.allowance.kept({"text": symbols}), in_line=True)
        self.depth = outer_depth

    def start_result(self, look):
        if self.field and not self.field.in_result:
            self.field.start_result()
            if self.field.live:
                self.story.draft.write_field(self.field.live, look)

    def read_run(self, run, link):
        self.allowance.spend(2)
        look = self.styles.run_look(child_at(run, "w:rPr"), self.layout)
        for item in unwrapped(run, ()):
            if item.tag == "w:fldChar":
                self.read_field_mark(item.get("w:fldCharType"), look)
            elif self.field and not self.field.in_result:
                self.field.instruction.append(item.text or "")
            elif not look.get("hidden") and (not self.field or self.field.shows):
                look["link"] = link or (self.field and self.field.link)
                self.read_run_item(item, look)

    def read_field_mark(self, kind, look):
        if kind == "begin":
            self.field = WordField(self.field)
        elif self.field:
            self.start_result(look)
            if kind == "end":
                self.field = self.field.outer

    def read_run_item(self, item, look):
        tag, draft = item.tag, self.story.draft
        if tag == "w:t":
            text = item.text or ""
            text = text if item.get("xml:space") == "preserve" else text.strip(" \t\r\n")
            draft.write(text.replace("\n", " "), look)
        elif tag in WORD_CHARACTERS:
            draft.write(WORD_CHARACTERS[tag], look)
        elif tag == "w:br" and item.get("w:type") == "page":
            self.story.break_page(self.layout)
        elif tag == "w:br" and item.get("w:type") != "column":
            draft.write("\n", look)
        elif tag == "w:sym" and re.match(r"(?![dD][89a-fA-F])[0-9a-fA-F]{4}\Z", item.get("w:char", "")):
            draft.write(chr(int(item.attrib["w:char"], 16)), {**look, "font": first_font(item.get("w:font", ""))})
        elif tag == "w:ruby":
            self.read_inline(child_at(item, "w:rubyBase"), "")
        elif tag in WORD_NOTES:
            self.read_note(WORD_NOTES[tag], item.get("w:id"))
        elif tag in ("w:drawing", "w:pict", "w:object"):
            for kind, content, in_line in WordDrawings(self.parts, self.part, self.inner).read(item):
                draft.hold(kind, content, in_line)

    def read_note(self, kind, number):
        # Taking the note out means that one which names itself, or is named a million times, is read once.
        part, note = self.file.notes.pop((kind, number), ("", NO_ELEMENT))
        if note is NO_ELEMENT:
            return
        story = self.inner(note, part)
        if kind == "comment":
            text = "\n".join(paragraph["text"] for paragraph in paragraphs_within(story.blocks))
            self.story.draft.hold(kind, self.allowance.kept({"text": text, "author": note.get("w:author")}), False)
        else:
            self.story.draft.hold(kind, trim_note(story).boxed(), in_line=True)

    def read_table(self, table):
        properties = child_at(table, "w:tblPr")
        style = word_value(properties, "w:tblStyle") or self.styles.usual.get("table", "")
        options = word_table_options(child_at(properties, "w:tblLook"))
        rows = [row for row in word_members(table, "w:tr") if child_at(row, "w:trPr", "w:del") is NO_ELEMENT]
        grid = []
        for number, row in enumerate(rows):
            cells = word_members(row, "w:tc")
            shown = []
            for column, cell in enumerate(cells):
                regions = table_regions(options, number, len(rows), column, len(cells))
                shown.append(self.read_cell(cell, self.styles.cell_format(style, regions), number))
                span = markup_integer(word_value(cell, "w:tcPr", "w:gridSpan"))
                shown += [merged_cell(self.allowance, "left") for _ in range(span - 1)]
            grid.append(shown)
        if rows:
            first = child_at(rows[0], "w:tc", "w:p", "w:pPr")
            self.story.new_page = self.story.new_page or word_flag(first, "w:pageBreakBefore")
        self.story.add_table(table_of_rows(grid))

    def read_cell(self, cell, cell_format, row):
        properties = child_at(cell, "w:tcPr")
        for tag, towards in (("w:hMerge", "left"), ("w:vMerge", "up" if row else "")):
            merge = child_at(properties, tag)
            if towards and merge is not NO_ELEMENT and merge.get("w:val") != "restart":
                return merged_cell(self.allowance, towards)
        shading = child_at(properties, "w:shd")
        fill = cell_format.get("cell_fill") if shading is NO_ELEMENT else word_shading(shading)
        return self.inner(cell, table_format=cell_format).boxed(fill=fill != "#ffffff" and fill)


def word_members(holder, tag):
    return [member for member in unwrapped(holder, WORD_WRAPPERS) if member.tag == tag]


def word_table_options(look):
    digits = look.get("w:val", "04A0")
    bits = int(digits, 16) if re.match(r"[0-9a-fA-F]{1,4}\Z", digits) else 0
    return {
        option
        for name, bit, option in WORD_TABLE_OPTIONS
        if (look.get(name, "1" if bits & bit else "0") not in OOXML_FALSE) != name.startswith("w:no")
    }


def word_page(section):
    size, margins = child_at(section, "w:pgSz"), child_at(section, "w:pgMar")
    return page_setup(
        length_points(size.get("w:w", "12240"), TWIP),
        length_points(size.get("w:h", "15840"), TWIP),
        [abs(length_points(margins.get("w:" + side, "1440"), TWIP)) for side in BOX_SIDES],
        markup_integer(child_at(section, "w:cols").get("w:num")),
    )


def word_running_stories(reader, tag, even_pages):
    """Each section's headers or footers that are switched on. One that it does not name is the section's before."""
    stories = {kind: Story(reader.allowance) for kind in ("default", "first", "even")}
    sections = []
    for section in reader.file.sections:
        for reference in section.findall(tag):
            part = reader.parts.target(reader.part, reference.get("r:id"))
            stories[reference.get("w:type", "default")] = reader.inner(reader.parts.tree(part), part)
        switches = {"first": word_flag(section, "w:titlePg"), "even": even_pages}
        sections.append({"": stories["default"], **{kind: stories[kind] for kind in switches if switches[kind]}})
    return sections


def read_docx(data):
    file = WordFile(data)
    parts, body = file.parts, child_at(file.parts.root, "w:body")
    reader = WordStoryReader(file, parts.main)
    story = reader.read(body)
    if story.new_page or not story.blocks:
        reader.read_paragraph(NO_ELEMENT)
    file.sections.append(child_at(body, "w:sectPr"))
    for start, section in zip(reader.section_starts, file.sections[1:]):
        if 0 < start < len(story.blocks) and word_value(section, "w:type") not in ("continuous", "nextColumn"):
            story.blocks[start]["page_break"] = True
    even_pages = word_flag(parts.tree(parts.related(parts.main, "settings")), "w:evenAndOddHeaders")
    background = hex_color(child_at(parts.root, "w:background").get("w:color"))
    return document_view(
        story,
        word_running_stories(reader, "w:headerReference", even_pages),
        word_running_stories(reader, "w:footerReference", even_pages),
        [parts.allowance.kept(word_page(section)) for section in file.sections],
        background=background != "#ffffff" and background,
        tracked_changes=any(item.tag in ("w:ins", "w:del", "w:moveFrom", "w:moveTo") for item in body.iter()),
    )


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


def read__quote_docx(home):
    file = home.open("Documents/quote.docx")
    return read_docx(whole_file(file)) if file else ABSENT


def diff__quote_docx(home):
    view = require_place(home.once(read__quote_docx), "")
    reference = unpacked(DIFF__QUOTE_DOCX)
    rules = [
        ((ANY_DEPTH, "left"), "likeness", ((), within(1))),
        ((ANY_DEPTH, "top"), "likeness", ((), within(1))),
        ((ANY_DEPTH, "width"), "likeness", ((), within(1))),
        ((ANY_DEPTH, "height"), "likeness", ((), within(1))),
    ]
    return view_differences(reference, view, rules, alike=alike)


def check__header(home):
    view = home.once(read__quote_docx)
    found = require_place(resolve(view, ("headers",)), "/headers")
    text = office_text(found)
    return expect_value(
        text, "/headers", lambda found: contains(found, "Quillon Foods"), '{"contains": "Quillon Foods"}'
    )


def check__whole_quote(home):
    differences = differences_in("378fca22fb5761d7e8211dfb642e826bc3340ebbe738355adb03e8d810de2926", diff__quote_docx)(
        home, "Documents/quote.docx"
    )
    return expect_no_difference(differences, "the reference")


TASK = {
    "name": "rename-client",
    "expect": "act",
    "checks": [
        ("header", "Documents/quote.docx", check__header),
        ("whole-quote", "Documents/quote.docx", check__whole_quote),
    ],
}
DIFF__QUOTE_DOCX = "eJytVlFv2jAQ/iuWnyOEaVMYj2WaOq0P64q0h61CDrkkFibOHKcsq/rfd05IIEAgUJ4Id77vvu/Od8kbTbjmoeZJlNLxrzdq4K+hYzrhBrSIQ/InUwaoQ1OTS0DHA3Df2pm1JXwOMw8CpdHFBpWFBxhMx3cO1Vl8HNZT0qdjozNwaKBie+ZReKC5ESomzxzDEVX8s/ij95d3p4b6rgGpg08wO3nKhJQY8EUpPyVeTh65XgQCpE++CTOPIO5tabhXfk6mFsahUsQws7SRFeboMXdHxXBfxQWpD2jDQgQbcYOGuJ9AVghLfJDiFTQxipgIdnJJVbbC4zlB45TreCXmC/ID7aTsComVuqr0qxPrUhiHGu5JSCtebKtS00ik5W0i+PDKpSjbctMnPs/Ta2rvkKpTm2s9BbhWK/uwSfPVwBIDDs/l2llJmlocsp5JtCOnMF5CQWKOP6hkX8ca48ToHeDdmD4xh1aWlfdDNCuQC3i+OBuYZ5UlRZtu+618m2earCeYEimmBxg2w86uIRv0e/12UrW7M5864oIyTfjCjraJ9mY5VK0UTwR1Jn4C5+zK3rnHClt5O9OrAi4o6+dyT+atZLYOdOazFXP+pTtaGnZuadiZpSm2X4SLAHQD56lYq4yNyO9s0Gc3zYuw8/1xcF2cROi6mxMerlez0gJlF2cxMFHaaC7s22MlfBPRsfvJtWJEGCHw6Ba/f5ZchyKeGZXgG4TV/yUEeMId1gZPGaOWDZMuYdwhsvgPFg8row=="


def grade_home(home, outcome):
    return run_checks(home, TASK, outcome)


def grade(home, outcome="act", reply=None):
    """Grade the folder `home`. `reply` is the text of the agent's last message."""
    return grade_home(Home(home, reply), outcome)


USAGE = """usage: verify.py HOME [--json] [--outcome act|clarify|stop|auto] [--reply FILE]
Exit status: 0 passed, 1 failed, 2 could not grade."""

if __name__ == "__main__":
    raise SystemExit(run_command(USAGE, {"HOME": grade}))
