"""Adjacent new lines: whether they are items that stand alone or one block, and where else they would mean the same."""

import re
from collections.abc import Callable, Sequence
from itertools import combinations, pairwise

from reac.drafting.drafters.outline import Outline, indent, label, lead
from reac.drafting.prompt import Prompt

_LIST_NAME = re.compile(r"to-?do|list|tasks|shopping|grocer|guests|names|words|ignore|requirements|hosts|tab$", re.I)
_LIST_SUFFIXES = (".txt", ".md", ".org", ".rst")
_DEFINITION = re.compile(r"\s*(alias|export|set|shopt|setopt|unset|unalias|import|from|abbr|bind\w*)\s|\s*\w+=")
_DEFINED = re.compile(
    r"\b(\w+) ?\+?=(?!=)|\b(?:def|class|function|import|as|unset|unalias|set(?: -\w+)+) (\w+)|^(\w+) ?\(\)",
    re.MULTILINE,
)
_FUNCTION = re.compile(r"\s*(def |async def |class |function |@|\w+ ?\(\) *\{|[{}]\s*$)")
_TURNS = re.compile(r"\s*(exit|return|exec|cd|sys\.exit)\b")
# How many lines an item may move in a list, since a check names each of them.
_FARTHEST = 40


def runs_of(indexes: Sequence[int]) -> list[range]:
    """Sorted indexes, as runs of adjacent ones."""
    runs: list[range] = []
    for index in indexes:
        runs.append(range(runs.pop().start if runs and runs[-1].stop == index else index, index + 1))
    return runs


def are_items(text: Outline, run: range, prompt: Prompt) -> bool:
    """Whether each line means the same without the others. In doubt they do not, since a false pass is the worse."""
    lines = [text.lines[at] for at in run if not text.is_idle(text.lines[at])]
    said = [line for line in lines if line.strip()]
    if len(said) < 2:
        return True
    if len(set(map(lead, said))) > 1 or any(text.is_heading(line) or line.endswith("\\") for line in said):
        return False
    if text.is_script:
        is_plain = len(set(text.scopes[run.start : run.stop + 1])) == 1 and all(map(_DEFINITION.match, said))
        return is_plain and not are_linked(said)
    if text.has_records or text.is_settings:
        return text.has_records or not _is_record(text, run, said)
    if prompt.gives_passage or any(re.match(r"\s*\d+[.)]\s", line) for line in said):
        return False
    if lead(said[0]).strip():
        return True
    is_alike = len(set(map(_shape, said))) == 1 and not _is_record(text, run, said)
    is_list = prompt.lists(said) or bool(_LIST_NAME.search(text.path.rpartition("/")[2]))
    return is_alike and is_list and len(said) == len(lines)


def _shape(line: str) -> tuple[bool, ...]:
    """Tells a name from its number or its address."""
    return any(map(str.isalpha, line)), bool(re.fullmatch(r"\S+@\S+|\w+://\S+", line))


def _is_record(text: Outline, run: range, new: Sequence[str]) -> bool:
    """Whether other lines have these labels in turn, as the fields of records do."""
    old = [label(line) for at, line in enumerate(text.lines) if at not in run and line.strip()]
    first, second = label(new[0]), label(new[1])
    turns = set(pairwise(old))
    return (first, second) in turns and (first, first) not in turns


def are_linked(lines: Sequence[str]) -> bool:
    """Whether the order of these lines of a script matters."""
    return any(_depends(*pair) for pair in combinations(map(_names, lines), 2))


def _names(text: str) -> tuple[set[str], set[str]]:
    """Those that some lines of a script define, and all that they hold."""
    return {name for found in _DEFINED.findall(text) for name in found if name}, set(re.findall(r"\w+", text))


def _depends(one: tuple[set[str], set[str]], other: tuple[set[str], set[str]]) -> bool:
    """Whether either gives a meaning to a name in the other."""
    return not (one[0].isdisjoint(other[1]) and other[0].isdisjoint(one[1]))


def _only_defines(line: str) -> bool:
    return bool(_DEFINITION.match(line) or _FUNCTION.match(line))


def _stopping(text: Outline, new: Sequence[str], scope: object) -> Callable[[int], bool]:
    """Whether new lines would do something else on the other side of a line of a script."""
    names, depth = _names("\n".join(new)), indent(new[0])
    outer = [line for line in new if indent(line) == depth and not text.is_idle(line)]
    turns, defines = any(map(_TURNS.match, outer)), all(map(_only_defines, outer))
    arguments = {word for line in outer if not _only_defines(line) for word in line.split()[1:] if len(word) > 2}

    def stops(at: int) -> bool:
        line, is_level = text.lines[at], text.scopes[at] == scope
        if text.is_idle(line):
            return False
        if turns or (is_level and _TURNS.match(line)) or _depends(_names(line), names):
            return True
        if text.is_settings:
            return not arguments.isdisjoint(line.split())
        # A start-up file is mostly independent settings; in a program, any step may need the one before.
        return not defines or (is_level and indent(line) <= depth and not _only_defines(line))

    return stops


def neighbours(text: Outline, index: int) -> set[str]:
    """The lines of its own list, which an item may change places with."""
    item, lines = text.lines[index], text.lines
    is_list = text.path.endswith(_LIST_SUFFIXES) or text.is_settings or text.is_script or text.has_records
    if not is_list or text.is_heading(item) or text.scopes[index] is None or _has_children(text, index):
        return set()

    stops = _stopping(text, [item], text.scopes[index])

    def belongs(at: int) -> bool:
        if text.is_idle(lines[at]):
            return text.scopes[at] is not None
        if text.is_heading(lines[at]) or lead(lines[at]) != lead(item) or _has_children(text, at):
            return False
        is_level = text.scopes[at] == text.scopes[at + 1] == text.scopes[index]
        return is_level and not (text.is_script and stops(at))

    first = last = index
    while first > max(0, index - _FARTHEST) and belongs(first - 1):
        first -= 1
    while last + 1 < min(len(lines), index + _FARTHEST) and belongs(last + 1):
        last += 1
    # The lines at both ends show where the list is, so their twins within it must show too.
    ends = {*lines[max(first - 1, 0) : first], *lines[last + 1 : last + 2]}
    return set(lines[first : last + 1]) - ends - {item}


def _has_children(text: Outline, at: int) -> bool:
    return indent(text.next_line(at + 1)) > indent(text.lines[at])


def from_its_start(text: Outline, run: range) -> range:
    """A new record that starts as its neighbour does is aligned some lines late. This is the record itself."""
    ways = [run]
    while (last := ways[-1]).start and text.lines[last.start - 1] == text.lines[last.stop - 1]:
        ways.append(range(last.start - 1, last.stop - 1))

    def rank(way: range) -> tuple[int, int]:
        scope = text.scopes[way.start]
        return len(text.lines) if scope is None else len(scope), indent(text.next_line(way.start))

    return min(ways, key=rank)


def records_in(block: Sequence[str]) -> list[list[str]]:
    """The block cut before each line that is like its first."""
    starts = [at for at, line in enumerate(block) if _opens_like(line, block[0])]
    records = [list(block[start:stop]) for start, stop in pairwise([*starts, len(block)])]
    return records if all(len(record) > 1 for record in records) else [list(block)]


def _opens_like(line: str, first: str) -> bool:
    return line == first if first.startswith("BEGIN:") else label(line) == label(first)


def other_places(rest: Outline, place: int, block: Sequence[str], whole: Outline) -> list[int]:
    """Where in the `rest` of the text the block would mean what it does at `place`."""
    lines, first = rest.lines, rest.next_line(0)
    head = next((line for line in block if not rest.is_idle(line)), block[0])
    places = rest.places_like(place, indent(head))
    if rest.is_script:
        stops = list(filter(_stopping(rest, block, rest.scopes[place]), range(len(lines))))
        low = max((at + 1 for at in stops if at < place), default=0)
        high = min((at for at in stops if at >= place), default=len(lines))
        return [at for at in places if low <= at <= high]
    is_record = whole.has_records or whole.is_settings or not whole.has_sections
    starts = [at for at in places if at < len(lines) and is_record and _opens_like(lines[at], head)]
    if head.startswith("BEGIN:"):
        return [*starts, *(at for at in places if at and lines[at - 1] == block[-1])]
    if starts or (rest.is_settings and head.startswith("[")):
        groups = [at for at in places if at < len(lines) and head.startswith("[") and lines[at].startswith("[")]
        return [*starts, *groups, *(at for at in places if at == len(lines))]
    return [] if whole.has_sections else [*([] if rest.is_heading(first) else [0]), len(lines)]
