"""`reac review`."""

import dataclasses
import shlex
from pathlib import Path

import click

from reac.cli.options import PATH, jobs_option
from reac.cli.output import print_diagnostics, print_json, print_lines, reporting
from reac.cli.progress import progress_bar
from reac.errors import ReacError


@click.command("review")
@click.argument("task", type=PATH)
@click.argument("rollouts", type=PATH)
@click.option("--serve", is_flag=True, help="Serve a page on 127.0.0.1, to look at the groups, label them and refine.")
@click.option("--port", type=click.IntRange(1, 65535), metavar="N", help="The page's port; by default a free one.")
@jobs_option
@reporting()
def command(task: Path, rollouts: Path, serve: bool, port: int | None, jobs: int | None, as_json: bool) -> None:
    """Group rollouts that did the same thing, to find wrong verdicts.

    ROLLOUTS is as for `reac grade`. Failures that are nearest to right come first; passes that did something new
    are flagged.
    """
    from reac.reviewing.review import review
    from reac.reviewing.wording import summary_lines

    if serve:
        _serve(task, rollouts, port or 0, jobs, as_json)
        return
    if port is not None:
        raise ReacError("--port is only for the review page; add --serve")
    with progress_bar() as show:
        found = review(task, rollouts, jobs=jobs, progress=show)
    print_diagnostics(found.warnings)
    if as_json:
        print_json(dataclasses.asdict(found))
        return
    arguments = shlex.join([str(task), str(rollouts)])
    print_lines(*summary_lines(found), "", f"To look at them and label them: reac review {arguments} --serve")


def _serve(task: Path, rollouts: Path, port: int, jobs: int | None, as_json: bool) -> None:
    from reac.reviewing.serving import PageServer
    from reac.reviewing.session import Session
    from reac.reviewing.wording import headline

    with progress_bar() as show:
        session = Session(task, rollouts, jobs, show)
    server = PageServer(session, port)
    print_diagnostics(session.review.warnings)
    if as_json:
        print_json({"address": server.address, **dataclasses.asdict(session.review)})
    else:
        print_lines(headline(session.review), f"Open {server.address}", "Labels are kept as you go. Ctrl-C stops.")
    server.http.serve_forever()
