"""Where there are two readers, they give the same view, or fail for the same reason, on damaged files too."""

import io
import json
import re
from collections.abc import Callable
from typing import Any

from hypothesis import given, settings
from hypothesis import strategies as st

from reac.formats.documents import read_document
from reac.formats.sheets.reader.workbook import read_xlsx, read_xlsx_cell, sheet_cell
from reac.formats.xml.reader import xml_view
from reac.runtime.failure import Fail
from reac.runtime.reading.text import line_blocks
from reac.task.model import Source
from tests.differential import office
from tests.differential.dice import AWKWARD, Dice
from tests.differential.homes import DAMAGE
from tests.differential.subjects import FORMATS
from tests.formats.xml import with_lxml

# Each goes in at the end of a tag, or between two.
_ATTRIBUTES = (
    *(' xml:id="1"', ' xml:space="odd"', ' xml:lang=""', ' q:a="1"', ' a="&nbsp;"', ' a="&#10;\t\r\n"', ' id="2"'),
    *(' xmlns=""', ' xmlns:p=""', ' xmlns:q="urn:p"', ' xmlns:q="a b"', ' xmlns="relative"', ' xmlns:q="é"', ' é="1"'),
    *(' xmlns:xml="http://www.w3.org/XML/1998/namespace"', ' xmlns:q="urn:a&amp;b"', ' t="s"', ' r="B4"'),
)
_MARKUP = (
    *("&nbsp;", "&#0;", "&#x1F95B;", "&#13;", "]]>", "<![CDATA[]]>", "<![CDATA[<!-- ]]>", "<!-- <![CDATA[ -->", " "),
    *(
        "<?a:b?>",
        "<?xml?>",
        "<!-- -- -->",
        "<a:b:c/>",
        "<!DOCTYPE g>",
        "<!DOCTYPE g []>",
        '<!DOCTYPE g PUBLIC " a  b" "">',
    ),
    *('<?xml version="1.1"?>', '<?xml version="1.0" encoding="latin1" standalone="yes"?>', "<row/>", "<c/>"),
)

each_seed = settings(max_examples=max(settings().max_examples, 250))
seeds = st.binary(min_size=8, max_size=8)


def damaged(dice: Dice, data: bytes) -> bytes:
    for _ in dice.times(0, 2):
        pattern, pieces = dice.pick((rb"/?>", _ATTRIBUTES), (rb"<", _MARKUP), (rb"(?s).", AWKWARD))
        spots = [match.start() for match in re.finditer(pattern, data[:4000])]
        if spots and dice.chance(0.75):
            at = dice.choice(spots)
            data = data[:at] + dice.choice(pieces).encode(errors="surrogatepass") + data[at:]
        else:
            data = dice.choice(list(DAMAGE.values()))(dice, data)
    return data


def reading(read: Callable[[], Any]) -> str:
    try:
        return json.dumps(read(), sort_keys=True)
    except Fail as failure:
        return failure.reason


def random_file(dice: Dice, format: str) -> bytes:
    new, write = FORMATS[format].new, FORMATS[format].write
    assert new is not None
    return damaged(dice, write(dice, new(dice)))


@each_seed
@given(seeds)
def test_xml_reads_as_with_lxml(seed: bytes) -> None:
    data = random_file(Dice(seed), "xml")
    assert reading(lambda: xml_view(io.BytesIO(data))) == reading(lambda: with_lxml.xml_view(data)), data


@each_seed
@given(seeds)
def test_streamed_lines(seed: bytes) -> None:
    data = random_file(Dice(seed), "text")
    streamed = reading(lambda: [line for block in line_blocks(io.BytesIO(data)) for line in block.split("\n")])
    assert streamed == reading(lambda: read_document(data, Source("a", "text")).view["lines"]), data


@each_seed
@given(seeds)
def test_one_cell_of_a_workbook(seed: bytes) -> None:
    dice = Dice(seed)
    parts = dice.choice(office.samples("xlsx"))
    sheet = dice.choice(re.findall(r'<sheet [^>]*?name="(\w+)"', parts["xl/workbook.xml"].decode()))
    parts = office.edit_office(dice, parts)
    name = dice.choice([name for name in parts if name.startswith("xl/")])
    data = office.write_office(dice, {**parts, name: damaged(dice, parts[name])})
    address = f"{dice.choice('ABC')}{dice.randint(1, 8)}"

    def from_whole() -> Any:
        cell = sheet_cell(read_xlsx(data), sheet, address)
        return {key: cell[key] for key in cell.keys() & {"value", "formula"}}

    assert reading(lambda: read_xlsx_cell(data, sheet, address)) == reading(from_whole), (name, sheet, address)
