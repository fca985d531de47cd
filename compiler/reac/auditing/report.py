"""What an audit found."""

import dataclasses
from collections import Counter
from dataclasses import dataclass
from typing import Any

from reac.errors import Diagnostic
from reac.runtime.terminal import printable
from reac.task.writing import one_line

_LISTED = 3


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
class Freed:
    """A state that passes because the task says so. `shown_by` is a state in which its place varies, if any does."""

    id: str
    operator: str
    file: str
    description: str
    reason: str
    shown_by: str | None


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
    freed: tuple[Freed, ...] = ()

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
            "Left free by the task, though no state shows that it varies": _freed_lines(self.freed),
            "Checks that nothing trips": list(self.untripped),
            "Waived": [f"{each.id}: {each.reason}" for each in self.waived],
            "Waivers that match no finding, and can go": list(self.stale_waivers),
            "Left free by the task, where its states vary": _shown_lines(self.freed),
            "For you to judge": [
                f"{'passes' if each.passed else 'fails '}  {each.description}" for each in self.observations
            ],
        }
        blocks = ["\n  ".join([f"{title}:", *map(printable, lines)]) for title, lines in sections.items() if lines]
        return "\n\n".join([*blocks, self._summary()])

    def _summary(self) -> str:
        fault = "weak" if self.survivors else "too strict"
        verdict = "clean" if self.clean else fault
        summary = (
            f"{self.task} is {verdict}: {len(self.survivors)} of {self.mutants} wrong states pass, "
            f"{len(self.false_fails)} of {self.variations} harmless variations fail"
        )
        summary += f", {len(self.freed)} left free" if self.freed else ""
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


def _freed_lines(freed: tuple[Freed, ...]) -> list[str]:
    """Every edit that can be undone, and of the other mutants the first few for each file and reason."""
    groups: dict[tuple[str, str], list[Freed]] = {}
    for each in freed:
        if not each.shown_by:
            groups.setdefault((each.file, each.reason), []).append(each)
    lines = []
    for (_, reason), group in groups.items():
        undone = [each.description for each in group if each.operator == "partial"]
        others = [each.description for each in group if each.operator != "partial"]
        more = f" (and {len(others) - _LISTED} more, which --json lists)" if len(others) > _LISTED else ""
        lines += [*undone, *others[:_LISTED], f"=> {reason}{more}"]
    return lines


def _shown_lines(freed: tuple[Freed, ...]) -> list[str]:
    counts = Counter((each.file, each.shown_by) for each in freed if each.shown_by)
    return [f"{count} in {file}, as {state} shows" for (file, state), count in counts.items()]
