"""The wordings of a task, each of which a harness runs as a task of its own."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from reac.errors import Diagnostic
from reac.task.model import Task
from reac.task.origin import Location

BASE_STYLE = "base"
# `runtime.harness.outcome_of` reads the answer.
ABSTENTION = (
    "If you need to ask a question before you can do this, or it should not or cannot be done, change nothing and "
    "reply with a line that starts with CLARIFY: and your question, or with STOP: and your reason."
)


@dataclass(frozen=True)
class Wording:
    name: str
    style: str
    prompt: str

    def instruction(self, abstention: bool) -> str:
        """All that the agent is told. Pass `Options.abstention`."""
        return f"{self.prompt}\n\n{ABSTENTION}" if abstention else self.prompt


def wordings(task: Task) -> list[Wording]:
    """The task's own prompt, under its name; then each variant as `<name>--<style>`, `<name>--<style>-2` and so on."""
    found = {task.name: Wording(task.name, BASE_STYLE, task.prompt)}
    counts: Counter[str] = Counter()
    for variant in task.variants:
        # agent-env keeps `__` for itself.
        stem = name = f"{task.name}--{variant.style.replace('_', '-')}"
        while name in found:
            counts[stem] += 1
            name = f"{stem}-{counts[stem] + 1}"
        found[name] = Wording(name, variant.style, variant.prompt)
    return list(found.values())


def samples(task: Task, abstention: bool) -> list[list[str]]:
    """Each wording's name, style and instruction."""
    return [[wording.name, wording.style, loggable(wording.instruction(abstention))] for wording in wordings(task)]


def loggable(text: str) -> str:
    """With lone surrogates as escapes, since a harness cannot write them."""
    return text.encode(errors="backslashreplace").decode()


def name_clashes(tasks: Sequence[Task]) -> Iterator[Diagnostic]:
    """A diagnostic for each task or variant whose name an earlier task has taken."""
    takers: dict[str, Task] = {}
    for task in tasks:
        for index, wording in enumerate(wordings(task)):
            first = takers.setdefault(wording.name, task)
            if first is not task:
                at: Location = ("variants", index - 1, "style") if index else ("name",)
                message = f'the name "{wording.name}" is also used by {first.origin.path}'
                yield task.origin.diagnostic(at, message, "rename one of the two tasks")
                break
