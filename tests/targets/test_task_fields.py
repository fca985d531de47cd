"""`outcome_words` and `collect`, as validation and both evaluators take them."""

import runpy

import pytest

import reac
from tests.support import write_files
from tests.targets.folders import END, SEED, TODO, has_line, write_task

TABS = {"func": "browser_tabs", "file": "live/*tabs.json"}
GUARD = {"kind": "unchanged", "except": [TODO]}


def grader(task):
    """Whether a home passes, in both evaluators."""
    reac.compile(task, task.parent / "build", target="verifier")
    grade = runpy.run_path(str(task.parent / "build" / task.name / "verify.py"))["grade"]

    def passes(home, reply=None):
        passed = grade(home, "auto", reply)["passed"]
        assert reac.evaluate(reac.load(task), home, outcome="auto", reply=reply)["passed"] == passed
        return passed

    return passes


def test_a_harnesss_own_word_declares_an_outcome(tmp_path):
    words = {"stop": ["FAIL", "[n/a]"], "clarify": ["ASK_USER"]}
    task = write_task(tmp_path, end=SEED, expect="stop", outcome_words=words, checks=[{"kind": "unchanged"}])
    passes = grader(task)
    declining = ["FAIL", "No such menu.\r\n```FAIL```\r\n", "**FAIL**: no menu", "FAIL.", "[n/a]", "STOP: no"]
    others = ["FAILED", "FAIL is what it said", "It did not FAIL", "fail", "n", "FAIL\nASK_USER: which?", None]
    assert [reply for reply in declining + others if passes(task / "seed", reply)] == declining


@pytest.mark.parametrize("version", [1, 2])
def test_a_guard_passes_over_a_collected_file_and_nothing_beside_it(tmp_path, version):
    task = write_task(tmp_path, version=version, collect=[TABS], checks=[has_line("buy milk"), GUARD])
    passes = grader(task)
    assert passes(write_files(tmp_path / "collected", {**END, "live/*tabs.json": "[]"}))
    assert passes(write_files(tmp_path / "failed", {**END, "live/*tabs.json/error.txt": "no browser"}))
    assert not passes(write_files(tmp_path / "littered", {**END, "live/more-tabs.json": "[]"}))


def test_a_guard_that_names_a_collected_file_compares_it(tmp_path):
    live = {"live/tabs.json": '{"a": 1, "b": 1}'}
    guard = {"kind": "unchanged", "except": [TODO, {"file": "live/tabs.json", "pointer": "/a"}]}
    fields = {"collect": [{**TABS, "file": "live/tabs.json"}], "checks": [has_line("buy milk"), guard]}
    passes = grader(write_task(tmp_path, seed=SEED | live, end=END | live, version=2, **fields))
    assert passes(write_files(tmp_path / "a", {**END, "live/tabs.json": '{"a": 2, "b": 1}'}))
    assert not passes(write_files(tmp_path / "b", {**END, "live/tabs.json": '{"a": 1, "b": 2}'}))


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"outcome_words": {"stop": ["NO"], "clarify": ["NO"]}}, "both ask and decline"),
        ({"outcome_words": {"clarify": ["STOP"]}}, "both ask and decline"),
        ({"outcome_words": {"stop": ["**"]}}, "Markdown"),
        ({"collect": [{**TABS, "file": "../tabs.json"}]}, "from the home"),
        ({"collect": [TABS, {**TABS, "file": "live"}]}, "which an earlier step writes"),
        ({"collect": [TABS], "endpoints": {TODO: {"a": "/a"}}}, "graded on those alone"),
        ({"setup": [TABS]}, "file"),
    ],
)
def test_refusals(tmp_path, fields, message):
    with pytest.raises(reac.Refusal, match=message):
        reac.load(write_task(tmp_path, **fields))
