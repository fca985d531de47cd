"""`reac check`."""

import os
from pathlib import Path

import click

from reac.cli.checkpoints import checkpoint_options
from reac.cli.options import PATH
from reac.cli.output import print_json, reporting
from reac.errors import ReacError


@click.command("check")
@click.argument("task", type=PATH)
@click.argument("home", type=PATH, required=False)
@click.option(
    "--outcome", type=click.Choice(["act", "clarify", "stop", "auto"]), default="act", help="What the agent did."
)
@click.option("--reply", type=PATH, help="A file that holds the agent's last message.")
@click.option("--state", type=PATH, help="A saved data/get reply, to grade in place of HOME.")
@click.option("--url", help="The app whose endpoints or data/get to grade in place of HOME.")
@click.option("--seed", type=PATH, help="The home before the work, in place of seed/.")
@click.option("--end", type=PATH, help="The home after the work, in place of end/.")
@click.option("--capture", type=PATH, help="A REA capture, in place of both.")
@checkpoint_options
# Status 1 says that the agent failed, so a refused task, which was not graded, must not give it.
@reporting(refused_status=2)
def command(
    task: Path,
    home: Path | None,
    outcome: str,
    reply: Path | None,
    state: Path | None,
    url: str | None,
    as_json: bool,
    seed_checkpoint: str | None,
    end_checkpoint: str | None,
    **states: Path | None,
) -> int:
    """Grade HOME with the reference evaluator: 0 passed, 1 failed, 2 could not grade."""
    from reac.reference.evaluate import evaluate
    from reac.runtime.command import read_reply, result_text
    from reac.states.state import State
    from reac.validate.evaluating import live_state, saved_state
    from reac.validate.loading import load

    if [home, state, url].count(None) != 2:
        raise ReacError("give exactly one of HOME, --state and --url")
    if reply and not os.path.exists(reply):
        raise ReacError(f"{reply}: no such file; --reply takes a file that holds the agent's last message")
    loaded = load(task, validate=False, seed_checkpoint=seed_checkpoint, end_checkpoint=end_checkpoint, **states)
    if home:
        graded = State(home)
    elif state:
        graded = saved_state(state)
    else:
        graded = live_state(loaded.task, url or "")
    result = evaluate(loaded.task, graded, outcome, read_reply(str(reply)) if reply else None)
    if as_json:
        print_json(result)
    else:
        click.echo(result_text(dict(result)))
    return 0 if result["passed"] else 1
