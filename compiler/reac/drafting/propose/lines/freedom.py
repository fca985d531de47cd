"""How far new lines can move in a text before they mean something else."""

import re
from collections.abc import Sequence
from itertools import combinations, pairwise

from reac.drafting.propose.lines.outline import Outline, indent, label, lead
from reac.drafting.propose.lines.overrides import rival_options
from reac.drafting.propose.lines.scripts import Scope, are_dependent, is_definition, is_jump, only_defines

_NUMBERED = re.compile(r"\s*\d+[.)]\s")
# In words.
_LONGEST_ITEM = 6


def are_items(text: Outline, indexes: Sequence[int]) -> bool:
    """Whether each line means the same without the others. In doubt they do not, since a false pass is the worse."""
    lines = [text.lines[index] for index in indexes]
    if any(text.is_heading(line) or line.endswith("\\") or _NUMBERED.match(line) for line in lines):
        return False
    if any(text.has_children(index) or text.scopes[index] is None for index in indexes):
        return False
    if text.is_script:
        return all(map(is_definition, lines)) and not any(are_dependent(*pair) for pair in combinations(lines, 2))
    are_apart = all(second > first + 1 for first, second in pairwise(indexes))
    if are_apart:
        return text.is_settings or text.is_prose
    if len(set(map(lead, lines))) > 1 or _is_record(text, indexes):
        return False
    return text.is_settings or (text.is_prose and _look_like_a_list(lines))


def _look_like_a_list(lines: Sequence[str]) -> bool:
    """They have bullets, or are all short words or all figures."""
    has_letters = {any(map(str.isalpha, line)) for line in lines}
    are_short = all(len(line.split()) <= _LONGEST_ITEM for line in lines)
    return bool(lead(lines[0]).strip()) or (len(has_letters) == 1 and are_short)


def _is_record(text: Outline, indexes: Sequence[int]) -> bool:
    """Whether other lines have these labels in turn, as the fields of records do."""
    labels = [label(line) for index, line in enumerate(text.lines) if index not in indexes and line.strip()]
    turns = set(pairwise(labels))
    first, second = (label(text.lines[index]) for index in indexes[:2])
    return (first, second) in turns and (first, first) not in turns


def list_bounds(text: Outline, item: int, new: Sequence[int]) -> list[int]:
    """The old lines before and after an item's list, where there are any. A blank line bounds nothing by itself."""
    bounds = []
    for direction in (range(item - 1, -1, -1), range(item + 1, len(text.lines))):
        has_left_list = False
        for index in direction:
            has_left_list = has_left_list or not (index in new or _is_in_list(text, index, item))
            if has_left_list and text.lines[index].strip() and index not in new:
                bounds.append(index)
                break
    return bounds


def _is_in_list(text: Outline, index: int, item: int) -> bool:
    line = text.lines[index]
    if text.is_filler(line) or (not line.strip() and not text.has_sections):
        return True
    if text.is_heading(line) or lead(line) != lead(text.lines[item]) or text.has_children(index):
        return False
    scope = text.scopes[item]
    if not text.scopes[index] == text.scopes[index + 1] == scope:
        return False
    return not (text.is_script and _is_barrier(text, index, [text.lines[item]], scope))


def _is_barrier(script: Outline, index: int, new: Sequence[str], scope: Scope | None) -> bool:
    """Whether new lines in this scope would do something else on the other side of a line."""
    line = script.lines[index]
    if script.is_filler(line):
        return False
    is_in_scope = script.scopes[index] == scope
    statements = [each for each in new if indent(each) == indent(new[0])]
    if any(map(is_jump, statements)) or (is_in_scope and is_jump(line)) or are_dependent(line, "\n".join(new)):
        return True
    commands = [each for each in statements if not only_defines(each)]
    if script.is_settings:
        # A start-up file is mostly independent settings, so only a shared argument ties two commands.
        arguments = {word for command in commands for word in command.split()[1:] if len(word) > 2}
        return not arguments.isdisjoint(line.split())
    # In a program, any step may need the one before.
    is_step = is_in_scope and indent(line) <= indent(new[0]) and not only_defines(line)
    return bool(commands) or is_step


def other_places(rest: Outline, place: int, block: Sequence[str], whole: Outline) -> list[int]:
    """Where in `rest` a block may stand that is at `place` in the `whole` text."""
    lines, end = rest.lines, len(rest.lines)
    places = rest.places_like(place, indent(block[0]))
    if whole.is_script:
        barriers = [index for index in range(end) if _is_barrier(rest, index, block, rest.scopes[place])]
        return _between(barriers, place, places)
    if whole.has_entries:
        return []
    if whole.has_stanzas:
        places = _between(rival_options(rest, block), place, places)
    if whole.has_records or whole.is_settings or not whole.has_sections:
        before_its_kind = [other for other in places if other < end and label(lines[other]) == label(block[0])]
        if before_its_kind:
            return [*before_its_kind, end] if end in places else before_its_kind
    if whole.has_sections or not whole.is_prose:
        return []
    return [end] if rest.is_heading(rest.next_line(0)) else [0, end]


def _between(barriers: Sequence[int], own: int, places: Sequence[int]) -> list[int]:
    """The places that no barrier parts from `own`."""
    first = max((index + 1 for index in barriers if index < own), default=0)
    last = min((index for index in barriers if index >= own), default=max(places))
    return [place for place in places if first <= place <= last]
