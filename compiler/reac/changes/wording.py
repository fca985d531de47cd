"""Which words of a text are new."""

import os
from typing import Any


def text_of_runs(runs: Any) -> str:
    return "".join(run.get("text", "") for run in runs)


def new_span(text: str, before: Any) -> tuple[int, int]:
    """Where the words stand that were not there before; the whole text if there are none."""
    if not isinstance(before, str):
        return 0, len(text)
    start = len(os.path.commonprefix([text, before]))
    end = len(text) - len(os.path.commonprefix([text[start:][::-1], before[start:][::-1]]))
    while 0 < start < len(text) and text[start - 1 : start + 1].isalnum():
        start -= 1
    while 0 < end < len(text) and text[end - 1 : end + 1].isalnum():
        end += 1
    start += len(text[start:end]) - len(text[start:end].lstrip())
    return (start, end) if any(c.isalnum() for c in text[start:end]) else (0, len(text))


def substitution(before: str, after: str) -> tuple[str, str]:
    """The words that went, and those that came in their place."""
    return before[slice(*new_span(before, after))], after[slice(*new_span(after, before))]
