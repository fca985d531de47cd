"""A report as tables for the terminal."""

from collections.abc import Iterator, Mapping

from rich import box
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from reac.grading.findings import Report, excerpt, flips_sentence, interval, percent, rollout_name, score, short_of_k
from reac.grading.flips import Comparison, Flip
from reac.grading.rates import Rates
from reac.grading.summary import FailingCheck, Summary

CHECKS_SHOWN = 10
FLIPS_SHOWN = 20


def renderables(report: Report) -> Iterator[RenderableType]:
    for summary in report.files:
        yield Text(excerpt(summary.file), style="bold")
        yield from _rate_tables(summary, report.k, report.by)
        yield from _failing_checks(summary)
        yield from _errors(summary)
    if report.comparison:
        yield from _flips(report.comparison)


def _rate_tables(summary: Summary, k: int, by: str | None) -> Iterator[RenderableType]:
    tasks = _rate_table("Task", k, summary.by_task)
    if len(summary.by_task) > 1:
        tasks.add_row(*_cells("all tasks", summary.overall), style="bold")
    yield tasks
    if len(summary.by_style) > 1:
        yield _rate_table("Style", k, summary.by_style)
    if by is not None:
        yield _rate_table(by, k, summary.by_key)
    if note := short_of_k(summary.overall, k):
        yield Text(note, style="dim")


def _rate_table(subject: str, k: int, rows: Mapping[str, Rates]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 0, 0, 1), collapse_padding=True)
    table.add_column(Text(excerpt(subject)), overflow="fold")
    for heading in ("Passed", "Rate", "95% CI", f"pass@{k}", f"pass^{k}", "Score", "Errors"):
        table.add_column(heading, justify="right", no_wrap=True)
    for name, rates in rows.items():
        table.add_row(*_cells(name, rates))
    return table


def _cells(name: str, rates: Rates) -> list[RenderableType]:
    return [
        Text(excerpt(name)),
        f"{rates.passed:,}/{rates.graded:,}",
        percent(rates.solve_rate),
        interval(rates),
        percent(rates.pass_at_k),
        percent(rates.pass_all_k),
        score(rates),
        f"{rates.errors:,}",
    ]


def _failing_checks(summary: Summary) -> Iterator[RenderableType]:
    entries = [_failing_check(check) for check in summary.failing_checks[:CHECKS_SHOWN]]
    if entries:
        yield _listing("Checks that fail most", entries, len(summary.failing_checks))


def _failing_check(check: FailingCheck) -> str:
    example = check.examples[0]
    heading = f"{excerpt(check.task)} / {excerpt(check.check)}: {check.failed:,} of {check.graded:,}"
    return f"{heading}\n    {excerpt(rollout_name(example))}: {excerpt(example.description)}"


def _errors(summary: Summary) -> Iterator[RenderableType]:
    entries = [excerpt(f"{rollout_name(error)}: {error.description}") for error in summary.error_examples]
    if entries:
        yield _listing("Errors, counted in no rate", entries, summary.overall.errors)


def _flips(comparison: Comparison) -> Iterator[RenderableType]:
    yield Text(flips_sentence(comparison))
    entries = [_flip(flip) for flip in comparison.flips[:FLIPS_SHOWN]]
    if entries:
        yield _listing("Verdicts that flipped", entries, comparison.now_pass + comparison.now_fail)


def _flip(flip: Flip) -> str:
    verdict = "now passes" if flip.passed else "now fails "
    return excerpt(f"{verdict}  {rollout_name(flip)}: {', '.join(flip.checks)}")


def _listing(title: str, entries: list[str], total: int) -> Text:
    more = [f"and {total - len(entries):,} more"] if total > len(entries) else []
    return Text.assemble((title, "bold"), *(f"\n  {entry}" for entry in (*entries, *more)))
