"""Text in a legacy code page."""

import pytest

from reac.runtime.failure import Fail
from tests.formats.reading import best_format, is_unchanged, view_of

RUSSIAN = "Полить папоротники в пятницу и купить молоко."


@pytest.mark.parametrize(
    ("encoding", "line"),
    [
        ("cp1252", "Grüße aus dem Café"),
        ("cp1252", "It’s “5 €” – naïve"),
        ("cp1250", "Příliš žluťoučký kůň úpěl ďábelské ódy"),
        ("cp1251", RUSSIAN),
        ("koi8_r", RUSSIAN),
        ("cp1253", "Πότισε τις φτέρες την Παρασκευή"),
        ("cp932", "金曜日にシダに水をやること。"),
        ("gb18030", "星期五给蕨类植物浇水，然后去买一些牛奶。"),
    ],
)
def test_the_code_page_is_found(encoding, line):
    assert view_of("a.txt", f"To do\n{line}\n".encode(encoding), "text")["lines"] == ["To do", line]


@pytest.mark.parametrize(
    ("path", "template"), [("a.txt", "{}\n"), ("a.md", "{}\n"), ("a.csv", "n,note\n1,{}\n"), ("a.ini", "[a]\nb={}\n")]
)
def test_the_file_may_come_back_as_utf8_but_not_garbled(path, template, tmp_path):
    text = template.format(RUSSIAN)
    assert is_unchanged(tmp_path / "a", path, text.encode("cp1251"), text.encode("utf-8-sig"))
    assert not is_unchanged(tmp_path / "b", path, text.encode("cp1251"), text.encode("cp1251").decode("latin-1"))


def test_a_file_that_the_states_hold_as_utf8_may_not_come_back_in_a_code_page():
    with pytest.raises(Fail, match="encoding"):
        view_of("a.txt", "Café".encode("cp1252"), "text", states=["Café"])


def test_binary_data_is_not_text_and_version_1_knows_no_code_page():
    assert best_format("a.dat", bytes(range(1, 256))) is None
    assert [best_format("a.txt", b"Caf\xe9\n", version) for version in (1, 2)] == [None, "text"]
