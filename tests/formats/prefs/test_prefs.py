import pytest
from hypothesis import given
from hypothesis import strategies as st

from reac.formats.prefs.format import FORMAT
from reac.runtime.failure import Fail
from reac.runtime.values import equal

TEXTS = st.text("a é😀\"'\\/*#;()\r\n\tnux1")


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ('user_pref("a", true);', True),
        ("user_pref ( 'a' , 'it\\'s' ) ; # done", "it's"),
        ('\ufeffuser_pref("a",\r\n/* ; */ - 2147483648);', -(2**31)),
        ('user_pref("a", "1");', "1"),
        ('user_pref("a", 1); user_pref("a", +2);', 2),
        ('user_pref("a", "\\xc3\\xa9\\u00e9\\ud83d\\ude00\\n\\\\n");', "éé😀\n\\n"),
        ('user_pref("a", "/* // */);");', "/* // */);"),
        ('user_pref("a", 1);\n// user_pref("a", 2);\n/* user_pref("a", 3); */', 1),
    ],
)
def test_a_preference_has_the_value_that_firefox_reads(text, value):
    assert equal(FORMAT.read(text.encode()), {"prefs": {"a": value}})


def test_a_default_is_not_taken_for_the_users_choice():
    assert FORMAT.read(b'pref("a", 1, locked, sticky);') == {"prefs": {}, "defaults": {"a": 1}}


@pytest.mark.parametrize(
    "statement",
    [
        'user_pref("a", true)',
        'user_pref("a", True);',
        'user_pref("a", 1.5);',
        'user_pref("a", 1 2);',
        'user_pref("a", 2147483648);',
        'user_pref("a", "\\t");',
        'user_pref("a", "\\ud83d");',
        'user_pref("a", "open);',
        'user_pref("a", 1, locked);',
        "user_pref(a, 1);",
        "module.exports = {};",
    ],
)
def test_what_firefox_would_reject_is_refused_with_its_line(statement):
    with pytest.raises(Fail, match="line 2 is not"):
        FORMAT.read(f'user_pref("b", 1);\n{statement}\n'.encode())


@given(st.dictionaries(TEXTS, st.booleans() | st.integers(-(2**31), 2**31 - 1) | TEXTS))
def test_what_is_written_is_read_back(prefs):
    assert equal(FORMAT.read(FORMAT.write({"prefs": prefs})), {"prefs": prefs})


def test_a_script_of_the_same_name_is_not_taken_for_preferences():
    assert FORMAT.signature.sniff(b'/* mine */\n// more\nuser_pref("a", 1);')
    assert not FORMAT.signature.sniff(b"// A user.\nexport function user_pref(name) {}")
