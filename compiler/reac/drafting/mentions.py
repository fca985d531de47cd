"""The cues by which a prompt speaks of an edit."""

import itertools
from collections.abc import Iterable
from typing import Any

from reac.changes.files import FileDiff
from reac.drafting.cues import AnyOf, Cue, Gives, Mentions
from reac.drafting.nodes import Node, way_to
from reac.drafting.shapes import has_lines, setting_in
from reac.knowledge.values import is_switch

# A prompt does not speak of more places than this one by one.
MOST_SPOKEN = 200


def is_telling(value: Any) -> bool:
    """Whether a prompt that holds the value would hardly do so by chance."""
    return isinstance(value, str | int | float) and not is_switch(value) and len(str(value).strip("'\" ")) > 1


def name_and_value(node: Node) -> tuple[str, Any]:
    if not has_lines(node.site.format) or not isinstance(node.value, str):
        return node.name, node.value.strip("'\"") if isinstance(node.value, str) else node.value
    _, name, value = setting_in(node.value) or ("", "", node.value)
    return name, value.strip("'\"")


def speaks_of(nodes: Iterable[Node], weight: float = 0, share: float = 0.5) -> Cue:
    """The prompt has that share of the name of one of these, or gives its value."""
    cues: list[Cue] = []
    for leaf in itertools.islice((leaf for node in nodes for leaf in node.leaves()), MOST_SPOKEN):
        name, value = name_and_value(leaf)
        cues.append(Mentions(name, share=share))
        if is_telling(value):
            cues.append(Gives(value))
    return AnyOf(tuple(cues), weight)


def written_in(diff: FileDiff) -> list[Node]:
    """What was edited, or all of a new file."""
    if diff.kind == "created" and diff.format:
        return [Node.top(diff.format, diff.after)]
    return [way_to(diff, edit)[-1] for edit in diff.edits[:MOST_SPOKEN]]
