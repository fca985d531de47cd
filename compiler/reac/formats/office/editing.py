"""In a document or on a slide, one text shows in several places. These keep them in step after an edit."""

import itertools
import os
from typing import Any


def in_step(edited: Any, before: Any) -> Any:
    """`edited`, with each `text` and `title` made to agree with the runs.

    The runs decide, unless they are as `before` while the text that repeats them is not: then it was typed over.
    """
    if edited == before:
        return edited
    if isinstance(edited, list):
        # Once members come or go, positions no longer tell which was which.
        models = before if isinstance(before, list) and len(before) == len(edited) else [None] * len(edited)
        return [in_step(member, model) for member, model in zip(edited, models, strict=True)]
    if not isinstance(edited, dict):
        return edited
    before = before if isinstance(before, dict) else {}
    node = {key: in_step(member, before.get(key)) for key, member in edited.items()}

    def was_typed_over(derived: str, source: str) -> bool:
        return bool(node[source] == before.get(source) and node.get(derived) != before.get(derived))

    if "runs" in node:
        if was_typed_over("text", "runs"):
            return _retyped(node, node.get("text", ""))
        return _with_runs(node, node["runs"])
    if "paragraphs" in node and ("text" in node or "text" in before):
        if was_typed_over("text", "paragraphs"):
            return _resplit(node, node.get("text", ""))
        return _with_paragraphs(node, node["paragraphs"])
    if "shapes" in node and "paragraphs" not in node:
        if was_typed_over("title", "shapes"):
            return _with_shapes(node, _retitled(node["shapes"], node.get("title", "")))
        return _with_shapes(node, node["shapes"])
    return node


def _with_runs(paragraph: Any, runs: list[Any]) -> Any:
    merged: list[Any] = []
    shown = (run for run in runs if run.get("text") or "holds" in run)
    for look, alike in itertools.groupby(shown, lambda run: {**run, "text": ""}):
        same = list(alike)
        merged += same if "holds" in look else [{**look, "text": "".join(run["text"] for run in same)}]
    return {**paragraph, "text": "".join(run.get("text", "") for run in merged), "runs": merged}


def _with_paragraphs(story: Any, paragraphs: list[Any]) -> Any:
    return {**story, "text": "\n".join(each.get("text", "") for each in paragraphs), "paragraphs": paragraphs}


def _with_shapes(slide: Any, shapes: list[Any]) -> Any:
    """A box with neither text nor paint is not in the view."""
    shown = [shape for shape in shapes if shape.get("kind") != "text" or shape.get("text") or "typed_text" in shape]
    shown = [shape for shape in shown if shape.get("kind") != "title" or shape.get("text") or "fill" in shape]
    title = next((shape.get("text", "") for shape in shown if shape.get("kind") == "title"), "")
    rest = {key: value for key, value in slide.items() if key != "title"}
    return {**({"title": title} if title else {}), **rest, "shapes": shown}


def _retyped(paragraph: Any, text: str) -> Any:
    """The paragraph with another text, of which the new part looks like the place where it was typed."""
    old = "".join(run.get("text", "") for run in paragraph["runs"])
    start = len(os.path.commonprefix([old, text]))
    tail = len(os.path.commonprefix([old[start:][::-1], text[start:][::-1]]))
    end, typed = len(old) - tail, text[start : len(text) - tail]
    runs, at = [], 0
    for run in paragraph["runs"]:
        own = run.get("text", "")
        reaches = at + len(own) > start or (start == end and at + len(own) == start)
        middle = ""
        if own and reaches:
            middle, typed = typed, ""
        runs.append({**run, "text": own[: max(0, start - at)] + middle + own[max(0, end - at) :]})
        at += len(own)
    return _with_runs(paragraph, [*runs, {"text": typed}])


def _resplit(story: Any, text: str) -> Any:
    lines = text.split("\n") if text else []
    last = story["paragraphs"][-1] if story["paragraphs"] else {"runs": []}
    models = itertools.chain(story["paragraphs"], itertools.repeat(last))
    return _with_paragraphs(story, [_retyped(model, line) for line, model in zip(lines, models, strict=False)])


def _retitled(shapes: list[Any], title: str) -> list[Any]:
    at = next((index for index, shape in enumerate(shapes) if shape.get("kind") == "title"), None)
    if at is None:
        return [_resplit({"kind": "title", "paragraphs": []}, title), *shapes]
    return [*shapes[:at], _resplit({"paragraphs": [], **shapes[at]}, title), *shapes[at + 1 :]]
