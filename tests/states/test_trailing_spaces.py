"""REA keeps the spaces that end a key file's value."""

import pytest

from reac.reference.evaluate import evaluate
from reac.states.served import ServedState
from reac.validate.loading import load
from tests.support import write_task


def task(folder, value, seed):
    states = {"seed": {"a.ini": seed}, "end": {"a.ini": "[a]\n# c\nprompt = > \n"}}
    check = {"kind": "value_equals", "file": "a.ini", "pointer": "/groups/a/prompt", "value": value}
    return load(write_task(folder, [check], states))


@pytest.mark.parametrize(("value", "seed"), [("> ", "[a]\nprompt=>\n"), (">", "[a]\nprompt=$\n")])
def test_trailing_spaces_count_where_a_check_asks_for_them(value, seed, tmp_path):
    assert task(tmp_path, value, seed).failing_on_seed == ("check-1",)


def test_a_served_view_is_read_as_the_file_is(tmp_path):
    served = ServedState({}, {"a.ini": {"format": "keyfile", "view": {"groups": {"a": {"prompt": "> "}}}}})
    assert evaluate(task(tmp_path, ">", "[a]\n").task, served, "act", None)["passed"]
