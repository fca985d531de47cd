"""A report, and the way its figures are worded, alike in the terminal and on the page."""

from dataclasses import dataclass

from reac.errors import Diagnostic
from reac.grading.flips import Comparison, Flip
from reac.grading.rates import Rates
from reac.grading.summary import Example, Summary
from reac.task.wording import counted, escaped

DESCRIPTION_LIMIT = 400


@dataclass(frozen=True)
class Report:
    """A summary of each file, and with exactly two files their comparison. `by` is the key to group by."""

    k: int
    files: tuple[Summary, ...]
    comparison: Comparison | None
    warnings: tuple[Diagnostic, ...]
    by: str | None = None


def percent(share: float | None) -> str:
    """Rounding never makes a few into none, or nearly all into all."""
    if share is None:
        return "-"
    if share in (0, 1):
        return f"{share:.0%}"
    if share < 0.001:
        return "<0.1%"
    return ">99.9%" if share > 0.999 else f"{share:.1%}"


def interval(rates: Rates) -> str:
    if rates.interval is None:
        return "-"
    low, high = rates.interval
    return f"{100 * low:.1f}-{high:.1%}"


def score(rates: Rates) -> str:
    return "-" if rates.mean_score is None else f"{rates.mean_score:.3f}"


def rollout_name(found: Example | Flip) -> str:
    return f"{found.wording}/{found.rollout}"


def excerpt(text: str) -> str:
    """The start of an agent's text, on one line and safe to print."""
    shown = escaped(text[:DESCRIPTION_LIMIT])
    return f"{shown}..." if len(text) > DESCRIPTION_LIMIT else shown


def short_of_k(rates: Rates, k: int) -> str:
    """A note, if pass@k leaves prompts out."""
    if rates.prompts_with_k == rates.prompts:
        return ""
    return (
        f"pass@{k} and pass^{k} cover the {rates.prompts_with_k:,} of {rates.prompts:,} prompts "
        f"that have at least {counted(k, 'graded rollout')}."
    )


def flips_sentence(comparison: Comparison) -> str:
    sentence = (
        f"Of {comparison.compared:,} rollouts with a verdict in both files, "
        f"{comparison.now_pass:,} now pass and {comparison.now_fail:,} now fail."
    )
    if comparison.only_first or comparison.only_second:
        sentence += f" Only in the first: {comparison.only_first:,}; only in the second: {comparison.only_second:,}."
    return sentence
