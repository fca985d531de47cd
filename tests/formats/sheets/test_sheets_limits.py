"""Workbooks that are mangled, made to exhaust a reader, or made to fool the quick one."""

import functools
import gzip
import random
import re
import subprocess
import sys
from pathlib import Path
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reac.formats.sheets.format import FORMAT
from reac.formats.sheets.reader import cell_values
from reac.formats.sheets.reader.meaning import workbook_meaning
from reac.formats.sheets.reader.released_meaning import sheets_meaning
from reac.formats.sheets.reader.workbook import read_sheets, read_xlsx, read_xlsx_cell, sheet_cell
from reac.formats.sheets.reader.xlsx import one_cell
from reac.runtime.failure import Fail
from reac.runtime.reading.archive import Archive
from tests.formats.office.handmade import unzipped, zipped
from tests.formats.office.mangling import checked_outcome, mangled, mangled_xml
from tests.formats.office.rich_files import saved
from tests.formats.sheets.pivoted import pivot_workbook
from tests.formats.sheets.workbooks import gnumeric_file, ods_parts, rich_book, xlsx_parts

HERE = Path(__file__).parent / "samples"
CONTENT_KEYS = ("value", "formula", "is_text", "unprefixed")
DETAILED_PARTS = r"^xl/(worksheets/s|charts/|pivot\w+/p|tables/|styles|workbook)|content.xml|^styles"
ODD_WORDS = [b"", b"0", b"-1", b"1e308", b"99999999999", b"nan", b"x", b"A:XFD", b"(", b"'", b"{}", b"#", b"true"]
FULL_CELL = '<t:table-cell o:value-type="float" o:value="1"/>'
FILLED = '<s:style s:name="f" s:family="table-cell"><s:table-cell-properties fo:background-color="#ff0000"/></s:style>'
# Pieces of a sheet, each a way to put, or seem to put, something in B2.
PIECES = [
    '<c r="B2"><v>1</v></c>',
    "<c r='B2' t='s'><v>1</v></c>",
    '<c r="B2" t="s"><v>7</v></c>',
    '<c r="B2" s="1"><f>A1</f><v>43832</v></c>',
    '<c r="B2"/>',
    '<c r="b2"><v>2</v></c>',
    '<c r="&#66;2"><v>3</v></c>',
    '<c r="B&#x00000032;"><v>4</v></c>',
    '<c r="AB22"><v>5</v></c>',
    "<c><v>6</v></c>",
    '<!-- <c r="B2"><v>7</v></c> -->',
    '<c r="A2" t="str"><v><![CDATA[<c r="B2"><v>8</v></c>]]></v></c>',
    '<c r="B2"><c r="C2"><v>9</v></c><v>10</v></c>',
    '<c r="B2" t="inlineStr"><is><t>' + "long " * 20 + "</t></is></c>",
    '<c r="A1"><f t="shared" si="0">C3</f></c>',
    '<c r="B2"><f t="shared" si="0"/></c>',
    '</row><row r="2">',
    "</row><row>",
    "<x>" + " " * 80 + "</x>",
]


@functools.cache
def samples():
    gnumeric = gzip.decompress((HERE / "rich.gnumeric").read_bytes())
    return [saved(rich_book()), (HERE / "rich.ods").read_bytes(), gnumeric]


def mangled_workbook(data, chance):
    if data[:2] != b"PK" or chance.random() < 0.5:
        return mangled(data, chance)
    parts = unzipped(data)
    name = chance.choice([name for name in sorted(parts) if re.search("sheet1.xml$|^content|Strings|workbook", name)])
    return zipped({**parts, name: mangled_xml(parts[name], chance)})


def unshared(view):
    """A workbook's equal cells may be one object, which the other office formats do not allow themselves."""
    if isinstance(view, dict):
        return {key: unshared(member) for key, member in view.items()}
    return [unshared(member) for member in view] if isinstance(view, list) else view


def assert_readers_agree(data, sheet, address):
    def outcome(read):
        try:
            return {key: (type(part), part) for key, part in read().items() if key in CONTENT_KEYS}
        except Fail as failure:
            return failure.reason

    whole = outcome(lambda: sheet_cell(read_xlsx(data), sheet, address))
    assert outcome(lambda: read_xlsx_cell(data, sheet, address)) == whole
    return whole


@pytest.mark.parametrize("sample", range(3))
@given(seed=st.integers(0, 2**32))
def test_a_mangled_workbook_gives_a_view_or_a_refusal(sample, seed):
    data = mangled_workbook(samples()[sample], random.Random(seed))
    checked_outcome(lambda data: unshared([read_sheets(data), workbook_meaning(read_sheets(data))]), data)


@given(st.integers(0, 2**32), st.sampled_from(["A1", "C3", "A5", "B5", "D5", "E8", "Z9"]))
def test_the_quick_reader_agrees_on_mangled_files(seed, address):
    assert_readers_agree(mangled_workbook(samples()[0], random.Random(seed)), "My data", address)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@given(pieces=st.lists(st.sampled_from([*PIECES, "<"]), max_size=6), size=st.integers(1, 90))
def test_the_quick_reader_is_not_fooled_wherever_chunks_end(encoding, pieces, size):
    parts = xlsx_parts("<row>" + "".join(pieces) + "</row>", "<si><t>a</t></si><si><t>b</t></si><si/>", [14])
    parts["xl/s.xml"] = parts["xl/s.xml"].encode(encoding)
    data = zipped(parts)
    whole = unzipped(data)

    def chunks(archive, name):
        return (whole[name][start : start + size] for start in range(0, len(whole[name]), size))

    with mock.patch.object(Archive, "chunks", chunks):
        assert_readers_agree(data, "S", "B2")


STRING_PIECES = [
    "<si/>",
    "<si><t>a</t></si>",
    "<t>b</t>",
    "<si><rPh><si/><t>c</t></rPh><t>d</t></si>",
    "<si><si/></si>",
]


@given(st.lists(st.sampled_from(STRING_PIECES), max_size=5), st.integers(0, 6))
def test_the_quick_reader_skips_to_the_right_shared_string(pieces, index):
    parts = xlsx_parts(f'<row><c r="A1" t="s"><v>{index}</v></c></row>', "".join(pieces))
    assert_readers_agree(zipped(parts), "S", "A1")


@pytest.mark.parametrize(("count", "outcome"), [(100, {"value": (int, 1)}), (101, "limit")])
def test_both_readers_stop_at_the_same_count_of_cells(monkeypatch, count, outcome):
    monkeypatch.setattr(cell_values, "CELL_LIMIT", 100)
    monkeypatch.setattr(one_cell, "CELL_LIMIT", 100)
    rows = '<row><c r="A1"><v>1</v></c>' + "<c><v>2</v></c>" * (count - 1) + "</row>"
    assert assert_readers_agree(zipped(xlsx_parts(rows)), "S", "A1") == outcome


def test_a_fault_beside_the_cells_marks_the_sheet():
    parts = unzipped(samples()[0])
    data = zipped({**parts, "xl/drawings/drawing1.xml": b"<"})
    assert read_xlsx(data)["sheets"][0]["damaged"] == "holds mangled XML"
    assert assert_readers_agree(data, "My data", "B2") == {"value": (int, 1)}
    with pytest.raises(Fail, match="mangled XML"):
        sheets_meaning(read_xlsx(data))


def repeated_row(cell):
    return zipped(ods_parts(f'<t:table-row t:number-rows-repeated="{10**9}">{cell}</t:table-row>', FILLED))


def shared_widely():
    master = '<c><f t="shared" si="0">' + "A1+" * 2000 + "1</f></c>"
    return zipped(xlsx_parts("<row>" + master + '<c><f t="shared" si="0"/></c>' * 10_000 + "</row>"))


HOSTILE_WORKBOOKS = {
    "rows": lambda: repeated_row(FULL_CELL),
    "spaces": lambda: repeated_row(f'<t:table-cell><x:p><x:s x:c="{10**9}"/></x:p></t:table-cell>'),
    "fill": lambda: zipped(
        ods_parts(
            '<t:table-row t:number-rows-repeated="999999">'
            '<t:table-cell t:style-name="f" t:number-columns-repeated="999"/>'
            "</t:table-row>",
            FILLED,
        )
    ),
    "strings": lambda: zipped(xlsx_parts("", "<si><t>" + "a" * (129 << 20) + "</t></si>")),
    "tag": lambda: zipped(xlsx_parts('<row r="' + "1" * (34 << 20) + '"/>')),
    "unclosed elements": lambda: zipped(xlsx_parts("", "<a>" * 9_000_000)),
    "shared formulas": shared_widely,
    "nesting": lambda: gnumeric_file("<a>" * 999 + "</a>" * 999),
}


@pytest.mark.parametrize("name", HOSTILE_WORKBOOKS)
def test_a_hostile_workbook_is_refused_by_a_named_limit(name):
    program = (
        "import resource, sys; resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))\n"
        "from reac.formats.sheets.reader.workbook import read_sheets; read_sheets(sys.stdin.buffer.read())"
    )
    run = subprocess.run(
        [sys.executable, "-c", program], input=HOSTILE_WORKBOOKS[name](), capture_output=True, timeout=120
    )
    assert re.match(rb"reac.runtime.failure.Fail: \('limit', .*the limit of", run.stderr.splitlines()[-1])


@functools.cache
def detailed_samples():
    files = [(HERE / name).read_bytes() for name in ("featured.xlsx", "featured.ods", "pivot.ods")]
    return [unzipped(data) for data in (*files, pivot_workbook(top=3, hidden=[1], page=2))]


def with_mangled_details(parts, chance):
    """With odd words in a few attributes, since most rules and settings are told by those."""
    name = chance.choice([name for name in sorted(parts) if re.search(DETAILED_PARTS, name)])
    pieces = re.split(rb'(?<==")([^"]*)', parts[name])
    for _ in range(len(pieces) // 60 + 1):
        at = 2 * chance.randrange(len(pieces) // 2) + 1
        pieces[at] = chance.choice([*ODD_WORDS, pieces[at][:-1], pieces[2 * chance.randrange(len(pieces) // 2) + 1]])
    return zipped({**parts, name: b"".join(pieces)})


@pytest.mark.parametrize("sample", range(4))
@given(seed=st.integers(0, 2**32))
def test_mangled_rules_and_settings_give_a_view_or_a_refusal(sample, seed):
    def everything(data):
        view = FORMAT.rename(read_sheets(data), {"Charts": "C"})
        return unshared([view, workbook_meaning(view), *(aspect(view) for aspect in FORMAT.aspects.values())])

    checked_outcome(everything, with_mangled_details(detailed_samples()[sample], random.Random(seed)))
