"""`reac draft`."""

import os
import shlex
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from reac.cli.output import print_json, print_lines, reporting
from reac.drafting.drafting import Draft, draft
from reac.errors import ReacError

_PATH = click.Path(path_type=Path)
_SIGNS = {"added": "+", "removed": "-", "changed": "~"}
_MOST_SHOWN = 8


@click.command("draft", short_help="Describe a change and draft its checks.")
@click.argument("seed", required=False, type=_PATH)
@click.argument("end", required=False, type=_PATH)
@click.option("--capture", metavar="DIR", type=_PATH, help="A REA capture, in place of SEED and END.")
@click.option("--name", default="change", show_default=True, help="The task's name.")
@click.option("--prompt", metavar="TEXT", help="What the user asks for. Its words show which edits matter.")
@click.option("-o", "--out", metavar="FILE", help="Write the task here; - prints only the task.")
@click.option("--force", is_flag=True, help="Replace FILE if it holds another task.")
@reporting()
def command(out: str | None, force: bool, as_json: bool, **given: Any) -> None:
    """Describe what changed from the home SEED to the home END, and draft a task that checks it.

    Folders named pass-* and fail-* beside them refine the draft.
    """
    homes = [given[key].resolve() for key in ("seed", "end") if given[key]]
    if out and out != "-" and any(Path(out).resolve().is_relative_to(home) for home in homes):
        raise ReacError(f"{out} is inside a state, which reac never changes; write it beside them")
    drafted = draft(**given)
    if out is not None and out != "-":
        drafted.write(out, force=force)
    for warning in drafted.warnings:
        print_lines(f"reac: warning: {warning}", err=True)
    if as_json:
        print_json(drafted.as_json())
        return
    if out != "-":
        print_lines(*_description(drafted))
    click.echo(_written(drafted, out, given) if out and out != "-" else drafted.text, nl=False)


def _description(drafted: Draft) -> Iterator[str]:
    if drafted.application:
        yield f"Application: {drafted.application['title']}; it owns {', '.join(drafted.owned_paths)}"
    for file in drafted.files:
        change, format = file["change"], file["final"]["format"] or file["baseline"]["format"]
        kind = f"{change['kind']} from {change['from']}" if "from" in change else change["kind"]
        yield f"{file['file']} ({', '.join(filter(None, [file['role'], format]))}): {kind}"
        for name, sign in _SIGNS.items():
            yield from (f"  {sign} {text}" for text in change.get(name, ())[:_MOST_SHOWN])
            if change.get(f"{name}_count", 0) > _MOST_SHOWN:
                yield f"  {sign} and {change[f'{name}_count'] - _MOST_SHOWN} more"
        for count in change.get("line_counts", ())[:_MOST_SHOWN]:
            yield f"  ~ {count['line']} ({count['baseline']} time{'s' * (count['baseline'] > 1)}, now {count['final']})"
    for changed, heading in ((True, "Left out:"), (False, "Also free to differ:")):
        places: dict[tuple[str, str], list[str]] = defaultdict(list)
        for left in drafted.left_out:
            if left.changed == changed:
                places[left.file, left.reason] += [left.pointer] if left.pointer else []
        yield from ["", heading] if places else []
        for (path, reason), pointers in places.items():
            more = [f"and {len(pointers) - 2} more"] if len(pointers) > 2 else []
            yield f"  {' '.join([path, *pointers[:2], *more])}: {reason}"
    yield ""


def _written(drafted: Draft, out: str, given: dict[str, Any]) -> str:
    """What was written, and how to go on: states that are not beside the task must be named."""
    folder = Path(os.path.abspath(out)).parent
    states = [(key, given[key]) for key in ("seed", "end", "capture") if given[key]]
    flags = [
        part
        for key, path in states
        if path.resolve() != (folder / key).resolve() or key == "capture"
        for part in (f"--{key}", str(path))
    ]
    checks = drafted.task["checks"]
    first = "" if given["prompt"] else "write the prompt, then "
    return (
        f"Wrote {out}, with {len(checks)} checks: {', '.join(check['id'] for check in checks)}\n"
        f"Next: {first}{shlex.join(['reac', 'audit', out, *flags])}\n"
    )
