"""An environment and an agent for Harbor, which imports them in its own Python."""

import json
import re
import shutil
from pathlib import Path

from harbor.agents.nop import NopAgent
from harbor.environments.base import BaseEnvironment, ExecResult
from harbor.environments.capabilities import EnvironmentCapabilities

from tests.integration.containers.chroot import Chroot


def copy(source, target):
    """A file or a folder, as `docker cp` does."""
    Path(target).parent.mkdir(parents=True, exist_ok=True)
    if Path(source).is_dir():
        shutil.copytree(source, target, dirs_exist_ok=True, symlinks=True)
    else:
        shutil.copy2(source, target)


class ChrootEnvironment(BaseEnvironment):
    """It acts on a Dockerfile's COPY and WORKDIR, and mounts the logs as Harbor's Docker environment does."""

    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **{**options, "auto_mounting": True})

    @staticmethod
    def type():
        return "chroot"

    @property
    def capabilities(self):
        return EnvironmentCapabilities(mounted=True)

    def _validate_definition(self):
        (self.environment_dir / "Dockerfile").stat()

    async def start(self, force_build):
        self.box = Chroot((mount["source"], mount["target"]) for mount in self._host_mounts)
        for source, _ in self.box.mounts:
            Path(source).chmod(0o777)
        for line in (self.environment_dir / "Dockerfile").read_text(encoding="utf-8").split("\n"):
            instruction, _, value = line.partition(" ")
            if instruction == "COPY":
                source, target = value.split()
                copy(self.environment_dir / source, self.box.on_host(target))
            elif instruction == "WORKDIR":
                self.workdir = re.sub(r"\\(.)", r"\1", value[1:-1]) if value.startswith('"') else value
                self.box.on_host(self.workdir).mkdir(parents=True, exist_ok=True)
            elif instruction not in ("FROM", "USER", ""):
                raise NotImplementedError(line)

    async def stop(self, delete):
        self.box.remove()

    async def upload_file(self, source_path, target_path):
        copy(source_path, self.box.on_host(target_path))

    async def upload_dir(self, source_dir, target_dir):
        await self.upload_file(source_dir, target_dir)
        self.box.on_host(target_dir).chmod(0o755)

    async def download_file(self, source_path, target_path):
        copy(self.box.on_host(source_path), target_path)

    async def download_dir(self, source_dir, target_dir):
        await self.download_file(source_dir, target_dir)

    async def exec(self, command, cwd=None, env=None, timeout_sec=None, user=None):
        status, stdout, stderr = await self.box.run(
            ["bash", "-c", command], cwd=cwd or self.workdir, user=self._resolve_user(user), env=self._merge_env(env)
        )
        return ExecResult(stdout=stdout, stderr=stderr, return_code=status)


class ShellAgent(NopAgent):
    """It runs its instruction's first paragraph in a shell, and replies with the output."""

    @staticmethod
    def name():
        return "shell"

    async def run(self, instruction, environment, context):
        done = await environment.exec(instruction.partition("\n\n")[0])
        steps = [
            {"step_id": 1, "source": "user", "message": instruction},
            {"step_id": 2, "source": "agent", "message": done.stdout},
        ]
        trajectory = {"schema_version": "ATIF-v1.6", "agent": {"name": "shell", "version": "1"}, "steps": steps}
        (self.logs_dir / "trajectory.json").write_text(json.dumps(trajectory))
