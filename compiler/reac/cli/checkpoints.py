"""The options that go with `--capture`."""

from collections.abc import Callable
from typing import TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., object])


def checkpoint_options(command: Command) -> Command:
    """Gives the command the arguments `seed_checkpoint` and `end_checkpoint`."""
    seed_help = "The capture's checkpoint before the work; by default its first."
    end_help = "The capture's checkpoint after the work; by default its last."
    command = click.option("--end-checkpoint", metavar="NAME", help=end_help)(command)
    return click.option("--seed-checkpoint", metavar="NAME", help=seed_help)(command)
