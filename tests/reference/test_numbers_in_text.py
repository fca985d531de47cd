"""What `has_number` finds in each spelling."""

import pytest

from reac.runtime.matching.prose_numbers import prose_numbers
from tests.support import reason

READINGS = {
    (1500,): ["1,500", "1 500", "1\u202f500", "1\xa0500", "1'500", "1\u2019500.00", "1.500,00", "1 500,00 €", "1.5k"],
    (1.5,): ["1.500", "1,5", "1,50 €", "1.5."],
    (0.5,): [".5", "0,500", "$.50"],
    (1500000,): ["1.500.000", "1,500,000", "15,00,000", "1.5M", "$1.5m", "1,5 Million", "15 hundred thousand", "1.5e6"],
    (-500,): ["-500", "\u2013500", "is \u2212$500", "$-500", "-USD 500", "($500.00)", " $(500) ", "(-500)"],
    (500,): [
        *("$500.00.", "500,-", "500kg", "500m", "500 km", "500th", "500%", "USD500", "Rs.500", "xxxx500", "INV-500"),
        *("- 500", "total\u2014500", "the roof ($500.00)", "**500**", "_500_", "共500元", "Q3 500", "12:30 500"),
        *("500 millionaires", "so...500"),
    ],
    (2026, 500): ["2026 500", "2026-01-13 500", "13.1.2026: 500", "2026-01-03T03:04:05Z, 500"],
    (1, 2, 3): ["1,2,3", "1, 2, 3", "1-2 or 3", "1%\u20132%, 3", "1/2 3", "1x2\u00d73", "1 2 3"],
    (500, 600): ["500€-600€", "$500-$600"],
    (-1.5, 2.5): ["-1.5,2.5"],
    (10**30 + 1,): [f"{10**30 + 1:,}.00"],
    (): ["Q3", "v1.2", "3f2a", "1.2.3", "3:45", "1/3/26", "3½", "1,500,2", "1e999", "9" * 500],
}


@pytest.mark.parametrize(("text", "numbers"), [(text, key) for key, texts in READINGS.items() for text in texts])
def test_a_spelling_has_one_reading(text, numbers):
    assert tuple(number for number in prose_numbers(text) if number is not None) == numbers


@pytest.mark.parametrize(
    ("reply", "match", "expected"),
    [
        ("1 500, 1'500, \u2013500 or 500k", {"has_number": 500}, "differs"),
        ("1.500,00", {"has_number": 1500}, "ok"),
        ("12,5", {"has_number": 5}, "differs"),
        ("Refund \u20139.75", {"equals": "refund 9.75", "loose": True}, "differs"),
        ("Refund \u20139.75", {"equals": "refund -9.75", "loose": True}, "ok"),
    ],
)
def test_both_evaluators_read_so(reply, match, expected, tmp_path):
    assert reason(tmp_path, {"kind": "reply_matches", "match": match}, {}, reply=reply) == expected


@pytest.mark.parametrize("piece", ["1", "1,", ",11", ".111", " 111", ":11", "x", "a", "a1", "-", " ", "$"])
def test_a_number_is_found_after_a_long_run(piece):
    assert list(prose_numbers("(1" + piece * 100_000 + "1! 7"))[-1] == 7
