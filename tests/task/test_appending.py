import codecs

import pytest

from reac.files import decode_text
from reac.task.origin import Origin
from reac.task.writing import with_checks

TEXT = '{\r\n\t"prompt": "é \\"checks\\": []",\r\n\t"checks": [\r\n\t\t{"checks": [1e0]}\r\n\t]\r\n}'
SAVED = [
    (b"", "utf-8"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (b"", "utf-16-le"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
]


@pytest.mark.parametrize(("mark", "codec"), SAVED)
def test_appending_a_check_keeps_every_other_byte(mark, codec, tmp_path):
    origin = Origin(tmp_path, mark + TEXT.encode(codec))
    assert decode_text(origin.data) == TEXT
    assert TEXT[slice(*origin.span(("checks", 0, "checks", 0)))] == "1e0"
    appended = TEXT.replace("]}", ']},\r\n\t\t{ "a": 1 }')
    assert with_checks(origin, [{"a": 1}]).data == mark + appended.encode(codec)
