"""In a document or on a slide, one text shows in several places. These keep them in step after an edit."""

import itertools
import os
from typing import Any

from reac.task.pointers import Key


def is_derived(parent: Any, key: Key) -> bool:
    """Whether this member only repeats another of its parent's."""
    return (key == "text" and "paragraphs" in parent) or (key == "title" and "shapes" in parent)


def followed(node: Any, key: Key) -> Any:
    """`node`, in which `key` has just been changed, with what must change along with it."""
    if not isinstance(node, dict):
        return node
    if key == "text" and "runs" in node:
        return followed({**node, "runs": _respread(node["runs"], node.get("text", ""))}, "runs")
    if key == "text" and "paragraphs" in node:
        return followed({**node, "paragraphs": _resplit(node["paragraphs"], node.get("text", ""))}, "paragraphs")
    if key == "title" and "shapes" in node:
        return followed({**node, "shapes": _retitled(node["shapes"], node.get("title", ""))}, "shapes")
    if key == "runs":
        runs = _merged(node.get("runs", []))
        return {**_with(node, "text", "".join(run["text"] for run in runs)), "runs": runs}
    if key == "paragraphs" and "text" in node:
        paragraphs = node.get("paragraphs", [])
        return {**node, "paragraphs": paragraphs, "text": "\n".join(each.get("text", "") for each in paragraphs)}
    if key == "shapes" and "paragraphs" not in node:
        shapes = [shape for shape in node.get("shapes", []) if _shows(shape)]
        title = next((shape.get("text", "") for shape in shapes if shape.get("kind") == "title"), "")
        return {**_with(node, "title", title), "shapes": shapes}
    return node


def _with(node: Any, key: str, text: str) -> Any:
    return {**node, key: text} if text else {name: value for name, value in node.items() if name != key}


def _shows(shape: Any) -> bool:
    return shape.get("kind") not in ("title", "text") or bool(shape.get("text"))


def _merged(runs: list[Any]) -> list[Any]:
    merged: list[Any] = []
    shown = (run for run in runs if run.get("text") or "holds" in run)
    for look, alike in itertools.groupby(shown, lambda run: {**run, "text": ""}):
        same = list(alike)
        merged += same if "holds" in look else [{**look, "text": "".join(run["text"] for run in same)}]
    return merged


def _respread(runs: list[Any], text: str) -> list[Any]:
    """The runs with another text, of which the new part looks like the place where it was typed."""
    old = "".join(run.get("text", "") for run in runs)
    start = len(os.path.commonprefix([old, text]))
    tail = len(os.path.commonprefix([old[start:][::-1], text[start:][::-1]]))
    end, typed = len(old) - tail, text[start : len(text) - tail]
    result, at = [], 0
    for run in runs:
        own = run.get("text", "")
        reaches = at + len(own) > start or (start == end and at + len(own) == start)
        middle, typed = (typed, "") if own and reaches else ("", typed)
        result.append({**run, "text": own[: max(0, start - at)] + middle + own[max(0, end - at) :]})
        at += len(own)
    return [*result, {"text": typed}]


def _resplit(paragraphs: list[Any], text: str) -> list[Any]:
    lines = text.split("\n") if text else []
    last: Any = paragraphs[-1] if paragraphs else {"runs": []}
    models = itertools.chain(paragraphs, itertools.repeat(last))
    return [followed({**model, "text": line}, "text") for line, model in zip(lines, models, strict=False)]


def _retitled(shapes: list[Any], title: str) -> list[Any]:
    at = next((index for index, shape in enumerate(shapes) if shape.get("kind") == "title"), None)
    if at is None:
        return [followed({"kind": "title", "paragraphs": [], "text": title}, "text"), *shapes]
    return [*shapes[:at], followed({**shapes[at], "text": title}, "text"), *shapes[at + 1 :]]
