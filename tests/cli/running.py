"""The command line, run in this process."""

from click.testing import CliRunner, Result

from reac.cli import main


def reac(*words: object) -> Result:
    return CliRunner().invoke(main, [str(word) for word in words], catch_exceptions=False)
