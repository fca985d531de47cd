"""Key files' dialects. Git's is held against git itself in tests/integration."""

import configparser
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reac.formats.keyfile.format import FORMAT
from reac.runtime.failure import Fail
from tests.formats.reading import best_format, is_unchanged, survives_mutation, view_of

SAMPLES = sorted((Path(__file__).parent / "samples").iterdir())
LINES = ["a = 1", "b: x=y", "c=", "d = e # f", "[t]", "  more", "\tg = 2", "    # note", "; note", "", "  [u]", "H = %"]


def groups(path, content, **options):
    return view_of(path, content, "keyfile", **options)["groups"]


@given(st.lists(st.sampled_from(LINES), max_size=10, unique=True))
def test_pythons_dialect_is_configparsers(lines):
    text = "\n".join(["[s]", "first =", *lines])
    parser = configparser.RawConfigParser()
    parser.optionxform = str
    try:
        parser.read_string(text)
    except configparser.ParsingError:
        with pytest.raises(Fail):
            groups("setup.cfg", text)
    else:
        assert groups("setup.cfg", text) == {name: dict(parser[name]) for name in parser.sections()}


@pytest.mark.parametrize(
    ("path", "text", "wanted"),
    [
        ("my.cnf", "[a]\nquick\nb = 1 ; c\n", {"a": {"quick": None, "b": "1"}}),
        ("a.ini", '[a] # x\nb = "1 ; 2" # c\nd = fg #fff\n', {"a": {"b": '"1 ; 2"', "d": "fg #fff"}}),
        ("a.ini", "[a]\nb: 1\nc = http://d\n", {"a": {"b": "1", "c": "http://d"}}),
        ("a.ini", "[a]\nb =\n  x=1\n  y\nc = 2\n", {"a": {"b": "\nx=1\ny", "c": "2"}}),
        ("a.ini", "[a]\nb = 1\n  c = 2\n", {"a": {"b": "1", "c": "2"}}),
        ("a.ini", "[a]\nb = C:\\\nc = 2\n", {"a": {"b": "C:\\", "c": "2"}}),
        ("php.ini", "[a]\nextension=gd\nextension=zip\n", {"a": {"extension": ["gd", "zip"]}}),
        ("a.desktop", "[a]\nExec=sh -c 'a ; b'\n", {"a": {"Exec": "sh -c 'a ; b'"}}),
        ("a.service", "[S]\nExecStart=a \\\n# c\n  -b\nE=1\nE=2\n", {"S": {"ExecStart": "a -b", "E": ["1", "2"]}}),
        (".gitconfig", '[Core]\nStat\n[x "A.b"]u="x # y" # z\n', {"core": {"stat": "true"}, "x.A.b": {"u": "x # y"}}),
        ("r/.git/config", "[a]\nfetch=1\nfetch=2\n[empty]\n", {"a": {"fetch": ["1", "2"]}}),
        ("a.properties", "! c\na b\nc\\ d:e\\\n  f\\n\ng\n", {"": {"a": "b", "c d": "ef\n", "g": ""}}),
        ("a.properties", "h=\\ud83d\\ude00 \n", {"": {"h": "😀 "}}),
    ],
)
def test_the_name_and_the_states_fix_the_dialect(path, text, wanted):
    assert best_format(path, text) == "keyfile"
    view = view_of(path, text, "keyfile")
    assert view["groups"] == wanted
    assert groups(path, FORMAT.write(view), states=[text]) == wanted


def test_what_the_agent_writes_cannot_change_the_dialect():
    plain = ["[a]\nb = 1\n"]
    assert groups("a.ini", "[a]\nb = 1 ; c\n", states=plain) == {"a": {"b": "1 ; c"}}
    with pytest.raises(Fail, match="line 2"):
        groups("a.ini", "[a]\nbare\n", states=plain)


def test_a_repeated_key_is_read_as_its_program_reads_it():
    once, twice = "[a]\nb = 1\n", "[a]\nb = 1\nb = 2\n"
    assert groups(".gitconfig", twice, states=[once]) == {"a": {"b": "2"}}
    assert groups("setup.cfg", twice, states=[once]) == {"a": {"b": ["1", "2"]}}


@pytest.mark.parametrize(
    ("path", "text"), [("grub.cfg", "set a=0\nmenuentry x {\n}\n"), ("a.ini", "milk\neggs\n"), ("a.txt", "[a]\nmilk\n")]
)
def test_a_script_or_a_list_stays_text(path, text):
    assert best_format(path, text) == "text"


@pytest.mark.parametrize(("version", "is_same"), [(1, False), (2, True)])
def test_version_1_compares_as_before(version, is_same, tmp_path):
    before, after = "[core]\n\teditor = vim  # mine\n", "[core]\neditor=vim\n"
    assert is_unchanged(tmp_path, ".gitconfig", before, after, version) == is_same


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.name)
def test_a_mutated_file_is_read_or_refused(sample):
    assert survives_mutation(sample, "keyfile") > 5
