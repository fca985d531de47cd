"""`reac skill`, and the commands that the skill gives."""

import json
import re

import yaml

from tests.cli.running import reac
from tests.examples import run_example
from tests.support import write_files

BEFORE = {"Documents/orders.csv": "item,price\nlamp,40\nrug,85\n", "Documents/letter.txt": "Dear Ana,\n"}
AFTER = BEFORE | {"Documents/total.txt": "The total is 125 euros.\n"}


def skill(*flags):
    return reac("skill", *flags).stdout


def test_it_is_a_skill():
    _, front, body = skill().split("---\n", 2)
    fields = yaml.safe_load(front)
    assert fields["name"] == "reac"
    assert 0 < len(fields["description"]) <= 1024
    assert len(body.splitlines()) < 500
    assert json.loads(skill("--json")) == {"name": "reac", "text": skill()}


def test_its_commands_lead_to_an_audited_task(tmp_path):
    write_files(tmp_path / "before", BEFORE)
    write_files(tmp_path / "after", AFTER)
    printed = {}
    for line in "".join(re.findall(r"(?ms)^```sh\n(.*?)^```", skill())).splitlines():
        output = run_example("sh", line, tmp_path)
        if not line.startswith("cp "):
            printed.setdefault(line.split()[1], []).append(json.loads(output))

    asked, answered = printed["draft"]
    assert [question["id"] for question in asked["questions"]] == ["total-txt"]
    assert answered["questions"] == []
    assert [label["task_agrees"] for label in printed["label"]] == [True, True]
    assert printed["audit"][-1]["clean"]
    fields = {key for results in printed.values() for result in results for key in result}
    assert set(re.findall(r"(?m)^\| `(\w+)` \|", skill())) <= fields
