"""The agent's last reply, from Harbor's logs: computer-1's final answer, or else the trajectory (ATIF)."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from typing import Any


def read_log(path: str) -> bytes:
    # The agent can write here, so a FIFO must not block and a link must not lend it root's rights.
    with open(os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK), "rb") as file:
        # A FIFO that has a writer and no bytes gives None.
        return file.read() or b""


def steps(folder: str) -> Iterator[Any]:
    """A long run goes on in further files."""
    names = ["trajectory.json"]
    for name in names:
        trajectory = json.loads(read_log(os.path.join(folder, os.path.basename(name))))
        yield from trajectory["steps"]
        following = trajectory.get("continued_trajectory_ref")
        if following and following not in names:
            names.append(following)


def text_of(message: str | list[dict[str, str]]) -> str:
    if isinstance(message, str):
        return message
    return "\n".join(part["text"] for part in message if part["type"] == "text")


def final_answer(folder: str) -> str | None:
    """The messages in computer-1's trajectory may hold only its analysis and plan."""
    try:
        return read_log(os.path.join(folder, "final_answer.txt")).decode(errors="replace")
    except (OSError, MemoryError):
        return None


def last_reply(folder: str) -> str | None:
    answer = final_answer(folder)
    if answer is None:
        return last_message(folder)
    return answer if answer.strip() else None


def last_message(folder: str) -> str | None:
    """None where there is no sound trajectory, or the agent said nothing."""
    reply = None
    try:
        for step in steps(folder):
            if step["source"] == "agent" and not (step.get("extra") or {}).get("is_sidechain"):
                text = text_of(step["message"])
                reply = text if text.strip() else reply
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError, MemoryError):
        return None
    return reply
