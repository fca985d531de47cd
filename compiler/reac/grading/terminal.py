"""A report as tables for the terminal."""

from collections.abc import Iterator, Mapping

from rich import box
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from reac.grading.findings import Report, flips_sentence, interval, percent, printable, rollout_name, score, short_of_k
from reac.grading.flips import Comparison
from reac.grading.rates import Rates
from reac.grading.summary import Summary

CHECKS_SHOWN = 10
FLIPS_SHOWN = 20


def renderables(report: Report) -> Iterator[RenderableType]:
    for summary in report.files:
        yield Text(printable(summary.file), style="bold")
        yield from _rate_tables(summary, report.k, report.by)
        yield from _failing_checks(summary)
        yield from _errors(summary)
    if report.comparison:
        yield from _flips(report.comparison)


def _rate_tables(summary: Summary, k: int, by: str | None) -> Iterator[RenderableType]:
    total = {"all tasks": summary.overall} if len(summary.by_task) > 1 else {}
    yield _rate_table("Task", k, summary.by_task, total)
    if len(summary.by_style) > 1:
        yield _rate_table("Style", k, summary.by_style)
    if by is not None:
        yield _rate_table(by, k, summary.by_key)
    if note := short_of_k(summary.overall, k):
        yield Text(note, style="dim")


def _rate_table(subject: str, k: int, *sections: Mapping[str, Rates]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 0, 0, 1), collapse_padding=True)
    table.add_column(Text(printable(subject)), overflow="fold")
    for heading in ("Passed", "Rate", "95% CI", f"pass@{k}", f"pass^{k}", "Score", "Errors"):
        table.add_column(heading, justify="right", no_wrap=True)
    for number, section in enumerate(sections):
        for name, rates in section.items():
            solved = f"{rates.passed:,}/{rates.graded:,}", percent(rates.solve_rate), interval(rates)
            rest = percent(rates.pass_at_k), percent(rates.pass_all_k), score(rates), f"{rates.errors:,}"
            table.add_row(Text(printable(name)), *solved, *rest, style="bold" if number else None)
    return table


def _failing_checks(summary: Summary) -> Iterator[RenderableType]:
    if summary.failing_checks:
        yield _listing(
            "Checks that fail most",
            [
                f"{printable(check.task)} / {printable(check.check)}: {check.failed:,} of {check.graded:,}"
                f"\n    {printable(rollout_name(check.examples[0]))}: {printable(check.examples[0].description)}"
                for check in summary.failing_checks[:CHECKS_SHOWN]
            ],
            len(summary.failing_checks),
        )


def _errors(summary: Summary) -> Iterator[RenderableType]:
    if summary.error_examples:
        lines = [printable(f"{rollout_name(e)}: {e.description}") for e in summary.error_examples]
        yield _listing("Errors, counted in no rate", lines, summary.overall.errors)


def _flips(comparison: Comparison) -> Iterator[RenderableType]:
    yield Text(flips_sentence(comparison))
    lines = [
        printable(f"{'now passes' if f.passed else 'now fails '}  {rollout_name(f)}: {', '.join(f.checks)}")
        for f in comparison.flips[:FLIPS_SHOWN]
    ]
    if lines:
        yield _listing("Verdicts that flipped", lines, comparison.now_pass + comparison.now_fail)


def _listing(title: str, lines: list[str], total: int) -> Text:
    more = [f"and {total - len(lines):,} more"] if total > len(lines) else []
    return Text.assemble((title, "bold"), *(f"\n  {line}" for line in (*lines, *more)))
