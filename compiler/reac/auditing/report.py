"""What an audit found."""

import dataclasses
from dataclasses import dataclass
from typing import Any

from reac.errors import Diagnostic
from reac.task.writing import one_line


@dataclass(frozen=True)
class Survivor:
    """A wrong state that passes. `check` would catch it, as task.json spells it; None if none is known."""

    id: str
    operator: str
    file: str
    description: str
    check: dict[str, Any] | None


@dataclass(frozen=True)
class FalseFail:
    """A harmless variation that fails. `checks` holds the id of each check that fails it, with what that check says."""

    id: str
    operator: str
    file: str
    description: str
    checks: dict[str, str]


@dataclass(frozen=True)
class Observation:
    """A state that only the author can call right or wrong, and how the task grades it."""

    id: str
    operator: str
    file: str
    description: str
    passed: bool


@dataclass(frozen=True)
class Waived:
    id: str
    description: str
    reason: str


@dataclass(frozen=True)
class AuditReport:
    """`mutants` counts the wrong states that were graded, and `variations` the harmless ones.

    After a fix, `added` holds the new checks, `fixed` what they catch, and the rest is about the task as it now is.
    """

    task: str
    mutants: int
    variations: int
    survivors: tuple[Survivor, ...]
    false_fails: tuple[FalseFail, ...]
    observations: tuple[Observation, ...]
    untripped: tuple[str, ...]
    waived: tuple[Waived, ...]
    stale_waivers: tuple[str, ...]
    warnings: tuple[Diagnostic, ...] = ()
    added: tuple[dict[str, Any], ...] = ()
    fixed: tuple[Survivor, ...] = ()

    @property
    def clean(self) -> bool:
        return not (self.survivors or self.false_fails)

    def as_json(self) -> dict[str, Any]:
        return {"task": self.task, "clean": self.clean, **dataclasses.asdict(self)}

    def __str__(self) -> str:
        sections = {
            "Added to the task": [one_line(check) for check in self.added],
            "Wrong states that pass": _survivor_lines(self.survivors),
            "Harmless variations that fail": [line for each in self.false_fails for line in _false_fail_lines(each)],
            "Checks that nothing trips": list(self.untripped),
            "Waived": [f"{each.id}: {each.reason}" for each in self.waived],
            "Waivers that match no finding, and can go": list(self.stale_waivers),
            "For you to judge": [
                f"{'passes' if each.passed else 'fails '}  {each.description}" for each in self.observations
            ],
        }
        blocks = ["\n  ".join([f"{title}:", *map(_printable, lines)]) for title, lines in sections.items() if lines]
        return "\n\n".join([*blocks, self._summary()])

    def _summary(self) -> str:
        verdict = "clean" if self.clean else "weak" if self.survivors else "too strict"
        summary = (
            f"{self.task} is {verdict}: {len(self.survivors)} of {self.mutants} wrong states pass, "
            f"{len(self.false_fails)} of {self.variations} harmless variations fail"
        )
        summary += f", {len(self.waived)} waived." if self.waived else "."
        return summary + (" --fix adds the checks." if any(each.check for each in self.survivors) else "")


def _survivor_lines(survivors: tuple[Survivor, ...]) -> list[str]:
    """Those that one check would catch stand together, above it."""
    groups: dict[str, list[str]] = {}
    for each in survivors:
        remedy = f"caught by {one_line(each.check)}" if each.check else "no check is known that would catch it"
        groups.setdefault(remedy, []).extend([each.description, f"    {each.id}"])
    return [line for remedy, lines in groups.items() for line in (*lines, f"=> {remedy}")]


def _false_fail_lines(found: FalseFail) -> list[str]:
    return [
        found.description,
        f"    {found.id}",
        *(f'=> check "{name}": {said}' for name, said in found.checks.items()),
    ]


def _printable(line: str) -> str:
    """A file's name or content must not steer the terminal."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in line)
