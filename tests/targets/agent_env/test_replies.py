"""The patterns that agent-env tests a reply with, held against the evaluator."""

import json
import re
from pathlib import Path

from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from reac.reference.matching import fits
from reac.runtime.harness import outcome_of
from reac.runtime.values import ABSENT
from reac.targets.agent_env.replies import outcome_pattern, reply_pattern
from reac.task.load import parse_task
from reac.task.origin import Origin

THOROUGH = settings(max_examples=10 * settings().max_examples)
texts = st.text("sSß\u017f\ufb06t\ufb03fi\u0130.\n]", min_size=1, max_size=3)
simple = st.one_of(
    *(st.fixed_dictionaries({name: texts}) for name in ("equals", "contains", "starts_with", "ends_with")),
    *(
        st.fixed_dictionaries({name: st.lists(texts, min_size=1, max_size=2)})
        for name in ("one_of", "contains_in_order")
    ),
    st.sampled_from([{"empty": True}, {"empty": False}, {"equals": ""}]),
)
pairs = st.lists(simple, min_size=2, max_size=2)
matchers = st.one_of(
    simple, *(st.fixed_dictionaries(m) for m in ({"not": simple}, {"any_of": pairs}, {"all_of": pairs}))
)


def matches(pattern, reply):
    return bool(re.search(pattern, reply, re.DOTALL))


def reply_check(match):
    task = {"name": "t", "prompt": "p", "checks": [{"kind": "reply_matches", "match": match}]}
    return parse_task(Origin(Path("task.json"), json.dumps(task).encode())).checks[0]


PIECES = ["CLARIFY", "STOP", "STOP:", "CLARIFY:", "FAIL", "(ask)", ":", "\n", "\r", " ", "**", "x"]


@THOROUGH
@given(st.lists(st.sampled_from(PIECES), max_size=7), st.sampled_from([{}, {"stop": ["FAIL"], "clarify": ["(ask)"]}]))
def test_just_the_declared_outcomes_pattern_matches(pieces, words):
    reply = "".join(pieces)
    matching = [outcome for outcome in ("act", "clarify", "stop") if matches(outcome_pattern(outcome, words), reply)]
    assert matching == [outcome_of(reply, words)]


@THOROUGH
@given(matchers, st.booleans(), st.lists(texts, max_size=8))
@example({"equals": "Straße"}, True, ["STRASSE", "straße", "strase"])
@example({"contains": "f"}, True, ["\ufb03"])
def test_a_pattern_gives_the_evaluators_verdict(match, ignore_case, replies):
    check = reply_check({**match, "ignore_case": ignore_case})
    pattern = reply_pattern(check)
    assume(pattern is not None)
    for reply in ["", "".join(replies), *replies, *(text.upper() for text in match.values() if isinstance(text, str))]:
        assert matches(pattern, reply) == fits(reply or ABSENT, check.matcher), reply


def test_what_no_pattern_can_say_has_none():
    assert reply_pattern(reply_check({"contains": "Which of the offices is first?", "ignore_case": True})) is not None
    for match in ({"contains": "a", "loose": True}, {"has_number": 3}, {"not": {"equals": 3}}):
        assert reply_pattern(reply_check(match)) is None
