import struct
from pathlib import Path

import pytest
from hypothesis import given

from reac.formats.dconf.format import FORMAT
from reac.formats.dconf.reader.gvariant import GVariantReader
from reac.runtime.failure import Fail
from reac.runtime.values import equal
from tests.formats.dconf.values import SETTINGS

# Made by `dconf compile`.
SAMPLE = (Path(__file__).parent / "samples/dconf/user").read_bytes()


def test_each_setting_shows_its_type_and_value():
    groups = FORMAT.read(SAMPLE)["groups"]
    assert groups["org.gnome.desktop.session"] == {"idle-delay": {"type": "u", "value": 600}}
    assert groups["org.gnome.desktop.input-sources"]["sources"]["value"] == [["xkb", "gb"], ["xkb", "fr"]]
    assert groups["org.example.v1%2E2"] == {
        "choice": {"type": "ms", "value": None},
        "window": {"type": "(iib)", "value": [800, 600, True]},
    }
    position = {"type": "a{sv}", "value": {"position": {"type": "i", "value": 0}}}
    assert groups["org.gnome.shell"]["app-picker-layout"]["value"] == [{"café.desktop": position}]


@given(SETTINGS)
def test_what_is_written_is_read_back(setting):
    view = {"groups": {"a.b": {"key": setting[0]}, "": {"top": setting[0]}}, "locks": ["/a/b/key"]}
    assert equal(FORMAT.read(FORMAT.write(view)), view)


@pytest.mark.parametrize(("kind", "value"), [("u", -1), ("u", "1"), ("i", True), ("s", 1), ("as", "a"), ("(ii)", [1])])
def test_a_database_cannot_hold_a_value_of_another_type(kind, value):
    assert not FORMAT.can_hold(SAMPLE, None, {"groups": {"a": {"b": {"type": kind, "value": value}}}})


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"[org/gnome]\na=1\n", "is not a dconf database"),
        (SAMPLE[:-9], "cut short"),
        (SAMPLE[:8] + struct.pack("<I", 1) + SAMPLE[12:], "version"),
        # A key that was renamed in place keeps its old hash, so GNOME does not find it.
        (SAMPLE.replace(b"idle-delay", b"idle-decay"), "mangled"),
    ],
)
def test_a_damaged_database_is_refused_with_the_cause(data, cause):
    with pytest.raises(Fail, match=cause):
        FORMAT.read(data)


def test_values_nested_without_end_are_refused():
    with pytest.raises(ValueError):
        GVariantReader("<").variant(b"\1\0y" + b"\0v" * 5000)
