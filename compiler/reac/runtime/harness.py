"""Between a verifier and a harness: the outcome that a reply declares, and agent-env's rows."""

from __future__ import annotations

import re
from typing import Any

OUTCOME_MARK = r"(?m)^[ \t>*_`#]*(CLARIFY|STOP)[*_`]*:"


def outcome_of(reply: str | None) -> str:
    """An agent asks or declines on a line that starts `CLARIFY:` or `STOP:`. Both at once count as neither."""
    marks = set(re.findall(OUTCOME_MARK, reply or ""))
    return str(marks.pop().lower()) if len(marks) == 1 else "act"


def last_reply(run: Any, is_needed: bool) -> str | None:
    """The agent's last message in an agent-env run."""
    try:
        replies = [turn.reply.text for turn in run.turns if turn.reply] if run is not None else []
    except LookupError:
        if is_needed:
            raise
        return None
    return replies[-1] if replies else None


def agent_env_rows(result: dict[str, Any], is_weighted: bool) -> list[dict[str, Any]]:
    """A weighted average cannot let a guard zero the score, so there one last row carries all the weight."""
    rows: list[dict[str, Any]] = result["checks"]
    if not is_weighted:
        return rows
    total = {"id": "total-score", "result": result["passed"], "score": result["score"], "weight": 1}
    return [*({**row, "weight": 0} for row in rows), {**total, "description": f"the score is {result['score']:.4g}"}]
