"""Stand-ins for what needs Docker or a model. agent-env loads them; all of its other steps run as released."""

from agent_env.entity.refs import EntityRef
from agent_env.env.env import DeployedSandboxEnv, Env
from agent_env.providers.sandbox_providers.local_sandbox import LocalSandboxProvider
from agent_env.task_step.context import PromptResponse
from agent_env.task_step.task_step import TaskStep


class RunningApp(Env):
    """An app that already listens at `url`, with a local sandbox for its host."""

    type = "running_app"
    description = "an app that a test started"

    def __init__(self, id, version, url):
        super().__init__(id, version)
        self.url = url

    def to_dict(self):
        return super().to_dict() | {"url": self.url}

    @classmethod
    def from_dict(cls, data):
        return cls(data["id"], data.get("version"), data["url"])

    async def deploy(self, **options):
        host = await LocalSandboxProvider().create_vm()
        place = {"mcp_url": f"{self.url}/mcp", "sandbox_id": host.sandbox_id, "sandbox_type": "local"}
        return DeployedSandboxEnv(env_id=self.id, env_version=self.version, env_provider_type=self.type, **place)


class Skipped(TaskStep):
    type = "skipped"
    entity_refs = ()

    @classmethod
    def from_dict(cls, data):
        return cls(**cls._base_from_dict(data))

    async def execute(self, context):
        return context


class StartRecording(Skipped):
    type = "start_computer_recording"
    entity_refs = (EntityRef.env("env_id"),)


class EndRecording(Skipped):
    type = "end_computer_recording"


class ScriptedAgent(Skipped):
    """Runs `script` in the sandbox's /app, and replies with `reply`."""

    type = "scripted_agent"

    def to_dict(self):
        return super().to_dict() | self.play

    @classmethod
    def from_dict(cls, data):
        step = super().from_dict(data)
        step.play = {key: data[key] for key in ("script", "reply")}
        return step

    async def execute(self, context):
        (machine,) = context.deployed_sandboxes or context.deployed_envs
        sandbox = await LocalSandboxProvider().get_sandbox(machine.sandbox_id)
        await sandbox.exec_script(f"set -e; cd '/app'; {self.play['script']}")
        context.prompt_responses.append(PromptResponse(self.id, self.play["reply"], step_id=self.id))
        return context
