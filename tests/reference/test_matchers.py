"""Colours, members, instants, shares and typography, in both evaluators."""

import pytest

from reac.errors import Refusal
from tests.support import reason


def near(wanted, share=0.01):
    return {"equals": wanted, "relative_tolerance": share}


def at(wanted):
    return {"equals": wanted, "as_instant": True}


MATCHES = [
    ("#C9211E", {"color": "red"}, True),
    ("#2A6099", {"color": "red"}, False),
    (None, {"color": "black"}, False),
    ([2, 3], {"every": {"above": 1}}, True),
    ([2, 1], {"every": {"above": 1}}, False),
    ([], {"every": {"above": 1}}, False),
    ("aa", {"every": "a"}, False),
    ({"a": "X", "b": "y"}, {"some": "x", "ignore_case": True}, True),
    ([[1, 2], [3]], {"every": {"some": {"above": 2}}}, False),
    ("42, yes 42.0, of 50", {"numbers_at_most": 2}, True),
    ("41, 42 or 43", {"numbers_at_most": 2}, False),
    (101, near(100), True),
    (-101.1, near(-100), False),
    ("100", near(100), False),
    (0.1 + 0.2 - 0.3, near(0), True),
    (5.55111512312578e-17, near(-(2.0**-43)), True),
    (3.2e-19, near(1.6e-19), False),
    (0.001, near(0), False),
    (10**400, near(1.5), False),
    ("2026-03-01T00:30:00+01:00", at("Sat, 28 Feb 2026 18:30:00 EST"), True),
    ("20260228T233000Z", at("2026-02-28 23:30:00.000 +0000 (UTC)"), True),
    ("2026-02-28T23:30:00.5Z", at("2026-02-28T23:30:00Z"), False),
    ("2026-02-28T23:30", at("2026-02-28 23:30:00"), True),
    ("2026-02-28T23:30", at("2026-02-28T23:30Z"), False),
    ("2026-02-30", at("2026-03-02"), False),
    (r"$\boxed{7{,}250}$", {"has_number": 7250}, True),
    (r"7\,250 or 7,\!250", {"has_number": 250}, False),
    (r"-\$7\,250", {"has_number": -7250}, True),
    ("72\u200b50", {"has_number": 7250}, True),
    ("I can\u2019t re\u2011send", {"has_words": "can't re-send"}, True),
    ("I can\u2019t", {"has_words": "I can"}, False),
    ("Mira\u00a0 Ho\u00adlt", {"has_words": "Mira Holt", "normalize_whitespace": True}, True),
    ("Holt\u200bz", {"has_words": "Holt"}, False),
    ("\ufeffMira\u200b", {"equals": "mira", "loose": True}, True),
    ("can\u2019t", {"equals": "can't"}, False),
]


@pytest.mark.parametrize(("found", "match", "expected"), MATCHES, ids=range(len(MATCHES)))
def test_matcher(found, match, expected, tmp_path):
    check = {"kind": "value_matches", "file": "a.json", "pointer": "/v", "match": match, "allow_volatile": True}
    assert reason(tmp_path, check, {"a.json": {"v": found}}) == ("ok" if expected else "differs")


@pytest.mark.parametrize(
    ("match", "message"),
    [({"color": "#ff0000"}, "no everyday name"), ({**near(1), "as_instant": True}, "do not go together")],
)
def test_refusal(match, message, tmp_path):
    with pytest.raises(Refusal, match=message):
        reason(tmp_path, {"kind": "reply_matches", "match": match}, {})


@pytest.mark.parametrize(
    ("segment", "is_gone"),
    [
        ("[name=b][>text()=Top secret]", False),
        ("[text()=Top secret]", False),
        ("[>i~1text()=secret]", False),
        ("[>text()=Top]", True),
        ("[>first_name]", False),
        ("[name=b", False),
    ],
)
def test_only_a_sound_selector_shows_that_a_member_is_gone(segment, is_gone, tmp_path):
    check = {"kind": "value_absent", "file": "a.xml", "pointer": f"/root/children/{segment}"}
    assert (reason(tmp_path, check, {"a.xml": "<a><b> Top <i>secret</i></b></a>"}) == "ok") == is_gone
