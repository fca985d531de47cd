"""Where new lines may stand, and mean what they do in the end state."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from reac.changes.edits import Edit
from reac.drafting.choices import AT_MOST_ONE, Choice, Json, Reading
from reac.drafting.cues import PROOF, SIGN, Says
from reac.drafting.example import Work
from reac.drafting.propose.generic import as_in_end
from reac.drafting.propose.lines.filler import LINES, filler_entry
from reac.drafting.propose.lines.freedom import are_items, list_bounds, other_places
from reac.drafting.propose.lines.outline import Outline
from reac.drafting.propose.lines.overrides import free_options, meets_an_exception
from reac.drafting.propose.lines.spellings import BLANK, as_typed
from reac.drafting.propose.values import any_place_cues
from reac.task.pointers import escape

# How many other places a check may name, for one line and for several.
_MOST_LINE_PLACES = 24
_MOST_BLOCK_PLACES = 4


def placing(work: Work, text: Outline, added: Sequence[Edit]) -> Choice:
    """Each line's own choice says how it is spelled, so these checks take any spelling."""
    indexes = sorted(int(edit.new_path[-1]) for edit in added)
    readings = [replace(as_in_end([""]), name="here", text="just where they are")]
    is_reworded = any(edit.kind == "changed" for edit in added) and not text.is_settings
    is_shebang = text.lines[indexes[0]].startswith("#!")
    is_overridden = meets_an_exception(text, [text.lines[index] for index in indexes])
    if not (is_reworded or is_shebang or is_overridden) and (looser := _looser(work, text, indexes)):
        readings.append(_or_apart(work, text, added, looser) if text.is_script else looser)
    elif is_reworded and text.is_prose:
        readings += _beside_reworded(text, added)
    readings[1:] = [replace(each, checks=[*each.checks, *_in_their_tables(work)]) for each in readings[1:]]
    question = f"Where may the new lines of {work.path} stand?"
    return Choice(file=work.path, name="in place", question=question, readings=readings, topic="place of new lines")


def _in_their_tables(work: Work) -> Iterator[Json]:
    """A row that stands above its table's heading, or apart from it, is in the section and yet no row."""
    tables, old, new = work.format.tables, work.diff.old, work.diff.new
    if not (tables and old and new):
        return
    for name in filter(str.isdigit, tables.names(new.view)):
        before, after = (len(list(tables.rows(file.view, name)[1])) for file in (old, new))
        if after > before:
            yield {"id": f"rows of table {name}", "kind": "row_count", "table": name, "equals": after}


def _looser(work: Work, text: Outline, indexes: Sequence[int]) -> Reading | None:
    cues = any_place_cues(text.title_above(indexes[0]) if text.is_prose else "")
    is_list = are_items(text, indexes)
    in_lists = list(_in_lists(text, indexes)) if is_list else []
    in_place = _as_in_end(text, indexes)
    run = range(indexes[0], indexes[-1] + 1)
    # A definition in a script may also stand beyond the blocks that bound its list.
    has_other_places = _is_one_run(text, indexes) and (not is_list or (text.is_script and bool(in_lists)))
    if has_other_places and (elsewhere := _elsewhere(work, text, run)):
        in_list = in_lists if len(indexes) == 1 else []
        checks = [{"kind": "any_of", "checks": [in_place, *in_list, *elsewhere]}]
        said = "together, wherever they mean the same"
        return Reading(name="together", text=said, checks=checks, prior=SIGN, cues=cues)
    if not is_list:
        return None
    if len(indexes) > 1:
        cues.append(Says("passage", -PROOF))
    elif in_lists and "compare" in in_place:
        # A selector finds only the example's spelling, so any other must stand just where the example's does.
        in_lists = [{"id": in_lists[0]["id"], "kind": "any_of", "checks": [*in_lists, in_place]}]
    said = "anywhere in their own list or section"
    return Reading(name="anywhere", text=said, checks=in_lists, prior=SIGN, cues=cues)


def _beside_reworded(text: Outline, written: Sequence[Edit]) -> Iterator[Reading]:
    """New items anywhere in their lists, while each line that was edited stays between its old neighbours."""
    edited = [int(edit.new_path[-1]) for edit in written if edit.kind == "changed"]
    items = sorted(int(edit.new_path[-1]) for edit in written if edit.kind == "added")
    if not items or not are_items(text, items):
        return
    kept = [index for index, line in enumerate(text.lines) if line.strip() and index not in items]
    checks = list(_in_lists(text, items))
    for index in edited:
        if index not in kept:
            return
        at = kept.index(index)
        with_neighbours = [text.lines[each] for each in kept[max(at - 1, 0) : at + 2]]
        if any(text.lines.count(line) > 1 for line in with_neighbours):
            return
        checks.append(_in_order(with_neighbours))
    apart = {"kind": "all_of", "checks": [{key: check[key] for key in ("kind", "only")} for check in checks]}
    either = {"kind": "any_of", "checks": [_as_in_end(text, sorted([*edited, *items])), apart]}
    cues = [*any_place_cues(text.title_above(items[0])), Says("passage", -PROOF)]
    yield Reading(name="anywhere", text="anywhere in their own list or section", checks=[either], prior=SIGN, cues=cues)


def _in_order(lines: Sequence[str]) -> Json:
    selectors = dict.fromkeys(f"[={line}]" for line in lines)
    return {"kind": "same_as", "only": [f"{LINES}/{escape(selector)}" for selector in selectors]}


def _or_apart(work: Work, text: Outline, written: Sequence[Edit], looser: Reading) -> Reading:
    """Also with the edited definitions where they were, and the added ones elsewhere."""
    edited = [edit for edit in written if edit.kind == "changed"]
    added = sorted(int(edit.new_path[-1]) for edit in written if edit.kind == "added")
    if not (edited and added and looser.checks and are_items(text, added)) or not _is_one_run(text, added):
        return looser
    apart = _elsewhere(work, text, range(added[0], added[-1] + 1), edited)
    first, *others = [{key: value for key, value in check.items() if key != "id"} for check in looser.checks]
    ways = [{"kind": "all_of", "checks": [first, *others]}] if others else first.get("checks", [first])
    return replace(looser, checks=[{"kind": "any_of", "checks": [*ways, *apart]}]) if apart else looser


def _is_one_run(text: Outline, indexes: Sequence[int]) -> bool:
    run = range(indexes[0], indexes[-1] + 1)
    return all(index in indexes or text.is_filler(text.lines[index]) for index in run)


def _as_in_end(text: Outline, indexes: Sequence[int]) -> Json:
    check: Json = {"kind": "same_as", "except": [filler_entry(text)]}
    lines = [text.lines[index] for index in indexes]
    matchers = _matchers(text, lines) if _is_one_run(text, indexes) else [as_typed(text, line) for line in lines]
    for index, line, typed in zip(indexes, lines, matchers, strict=True):
        # A lone line of prose may be in other words.
        match = {"not": BLANK} if text.is_prose and len(indexes) == 1 and line.strip() else typed
        if match != line:
            check.setdefault("compare", []).append({"pointer": f"{LINES}/{index}", "match": match})
    return check


def _in_lists(text: Outline, indexes: Sequence[int]) -> Iterator[Json]:
    """For each item: it stands between the lines that bound its list, as it does in the end state."""
    for index in indexes:
        line = text.lines[index]
        bounds = [text.lines[bound] for bound in list_bounds(text, index, indexes)]
        if bounds:
            yield {"id": f"{line} in place", **_in_order([bounds[0], line, *bounds[1:]])}


def _elsewhere(work: Work, text: Outline, run: range, edited: Sequence[Edit] = ()) -> list[Json]:
    """A comparison with the seed for each other place of the only run of new lines. The `edited` lines keep theirs."""
    said = [index for index in run if text.lines[index].strip()]
    if not said:
        return []
    body = range(said[0], said[-1] + 1)
    block = [text.lines[index] for index in body if not text.is_ignored(text.lines[index])]
    gap = [] if text.ignores_blank_lines else [text.lines[index] for index in run if index not in body]
    # Another run need not have the example's new filler, so places are counted without that too.
    edits = [edit for edit in work.edits if edit not in edited]
    new = {int(edit.new_path[-1]) for edit in edits if edit.kind in ("added", "changed")}.union(run)
    rest = Outline(text.path, [line for index, line in enumerate(text.lines) if index not in new])
    own = sum(index not in new for index in range(run.start))
    places = _likeliest_first(other_places(rest, own, block, text), own)
    end = len(rest.lines)
    if len(block) == 1 and not gap:
        entry = {"pointer": LINES, "added": AT_MOST_ONE, "match": as_typed(text, block[0])}
        ways = [[{**entry, "at": place} for place in sorted(places[:_MOST_LINE_PLACES])]] if places else []
    else:
        ways = [_block_at(text, place, block, gap, is_last=place == end) for place in places[:_MOST_BLOCK_PLACES]]
    if text.ignores_blank_lines and end in places:
        # Counted from the end, they are last whatever comments come before.
        ways.append([*_pinned(text, -len(block), block), filler_entry(text)])
        if len(block) > 1:
            ways.append([*_pinned(text, -len(block) - 1, block), *_pinned(text, -1, [""]), filler_entry(text)])
    gone = [edit for edit in edits if edit.kind in ("removed", "changed")]
    removals = [{"pointer": LINES, "removed": 1, "at": edit.old_path[-1]} for edit in gone]
    compare = [{"pointer": f"{LINES}/{edit.old_path[-1]}", "match": _as_tested(text, edit.after)} for edit in edited]
    in_place = {"compare": compare} if compare else {}
    return [{"kind": "unchanged", "except": [*removals, *way], **in_place} for way in ways]


def _as_tested(text: Outline, line: str) -> Json:
    match = as_typed(text, line)
    return match if isinstance(match, dict) else {"equals": line}


def _likeliest_first(places: Sequence[int], own: int) -> list[int]:
    """The ends of the text, and then what is near."""
    others = [place for place in dict.fromkeys(places) if place != own]
    ends = {min(others, default=0), max(others, default=0)}
    return sorted(others, key=lambda place: (place not in ends, abs(place - own)))


def _block_at(text: Outline, place: int, block: list[str], gap: list[str], *, is_last: bool) -> list[Json]:
    """`gap` holds the blank lines that part the block from its neighbour."""
    lines = [*gap, *block] if is_last else [*block, *gap]
    entries = _pinned(text, place, lines)
    if text.ignores_blank_lines:
        entries.append({"pointer": LINES, "added": AT_MOST_ONE, "match": "", "at": place + len(lines)})
    return entries


def _pinned(text: Outline, start: int, lines: Sequence[str]) -> list[Json]:
    numbered = enumerate(_matchers(text, lines), start)
    return [{"pointer": LINES, "added": 1, "at": index, "match": match} for index, match in numbered]


def _matchers(text: Outline, block: Sequence[str]) -> list[Any]:
    """One for each line. Where options may come in any order, the lines' own checks see that each is there."""
    options = free_options(text, block)
    any_option = {"any_of": [as_typed(text, option) for option in options]}
    return [any_option if line in options else as_typed(text, line) for line in block]
