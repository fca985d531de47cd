"""Report on results files."""

import os
from collections.abc import Iterable
from pathlib import Path

from reac.errors import Diagnostic, ReacError
from reac.grading.findings import Report
from reac.grading.flips import Verdicts
from reac.grading.rows import RowReader
from reac.grading.scratch import scratch_database
from reac.grading.summary import NO_VALUE, Summariser, Summary


def report(
    results: str | os.PathLike[str] | Iterable[str | os.PathLike[str]],
    output: str | os.PathLike[str] | None = None,
    *,
    k: int = 3,
    max_flips: int = 1000,
    by: str | None = None,
) -> Report:
    """Summarise each results file, and write the HTML page to `output`, if given.

    Files are never pooled. Exactly two are also compared, listing up to `max_flips` of the verdicts that flipped.
    `k` is that of pass@k and pass^k. `by` names a field of the rows, such as "model", for each value of which
    the rates are also given.
    """
    paths = [Path(results)] if isinstance(results, str | os.PathLike) else [Path(path) for path in results]
    if not paths or k < 1 or max_flips < 0:
        raise ReacError("a report needs a results file, a k of 1 or more, and a max_flips of 0 or more")
    if output is not None:
        _check_output(Path(output), paths)
    summaries, warnings = [], []
    with scratch_database() as database:
        verdicts = Verdicts(database)
        for number, path in enumerate(paths):
            summary, problems = _summarise(path, number, verdicts, k, by)
            summaries.append(summary)
            warnings += [Diagnostic(problem, summary.file, severity="warning") for problem in problems]
        comparison = verdicts.compare(max_flips) if len(paths) == 2 else None
    found = Report(k, tuple(summaries), comparison, tuple(warnings), by)
    if output is not None:
        # Jinja is slow to import, and only the page needs it.
        from reac.grading.page import write_page

        write_page(found, Path(output))
    return found


def _check_output(output: Path, results: list[Path]) -> None:
    fix = "name another file, such as report.html"
    if output.exists() and not output.is_file():
        raise ReacError(f"the page goes to a regular file, which {output} is not; name one, such as report.html")
    is_input = output.exists() and any(path.exists() and output.samefile(path) for path in results)
    if is_input or output.suffix == ".jsonl":
        raise ReacError(f"the page would overwrite results in {output}; {fix}")
    if output.exists() and output.suffix == ".json":
        raise ReacError(f"the page is HTML, and would overwrite {output}; {fix}")


def _summarise(path: Path, number: int, verdicts: Verdicts, k: int, by: str | None) -> tuple[Summary, list[str]]:
    reader, summariser = RowReader(path), Summariser(by)
    try:
        for row in reader:
            summariser.add(row)
            verdicts.add(number, row)
    except OSError as error:
        raise ReacError(f"{path}: {error.strerror}; name a file that `reac grade` or `reac solve-rate` wrote") from None
    summary = summariser.summary(str(path), k)
    if not summary.by_task:
        raise ReacError(f"{path} holds no results; write some with `reac grade` or `reac solve-rate`")
    problems = [
        f'the rows of "{task}" come from {len(digests)} different verifiers; grade them all again with one'
        for task, digests in sorted(summariser.verifiers.items())
        if len(digests) > 1
    ]
    if repeats := summary.overall.graded - verdicts.count(number):
        problems.append(f"rows that repeat a rollout's name were counted as rollouts of their own: {repeats:,}")
    if list(summary.by_key) == [NO_VALUE]:
        problems.append(f'no row has "{by}"; `reac grade` takes such keys from each <rollout>.json')
    if reader.is_torn:
        problems.append("the last line is cut short and was left out; run `reac grade` again to finish the file")
    return summary, problems
