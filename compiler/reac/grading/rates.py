"""Solve rates: the Wilson interval, and the unbiased estimators of pass@k and pass^k."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist, fmean

_Z = NormalDist().inv_cdf(0.975)
CURVE_LIMIT = 10


@dataclass
class Tally:
    """The rollouts of one prompt: one task in one wording."""

    graded: int = 0
    passed: int = 0
    errors: int = 0
    score: float = 0.0


@dataclass(frozen=True)
class Rates:
    """Errors count in no rate. With nothing graded, the rates are None.

    `pass_at_k` (one of k tries passes) and `pass_all_k` (pass^k: all do) are means over the `prompts_with_k` prompts,
    of `prompts`, that have k graded rollouts.
    """

    graded: int
    passed: int
    errors: int
    solve_rate: float | None
    interval: tuple[float, float] | None
    mean_score: float | None
    pass_at_k: float | None
    pass_all_k: float | None
    prompts: int
    prompts_with_k: int


@dataclass(frozen=True)
class CurvePoint:
    k: int
    pass_at_k: float
    pass_all_k: float


def wilson(passed: int, graded: int) -> tuple[float, float]:
    """The 95% interval. Unlike the normal one it holds for a few runs, and at none or all passed."""
    centre = passed + _Z**2 / 2
    spread = _Z * math.sqrt(passed * (graded - passed) / graded + _Z**2 / 4)
    low, high = ((centre + side * spread) / (graded + _Z**2) for side in (-1, 1))
    return (low if passed else 0.0), (high if passed < graded else 1.0)


def chance_of_all(hits: int, graded: int, k: int) -> float:
    """The chance that k rollouts, drawn without replacement, are all among the hits."""
    return math.prod((hits - drawn) / (graded - drawn) for drawn in range(k)) if hits >= k else 0.0


def _point(tallies: Sequence[Tally], k: int) -> CurvePoint:
    some_pass = fmean(1 - chance_of_all(tally.graded - tally.passed, tally.graded, k) for tally in tallies)
    all_pass = fmean(chance_of_all(tally.passed, tally.graded, k) for tally in tallies)
    return CurvePoint(k, some_pass, all_pass)


def rates(tallies: Sequence[Tally], k: int) -> Rates:
    graded = sum(tally.graded for tally in tallies)
    passed = sum(tally.passed for tally in tallies)
    enough = [tally for tally in tallies if tally.graded >= k]
    point = _point(enough, k) if enough else None
    return Rates(
        graded=graded,
        passed=passed,
        errors=sum(tally.errors for tally in tallies),
        solve_rate=passed / graded if graded else None,
        interval=wilson(passed, graded) if graded else None,
        mean_score=math.fsum(tally.score for tally in tallies) / graded if graded else None,
        pass_at_k=point.pass_at_k if point else None,
        pass_all_k=point.pass_all_k if point else None,
        prompts=len(tallies),
        prompts_with_k=len(enough),
    )


def curve(tallies: Sequence[Tally], k: int) -> tuple[CurvePoint, ...]:
    """Every point is over the same prompts, those with k rollouts. Otherwise pass@k could fall as k grows."""
    enough = [tally for tally in tallies if tally.graded >= k]
    if not enough:
        return ()
    fewest = min(tally.graded for tally in enough)
    last = min(max(k, CURVE_LIMIT), fewest)
    steps = {max(1, round(last * step / CURVE_LIMIT)) for step in range(CURVE_LIMIT + 1)}
    return tuple(_point(enough, step) for step in sorted(steps))
