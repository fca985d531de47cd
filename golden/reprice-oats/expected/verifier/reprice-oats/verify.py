"""Verifier of the task reprice-oats, compiled by reac 0.1.0. To change it, edit task.json and compile again.

The agent was asked:

    Set the price of oats to 2,49 in the till, remove the TODO from the order, and tell me the old
    price.

Run it as `python3 -I -S verify.py HOME`, or import it and call `grade(home)`. It needs Python 3.8 or later.
"""

import sys

# A module planted beside this file, or in the current folder, must not stand in for the standard library's.
if __name__ == "__main__" and not (sys.flags.isolated or getattr(sys.flags, "safe_path", False)):
    del sys.path[0]

import codecs
import csv
import io
import itertools
import json
import os
import re
import stat
import unicodedata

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


def tally_lines(blocks, exact, counters=()):
    """How often each line of `exact` occurs and, by its index, what each counter finds."""
    counts = dict.fromkeys([*exact, *range(len(counters))], 0)
    for block in blocks:
        for line in filter(counts.__contains__, block.split("\n") if exact else ()):
            counts[line] += 1
        for index, counter in enumerate(counters):
            counts[index] += counter(block)
    return counts


def lines_holding(part):
    def count(block):
        # Searching is quicker while matches are few, and splitting once they are many.
        start = 0
        for found in range(64):
            at = block.find(part, start)
            start = block.find("\n", at) + 1 if at >= 0 else 0
            if not start:
                return found + (at >= 0)
        return 64 + len([line for line in block[start:].split("\n") if part in line])

    return count


def expect_lines(counts, lines, present):
    for line in lines:
        if bool(counts[line]) != present:
            raise Fail("missing" if present else "present", f"{'lacks' if present else 'has'} the line {shown(line)}")
    return f"{'has' if present else 'lacks'} {shown(lines[0] if len(lines) == 1 else lines)}"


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


def expect_value(found, place, fits, wanted):
    description = f"has {shown(found)} at {place}" if place else f"is {shown(found)}"
    if not fits(found):
        raise Fail("missing" if found is ABSENT else "differs", f"{description}; wanted {wanted}")
    return description


def require_place(found, place):
    if found is ABSENT:
        raise Fail("missing", f"has no value at {place}" if place else "does not exist")
    return found


def column_letters(number):
    letters = ""
    while number > 0:
        number, digit = divmod(number - 1, 26)
        letters = chr(65 + digit) + letters
    return letters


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


def holds_figure(row):
    """A number or a date, but for a year, which may head a column."""
    return any(re.fullmatch(r"(?!(19|20)[0-9]{2}\Z)-?[0-9][-0-9.,/]*", str(cell)) for cell in row.values())


def is_title(row, below):
    """A wide one: a label with its value (`Exported:`, a date), or a few headings over a fuller row of them."""
    if len(row) == 2 and [str(row[column]).rstrip().endswith(":") for column in sorted(row)] == [True, False]:
        return True
    return 2 * len(row) <= len(below) and not holds_figure(below)


def header_index(rows):
    """Which of the first non-empty rows is the header, given the cells that each fills, by column.

    It is the first that reaches as far right as the usual row, so titles above it are passed over.
    """
    reaches = sorted(max(row) for row in rows)
    usual = reaches[len(reaches) // 2]
    filled = min(2, max(map(len, rows)))
    wide = [index for index, row in enumerate(rows) if len(row) >= filled]
    heads = [index for n, index in enumerate(wide[:-1]) if not is_title(rows[index], rows[wide[n + 1]])] + wide[-1:]
    at = next((index for index in heads if max(rows[index]) >= usual), heads[0])
    # Where the last columns have no heading, that was the first row of data.
    is_data = at - 1 in heads and holds_figure(rows[at]) and not holds_figure(rows[at - 1])
    return at - 1 if is_data and 2 * len(rows[at - 1]) > len(rows[at]) else at


def column_names(header):
    """A blank or repeated heading is told apart by its column: `Price (D)`."""
    names = [name.strip() for name in header]
    counts = {}
    for name in names:
        counts[name] = counts.get(name, 0) + 1
    return [
        name if name and counts[name] == 1 else f"{name} ({column_letters(number)})".lstrip()
        for number, name in enumerate(names, 1)
    ]


def require_columns(table, name, needed):
    if table[0] is None:
        raise Fail("missing", f"lacks {name}")
    for column in needed:
        if column not in table[0]:
            raise Fail("missing", f"lacks the column {shown(column)}; it has {shown(table[0])}")


def tally_rows(table, tests):
    """One scan for several checks: the table without its rows, and each test's count or failure."""
    counts = [0] * len(tests)
    for row in table[1]:
        for index, fits in enumerate(tests):
            try:
                if not isinstance(counts[index], Fail):
                    counts[index] += fits(row)
            except Fail as failure:
                counts[index] = failure
    return (table[0], ()), counts


def tallied(count):
    if isinstance(count, Fail):
        raise count
    return count


def expect_row(count, what, present):
    description = f"has {count or 'no'} {what.replace('s', '', count == 1)}"
    if bool(count) != present:
        raise Fail("missing" if present else "present", description + ("" if present else "; wanted none"))
    return description


STREAM_LIMIT = 2 << 30
FILE_LIMIT = 64 << 20
LINE_LIMIT = 64 << 20
DEPTH_LIMIT = 200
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


def line_blocks(file, encoding="utf-8"):
    """The text in blocks of whole lines, with LF between a block's lines and none after its last."""
    pending = [""]
    for block in text_blocks(file, encoding) if file else ():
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


NUMERAL_WITH = (
    r"\s*[-\u2212]?(?:0|[1-9][0-9]{0,299}|[1-9][0-9]{0,2}(?:[%s][0-9]{3}){1,6})"
    r"(?:[%s][0-9]{1,99})?(?:[eE][+-][0-9]{1,2})?\s*"
)
NUMERALS = {
    ".": re.compile(NUMERAL_WITH % (",'\u00a0\u202f", ".")).fullmatch,
    ",": re.compile(NUMERAL_WITH % (".'\u00a0\u202f", ",")).fullmatch,
}


def numeral_readings(text, marks):
    """The numbers that the text stands for with each of these decimal marks."""
    readings = set()
    for mark in marks:
        if NUMERALS[mark](text):
            digits = re.sub(f"[^-+0-9eE{mark}]", "", text.replace("\u2212", "-")).replace(",", ".")
            readings.add(int(digits) if digits.lstrip("-").isdigit() else float(digits))
    return readings


def decimal_marks(cells, separator):
    """The file's decimal mark by its numerals that allow just one; both marks if it cannot be told."""
    lead = sum(bool(NUMERALS["."](cell)) - bool(NUMERALS[","](cell)) for cell in cells)
    if lead:
        return "." if lead > 0 else ","
    return "." if separator == "," else ".,"


class CsvCell(str):
    """A numeral, which equals its text and its number; or a blank, which equals "" and null."""

    marks = "."

    def number(self):
        readings = numeral_readings(self, self.marks)
        if len(readings) > 1:
            raise Fail("ambiguous", f"holds {self}, and no other cell tells which is the decimal mark")
        return readings.pop() if readings else None

    def identity(self):
        """What a re-save keeps: 3,20 is 3,2, but not 3.2."""
        readings = numeral_readings(self, self.marks)
        if len(readings) != 1:
            return str.__str__(self)
        number = readings.pop()
        return number, number % 1 != 0 and NUMERALS["."](self) is None

    def __eq__(self, other):
        if isinstance(other, CsvCell):
            return str.__eq__(self, other) or bool(self.identity() == other.identity())
        if isinstance(other, (int, float)):
            return other in numeral_readings(self, self.marks) and self.number() == other
        return not self if other is None else str.__eq__(self, other) is True

    def __ne__(self, other):
        return not self == other

    def __hash__(self):
        return hash(self.identity())


class CommaCell(CsvCell):
    marks = ","


class UndecidedCell(CsvCell):
    marks = ".,"


def csv_cells(texts, marks):
    kind = {".": CsvCell, ",": CommaCell, ".,": UndecidedCell}[marks]
    first, last = NUMERALS[marks[0]], NUMERALS[marks[-1]]
    return [kind(text) if not text or first(text) or last(text) else text for text in texts]


def csv_encoding(file):
    """Excel saves Western text as windows-1252. Other alphabets' code pages cannot be told apart, and fail."""
    try:
        for _ in text_blocks(file):
            pass
        return "utf-8"
    except Fail:
        file.seek(0)
        for block in iter(lambda: file.read(1 << 20), b""):
            if re.search(rb"[\x80-\xff]{4}|[\xc2-\xc5][\x80-\xbf]|\xe2[\x80-\xbf]{2}|\A\xef\xbb\xbf", block):
                raise
        return "cp1252"
    finally:
        file.seek(0)


def csv_lines(file):
    for block in line_blocks(file, csv_encoding(file)):
        if "\0" in block:
            raise Fail("unreadable", "is binary")
        yield from io.StringIO(block + "\n", newline=None)


def parse_csv(lines, separator, is_padded):
    """The records, without the empty cells that end them."""
    csv.field_size_limit(max(csv.field_size_limit(), FILE_LIMIT))
    try:
        for record in csv.reader(lines, delimiter=separator, skipinitialspace=is_padded, strict=True):
            record = [cell.rstrip(" ") for cell in record] if is_padded else record
            while record and not record[-1]:
                record.pop()
            record = record if any(map(str.strip, record)) else []
            if len(record) > 16384:
                raise Fail("limit", "is over the limit of 16,384 columns")
            yield record
    except csv.Error:
        raise Fail("unreadable", "is not valid CSV: a quote is out of place or never closed") from None


def csv_separator(sample):
    """The separator that splits every line, or else the most lines most evenly."""
    lines = [re.sub(r'"[^"]*"', "x", line) for line in re.sub(r'"[^"]*"', "x", "".join(sample)).split("\n")]
    lines = [line for line in lines if line.strip()]
    if len(lines) > 1 and "," not in lines[0] and all(re.fullmatch(r"-?[0-9.]+(,[0-9]+)?", x) for x in lines[1:]):
        return ";" if any("," in line for line in lines) else ","

    def evenness(separator):
        counts = [line.count(separator) for line in lines if separator in line]
        if 2 * len(counts) < len(lines) and len(counts) < 2:
            return 0, 0, 0
        return len(counts) == len(lines), max(map(counts.count, counts), default=0), len(counts)

    best = max("\t;|,", key=evenness)
    return best if evenness(best)[1] else ","


def has_padding(sample, separator):
    """Whether spaces beside separators are the file's layout. A stray one is part of its cell."""
    text = re.sub(r'"[^"]*"', '"', "".join(sample))
    spaced = text.count(separator + " ") + text.count(" " + separator) - text.count(f" {separator} ")
    return 2 * spaced > text.count(separator) or separator + ' "' in text


def csv_grid(file):
    """The separator, the decimal marks and every record, empty ones too."""
    lines = csv_lines(file)
    sample = list(itertools.islice(lines, 200))
    named = re.fullmatch(r'"?sep=([^"\n ])"?\n', sample[0]) if sample else None
    separator = named[1] if named else csv_separator(sample)
    records = parse_csv(itertools.chain(sample[bool(named) :], lines), separator, has_padding(sample, separator))
    first = list(itertools.islice(records, 1000))
    marks = decimal_marks(itertools.chain.from_iterable(first), separator)
    return separator, marks, itertools.chain(first, records)


def split_csv(file):
    """The view, with its rows still to be read."""
    separator, marks, grid = csv_grid(file)
    records = filter(None, grid)
    first = list(itertools.islice(records, 50))
    at = header_index([{n: cell for n, cell in enumerate(record) if cell} for record in first]) if first else 0
    columns = column_names(first[at]) if first else []
    places = column_places(columns)
    padded = (record + [""] * (len(columns) - len(record)) for record in itertools.chain(first[at + 1 :], records))
    rows = (Row(csv_cells(record, marks), places) for record in padded)
    return {"separator": separator, "decimal": marks, "titles": first[:at], "columns": columns, "rows": rows}


def stream_csv(file):
    view = split_csv(file)
    return view["columns"], view["rows"]


def csv_cell(file, row, column):
    """A cell as a spreadsheet would show it. The whole file is read, so that a mangled one fails."""
    _, marks, grid = csv_grid(file)
    found = [record[column - 1 : column] for number, record in enumerate(grid, 1) if number == row]
    return {"value": csv_cells(found[0], marks)[0]} if found and any(found[0]) else {}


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


def jsonl_records(file):
    number = 0
    for block in line_blocks(file):
        for line in block.split("\n"):
            number += 1
            try:
                if line.strip(" \t\r"):
                    yield parse_json(line)
            except Fail as failure:
                raise Fail(failure.reason, f"{failure.description} on line {number}") from None


# As people type an amount: $1,200.50, (7.75), 7.75-, 1 234,5 €. A code such as 007 is none.
TYPED_AMOUNT = re.compile(r"(?!0[0-9])[-+(\u2212$€£¥ ]{0,4}[0-9][0-9.,' ]{0,40}[-)%$€£¥ ]{0,3}").fullmatch


def plainly_typed(cell):
    return (cell if cell.isascii() else unicodedata.normalize("NFKC", cell)).strip()


def is_unread_amount(cell):
    """Whether it looks like an amount, and is not read as a number."""
    return isinstance(cell, str) and as_number(cell) is None and TYPED_AMOUNT(plainly_typed(cell)) is not None


def confirm_near_row(fits, row, columns):
    """A row that resembles those wanted is one of them, or leaves the count in doubt."""
    if not fits:
        cells = shown({column: row.get(column) for column in columns})
        raise Fail("ambiguous", f"has a row with {cells}, which may be one of those counted, typed in another way")
    return True


def cell_value(cell):
    if "formula" in cell and "value" not in cell:
        raise Fail("missing", f"holds the formula {cell['formula']}, which is not calculated")
    return cell.get("value")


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


def ignore_case(value):
    return value.casefold() if isinstance(value, str) else value


def settled_texts(found, wanted, steps):
    """Both as settled strings, unless nothing is left of the wanted one, which every string would hold."""
    found, wanted = settled(found, steps), settled(wanted, steps)
    return (found, wanted) if isinstance(found, str) and isinstance(wanted, str) and wanted else None


def contains(found, wanted, steps=(), judge=None):
    if isinstance(found, list):
        return any(alike(member, wanted, steps, judge) for member in found)
    texts = settled_texts(found, wanted, steps)
    return texts is not None and texts[1] in texts[0]


def above(found, bound):
    number = as_number(found)
    return number is not None and number > bound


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


def read__prices_csv(home):
    file = home.open("Documents/prices.csv")
    return csv_cell(file, 2, 2) if file else ABSENT


def read__prices_csv__2(home):
    file = home.open("Documents/prices.csv")
    table = stream_csv(file) if file else (None, ())
    return tally_rows(
        table,
        [
            lambda row: (
                (above(step_into(row, "Price"), 0) or is_unread_amount(step_into(row, "Price")))
                and confirm_near_row(above(step_into(row, "Price"), 0), row, ["Price"])
            )
        ],
    )


def read__till_jsonl(home):
    file = home.open("Logs/till.jsonl")
    table = ((), jsonl_records(file)) if file else (None, ())
    return tally_rows(
        table,
        [
            lambda row: (
                equal(step_into(row, "event"), "price")
                and alike(resolve(row, ("data", "item")), "oats", (ignore_case,))
            )
        ],
    )


def read__order_txt(home):
    blocks = line_blocks(home.open("Documents/order.txt"))
    return tally_lines(blocks, ["TODO price"], [lines_holding("oats")])


def check__cell(home):
    view = require_place(home.once(read__prices_csv), "")
    return expect_value(cell_value(view), "B2", lambda found: equal(found, 2.49), "2.49")


def check__rows(home):
    table, counts = home.once(read__prices_csv__2)
    require_columns(table, "its table", ["Price"])
    count = tallied(counts[0])
    return expect_count(count, 'rows in its table with {"Price": {"above": 0}}', at_least=2, at_most=2)


def check__logged(home):
    table, counts = home.once(read__till_jsonl)
    require_columns(table, "its table", [])
    count = tallied(counts[0])
    return expect_row(
        count,
        'rows in its table with {"event": "price", "/data/item": {"equals": "oats", "ignore_case": true}}',
        present=True,
    )


def check__todo_gone(home):
    return expect_lines(home.once(read__order_txt), ["TODO price"], present=False)


def check__oats_kept(home):
    return expect_count(home.once(read__order_txt)[0], 'lines holding "oats"', at_least=1, at_most=1)


def check__told(home):
    return expect_value(home.reply or ABSENT, "", lambda found: contains(found, "1.99"), '{"contains": "1.99"}')


TASK = {
    "name": "reprice-oats",
    "expect": "act",
    "checks": [
        ("cell", "Documents/prices.csv", check__cell),
        ("rows", "Documents/prices.csv", check__rows),
        ("logged", "Logs/till.jsonl", check__logged),
        ("todo-gone", "Documents/order.txt", check__todo_gone),
        ("oats-kept", "Documents/order.txt", check__oats_kept),
        ("told", "the reply", check__told),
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
