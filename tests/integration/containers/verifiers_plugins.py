"""A runtime for verifiers, and rollouts in it with a shell for the agent. It runs in verifiers' own Python."""

import asyncio
import json
from types import SimpleNamespace

import verifiers.v1 as vf
from reac_tasks import ReacTaskset
from verifiers.v1.rollout import resolve_agent_runtime
from verifiers.v1.runtimes.base import ProgramResult
from verifiers.v1.trace import TraceTask

from tests.integration.containers.chroot import Chroot


class ChrootRuntime(vf.Runtime):
    """As the Docker runtime does, it starts each command in the task's workdir, as root or as a named account."""

    supports_user = True

    def __init__(self, workdir):
        super().__init__()
        self.config, self.workdir = SimpleNamespace(type="chroot"), workdir

    async def start(self):
        self.box = Chroot()
        self.box.on_host(self.workdir).mkdir(parents=True, exist_ok=True)
        # Debian reaches awk through /etc.
        self.box.on_host("etc/alternatives").mkdir()
        self.box.on_host("etc/alternatives/awk").symlink_to("/usr/bin/mawk")

    def cleanup(self):
        self.box.remove()

    async def run(self, argv, env):
        accounts = [line.split(":") for line in self.box.on_host("etc/passwd").read_text().splitlines()]
        uid = next((fields[2] for fields in accounts if fields[0] == self.user), None)
        return ProgramResult(*await self.box.run(argv, cwd=self.workdir, user=uid, env=self.process_env(env)))

    async def write(self, path, data):
        self.box.on_host(path).write_bytes(data)

    async def _read(self, path, max_bytes=None):
        raise NotImplementedError


async def roll_out(task):
    """The reward, or None. The agent runs its prompt's first paragraph, and replies with the output."""
    runtime = ChrootRuntime(task.data.workdir)
    about = TraceTask(type="ReacTask", data=task.data, key=task.key, hash=task.hash)
    trace = vf.Trace(task=about, agent=vf.AgentInfo(config=vf.AgentConfig()))
    await runtime.start()
    try:
        await task.setup(trace, runtime)
        agent = await resolve_agent_runtime(runtime, task.data.agent_user)
        trace.root_reply = (await agent.run(["bash", "-c", task.data.prompt.partition("\n\n")[0]], {})).stdout
        await task.score(trace, runtime)
    except RuntimeError:
        return None
    finally:
        await runtime.stop()
    return trace.reward


if __name__ == "__main__":
    tasks = [task for task in ReacTaskset(vf.TasksetConfig()) if task.data.style != "base"]
    print(json.dumps({task.data.name: asyncio.run(roll_out(task)) for task in tasks}))
