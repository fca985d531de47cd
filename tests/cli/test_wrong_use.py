"""What every command does with arguments that make no sense."""

import json

import pytest

from tests.cli.running import reac
from tests.support import ROOT

TASK = ROOT / "golden" / "reprice-oats"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["check", TASK, TASK / "task.json"], "task.json: not a folder"),
        (["check", TASK, TASK / "end", "--reply", "All done. " * 40], "--reply takes a file"),
        (["show", TASK], "not a regular file"),
        (["chek", TASK], "Did you mean 'check'?"),
        (["check", TASK, "--bogus"], "--bogus"),
        (["compile", TASK, "--target", "agentenv"], "is not one of"),
        (["import", "scenario"], "Missing argument"),
    ],
)
def test_wrong_use_is_named_on_stderr_and_in_json(words, message):
    result = reac(*words, "--json")
    assert result.exit_code == 2
    assert message in result.stderr
    assert message in json.loads(result.stdout)["error"]
