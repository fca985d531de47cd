"""The HUD recipe of docs/trainers.md, in whole rollouts. REAC_HUD names HUD's Python."""

import json

import pytest

from reac.resources import PACKAGE
from tests.integration.environments import python_of, run_in
from tests.targets.folders import TODO
from tests.targets.recipes import ROLLOUTS, compile_suite, recipe

pytestmark = pytest.mark.integration

LOCAL = {"HUD_TELEMETRY_ENABLED": "false", "HUD_CLI_ANALYTICS_ENABLED": "false", "HUD_SKIP_VERSION_CHECK": "1"}
PLAY = f"""
import asyncio, json
from hud import LocalRuntime
from hud.agents.base import Agent
from env import HOME, chore, env

class Scripted(Agent):
    async def __call__(self, run):
        assert "buy milk" in run.prompt
        with open(HOME / {TODO!r}, "a") as file:
            file.writelines(line + "\\n" for line in self.lines)
        run.trace.content = self.reply

async def play(lines, reply):
    agent = Scripted()
    agent.lines, agent.reply = lines, reply
    [run] = (await chore(task="add-milk").run(agent, runtime=LocalRuntime(env))).runs
    return run.reward, run.grade.info["task"]

print(json.dumps([asyncio.run(play(lines, reply)) for lines, reply, _ in {ROLLOUTS!r}]))
"""


def test_rollouts_get_their_scores(tmp_path):
    compile_suite(tmp_path)
    (tmp_path / "env.py").write_text(recipe("HUD"))
    output = run_in(tmp_path, python_of("REAC_HUD"), "-c", PLAY, path=[PACKAGE.parent], **LOCAL)
    assert json.loads(output.splitlines()[-1]) == [[score, "add-milk"] for _, _, score in ROLLOUTS]
