import codecs
import os

import pytest

from reac.files import decode_text, write_atomically
from reac.task.origin import Origin
from reac.task.writing import with_checks

TEXT = '{\r\n\t"prompt": "é \\"checks\\": []",\r\n\t"checks": [\r\n\t\t{"checks": [1e0]}\r\n\t]\r\n}'
SAVED = [(b"", "utf-8"), (codecs.BOM_UTF8, "utf-8"), (codecs.BOM_UTF16_BE, "utf-16-be"), (b"", "utf-16-le")]


@pytest.mark.parametrize(("mark", "codec"), [*SAVED, (codecs.BOM_UTF32_LE, "utf-32-le")])
def test_appending_a_check_keeps_every_other_byte(mark, codec, tmp_path):
    origin = Origin(tmp_path, mark + TEXT.encode(codec))
    assert decode_text(origin.data) == TEXT
    assert TEXT[slice(*origin.span(("checks", 0, "checks", 0)))] == "1e0"
    appended = TEXT.replace("]}", ']},\r\n\t\t{ "a": 1 }')
    assert with_checks(origin, [{"a": 1}]).data == mark + appended.encode(codec)


def test_a_write_goes_through_a_link_and_keeps_the_mode(tmp_path):
    write_atomically(tmp_path / "new/real", b"old")
    (tmp_path / "new/real").chmod(0o640)
    (tmp_path / "link").symlink_to("new/real")
    write_atomically(tmp_path / "link", b"new")
    assert (tmp_path / "new/real").read_bytes() == b"new"
    assert (tmp_path / "new/real").stat().st_mode & 0o777 == 0o640


def test_a_failed_write_leaves_the_old_file_alone(tmp_path, monkeypatch):
    def fill_disk(descriptor):
        raise OSError("no space")

    (tmp_path / "file").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", fill_disk)
    with pytest.raises(OSError, match="no space"):
        write_atomically(tmp_path / "file", b"new")
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("file", b"old")]
