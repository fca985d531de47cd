"""verify.py's command line. argparse is not used: importing it costs more than most grading."""

from __future__ import annotations

import gc
import sys
from typing import Any, Callable, Sequence

from reac.runtime.failure import Fail
from reac.runtime.reading.text import text_blocks
from reac.runtime.terminal import printable


def parse_arguments(words: Sequence[str], flags: Sequence[str]) -> dict[str, str]:
    options = {}
    rest = iter(words)
    for word in rest:
        flag, inline, value = word.partition("=")
        if flag in flags:
            options[flag] = value if inline else next(rest, "")
        elif word in ("--json", "--help", "-h"):
            options[word] = word
        elif word.startswith("-") or "HOME" in options:
            raise ValueError(f"unexpected argument {word}; see --help")
        else:
            options["HOME"] = word
    return options


def read_reply(path: str) -> str:
    with open(path, "rb") as file:
        try:
            return "".join(text_blocks(file))
        except Fail:
            # The reply is the agent's work, so one that is not text is graded, as no reply.
            return ""


def run_command(usage: str, graders: dict[str, Callable[..., dict[str, Any]]]) -> int:
    """Exit status 0 is passed, 1 failed, 2 could not grade."""
    try:
        options = parse_arguments(sys.argv[1:], ["--outcome", "--reply", *graders.keys() - {"HOME"}])
        sources = [source for source in graders if source in options]
        if "--help" in options or "-h" in options:
            print(usage)
            return 0
        if len(sources) != 1:
            print(usage, file=sys.stderr)
            return 2
        reply = read_reply(options["--reply"]) if "--reply" in options else None
        result = graders[sources[0]](options[sources[0]], options.get("--outcome", "act"), reply)
    except Exception as error:  # noqa: BLE001
        print(printable(f"verify.py: could not grade: {str(error) or type(error).__name__}"), file=sys.stderr)
        return 2
    try:
        print(result_json(result) if "--json" in options else result_text(result), flush=True)
    except BrokenPipeError:
        # A reader such as `head` has had enough. The exit status must still be the verdict.
        sys.stdout = None
    # Python would end by searching all its objects for cycles, which is a twentieth of a small task.
    gc.freeze()
    return 0 if result["passed"] else 1


def result_json(result: dict[str, Any]) -> str:
    import json

    return json.dumps(result)


def result_text(result: dict[str, Any]) -> str:
    lines = [f"{'ok  ' if row['result'] else 'FAIL'} {row['id']}: {row['description']}" for row in result["checks"]]
    lines.append(f"{result['task']}: {'passed' if result['passed'] else 'failed'}, score {result['score']:.4g}")
    encoding = sys.stdout.encoding or "ascii"
    return "\n".join(map(printable, lines)).encode(encoding, "backslashreplace").decode(encoding)
