"""REA keeps the spaces that end a key file's value."""

import json

import pytest

from reac.reference.evaluate import evaluate
from reac.states.served import ServedState
from reac.validate.loading import load


def task(folder, value, seed):
    for state, text in (("seed", seed), ("end", "[a]\n# c\nprompt = > \n")):
        (folder / state).mkdir()
        (folder / state / "a.ini").write_text(text)
    check = {"kind": "value_equals", "file": "a.ini", "pointer": "/groups/a/prompt", "value": value}
    (folder / "task.json").write_text(json.dumps({"name": "t", "prompt": "Do.", "checks": [check]}))
    return load(folder)


@pytest.mark.parametrize(("value", "seed"), [("> ", "[a]\nprompt=>\n"), (">", "[a]\nprompt=$\n")])
def test_trailing_spaces_count_where_a_check_asks_for_them(value, seed, tmp_path):
    assert task(tmp_path, value, seed).failing_on_seed == ("check-1",)


def test_a_served_view_is_read_as_the_file_is(tmp_path):
    served = ServedState({}, {"a.ini": {"format": "keyfile", "view": {"groups": {"a": {"prompt": "> "}}}}})
    assert evaluate(task(tmp_path, ">", "[a]\n").task, served, "act", None)["passed"]
