"""Where new lines may stand, and mean what they do in the end state."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, pairwise

from reac.changes.edits import Edit
from reac.drafting.choices import Choice, Json, Reading
from reac.drafting.cues import PROOF, SIGN, Says
from reac.drafting.example import Work
from reac.drafting.propose.generic import as_in_end
from reac.drafting.propose.lines.outline import Outline, indent, label, lead
from reac.drafting.propose.values import ordering
from reac.task.pointers import escape

_DEFINITION = re.compile(r"\s*(alias|export|set|shopt|setopt|unset|unalias|import|from|abbr|bind\w*)\s|\s*\w+=")
_DEFINED = re.compile(
    r"\b(\w+) ?\+?=(?!=)|\b(?:def|class|function|import|as|unset|unalias|set(?: -\w+)+) (\w+)|^(\w+) ?\(\)",
    re.MULTILINE,
)
_FUNCTION = re.compile(r"\s*(def |async def |class |function |@|\w+ ?\(\) *\{|[{}]\s*$)")
_TURNS = re.compile(r"\s*(exit|return|exec|cd|sys\.exit)\b")
# How many other places a check may name, for one line and for several.
_MOST_LINE_PLACES = 24
_MOST_BLOCK_PLACES = 4
_LONGEST_ITEM = 6


def placing(work: Work, text: Outline, added: Sequence[Edit], gone: Sequence[Edit], idle: Json) -> Choice:
    indexes = sorted(int(edit.new_path[-1]) for edit in added)
    readings = [replace(as_in_end([""]), name="here", text="just where they are")]
    is_reworded = any(edit.kind == "changed" for edit in added) and not text.is_settings
    run = range(indexes[0], indexes[-1] + 1)
    is_one_run = all(at in indexes or text.is_idle(text.lines[at]) for at in run)
    cues = ordering(-2 * PROOF)
    if not is_reworded and not text.lines[indexes[0]].startswith("#!"):
        are_items = _are_items(text, indexes)
        in_lists = _in_lists(text, indexes) if are_items else []
        is_bounded = not are_items or (text.is_script and bool(in_lists))
        ways = _elsewhere(text, run, gone, idle) if is_one_run and is_bounded else []
        if ways:
            in_place = in_lists[0] if len(in_lists) == len(indexes) == 1 else {"kind": "same_as", "except": [idle]}
            checks = [{"kind": "any_of", "checks": [in_place, *ways]}]
            readings.append(
                Reading(
                    name="together", text="together, wherever they mean the same", checks=checks, prior=SIGN, cues=cues
                )
            )
        elif are_items:
            checks = in_lists
            cues = [*cues, Says("passage", -PROOF)] if len(indexes) > 1 else cues
            readings.append(
                Reading(
                    name="anywhere", text="anywhere in their own list or section", checks=checks, prior=SIGN, cues=cues
                )
            )
    question = f"Where may the new lines of {work.path} stand?"
    return Choice(file=work.path, name="in place", question=question, readings=readings, topic="place of new lines")


def _are_items(text: Outline, indexes: Sequence[int]) -> bool:
    """Whether each line means the same without the others. In doubt they do not, since a false pass is the worse."""
    lines = [text.lines[at] for at in indexes]
    if any(text.is_heading(line) or line.endswith("\\") or re.match(r"\s*\d+[.)]\s", line) for line in lines):
        return False
    if any(_has_children(text, at) or text.scopes[at] is None for at in indexes):
        return False
    if text.is_script:
        return all(map(_DEFINITION.match, lines)) and not any(_depends(*pair) for pair in combinations(lines, 2))
    if len(lines) < 2 or not any(b == a + 1 for a, b in pairwise(indexes)):
        return text.is_settings or text.is_prose
    if len(set(map(lead, lines))) > 1 or _is_record(text, indexes):
        return False
    are_alike = len({any(map(str.isalpha, line)) for line in lines}) == 1
    are_short = all(len(line.split()) <= _LONGEST_ITEM for line in lines)
    return text.is_settings or (text.is_prose and bool(lead(lines[0]).strip() or (are_alike and are_short)))


def _is_record(text: Outline, indexes: Sequence[int]) -> bool:
    """Whether other lines have these labels in turn, as the fields of records do."""
    turns = set(pairwise(label(line) for at, line in enumerate(text.lines) if at not in indexes and line.strip()))
    first, second = (label(text.lines[at]) for at in indexes[:2])
    return (first, second) in turns and (first, first) not in turns


def _has_children(text: Outline, at: int) -> bool:
    return indent(text.next_line(at + 1)) > indent(text.lines[at])


def _in_lists(text: Outline, indexes: Sequence[int]) -> list[Json]:
    """For each item: it stands between the lines that bound its list, as it does in the end state."""
    checks = []
    for index in indexes:
        line = text.lines[index]
        bounds = [text.lines[at] for at in _bounds(text, index, indexes)]
        if bounds:
            lines = dict.fromkeys([*bounds[:1], line, *bounds[1:]])
            only = [f"/lines/{escape(f'[={each}]')}" for each in lines]
            checks.append({"id": f"{line} in place", "kind": "same_as", "only": only})
    return checks


def _bounds(text: Outline, index: int, new: Sequence[int]) -> list[int]:
    item, lines = text.lines[index], text.lines

    def belongs(at: int) -> bool:
        if at in new or text.is_idle(lines[at]) or (not lines[at].strip() and not text.has_sections):
            return True
        if text.is_heading(lines[at]) or lead(lines[at]) != lead(item) or _has_children(text, at):
            return False
        is_level = text.scopes[at] == text.scopes[at + 1] == text.scopes[index]
        return is_level and not (text.is_script and _stops(text, [item], at, text.scopes[index]))

    def bound(way: range) -> list[int]:
        """A blank line may stand anywhere, so the next one that says something bounds the list."""
        first = next((at for at in way if not belongs(at)), None)
        return (
            [] if first is None else [at for at in way[way.index(first) :] if lines[at].strip() and at not in new][:1]
        )

    return [*bound(range(index - 1, -1, -1)), *bound(range(index + 1, len(lines)))]


def _names(text: str) -> tuple[set[str], set[str]]:
    """Those that some lines of a script define, and all that they hold."""
    return {name for found in _DEFINED.findall(text) for name in found if name}, set(re.findall(r"\w+", text))


def _depends(one: str, other: str) -> bool:
    """Whether either gives a meaning to a name in the other."""
    (ours, our_words), (theirs, their_words) = _names(one), _names(other)
    return not (ours.isdisjoint(their_words) and theirs.isdisjoint(our_words))


def _only_defines(line: str) -> bool:
    return bool(_DEFINITION.match(line) or _FUNCTION.match(line))


def _stops(text: Outline, new: Sequence[str], at: int, scope: object) -> bool:
    """Whether new lines would do something else on the other side of a line of a script."""
    line, is_level = text.lines[at], text.scopes[at] == scope
    if text.is_idle(line):
        return False
    outer = [each for each in new if indent(each) == indent(new[0])]
    if any(map(_TURNS.match, outer)) or (is_level and _TURNS.match(line)) or _depends(line, "\n".join(new)):
        return True
    if text.is_settings:
        arguments = {word for each in outer if not _only_defines(each) for word in each.split()[1:] if len(word) > 2}
        return not arguments.isdisjoint(line.split())
    # A start-up file is mostly independent settings; in a program, any step may need the one before.
    return not all(map(_only_defines, outer)) or (
        is_level and indent(line) <= indent(new[0]) and not _only_defines(line)
    )


def _elsewhere(text: Outline, run: range, gone: Sequence[Edit], idle: Json) -> list[Json]:
    """A comparison with the seed for each other place at which the only run of new lines may stand."""
    said = [at for at in run if text.lines[at].strip()]
    if not said:
        return []
    block = [line for line in text.lines[said[0] : said[-1] + 1] if not (text.is_settings and text.is_idle(line))]
    gap = [] if text.is_settings else [text.lines[at] for at in run if not said[0] <= at <= said[-1]]
    rest = Outline(text.path, [*text.lines[: run.start], *text.lines[run.stop :]])
    places = [at for at in dict.fromkeys(_other_places(rest, run.start, block, text)) if at != run.start]
    # The ends of the text are the likeliest, and then what is near.
    ends = {min(places, default=0), max(places, default=0)}
    places.sort(key=lambda at: (at not in ends, abs(at - run.start)))
    removals = [{"pointer": "/lines", "removed": 1, "at": edit.old_path[-1]} for edit in gone]
    ways: list[list[Json]]
    if len(block) == 1 and not gap:
        entry = {"pointer": "/lines", "added": {"at_most": 1}, "match": block[0]}
        ways = [[{**entry, "at": at} for at in sorted(places[:_MOST_LINE_PLACES])]] if places else []
    else:
        ways = [
            _pinned(at, [*gap, *block] if at == len(rest.lines) else [*block, *gap])
            for at in places[:_MOST_BLOCK_PLACES]
        ]
        blank = {"pointer": "/lines", "added": {"at_most": 1}, "match": ""}
        ways = [[*way, {**blank, "at": way[-1]["at"] + 1}] if text.is_settings else way for way in ways]
    if text.is_settings and len(rest.lines) in places:
        # Counted from the end, they are last whatever comments come before.
        ways.append([*_pinned(-len(block), block), idle])
    return [{"kind": "unchanged", "except": [*removals, *way]} for way in ways]


def _pinned(start: int, lines: Sequence[str]) -> list[Json]:
    return [{"pointer": "/lines", "added": 1, "at": at, "match": line} for at, line in enumerate(lines, start)]


def _other_places(rest: Outline, place: int, block: Sequence[str], whole: Outline) -> list[int]:
    lines = rest.lines
    places = rest.places_like(place, indent(block[0]))
    if whole.is_script:
        stops = [at for at in range(len(lines)) if _stops(rest, block, at, rest.scopes[place])]
        low = max((at + 1 for at in stops if at < place), default=0)
        high = min((at for at in stops if at >= place), default=len(lines))
        return [at for at in places if low <= at <= high]
    is_record = whole.has_records or whole.is_settings or not whole.has_sections
    starts = [at for at in places if at < len(lines) and is_record and label(lines[at]) == label(block[0])]
    if starts:
        return [*starts, *(at for at in places if at == len(lines))]
    if whole.has_sections or not whole.is_prose:
        return []
    return [*([] if rest.is_heading(rest.next_line(0)) else [0]), len(lines)]
