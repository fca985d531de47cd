"""Checks on many places at once, which can earn credit in proportion."""

from __future__ import annotations

from typing import Any, Callable, Iterator, Sequence, Tuple

from reac.runtime.comparing.marks import ANY_DEPTH, places
from reac.runtime.failure import Fail
from reac.runtime.home import Home
from reac.runtime.pointer import resolve, step_into
from reac.runtime.values import ABSENT, pointer_to, shown

# How many things were looked at, and what is wrong with each that is wrong.
Findings = Tuple[int, Sequence[str]]


def expect_none_wrong(findings: Findings, noun: str) -> str:
    total, wrong = findings
    if wrong:
        more = "; and more" if wrong[3:] else ""
        raise Fail("differs", f"has {len(wrong)} of {total} {noun} wrong: " + "; ".join(wrong[:3]) + more)
    return f"has the {noun} wanted, {total} in all"


def earn_credit(home: Home, check: str, findings: Findings, wrong_in_seed: int) -> None:
    """The share of what was wrong in the seed that is right now."""
    if findings[1]:
        home.credits[check] = max(0.0, 1 - len(findings[1]) / wrong_in_seed)


def named_values(node: Any, steps: Sequence[Any], path: tuple[Any, ...] = (), taken: str = "") -> Iterator[Any]:
    """Each place that a pattern names: its path, the keys that stars and ranges took, and its value or ABSENT."""
    if not steps:
        yield path, taken, node
        return
    step, rest = steps[0], steps[1:]
    if step is ANY_DEPTH:
        for inner in dict.fromkeys(places(node, steps)):
            if resolve(node, inner) is not ABSENT:
                yield (*path, *inner), taken + pointer_to(inner), resolve(node, inner)
    elif isinstance(step, tuple) or hasattr(step, "keys_in"):
        if node is ABSENT and not taken:
            raise Fail("missing", f"has no value at {pointer_to(path)}")
        if isinstance(step, tuple):
            keys = [key for (key,) in places(node, [step])]
        else:
            keys = step.keys_in(node, with_empty=True)
        for key in keys:
            yield from named_values(step_into(node, key), rest, (*path, key), taken + pointer_to([key]))
    elif callable(step) and isinstance(node, list):
        matches = [index for index, member in enumerate(node) if step.fits(member)]
        if not matches and not taken:
            raise Fail("missing", f"has no member that matches {step}")
        for index in matches:
            yield from named_values(node[index], rest, (*path, index), taken)
    else:
        yield from named_values(step_into(node, step), rest, (*path, step), taken)


def misfitting_values(
    view: Any, steps: Sequence[Any], fits: Callable[[Any, Any], bool], operands: Any = None
) -> Findings:
    """`operands` holds what the seed and the reference have at each place, and under "*" what stands for any other."""
    total, wrong = 0, []
    for path, taken, found in named_values(view, steps):
        total += 1
        if not fits(found, operands and operands.get(taken, operands["*"])):
            wrong.append(f"{pointer_to(path)} is {shown(found)}")
    if not total:
        raise Fail("missing", "has no place that the pointer names")
    return total, wrong
