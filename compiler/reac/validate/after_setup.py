"""The seed as the agent finds it, after the task's `delete_files` steps."""

from collections.abc import Callable

from reac.states.state import Kind, State
from reac.task.model import Task
from reac.task.paths import home_path


class _Without(State):
    def __init__(self, seed: State, deleted: set[str]) -> None:
        super().__init__(seed.folder, seed.homes)
        self.seed, self.deleted = seed, deleted

    def kind(self, path: str) -> Kind | None:
        kind = self.seed.kind(path)
        return None if kind == "file" and path in self.deleted else kind

    def lacks_bytes(self, path: str) -> bool:
        return self.seed.lacks_bytes(path)

    def files(
        self, root: str = "", skip: Callable[[str], bool] = lambda path: False, *, with_clutter: bool = False
    ) -> list[str]:
        return [path for path in super().files(root, skip, with_clutter=with_clutter) if path not in self.deleted]


def after_setup(task: Task, seed: State) -> State:
    listed = [step.args.get("paths") for step in task.setup if step.func == "delete_files"]
    # The registry checks a step's arguments, later.
    paths = [path for paths in listed if isinstance(paths, list) for path in paths if isinstance(path, str)]
    deleted = {inside for path in paths if (inside := home_path(path, task.home))}
    return _Without(seed, deleted) if deleted else seed
