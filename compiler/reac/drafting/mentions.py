"""The cues by which a prompt speaks of an edit."""

import itertools
import re
from collections.abc import Iterable
from typing import Any
from urllib.parse import unquote

from reac.changes.files import FileDiff
from reac.drafting.cues import AnyOf, Cue, Gives, Mentions
from reac.drafting.nodes import Node, node_at
from reac.drafting.shapes import has_lines, setting_in
from reac.knowledge.values import is_switch

# A prompt does not speak of more places than this one by one.
MOST_SPOKEN = 200
_LONGEST_SEARCHED = 500
_ADDRESS = re.compile(r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+")


def is_telling(value: Any) -> bool:
    """Whether a prompt that holds the value would hardly do so by chance."""
    return isinstance(value, str | int | float) and not is_switch(value) and len(str(value).strip("'\" ")) > 1


def name_and_value(node: Node) -> tuple[str, Any]:
    """A text is without its quotes, and a line is read as the setting that it spells."""
    if not isinstance(node.value, str):
        return node.name, node.value
    name, value = node.name, node.value
    if has_lines(node.site.format):
        setting = setting_in(value)
        name, value = (setting.name, setting.value) if setting else ("", value)
    return name, value.strip("'\"")


def speaks_of(nodes: Iterable[Node], weight: float = 0, share: float = 0.5) -> Cue:
    """The prompt has that share of the name of one of these, or gives its value."""
    cues: list[Cue] = []
    for leaf in itertools.islice((leaf for node in nodes for leaf in node.leaves()), MOST_SPOKEN):
        name, value = name_and_value(leaf)
        cues.append(Mentions(name, share=share))
        if is_telling(value):
            cues += [Gives(value), *_gives_part_of(value)]
    return AnyOf(tuple(cues), weight)


def _gives_part_of(value: Any) -> list[Cue]:
    """A program may wrap what the prompt gives in its own syntax, as in `AND (from,is,ann@example.org)`."""
    if not isinstance(value, str):
        return []
    addresses = _ADDRESS.findall(value[:_LONGEST_SEARCHED])
    last_name = unquote(value.rstrip("/").rpartition("/")[2]) if "://" in value else ""
    names = [last_name] if is_telling(last_name) and last_name[0].isupper() else []
    return [*map(Gives, addresses), *(Gives(name, verbatim=True) for name in names)]


def written_in(diff: FileDiff) -> list[Node]:
    """What was edited, or all of a new file."""
    if diff.kind == "created" and diff.format:
        return [Node.top(diff.format, diff.after)]
    return [node_at(diff, edit) for edit in diff.edits[:MOST_SPOKEN]]
