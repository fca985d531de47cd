"""The checks that say where new lines stand.

The guard counts the new lines and keeps the old ones in order. These compare the order with the end state's, which no
blank line or comment upsets. Any other right place is given by index, and so allows nothing that would shift it.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import permutations

from reac.drafting.drafters.blocks import from_its_start, other_places, records_in
from reac.drafting.drafters.outline import Outline
from reac.drafting.file_draft import ANY_NUMBER, FileDraft, Json, slug

_BLANK = {"equals": "", "normalize_whitespace": True}
_MOST_PLACES = 12
_MOST_LINE_PLACES = 100
_MOST_RECORDS = 3


def state_places(draft: FileDraft, text: Outline, passable: Mapping[str, set[str]], others: list[Json]) -> None:
    """`passable` holds the lines that each new item may change places with, and `others` the other right places."""
    checks, loose = [], {line: near for line, near in passable.items() if near}
    for line, near in (loose or {"": set()}).items():
        ignored = sorted(each for each in {*near, *loose} - {line} if line and not text.is_idle(each))
        excepts = [{"pointer": "/lines", **ANY_NUMBER, "match": {"one_of": ignored}}] if ignored else []
        checks.append(_same_order(draft, text, slug(line or "new lines", "in place"), excepts))
    if others:
        first = checks[0] if len(checks) == 1 else {"kind": "all_of", "checks": checks}
        name = first.pop("id", "new-lines-in-place")
        checks = [{"id": name, "kind": "any_of", "checks": [first, *others]}]
    draft.checks += checks


def free_blanks(draft: FileDraft, text: Outline) -> list[Json]:
    """Blank lines among settings are noise, which is already allowed for if a state shows one."""
    is_unseen = text.is_settings and "" not in text.lines and "" not in draft.change.before["lines"]
    return [{"pointer": "/lines", **ANY_NUMBER, "match": _BLANK}] if is_unseen else []


def _same_order(draft: FileDraft, text: Outline, name: str, excepts: list[Json]) -> Json:
    check = {"id": name, "kind": "same_as", "file": text.path, "except": [*excepts, *free_blanks(draft, text)]}
    draft.lenient.append(check)
    return check


def elsewhere(draft: FileDraft, text: Outline, run: range, removals: list[Json], *, are_items: bool) -> list[Json]:
    """A check for each other way in which the only run of new lines may stand."""
    run = run if removals else from_its_start(text, run)
    said = [at for at in run if text.lines[at].strip()]
    block = list(text.lines[said[0] : said[-1] + 1])
    if text.is_settings:
        block = [line for line in block if not text.is_idle(line) or line in draft.asked_lines]
    rest = Outline(text.path, [*text.lines[: run.start], *text.lines[run.stop :]])
    gap = [] if text.is_settings else [text.lines[at] for at in run if not said[0] <= at <= said[-1]]
    places = other_places(rest, run.start, block, text) if block else []
    places = [at for at in dict.fromkeys(places) if at != run.start]
    # The ends of the text are the likeliest, and then what is near.
    ends = {min(places, default=0), max(places, default=0)}
    places.sort(key=lambda at: (at not in ends, abs(at - run.start)))
    found = [[*removals, *entries] for entries in _entries(rest, places, block, gap)]
    if not are_items and not text.is_script and not gap and all(block):
        records = records_in(block)
        orders = list(permutations(records))[1:] if len(records) <= _MOST_RECORDS and text.has_sections else []
        found += [_pinned(run.start, [line for record in order for line in record]) + removals for order in orders]
    checks: list[Json] = [{"kind": "unchanged", "file": text.path, "except": entries} for entries in found]
    if text.is_settings and len(rest.lines) in places:
        # Counted from the end, they are last whatever comments come before.
        last = [*removals, *_pinned(-len(block), block), *free_blanks(draft, text)]
        checks.append({"kind": "unchanged", "file": text.path, "except": last})
        draft.lenient.append(checks[-1])
    return checks


def _entries(rest: Outline, places: Sequence[int], block: list[str], gap: list[str]) -> Iterator[list[Json]]:
    """`gap` holds the blank lines that part the block from its neighbour."""
    if len(block) == 1 and not gap and places:
        entry = {"pointer": "/lines", "added": {"at_most": 1}}
        yield [{**entry, "at": at, "match": block[0]} for at in sorted(places[:_MOST_LINE_PLACES])]
        return
    for at in places[:_MOST_PLACES]:
        entries = _pinned(at, [*gap, *block] if at == len(rest.lines) else [*block, *gap])
        blank = {"pointer": "/lines", "added": {"at_most": 1}, "at": at + len(block), "match": _BLANK}
        yield [*entries, blank] if rest.is_settings else entries
        if rest.is_settings and 0 < at < len(rest.lines) and rest.lines[at - 1].strip():
            yield [*_pinned(at, ["", *block]), {**blank, "at": at + len(block) + 1}]


def _pinned(start: int, lines: Sequence[str]) -> list[Json]:
    return [{"pointer": "/lines", "added": 1, "at": at, "match": line} for at, line in enumerate(lines, start)]
