"""Between a verifier and a harness: the outcome that a reply declares, and agent-env's rows."""

from __future__ import annotations

from typing import Any, Mapping, Sequence


def outcome_line(outcome: str, own_words: Mapping[str, Sequence[str]]) -> str:
    """The pattern of a line that starts `CLARIFY:` or `STOP:`. A harness's own word may also stand alone."""
    import re

    marks = [outcome.upper() + "[*_`]*:"]
    marks += [re.escape(word) + r"[*_`]*(?::|[ \t\r.]*$)" for word in own_words.get(outcome, ())]
    return r"^[ \t>*_`#]*(?:" + "|".join(marks) + ")"


def outcome_of(reply: str | None, own_words: Mapping[str, Sequence[str]] | None = None) -> str:
    """Whether the agent asked, declined or acted. To ask and decline at once counts as neither."""
    import re

    lines = {outcome: outcome_line(outcome, own_words or {}) for outcome in ("clarify", "stop")}
    declared = [outcome for outcome, line in lines.items() if re.search(line, reply or "", re.MULTILINE)]
    return declared[0] if len(declared) == 1 else "act"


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
