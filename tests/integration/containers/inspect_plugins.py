"""A sandbox and a model for Inspect."""

from pathlib import Path

import inspect_ai
import yaml
from inspect_ai.model import ModelOutput, ModelUsage, get_model
from inspect_ai.util import ExecResult, SandboxEnvironment, sandboxenv

from tests.integration.containers.chroot import Chroot


@sandboxenv(name="chroot")
class ChrootSandbox(SandboxEnvironment):
    """It acts on the `user` and `working_dir` of the task's compose.yaml."""

    def __init__(self, service):
        super().__init__()
        self.box, self.user, self.workdir = Chroot(), service["user"], service["working_dir"].replace("$$", "$")
        self.box.on_host(self.workdir).mkdir(parents=True, exist_ok=True)

    @classmethod
    def is_docker_compatible(cls):
        return True

    @classmethod
    def config_files(cls):
        return ["compose.yaml"]

    @classmethod
    async def sample_init(cls, task_name, config, metadata):
        return {"default": cls(yaml.safe_load(Path(config).read_text())["services"]["default"])}

    @classmethod
    async def sample_cleanup(cls, task_name, config, environments, interrupted):
        environments["default"].as_type(cls).box.remove()

    async def exec(self, cmd, input=None, cwd=None, env=None, user=None, *limits, **named_limits):
        stdin = input.encode() if isinstance(input, str) else input
        status, *output = await self.box.run(cmd, cwd=cwd or self.workdir, user=user or self.user, env=env, stdin=stdin)
        return ExecResult(status == 0, status, *output)

    async def write_file(self, file, contents, **options):
        raise NotImplementedError

    async def read_file(self, file, text=True, **options):
        raise NotImplementedError


def evaluate(tasks, sandbox, repeats=1, **options):
    """The model runs its prompt's first paragraph in a shell `repeats` times, and replies with the output."""

    def answer(messages, tools, tool_choice, config):
        if sum(message.role == "tool" for message in messages) < repeats:
            output = ModelOutput.for_tool_call("mockllm", "bash", {"command": messages[0].text.partition("\n\n")[0]})
        else:
            output = ModelOutput.from_content("mockllm", messages[-1].text)
        # Without a count, the mock model downloads a tokenizer.
        output.usage = ModelUsage(input_tokens=1, output_tokens=1, total_tokens=2)
        return output

    model = get_model("mockllm/model", custom_outputs=answer)
    return inspect_ai.eval(tasks, model=model, sandbox=sandbox, display="none", fail_on_error=False, **options)


if __name__ == "__main__":
    # Inspect's command line, with a mock model that needs no tokenizer.
    from inspect_ai._cli.main import main
    from inspect_ai.model._providers.mockllm import MockLLM

    async def count_characters(self, text):
        return len(text)

    MockLLM.count_text_tokens = count_characters
    main()
