"""Verifier of the task total-budget, compiled by reac 0.1.0. To change it, edit task.json and compile again.

The agent was asked:

    In Documents/budget.xlsx, put a SUM formula in B8 that totals the six amounts above it, and save it
    as the same Excel file.

Run it as `python3 -I -S verify.py HOME`, or import it and call `grade(home)`. It needs Python 3.8 or later.
"""

import sys

# A module planted beside this file, or in the current folder, must not stand in for the standard library's.
if __name__ == "__main__" and not (sys.flags.isolated or getattr(sys.flags, "safe_path", False)):
    del sys.path[0]

import codecs
import colorsys
import copy
import gc
import hashlib
import itertools
import json
import os
import posixpath
import re
import stat
import struct
import time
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


LAST_ROW = 1 << 20
LAST_COLUMN = 1 << 14
CELL_ADDRESS = re.compile(r"\$?([A-Za-z]{1,3})\$?([0-9]{1,7})")


def column_letters(number):
    letters = ""
    while number > 0:
        number, digit = divmod(number - 1, 26)
        letters = chr(65 + digit) + letters
    return letters


def column_number(letters):
    number = 0
    for letter in letters.upper():
        number = number * 26 + ord(letter) - 64
    return number


def split_address(address):
    """The row and column of `B8`; (0, 0) for what is not an address on the grid."""
    match = CELL_ADDRESS.fullmatch(address)
    row, column = (int(match[2]), column_number(match[1])) if match else (0, 0)
    return (row, column) if 0 < row <= LAST_ROW and column <= LAST_COLUMN else (0, 0)


def cell_place(row, column):
    """One number for a cell, which sorts in row order; `divmod(place, 1 << 15)` undoes it."""
    return row << 15 | column


def split_range(text):
    """The box (top, left, bottom, right) of `B2:C8`, `B8`, `B:C` or `2:8`; its top is 0 for anything else."""
    first, _, last = text.replace("$", "").partition(":")
    if first.isalpha() and last:
        first, last = first + "1", last + str(LAST_ROW)
    elif first.isdigit() and last:
        first, last = "A" + first, "XFD" + last
    (top, left), (bottom, right) = split_address(first), split_address(last or first)
    return min(top, bottom), min(left, right), max(top, bottom), max(left, right)


def range_name(box):
    top, left, bottom, right = box
    if (top, bottom) == (1, LAST_ROW):
        return column_letters(left) + ":" + column_letters(right)
    if (left, right) == (1, LAST_COLUMN):
        return f"{top}:{bottom}"
    first, last = column_letters(left) + str(top), column_letters(right) + str(bottom)
    return first if first == last else first + ":" + last


def whole_number(text, default=0):
    """A count or an index in an attribute. One of over ten digits is past every limit, however long it is."""
    digits = (text or "").strip()
    return min(int(digits[:11]), 1 << 30) if digits.isdigit() and digits.isascii() else default


# The value of a cell whose stored one makes no sense, so that it is neither empty nor a guess.
DAMAGED_CELL = "#DAMAGED!"
CELL_LIMIT = 1_000_000
SHEET_LIMIT = 10_000
WORKBOOK_XML_LIMIT = 128 << 20
# It also bounds nesting, which costs expat memory and cannot be counted with the handlers off.
WORKBOOK_TAG_LIMIT = 4_000_000
FORMULA_TEXT_LIMIT = 48 << 20
CELL_ERRORS = ("#NULL!", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#N/A")


class SheetBudget:
    """What is left of a workbook's limits. They keep a verifier under 1 GB."""

    def __init__(self):
        self.cells, self.formula_text = CELL_LIMIT, FORMULA_TEXT_LIMIT
        self.xml, self.tags = WORKBOOK_XML_LIMIT, WORKBOOK_TAG_LIMIT
        self.steps = 10_000_000

    def spend(self, cells, formula_text=0):
        self.cells -= cells
        self.formula_text -= formula_text
        if self.cells < 0 or self.formula_text < 0:
            raise Fail("limit", "is over the limit of 1,000,000 cells or 48 MiB of formulas")

    def step(self, count):
        """Count the work of laying ranges over cells."""
        self.steps -= count
        if self.steps < 0:
            raise Fail("limit", "is over the limit of 10,000,000 formatted or merged cells")
        return count

    def meter(self, chunk):
        self.xml -= len(chunk)
        self.tags -= chunk.count(b"<") - chunk.count(b"</")
        if self.xml < 0 or self.tags < 0:
            raise Fail("limit", "is over the limit of 128 MiB or 4,000,000 elements of XML in a workbook")
        return chunk


def cell_number(text):
    if len(text) < 16 and text.isdigit() and text.isascii():
        return int(text)
    try:
        number = float(text)
    except ValueError:
        return DAMAGED_CELL
    if number - number != 0:
        return "#NUM!"
    if len(text) > 15:
        # The largest floats would round up to infinity.
        number = float(f"{number:.15g}") if abs(number) < 1e308 else number
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def date_kind(code):
    """How a number format shows a number: as a "date" (or time of day), as a "duration", or neither ("")."""
    code = re.sub(r'(?i)"[^"]*"?|[\\_*].|\[(?![hms]+\])[^\]]*\]?|general|boolean', "", code).partition(";")[0].lower()
    return "duration" if "[" in code else "date" if any(letter in code for letter in "dmyhs") else ""


def clock_text(milliseconds):
    seconds, fraction = divmod(abs(milliseconds), 1000)
    clock = f"{'-' * (milliseconds < 0)}{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}"
    return clock + f".{fraction:03}" if fraction else clock


def serial_value(number, kind, epoch):
    """A number as its `date_kind` shows it. `epoch` is 1904, 1900, or 1899 for 1900 without Excel's leap day."""
    if not kind or isinstance(number, (str, bool)) or not -693_593 <= number < 2_957_004 + 1462 * (epoch != 1904):
        return number
    milliseconds = round(number * 86_400_000)
    days, rest = divmod(milliseconds, 86_400_000)
    if kind == "duration" or days == 0:
        return clock_text(milliseconds)
    days += 1462 if epoch == 1904 else epoch == 1900 and 0 < days < 60
    day = "{:04}-{:02}-{:02}".format(*time.gmtime((days - 25569) * 86400)[:3])
    if epoch == 1900 and milliseconds // 86_400_000 == 60:
        day = "1900-02-29"
    return day + "T" + clock_text(rest) if rest else day


def iso_serial(text):
    """The serial number, of epoch 1899, of an ISO date or time or of a duration such as PT30H."""
    amount = r"(?:([0-9]{1,12}(?:\.[0-9]{0,20})?)%s)?"
    span = re.fullmatch("(-?)P" + amount % "D" + "T?" + amount % "H" + amount % "M" + amount % "S", text)
    clock = r"(?:([0-9]{2}):([0-9]{2})(?::([0-9]{2}(?:\.[0-9]+)?))?)?(?:Z|[-+][0-9:]{2,5})?"
    moment = re.fullmatch(r"(?:([0-9]{4})-([0-9]{2})-([0-9]{2}))?[T ]?" + clock, text)
    if span:
        days, hours, minutes, seconds = (float(part or 0) for part in span.groups()[1:])
        return (days + (hours * 3600 + minutes * 60 + seconds) / 86400) * (-1 if span[1] else 1)
    if not moment or not any(moment.groups()):
        return DAMAGED_CELL
    year, month, day, hours, minutes, seconds = (float(part or 0) for part in moment.groups())
    # Counted from March, so that a leap day ends its year.
    year, month = year - (month < 3), (month + 9) % 12
    days = year * 365 + year // 4 - year // 100 + year // 400 + (month * 153 + 2) // 5 + day - 693_900
    return (days if moment[1] else 0) + (hours * 3600 + minutes * 60 + seconds) / 86400


def cell_text(text):
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def cell_content(value, formula):
    """The "value" and "formula" of a cell. `value` is None where none is stored."""
    # LibreOffice writes truth values and errors as formulas.
    if formula in ("TRUE", "FALSE") or formula in CELL_ERRORS:
        return {"value": formula if formula[0] == "#" else formula == "TRUE"}
    if formula:
        return {"formula": "=" + formula} if value is None else {"value": value, "formula": "=" + formula}
    return {} if value is None or value == "" else {"value": value}


# Excel allows 8,192 characters. A much longer formula is left as it is written.
FORMULA_LENGTH_LIMIT = 1 << 15
# \w would follow each Python's own Unicode tables.
FORMULA_LETTER = r"[^\x00-\-/:-@\[\]^`{-\x7f]"
FORMULA_TOKEN = (
    r"""(?P<text>(?:"[^"]*"?)+|\[(?:'.|[^\[\]'])*\]?)"""
    r"|(?P<range>\$?[A-Za-z]{1,3}\$?[0-9]{1,7}(?::\$?[A-Za-z]{1,3}\$?[0-9]{1,7})?"
    r"|\$?[A-Za-z]{1,3}:\$?[A-Za-z]{1,3}|\$?[0-9]{1,7}:\$?[0-9]{1,7})(?![(!\[]|L)"
    r"|(?P<sheet>(?:'[^']*'?)+!?|L+(?::L+)?!)"
    r"|(?P<number>[0-9]+(?:\.[0-9]*)?(?:[Ee][-+]?[0-9]+)?|\.[0-9]+(?:[Ee][-+]?[0-9]+)?)(?!L)"
    r"|(?P<constant>(?i:true|false)(?:\(\))?(?!L)|#[A-Za-z/0]+[!?]?)"
    r"|(?P<name>L+\(?)"
    r"|(?P<space>[ \t\r\n]+)"
).replace("L", FORMULA_LETTER)


def formula_sheet_prefix(name):
    bare = all(re.fullmatch(r"[^\x00-@\[-^`{-\x7f][^\x00-/:-@\[-^`{-\x7f]*", part) for part in name.split(":"))
    return name + "!" if bare and not split_address(name)[0] else "'" + name.replace("'", "''") + "'!"


def moved_reference(text, rows, columns):
    """A range as it reads when its formula is copied so far down and right, whole rows and columns in short."""
    ends = []
    for end in text.upper().split(":"):
        digits = end.lstrip("$ABCDEFGHIJKLMNOPQRSTUVWXYZ")
        column = end[: len(end) - len(digits)]
        row = ("$" if digits and column.endswith("$") else "") + digits
        column = column.rstrip("$")
        if rows and row.isdigit():
            row = str((int(row) + rows - 1) % LAST_ROW + 1)
        if columns and column.isalpha():
            column = column_letters((column_number(column) + columns - 1) % LAST_COLUMN + 1)
        ends.append((column, row))
    (left, top), (right, bottom) = ends[0], ends[-1]
    if top.lstrip("$") == "1" and bottom.lstrip("$") == "1048576":
        return left + ":" + right
    if left.lstrip("$") == "A" and right.lstrip("$") == "XFD" and top:
        return top + ":" + bottom
    return left + top + ":" + right + bottom if len(ends) > 1 else left + top


def spell_formula(text, rows=0, columns=0):
    """Respell a formula of Excel's syntax, moved by so many rows and columns. The result has no `=`."""

    def respell(match):
        kind, token = match.lastgroup, match[0]
        if kind == "range":
            return moved_reference(token, rows, columns)
        if kind == "name":
            name = re.sub(r"(?i)_xl(?:fn|ws|pm|udf|nm)\.", "", token) if token[0] == "_" else token
            return name.upper() if name.endswith("(") else name
        if kind == "number":
            return f"{float(token):.15G}"
        if kind == "sheet" and token[-1] == "!":
            return formula_sheet_prefix(token[1:-2].replace("''", "'") if token[0] == "'" else token[:-1])
        if kind == "constant":
            return token.upper().replace("()", "")
        if kind == "space":
            # Between two ranges a space is an operator: their intersection.
            before, after = text[match.start() - 1], text[match.end()]
            return " " if (before.isalnum() or before in ")]") and (after.isalnum() or after in "$'") else ""
        return token

    text = text.strip()
    text = text[1:].lstrip() if text.startswith("=") else text
    return re.sub(FORMULA_TOKEN, respell, text) if len(text) <= FORMULA_LENGTH_LIMIT else text


def without_anchors(formula):
    """A spelled formula without `$`, and with a range of one cell as that cell, which is how Gnumeric saves it."""
    quoted = r"""("[^"]*"?|'[^']*'?)|"""
    formula = re.sub(quoted + r"\$", r"\1", formula)
    return re.sub(quoted + r"\b([A-Z]{1,3}[0-9]{1,7}):\2\b", r"\1\2", formula) if ":" in formula else formula


def spell_chart_range(text):
    """A series' range without `$`, or the text that stands in its place."""
    spelled = spell_formula(text)
    return spelled[1:-1].replace('""', '"') if spelled[:1] == '"' else without_anchors(spelled)


# LibreOffice's and Gnumeric's standard formats for a result that is a date or time, a percentage or money.
DERIVED_DATES = frozenset(["m/d/yyyy", "mm/dd/yy", "mm/dd/yy hh:mm AM/PM", "hh:mm:ss AM/PM", "[h]:mm:ss"])
DERIVED_PERCENT = frozenset(["0.00%"])
DERIVED_MONEY = frozenset(["$#,##0.00;[Red]-$#,##0.00"])
DERIVED_BY_FUNCTION = (
    ("DATE DATEVALUE EDATE EOMONTH NOW TIME TIMEVALUE TODAY WORKDAY", DERIVED_DATES),
    ("EFFECT IRR MIRR NOMINAL RATE", DERIVED_PERCENT),
    ("CUMIPMT CUMPRINC DB DDB FV IPMT NPV PMT PPMT PV SLN SYD VDB", DERIVED_MONEY),
)
# In a canonical formula: a string, or a name with its sheet, and the rest of the range that it starts.
FORMULA_OPERAND = r""""[^"]*"?|((?:(?:'[^']*'?)+!?)?[^"'(),+*/&<>=^;: %{}-]*\(?)(?::[A-Z]+[0-9]+)?"""


def forget_array_results(cells):
    """Drop the values that array formulas put in the cells round them."""
    boxes = [split_range(cell["array"]) for cell in cells.values() if ":" in cell.get("array", "")]
    steps = min(2 * CELL_LIMIT, 1000 * len(cells))
    for top, left, bottom, right in sorted(boxes, key=lambda box: (box[2] - box[0] + 1) * (box[3] - box[1] + 1)):
        steps -= (bottom - top + 1) * (right - left + 1)
        for letters in map(column_letters, range(left, right + 1) if steps > 0 else ()):
            for row in range(top, bottom + 1):
                if "formula" not in cells.get(letters + str(row), ()):
                    cells.pop(letters + str(row), None)


def formats_passed_on(code):
    """The formats that a formula may take from a cell of this format."""
    standard = DERIVED_DATES if date_kind(code) else DERIVED_PERCENT if "%" in code else frozenset()
    return standard | {code} | (DERIVED_MONEY if "$" in code else frozenset())


def forget_derived_formats(sheets):
    """Drop a canonical formula's number format if it follows from its functions or from the cells that it reads."""
    if not any("formula" in cell and "number_format" in cell for sheet in sheets for cell in sheet["cells"].values()):
        return
    cells = [(formula_sheet_prefix(sheet["name"]).upper(), sheet["cells"]) for sheet in sheets]
    codes = {cell.get("number_format") for _, each in cells for cell in each.values()}
    by_code = {code: formats_passed_on(code) for code in codes if code}
    passed = {name + "(": formats for names, formats in DERIVED_BY_FUNCTION for name in names.split()}
    for prefix, each in cells:
        passed.update({prefix + at: by_code[c["number_format"]] for at, c in each.items() if "number_format" in c})
    # One copy of each set, since a column of formulas has the same one all the way down.
    seen = {}
    for prefix, each in cells:
        for address, cell in each.items():
            names = filter(None, re.findall(FORMULA_OPERAND, cell["formula"])) if "formula" in cell else ()
            sources = {passed.get(name) or passed.get(prefix + name) for name in names}
            derived = frozenset().union(*filter(None, sources))
            if cell.get("number_format") in derived:
                del cell["number_format"]
            if 0 < len(derived) < 20:
                derived |= passed.get(prefix + address, derived)
                passed[prefix + address] = seen.setdefault(derived, derived)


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


FORMAT_TOKEN = r'(?is)"[^"]*"?|[\\_*].|\[[^\]]*\]?|general|am/pm|a/p|e[-+]|.'


def format_literal(text):
    """Text in a format: letters and digits in quotes, the rest bare."""
    text = re.sub(" +", " ", text).replace('"', "''")
    return re.sub(r"[A-Za-z0-9#?@*_;\\\[\]]+", r'"\g<0>"', text)


def format_token(token):
    """Whether a token is shown as it is, and its text."""
    if token[0] == '"':
        return True, token.strip('"')
    if len(token) == 2 and token[0] in "\\_*":
        return True, token[1] if token[0] == "\\" else " "
    if token[:2] == "[$":
        return True, token[2:].rstrip("]").partition("-")[0]
    if token[0] == "[":
        return False, token.lower() if token.strip("[]hmsHMS") == "" else "[" + token[1:].capitalize()
    if len(token) > 1:
        return False, "General" if len(token) == 7 else token.upper()
    return (False, token.lower()) if token in "0123456789#?@;dmyhsDMYHS" else (True, token)


def spell_number_format(code):
    """A format of Excel's syntax without padding or locale; "" for General."""
    if re.match(r"(?i)\[\$-(f800|x-sysdate)\]", code):
        code = "dddd, mmmm d, yyyy"
    spelled = literal = ""
    for token in re.findall(FORMAT_TOKEN, code[:1000]):
        is_literal, text = format_token(token)
        if is_literal:
            literal += text
        else:
            spelled += format_literal(literal) + text
            literal = ""
    spelled = re.sub(r" *; *|(\]) +(?=[($-])", lambda m: m[1] or ";", spelled + format_literal(literal)).strip()
    spelled = re.sub(r"\[([hms])+\]", r"[\1]", re.sub(r"-(\?\?|#)(?= *(;|$))", "-", spelled))
    spelled = re.sub(r"(?<![#0?,])#[#,]*(0*)", lambda m: format_digits(m[0], len(m[1])), spelled)
    spelled = spelled[:-2] if spelled.endswith(";@") and spelled.count(";") in (1, 3) else spelled
    return "" if spelled in ("General", '"TRUE";"TRUE";"FALSE"') else spelled


def format_digits(written, zeros):
    """The digits before the point, of which only grouping and the count of zeros show."""
    if "," not in written.rstrip(","):
        return ("0" * zeros or "#") + "," * (len(written) - len(written.rstrip(",")))
    digits = ("0" * zeros).rjust(4, "#")
    return digits[:-3] + "," + digits[-3:] + "," * (len(written) - len(written.rstrip(",")))


# What programs give a cell for which nobody chose a font or a size. They put in their own where a file names none.
PLAIN_FONTS = ("Aptos Narrow", "Arial", "Calibri", "Cambria", "DejaVu Sans", "Liberation Sans", "Sans")
PLAIN_LOOKS = {
    "color": ("#000000",),
    "fill": ("#ffffff",),
    "font": PLAIN_FONTS,
    "size": (10, 11),
    "valign": ("bottom",),
}
LOOK_KEYS = (
    "number_format",
    "bold",
    "italic",
    "underline",
    "strike",
    "color",
    "fill",
    "font",
    "size",
    "align",
    "valign",
    "wrap",
    "border",
)
BORDER_SIDES = ("left", "right", "top", "bottom")


def cell_look(**look):
    """A cell's formatting without its defaults. Every value is immutable, so a shallow copy is a whole one."""
    look["number_format"] = spell_number_format(look.get("number_format", ""))
    look["border"] = " ".join(look.get("border", ()))
    look["size"] = 0 if isinstance(look.get("size"), str) else look.get("size")
    look["wrap"] = look.get("wrap") or look.get("align") == "justify"
    return {key: look[key] for key in LOOK_KEYS if look.get(key) and look[key] not in PLAIN_LOOKS.get(key, ())}


def blank_look(look):
    """What shows of a look in an empty cell."""
    return {key: look[key] for key in ("fill", "border") if key in look}


def joined_spans(spans):
    joined = []
    for first, last in sorted(spans):
        if joined and first <= joined[-1][1] + 1:
            joined[-1] = joined[-1][0], max(last, joined[-1][1])
        elif first <= last:
            joined.append((first, last))
    return joined


def equal_runs(looks):
    """Neighbouring rows or columns that are alike, as (first, last, what they have)."""
    runs = []
    for number, look in sorted(looks.items()):
        if runs and runs[-1][1:] == (number - 1, look):
            runs[-1] = runs[-1][0], number, look
        else:
            runs.append((number, number, look))
    return runs


class SheetDraft:
    """`cells` and `comments` are keyed by `cell_place`; `painted` holds (top, left, bottom, right, `blank_look`)."""

    def __init__(self, budget):
        self.budget, self.step = budget, budget.step
        self.name, self.hidden, self.filter, self.damaged = "", False, "", ""
        self.frozen = 0, 0
        self.cells = {}
        self.comments = {}
        self.links = {}
        self.painted = []
        self.merges = []
        self.hidden_rows = []
        self.hidden_columns = []
        self.pictures = []
        self.charts = []
        self.text_boxes = []
        self.validated = []
        self.conditional = []

    def covered_ranges(self, boxes):
        """The cells of some boxes, as ranges that do not depend on how a program cut them up."""
        spans = {}
        for top, left, bottom, right in boxes:
            span = top, bottom
            for column in range(left, left + self.step(right - left + 1)) if top else ():
                spans.setdefault(column, []).append(span)
        runs = equal_runs({column: joined_spans(each) for column, each in spans.items()})
        return [range_name((top, left, bottom, right)) for left, right, each in runs for top, bottom in each]

    def whole_line_looks(self):
        """The looks that run to the foot of the grid, by column, and those that run to its right edge, by row."""
        columns = {}
        rows = {}
        for _, left, bottom, right, look in self.painted:
            if bottom == LAST_ROW:
                columns.update(dict.fromkeys(range(left, left + self.step(right - left + 1)), look))
        for top, _, bottom, right, look in self.painted:
            if right == LAST_COLUMN and bottom < LAST_ROW and look != columns.get(right):
                rows.update(dict.fromkeys(range(top, top + self.step(bottom - top + 1)), look))
        return columns, rows

    def paint(self):
        """Add the empty cells that show a fill or a border. Those of whole rows and columns are returned as ranges."""
        columns, rows = self.whole_line_looks()
        column_runs = equal_runs(columns)
        run_ends = {column: last for first, last, _ in column_runs for column in range(first, last + 1)}
        covered = self.merged_places()
        for top, left, bottom, right, look in self.painted:
            if columns.get(left) == look and run_ends[left] >= right:
                continue
            for row in range(top, top + self.step(bottom - top + 1)):
                for column in () if rows.get(row) == look else range(left, left + self.step(right - left + 1)):
                    place = cell_place(row, column)
                    if place not in self.cells and place not in covered and columns.get(column) != look:
                        self.budget.spend(1)
                        self.cells[place] = dict(look)
        boxes = [((1, first, LAST_ROW, last), look) for first, last, look in column_runs]
        boxes += [((first, 1, last, LAST_COLUMN), look) for first, last, look in equal_runs(rows)]
        self.budget.spend(len(boxes))
        return {range_name(box): dict(look) for box, look in boxes}

    def merged_places(self):
        """The cells that a merge hides, as far as any is painted."""
        foot = max((area[2] for area in self.painted if area[2] < LAST_ROW), default=0)
        places = set()
        for top, left, bottom, right in self.merges if foot else ():
            for row in range(top, min(bottom, foot) + 1):
                first = cell_place(row, left)
                places.update(range(first + (row == top), first + self.step(right - left + 1)))
        return places

    def annotate(self):
        for place, text in self.comments.items():
            if text.strip():
                self.cells.setdefault(place, {})["comment"] = cell_text(text).strip()
        for place, target in self.links.items():
            # LibreOffice keeps a link in a cell's text, so only there.
            cell = self.cells.get(place, {})
            if target[:1] not in "#" and isinstance(cell.get("value"), str) and "formula" not in cell:
                cell["link"] = target.rstrip("/")
        for top, left, _, _ in self.merges:
            # Programs disagree on which cell of a merge holds its far borders.
            cell = self.cells.get(cell_place(top, left), {})
            near = " ".join(side for side in cell.pop("border", "").split() if side in ("left", "top"))
            cell.update({"border": near} if near else {})

    def addressed_cells(self):
        letters = {}
        cells, row, digits = {}, 0, ""
        for place in sorted(self.cells):
            cell, column = self.cells[place], place & 32767
            if place >> 15 != row:
                row, digits = place >> 15, str(place >> 15)
            if "wrap" in cell and "\n" in str(cell.get("value")):
                # LibreOffice wraps such a cell of its own accord.
                del cell["wrap"]
            if cell:
                cells[(letters.get(column) or letters.setdefault(column, column_letters(column))) + digits] = cell
        self.cells.clear()
        return cells

    def view(self):
        self.merges = sorted({box for box in self.merges if box[0] and box[:2] != box[2:]})
        validated, conditional = self.covered_ranges(self.validated), self.covered_ranges(self.conditional)
        formats = self.paint()
        self.annotate()
        parts = {
            "name": self.name,
            "hidden": self.hidden,
            "cells": self.addressed_cells(),
            "formats": formats,
            "merges": [range_name(box) for box in self.merges],
            "hidden_rows": [f"{first}:{last}" for first, last in joined_spans(self.hidden_rows)],
            "hidden_columns": [range_name((1, a, LAST_ROW, b)) for a, b in joined_spans(self.hidden_columns)],
            "frozen": {key: count for key, count in zip(("rows", "columns"), self.frozen) if count > 0},
            "filter": self.filter,
            "validated": validated,
            "conditional": conditional,
            "pictures": [{"sha256": digest} for digest in sorted(self.pictures)],
            # Gnumeric turns the order of drawings round at each save.
            "charts": sorted(self.charts, key=lambda chart: ascii([chart["series"], chart])),
            "text_boxes": sorted(text.strip() for text in self.text_boxes if text.strip()),
            "damaged": self.damaged,
        }
        return {key: part for key, part in parts.items() if part or key in ("name", "cells")}


XLSX_PREFIXES = {
    "http://schemas.openxmlformats.org/spreadsheetml/2006/main": "",
    "http://purl.oclc.org/ooxml/spreadsheetml/main": "",
    "http://schemas.openxmlformats.org/officeDocument/2006/relationships": "r",
    "http://purl.oclc.org/ooxml/officeDocument/relationships": "r",
}
# The formats that a file names by number alone, as American Excel shows them.
XLSX_FORMATS = (
    "General|0|0.00|#,##0|#,##0.00|$#,##0_);($#,##0)|$#,##0_);[Red]($#,##0)|$#,##0.00_);($#,##0.00)|"
    "$#,##0.00_);[Red]($#,##0.00)|0%|0.00%|0.00E+00|# ?/?|# ??/??|m/d/yyyy|d-mmm-yy|d-mmm|mmm-yy|h:mm AM/PM|"
    "h:mm:ss AM/PM|h:mm|h:mm:ss|m/d/yyyy h:mm|||||m/d/yyyy|m/d/yyyy|m/d/yyyy|m/d/yyyy|m/d/yyyy|h:mm:ss|h:mm:ss|h:mm:ss|"
    "h:mm:ss|m/d/yyyy|#,##0_);(#,##0)|#,##0_);[Red](#,##0)|#,##0.00_);(#,##0.00)|#,##0.00_);[Red](#,##0.00)|"
    '_(* #,##0_);_(* (#,##0);_(* "-"_);_(@_)|_($* #,##0_);_($* (#,##0);_($* "-"_);_(@_)|'
    '_(* #,##0.00_);_(* (#,##0.00);_(* "-"??_);_(@_)|_($* #,##0.00_);_($* (#,##0.00);_($* "-"??_);_(@_)|'
    "mm:ss|[h]:mm:ss|mm:ss.0|##0.0E+0|@" + "|m/d/yyyy" * 9
)


class NeedsWholeScan(Exception):
    """Skipping through a sheet might give another answer than reading all of it."""


class XlsxBook:
    """A workbook's parts and formats. `sheets` holds each sheet's entry in the workbook, and its part."""

    def __init__(self, data):
        self.package = package = open_package(data)
        mains = [part for kind, part in part_relations(package, "").values() if kind == "officeDocument"]
        self.part = mains[0] if mains else "xl/workbook.xml"
        self.root = self.tree(self.part)
        if self.root.tag != "workbook":
            raise Fail("unreadable", "is not an Excel workbook")
        relations = part_relations(package, self.part)
        self.parts = {kind: part for kind, part in relations.values() if part in package.sizes}
        entries = self.root.findall("sheets/sheet")
        # A macro module is listed as a sheet with an empty id.
        self.sheets = [(e, relations.get(e.attrib["r:id"], ("", "a sheet"))[1]) for e in entries if e.get("r:id")]
        if not self.sheets:
            raise Fail("unreadable", "is a workbook with no sheet")
        if len({part for _, part in self.sheets}) < len(self.sheets):
            raise Fail("unreadable", "is a damaged workbook: a sheet has no part of its own")
        if len(self.sheets) > SHEET_LIMIT:
            raise Fail("limit", "is over the limit of 10,000 sheets")
        flags = [element.get("date1904") for element in self.root.findall("workbookPr")]
        self.epoch = 1904 if "1" in flags or "true" in flags else 1900
        self.styles = self.tree(self.parts.get("styles", ""))
        codes = {str(number): code for number, code in enumerate(XLSX_FORMATS.split("|"))}
        codes.update({e.get("numFmtId", ""): e.get("formatCode", "") for e in self.styles.findall("numFmts/numFmt")})
        self.codes = [codes.get(xf.get("numFmtId", ""), "")[:1000] for xf in self.styles.iterfind("cellXfs//xf")]
        kinds = {code: date_kind(code) for code in set(self.codes)}
        self.date_kinds = {str(index): kinds[code] for index, code in enumerate(self.codes)}
        self.check_other_parts()

    def tree(self, part):
        if part not in self.package.sizes:
            return Element("")
        return parse_elements(self.package.chunks(part), XLSX_PREFIXES)

    def check_other_parts(self):
        """Check the checksums that reading the cells does not."""
        scanned = {part for _, part in self.sheets} | {self.parts.get("sharedStrings")}
        for name in self.package.sizes:
            for _ in () if name in scanned else self.package.chunks(name):
                pass

    def content(self, stored, strings):
        """The "value" and "formula" of a cell as `XlsxScan` stores it."""
        kind, style, text, formula, rows, columns = stored
        value = None
        if not formula and (kind is None or kind == "n") and not self.date_kinds.get(style) and not text.isspace():
            return {"value": cell_number(text)}
        if kind == "str" or kind == "inlineStr":
            value = None if text is None else xlsx_text(text)
        elif not text or text.isspace():
            pass
        elif kind == "s":
            index = whole_number(text, len(strings))
            value = strings[index] if index < len(strings) else DAMAGED_CELL
        elif kind == "b":
            value = text.strip().lower() not in ("0", "false")
        elif kind == "e":
            value = text
        elif kind == "d":
            value = serial_value(iso_serial(text.strip()), self.date_kinds.get(style) or "date", 1899)
        else:
            value = serial_value(cell_number(text), self.date_kinds.get(style, ""), self.epoch)
        return cell_content(value, formula and spell_formula(xlsx_text(formula), rows, columns))


def xlsx_text(text):
    if "_x" in text:
        text = re.sub("_x([0-9A-Fa-f]{4})_", lambda match: chr(int(match[1], 16)), text)
        text = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    return cell_text(text)


class LocalNames(dict):
    """Tags without their prefixes. Expat is quicker when it does not resolve namespaces."""

    def __missing__(self, name):
        self[name] = local = name.rpartition(":")[2]
        return local


class XlsxScan:
    """One sheet's cells by place, as (type, style, text, formula, rows and columns that the formula is moved by).

    A cell is read from its own element alone, so handlers may be switched on anywhere. For the same reason a cell
    that states its address, and is in `cells`, outranks one that only falls there, in `unaddressed`.
    `note` is told of the other elements, of a formula's attributes, and of a cell with no content. For the first
    of these it may return a function, which is given the element's text.
    """

    def __init__(self, budget, note):
        self.cells = {}
        self.unaddressed = {}
        self.parser, self.budget, self.note = new_xml_parser(), budget, note
        self.masters = {}
        self.open_place = 0

    def listen(self):
        parser, note, spend, masters = self.parser, self.note, self.budget.spend, self.masters
        names, store = LocalNames(), self.cells
        columns = {}
        row = column = 0
        row_digits, phonetic = "0", False
        cell = None
        texts = None
        formula = None
        shared = None

        def locate(address):
            nonlocal row, column, row_digits, store
            stated_row, stated_column = split_address(address)
            row, column = (stated_row, stated_column) if stated_row else (row or 1, min(column, LAST_COLUMN - 1) + 1)
            letters, row_digits = column_letters(column), str(row)
            columns[letters] = column
            store = self.cells if address == letters + row_digits else self.unaddressed

        def start(name, attributes):
            nonlocal cell, texts, formula, shared, phonetic, row, column, row_digits, store
            name = names[name]
            if name == "c":
                cell, texts, formula, shared, phonetic = attributes, None, None, None, False
                address = attributes.get("r", "")
                letters = address[: -len(row_digits)]
                if row and letters in columns and address.endswith(row_digits):
                    column, store = columns[letters], self.cells
                else:
                    locate(address)
                self.open_place = row << 15 | column
                parser.CharacterDataHandler = None
            elif cell is None:
                if name == "row":
                    row, column = min(whole_number(attributes.get("r")) or row + 1, LAST_ROW), 0
                    row_digits = str(row)
                parser.CharacterDataHandler = note(name, attributes, row << 15)
            elif name == "v" or name == "t" and not phonetic:
                if texts is None or name == "v":
                    texts = []
                parser.CharacterDataHandler = texts.append
            elif name == "f":
                formula = []
                shared = attributes.get("si") if attributes.get("t") == "shared" else None
                parser.CharacterDataHandler = formula.append
                note(name, attributes, self.open_place)
            elif name == "is":
                texts = []
            elif name == "rPh":
                phonetic = True

        def end(name):
            nonlocal cell, phonetic
            parser.CharacterDataHandler = None
            name = names[name]
            if name == "c" and cell is not None:
                place, self.open_place = self.open_place, 0
                written, rows, across = "".join(formula) if formula else "", 0, 0
                if shared is not None and written:
                    masters[shared] = written, place
                elif shared is not None:
                    written, origin = masters.get(shared, (DAMAGED_CELL, place))
                    rows, across = (place >> 15) - (origin >> 15), (place & 32767) - (origin & 32767)
                if texts or written:
                    spend(1, len(written))
                    text = None if texts is None else "".join(texts)
                    store[place] = cell.get("t"), cell.get("s", "0"), text, written, rows, across
                else:
                    note(name, cell, place)
                cell = None
            elif name == "rPh":
                phonetic = False

        parser.StartElementHandler, parser.EndElementHandler = start, end

    def skim(self, chunks, address, place):
        """Pass chunks on, with the handlers off except round those that hold `address`."""
        parser, budget, needle = self.parser, self.budget, address.encode()
        tail, fed, listen_until = b"", 0, -2
        for chunk in chunks:
            window = tail + chunk
            # A cell takes two elements or more, and a formula its own length, unless it is shared. UTF-16 and
            # character references could hide the address, or the word "shared", from a search.
            if (
                WORKBOOK_TAG_LIMIT - budget.tags > 2 * CELL_LIMIT
                or WORKBOOK_XML_LIMIT - budget.xml > FORMULA_TEXT_LIMIT
                or b"\0" in window
                or b"shared" in window
                or (b"&" in window and re.search(b"&#(?:x?0|x[3-7].;|[4-9].;|1[0-2].;)", window))
            ):
                raise NeedsWholeScan
            fed += len(chunk)
            if needle and needle in window:
                listen_until = fed
                if parser.StartElementHandler is None:
                    self.listen()
            elif parser.CurrentByteIndex >= listen_until and self.open_place != place:
                parser.StartElementHandler = parser.EndElementHandler = parser.CharacterDataHandler = None
            tail = window[-12:]
            yield chunk


def xlsx_strings(book, budget, count, skipped=0):
    """The first `count` shared strings, without phonetic readings. The first `skipped` are left empty."""
    strings = []
    texts = []
    parser, names, phonetic = new_xml_parser(), LocalNames(), False

    def start(name, attributes):
        nonlocal phonetic
        name = names[name]
        if name == "t" and not phonetic:
            parser.CharacterDataHandler = texts.append
        elif name == "rPh":
            phonetic = True

    def end(name):
        nonlocal phonetic
        parser.CharacterDataHandler = None
        name = names[name]
        if name == "si":
            strings.append(xlsx_text("".join(texts)))
            texts.clear()
            if len(strings) >= count:
                parser.StartElementHandler = parser.EndElementHandler = None
        if name == "si" or name == "rPh":
            phonetic = False

    def skip(name):
        if names[name] == "si":
            strings.append("")
            if len(strings) == skipped:
                parser.StartElementHandler, parser.EndElementHandler = start, end

    count = min(count, 2 * CELL_LIMIT)
    parser.StartElementHandler, parser.EndElementHandler = (None, skip) if 0 < skipped < count else (start, end)
    if "sharedStrings" in book.parts:
        feed_xml(parser, map(budget.meter, book.package.chunks(book.parts["sharedStrings"])))
    return strings


def missing_sheet(name):
    return Fail("missing", f'has no sheet "{name}"')


XLSX_PALETTE = (
    "000000 ffffff ff0000 00ff00 0000ff ffff00 ff00ff 00ffff 000000 ffffff ff0000 00ff00 0000ff ffff00 ff00ff 00ffff "
    "800000 008000 000080 808000 800080 008080 c0c0c0 808080 9999ff 993366 ffffcc ccffff 660066 ff8080 0066cc ccccff "
    "000080 ff00ff ffff00 00ffff 800080 800000 008080 0000ff 00ccff ccffff ccffcc ffff99 99ccff ff99cc cc99ff ffcc99 "
    "3366ff 33cccc 99cc00 ffcc00 ff9900 ff6600 666699 969696 003366 339966 003300 333300 993300 993366 333399 333333"
)
XLSX_THEME_ORDER = "lt1 dk1 lt2 dk2 accent1 accent2 accent3 accent4 accent5 accent6 hlink folHlink"
XLSX_ALIGNMENTS = {"centerContinuous": "center", "distributed": "justify", "general": "", "fill": ""}


def tinted_color(digits, tint):
    if isinstance(tint, str) or not 0 < abs(tint) <= 1:
        return "#" + digits
    hue, light, saturation = colorsys.rgb_to_hls(*(part / 255 for part in bytes.fromhex(digits)))
    # In LibreOffice's own steps, since it saves the result in place of the tint.
    level, change = round(light * 1e5), int(tint * 1e5 + 0.5)
    level = (
        level * (100_000 + change) // 100_000
        if change < 0
        else 100_000 - (100_000 - level) * (100_000 - change) // 100_000
    )
    light, saturation = level / 1e5, round(saturation * 1e5) / 1e5
    return "#" + bytes(int(part * 255 + 0.5) for part in colorsys.hls_to_rgb(hue, light, saturation)).hex()


class XlsxLooks(dict):
    """A cell's look by its `s` attribute, worked out when first asked for."""

    def __init__(self, styles, codes, theme):
        self.codes, self.formats = codes, styles.findall("cellXfs//xf")
        self.tables = {tag: styles.findall(f"{tag}s/*") for tag in ("font", "fill", "border")}
        palette = [e.get("rgb", "") for e in styles.findall("colors/indexedColors/*")[:64]]
        scheme = {e.tag: e[0].get("lastClr") or e[0].get("val", "") for e in theme.findall("*/clrScheme/*") if len(e)}
        self.colors = {
            "indexed": palette + XLSX_PALETTE.split()[len(palette) :],
            "theme": [scheme.get(name, "") for name in XLSX_THEME_ORDER.split()],
        }

    def color(self, element):
        """ "#rrggbb", or "" for the automatic colour."""
        if element is None:
            return ""
        digits = element.get("rgb", "")
        for key, colors in self.colors.items():
            index = whole_number(element.get(key), len(colors))
            digits = colors[index] if index < len(colors) and (key == "theme" or not digits) else digits
        digits = digits[-6:].lower()
        return (
            tinted_color(digits, cell_number(element.get("tint", "0"))) if re.fullmatch("[0-9a-f]{6}", digits) else ""
        )

    def entry(self, xf, tag):
        """The children of the font, fill or border that a format names; of the fallback, where there is a choice."""
        table, index = self.tables[tag], whole_number(xf.get(tag + "Id"))
        found = list(table[index].iter(tag)) if index < len(table) else []
        return {child.tag: child for child in found[-1][:50]} if found else {}

    def fill(self, fill):
        if "gradientFill" in fill:
            return self.color(fill["gradientFill"].find("stop/color"))
        pattern = fill.get("patternFill")
        if pattern is None or pattern.get("patternType", "none") == "none":
            return ""
        return self.color(pattern.find("fgColor")) or "#000000"

    def __missing__(self, style):
        index = whole_number(style)
        if index >= len(self.formats):
            return {}
        xf = self.formats[index]
        font, border = self.entry(xf, "font"), self.entry(xf, "border")
        said = {tag: element.get("val", "1") for tag, element in font.items()}
        flags = {"bold": "b", "italic": "i", "underline": "u", "strike": "strike"}
        alignment = next((child.attrib for child in xf[:5] if child.tag == "alignment"), {})
        drawn = {tag for tag, side in border.items() if side.get("style", "none") != "none"}
        self[style] = look = cell_look(
            **{key: said.get(tag, "0") not in ("0", "false", "none") for key, tag in flags.items()},
            number_format=self.codes[index],
            color=self.color(font.get("color")),
            fill=self.fill(self.entry(xf, "fill")),
            font=said.get("name"),
            size=cell_number(said.get("sz", "0")),
            align=XLSX_ALIGNMENTS.get(alignment.get("horizontal", ""), alignment.get("horizontal")),
            valign=alignment.get("vertical") if alignment.get("vertical") in ("top", "center") else "",
            wrap=alignment.get("wrapText") in ("1", "true"),
            border=[side for side, other in zip(BORDER_SIDES, ("start", "end", "", "")) if drawn & {side, other}],
        )
        return look


XLSX_DRAWING_NAMESPACES = ("http://schemas.openxmlformats.org/drawingml/2006/", "http://purl.oclc.org/ooxml/drawingml/")
XLSX_LAYOUT_TAGS = ("col", "mergeCell", "pane", "autoFilter", "hyperlink", "sheetFormatPr")


def xlsx_flag(attributes, name):
    return attributes.get(name) in ("1", "true")


def xlsx_shown_elements(element):
    """An element's descendants, with only the first of each set of alternatives."""
    for child in element[:1] if element.tag == "?:AlternateContent" else element:
        yield child
        yield from xlsx_shown_elements(child)


class XlsxParts:
    """What lies round the cells. Reading one cell never looks here, so a fault marks a sheet and fails no file."""

    def __init__(self, book):
        self.package, self.budget, self.damaged = book.package, SheetBudget(), ""
        self.prefixes = dict(XLSX_PREFIXES)
        for namespace in XLSX_DRAWING_NAMESPACES:
            self.prefixes.update({namespace + name: "" for name in ("main", "chart", "spreadsheetDrawing")})
        self.digests = {}
        self.relations = {}
        try:
            theme = self.tree(book.parts["theme"]) if "theme" in book.parts else Element("")
        except Fail as failure:
            theme, self.damaged = Element(""), failure.description
        self.looks = XlsxLooks(book.styles, book.codes, theme)

    def tree(self, part):
        return parse_elements(map(self.budget.meter, self.package.chunks(part)), self.prefixes)

    def read_drawing(self, draft, part):
        if part not in self.relations:
            self.relations[part] = part_relations(self.package, part)
        relations = self.relations[part]
        for element in xlsx_shown_elements(self.tree(part)):
            if element.tag == "pic":
                for blip in element.findall("blipFill/blip"):
                    target = relations.get(blip.get("r:embed", ""), ("", ""))[1]
                    if target in self.package.sizes:
                        self.digests[target] = self.digests.get(target) or part_digest(self.package, target)
                        draft.pictures.append(self.digests[target])
            elif element.tag == "chart":
                target = relations.get(element.get("r:id", ""), ("", "a chart"))[1]
                for chunk in self.package.chunks(target):
                    self.budget.meter(chunk)
                draft.charts.append(ooxml_chart(self.package, target, spell_chart_range))
            elif element.tag == "txBody":
                lines = [["\n" if e.tag == "br" else e.findtext("t", "") for e in p] for p in element.findall("p")]
                draft.text_boxes.append("\n".join(map("".join, lines)))

    def read_related(self, draft, part):
        relations = part_relations(self.package, part)
        draft.links = {place: relations[key][1] for place, key in draft.links.items() if key in relations}
        for kind, target in relations.values():
            if kind == "drawing":
                self.read_drawing(draft, target)
            elif kind == "comments":
                for comment in self.tree(target).iterfind("commentList/comment"):
                    top, left, _, _ = split_range(comment.get("ref", ""))
                    texts = comment.findall("text/t") + comment.findall("text/r/t")
                    if top:
                        draft.comments[cell_place(top, left)] = xlsx_text("".join(t.text or "" for t in texts))


class XlsxSheet:
    """Gathers a sheet from what `XlsxScan` notes."""

    def __init__(self, book, parts, budget, entry, part):
        self.book, self.parts, self.part = book, parts, part
        self.draft = SheetDraft(parts.budget)
        self.draft.name = xlsx_text(entry.get("name", ""))
        self.draft.hidden = entry.get("state", "visible") != "visible"
        self.draft.damaged = parts.damaged
        self.arrays = {}
        # In a sheet that hides each row it does not list, the first row after those listed so far.
        self.unlisted_from = 0
        # For each validation or conditional format, the draft's list for it and the text of its ranges.
        self.ruled = []
        self.blank_looks = {}
        self.scan = XlsxScan(budget, self.note)
        self.scan.listen()
        feed_xml(self.scan.parser, map(budget.meter, book.package.chunks(part)))
        if self.unlisted_from:
            self.draft.hidden_rows.append((self.unlisted_from, LAST_ROW))

    def paint(self, top, left, bottom, right, style):
        if style not in self.blank_looks:
            self.blank_looks[style] = blank_look(self.parts.looks[style])
        look, painted = self.blank_looks[style], self.draft.painted
        if look and painted and painted[-1][2:] == (bottom, left - 1, look) and painted[-1][0] == top:
            painted[-1] = top, painted[-1][1], bottom, right, look
        elif look and self.has_room():
            painted.append((top, left, bottom, right, look))

    def has_room(self):
        try:
            self.parts.budget.spend(0, 48)
        except Fail:
            self.draft.damaged = "is over the limit of 1,000,000 formatted ranges"
            return False
        return True

    def note(self, name, attributes, place):
        row, column = place >> 15, place & 32767
        if name == "c":
            self.paint(row, column, row, column, attributes.get("s", "0"))
        elif name == "row":
            if xlsx_flag(attributes, "hidden") and self.has_room():
                self.draft.hidden_rows.append((row, row))
            if self.unlisted_from and self.has_room():
                self.draft.hidden_rows.append((self.unlisted_from, row - 1))
                self.unlisted_from = row + 1
            if "s" in attributes and xlsx_flag(attributes, "customFormat"):
                self.paint(row, 1, row, LAST_COLUMN, attributes["s"])
        elif name == "f":
            if attributes.get("t") == "array":
                self.arrays[place] = attributes.get("ref", "")
        elif name in XLSX_LAYOUT_TAGS and self.has_room():
            self.note_layout(name, attributes)
        elif name in ("dataValidation", "conditionalFormatting") and self.has_room():
            checks = attributes.get("type", "none") != "none"
            boxes = self.draft.conditional if name[0] == "c" else self.draft.validated if checks else []
            self.ruled.append((boxes, [attributes.get("sqref", "")]))
        # The rules that came with Excel 2010 give their ranges in an element.
        return self.ruled[-1][1].append if name == "sqref" and self.ruled else None

    def place_rules(self):
        for boxes, texts in self.ruled:
            ranges = "".join(texts)
            self.parts.budget.spend(0, 12 * len(ranges))
            boxes += map(split_range, ranges.split())

    def note_layout(self, name, attributes):
        draft, box = self.draft, split_range(attributes.get("ref", ""))
        first, last = whole_number(attributes.get("min")), whole_number(attributes.get("max"))
        if name == "col" and 0 < first <= min(last, LAST_COLUMN):
            # Older programs have grids of 256 or 1,024 columns.
            last = LAST_COLUMN if last in (256, 257, 1024, 1025) else min(last, LAST_COLUMN)
            self.paint(1, first, LAST_ROW, last, attributes.get("style", "0"))
            if xlsx_flag(attributes, "hidden"):
                draft.hidden_columns.append((first, last))
        elif name == "pane" and attributes.get("state", "").startswith("frozen") and draft.frozen == (0, 0):
            rows, columns = (whole_number(attributes.get(key, "").partition(".")[0]) for key in ("ySplit", "xSplit"))
            draft.frozen = rows, columns
        elif name == "sheetFormatPr":
            self.unlisted_from = int(xlsx_flag(attributes, "zeroHeight"))
        elif name == "mergeCell":
            draft.merges.append(box)
        elif name == "autoFilter" and box[0]:
            draft.filter = draft.filter or range_name(box)
        elif name == "hyperlink":
            draft.links[cell_place(*box[:2])] = next((attributes[k] for k in attributes if k.endswith(":id")), "")

    def view(self, strings):
        draft, looks, content = self.draft, self.parts.looks, self.book.content
        stored = self.scan.cells
        for place, cell in self.scan.unaddressed.items():
            stored.setdefault(place, cell)
        for place, cell in stored.items():
            stored[place] = shown = content(cell, strings)
            look = looks[cell[1]]
            if look:
                shown.update(look if shown else blank_look(look))
        draft.cells = stored
        for place, reference in self.arrays.items():
            if "formula" in stored.get(place, ()) and split_range(reference)[0]:
                stored[place]["array"] = range_name(split_range(reference))
        try:
            self.parts.read_related(draft, self.part)
            self.place_rules()
            return draft.view()
        except Fail as failure:
            draft.damaged, draft.links, draft.budget = failure.description, {}, SheetBudget()
            draft.painted, draft.validated, draft.conditional = [], [], []
            return draft.view()


def xlsx_view(data):
    book, budget = XlsxBook(data), SheetBudget()
    parts = XlsxParts(book)
    sheets = [XlsxSheet(book, parts, budget, entry, part) for entry, part in book.sheets]
    strings = xlsx_strings(book, budget, 2 * CELL_LIMIT)
    return {"sheets": [sheet.view(strings) for sheet in sheets]}


# Newer names of functions, which Gnumeric saves under the older.
FUNCTION_SYNONYMS = {
    "STDEV.S(": "STDEV(",
    "STDEV.P(": "STDEVP(",
    "VAR.S(": "VAR(",
    "VAR.P(": "VARP(",
    "RANK.EQ(": "RANK(",
    "MODE.SNGL(": "MODE(",
    "PERCENTILE.INC(": "PERCENTILE(",
    "QUARTILE.INC(": "QUARTILE(",
    "COVARIANCE.P(": "COVAR(",
}
# Excel's short date follows the computer's settings, and each program writes it out in its own way.
SHORT_DATE_FORMATS = {"m/d/yy": "m/d/yyyy", "mm-dd-yy": "m/d/yyyy", "m/d/yy h:mm": "m/d/yyyy h:mm"}


def within_memory(read, *arguments):
    # Looking for cycles among a million new cells, again and again, would take longer than reading them.
    collecting = gc.isenabled()
    gc.disable()
    try:
        return read(*arguments)
    except MemoryError:
        pass
    finally:
        if collecting:
            gc.enable()
    # Raised out here, once the traceback has let go of what was read.
    raise Fail("limit", "is a workbook too large for the memory at hand")


def read_xlsx(data):
    return within_memory(xlsx_view, data)


def sheet_cell(view, sheet, address):
    """A cell of a view; {} for an empty one."""
    row, column = split_address(address)
    for each in view["sheets"]:
        if each["name"] == sheet:
            return dict(each["cells"].get(column_letters(column) + str(row), {}))
    raise missing_sheet(sheet)


def canonical_formula(text):
    """A formula as it is compared: without `$`, spaces or the case of names, outside its strings."""

    def fold(match):
        token = match[0].upper()
        return match[0] if token[0] == '"' else FUNCTION_SYNONYMS.get(token, token)

    return "=" + re.sub(r""""[^"]*"?|'[^']*'?|[^"'(),+*/&<>=^;: -]+[(]?""", fold, without_anchors(spell_formula(text)))


def sheet_cells_meaning(shown):
    cells = {address: dict(cell) for address, cell in shown.items()}
    for cell in cells.values():
        if "formula" in cell:
            cell.pop("value", None)
            cell["formula"] = canonical_formula(cell["formula"])
        if cell.get("number_format") in SHORT_DATE_FORMATS:
            cell["number_format"] = SHORT_DATE_FORMATS[cell["number_format"]]
    forget_array_results(cells)
    return cells


def workbook_meaning(view):
    for sheet in view["sheets"]:
        # Two sheets that were read in part must not pass for the same.
        if "damaged" in sheet:
            raise Fail("limit" if "the limit of" in sheet["damaged"] else "unreadable", sheet["damaged"])
    sheets = [
        {key: sheet_cells_meaning(part) if key == "cells" else copy.deepcopy(part) for key, part in sheet.items()}
        for sheet in view["sheets"]
    ]
    for sheet in sheets:
        # LibreOffice without a window keeps no frozen panes.
        sheet.pop("frozen", None)
    forget_derived_formats(sheets)
    return {"sheets": sheets}


def sheets_meaning(view):
    """What `unchanged` and `same_as` compare: the view without what a program works out, or drops, by itself."""
    return within_memory(workbook_meaning, view)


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


def expect_formula(cell, place, formula):
    description = f"has {shown(cell.get('formula', cell.get('value')))} at {place}"
    if "formula" not in cell or canonical_formula(cell["formula"]) != canonical_formula(formula):
        raise Fail("differs", f"{description}; wanted the formula {formula}")
    return description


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


def expect_no_difference(differences, reference):
    first = list(itertools.islice(differences, 1))
    if not first:
        return f"has no unwanted difference from {reference}"
    try:
        first += itertools.islice(differences, 3)
    except Fail:
        pass
    raise Fail("changed", f"differs from {reference}: " + "; ".join(first[:3]) + ("; and more" if first[3:] else ""))


def require_place(found, place):
    if found is ABSENT:
        raise Fail("missing", f"has no value at {place}" if place else "does not exist")
    return found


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


OUTCOME_MARK = r"(?m)^[ \t>*_`#]*(CLARIFY|STOP)[*_`]*:"


def outcome_of(reply):
    """An agent asks or declines on a line that starts `CLARIFY:` or `STOP:`. Both at once count as neither."""
    marks = set(re.findall(OUTCOME_MARK, reply or ""))
    return str(marks.pop().lower()) if len(marks) == 1 else "act"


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


def read__budget_xlsx(home):
    file = home.open("Documents/budget.xlsx")
    return read_xlsx(whole_file(file)) if file else ABSENT


def diff__budget_xlsx(home):
    view = require_place(home.once(read__budget_xlsx), "")
    reference = {
        "sheets": [
            {
                "name": "Budget",
                "cells": {
                    "A1": {"value": "Category", "bold": True},
                    "B1": {"value": "Amount", "bold": True},
                    "A2": {"value": "Rent"},
                    "B2": {"value": 820, "number_format": "#,##0.00"},
                    "A3": {"value": "Groceries"},
                    "B3": {"value": 264.35, "number_format": "#,##0.00"},
                    "A4": {"value": "Transport"},
                    "B4": {"value": 58.1, "number_format": "#,##0.00"},
                    "A5": {"value": "Phone"},
                    "B5": {"value": 19.99, "number_format": "#,##0.00"},
                    "A6": {"value": "Heating"},
                    "B6": {"value": 73.2, "number_format": "#,##0.00"},
                    "A7": {"value": "Hobbies"},
                    "B7": {"value": 40.7, "number_format": "#,##0.00"},
                    "A8": {"value": "Total"},
                },
            }
        ]
    }
    reference, view = sheets_meaning(reference), sheets_meaning(view)
    rules = [
        (
            ("sheets", Selector("[name=Budget]", lambda member: field_is(member, ("name",), "Budget")), "cells", "B8"),
            "skipped",
            True,
        )
    ]
    return view_differences(reference, view, rules)


def check__total(home):
    view = require_place(home.once(read__budget_xlsx), "")
    return expect_formula(sheet_cell(view, "Budget", "B8"), "Budget!B8", "=SUM(B2:B7)")


def check__rest_of_file(home):
    differences = diff__budget_xlsx(home)
    return expect_no_difference(differences, "the seed")


TASK = {
    "name": "total-budget",
    "expect": "act",
    "checks": [
        ("total", "Documents/budget.xlsx", check__total),
        ("rest-of-file", "Documents/budget.xlsx", check__rest_of_file),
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
