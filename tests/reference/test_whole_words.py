"""What `has_words` takes for the edge of a word."""

import itertools

import pytest

from reac.reference.words import holds_words
from reac.runtime.matching.matchers import has_words
from tests.support import reason


@pytest.mark.parametrize(
    ("phrase", "holding", "lacking"),
    [
        ("Ann", ["Ann", "Anna and Ann", "Ann's", "_Ann_", "(Ann)"], ["Anna", "JoAnn", "Ann2", "Anné", "Ann\u0303", ""]),
        ("can", ["I can.", "'can'"], ["can't", "can\u2019t", "scan"]),
        ("$5", ["$5.", "US$5", "$5.00", "$5, then"], ["$50", "$5.50", "$5,000", "$5.001"]),
        ("3 items", ["all 3 items"], ["13 items", "1.3 items", "Q3 items"]),
        ("Aug 26", ["Aug 26th", "Aug 26, 2026"], ["Aug 260"]),
        ("Анна", ["это Анна"], ["Аннам"]),
        ("東京", ["それは東京です"], ["京都"]),
    ],
)
def test_a_phrase_starts_and_ends_at_an_edge(phrase, holding, lacking):
    for holds in (has_words, holds_words):
        assert [text for text in holding + lacking if holds(text, phrase)] == holding


def test_both_evaluators_cut_alike():
    for text in map("".join, itertools.product("at01.' ", repeat=5)):
        for phrase in (text[:1], text[:2], text[2:]):
            assert has_words(text, phrase) == holds_words(text, phrase), (text, phrase)


@pytest.mark.parametrize(("reply", "expected"), [("It is ANN.", "ok"), ("I cannot tell", "differs"), (None, "missing")])
def test_options_apply(reply, expected, tmp_path):
    check = {"kind": "reply_matches", "match": {"has_words": "Ann", "ignore_case": True}}
    assert reason(tmp_path, check, {}, reply=reply) == expected
