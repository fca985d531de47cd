"""The right edit in the wrong place, or the right things in the wrong order."""

import itertools
from collections.abc import Iterator

from reac.changes.edits import Edit
from reac.formats.shape import Keys
from reac.mutants.example import Example
from reac.mutants.mutant import Fault, Mutant
from reac.mutants.neighbours import free_cell_below, gap_of, rivals, sibling_keys, untouched_siblings
from reac.mutants.sorts import Ordering
from reac.mutants.spots import Spot
from reac.mutants.trees import inserted, spread
from reac.mutants.work import Work
from reac.runtime.values import ABSENT, shown


def wrong_target(example: Example) -> Iterator[Mutant]:
    for work in example.works:
        for spot in work.spots:
            if spot.is_whole_edit:
                yield from _value_elsewhere(work, spot)
        for edit in work.sample:
            if edit.kind == "added" and (edit.is_member or isinstance(edit.after, dict | list)):
                yield from _added_elsewhere(work, edit)
            elif edit.kind == "removed":
                yield from _another_removed(work, edit)
        yield from _swapped(work)


def _value_elsewhere(work: Work, spot: Spot) -> Iterator[Mutant]:
    others = rivals(work, spot)[:1]
    if not others and work.is_cell(spot.path[:-1]):
        others = [(*free_cell_below(work, spot.path[:-1]), spot.path[-1])]
    for other in others:
        tree = work.with_value(other, spot.value, work.with_value(spot.path, spot.before))
        description = f"{{}} is as it was, and {shown(spot.value)} went to {work.pointer(other)}"
        yield work.mutant("wrong-target/neighbour", spot.path, description, tree, Fault.EXTRA, spot)


def _added_elsewhere(work: Work, edit: Edit) -> Iterator[Mutant]:
    path = edit.new_path
    for other in itertools.islice(_other_holders(work, path[:-1]), 1):
        if edit.is_member:
            tree = inserted(work.without([edit]), (*other, len(work.at(other))), [edit.after])
        else:
            tree = work.with_value((*other, path[-1]), edit.after, work.without([edit]))
        description = f"the new {work.noun(path)} {{}} went to {work.pointer(other)}"
        yield work.mutant("wrong-target/elsewhere", path, description, tree, Fault.EXTRA)


def _other_holders(work: Work, holder: Keys) -> Iterator[Keys]:
    """The same array or object in another slide, sheet or group. Another table's rows have other columns."""
    for level in work.members_above(holder):
        for key in sibling_keys(work, level):
            sibling = (*level[:-1], key)
            other = (*sibling, *holder[len(level) :])
            is_alike = work.at((*sibling, "columns")) == work.at((*level, "columns"))
            if is_alike and type(work.at(other)) is type(work.at(holder)) and work.is_untouched(other):
                yield other


def _another_removed(work: Work, edit: Edit) -> Iterator[Mutant]:
    for other in itertools.islice(untouched_siblings(work, gap_of(work, edit)), 1):
        if edit.is_member:
            tree = work.with_value(other, edit.before)
        else:
            tree = work.with_value(other, ABSENT, work.without([edit]))
        description = f"{{}} is still there, and {work.pointer(other)} was removed instead"
        yield work.mutant("wrong-target/removed", edit.pointer, description, tree, Fault.EXTRA)


def _swapped(work: Work) -> Iterator[Mutant]:
    """Two whole members that change places are only in another order."""
    fields = [spot for spot in work.spots if spot.is_content and spot.path and isinstance(spot.path[-1], str)]
    fields = [spot for spot in fields if not spot.is_formula and spot.path[-1] not in ("name", "text")]
    for a, b in itertools.pairwise(fields):
        if type(a.value) is type(b.value) and a.value != b.value:
            tree = work.with_value(a.path, b.value, work.with_value(b.path, a.value))
            description = f"{{}} and {work.pointer(b.path)} have each other's value"
            yield work.mutant("wrong-target/swapped", a.path, description, tree, Fault.EXTRA, a)
            return


def wrong_order(example: Example) -> Iterator[Mutant]:
    for work in example.works:
        orderings = filter(None, (Ordering.of(work, change) for change in work.changes))
        for ordering in itertools.islice(orderings, 4):
            # A sort has one right order, ties aside. Where one member was moved, the order of the rest is collateral.
            fault = Fault.OUTRIGHT if ordering.keys else Fault.EXTRA
            for index in spread(ordering.steps(), 4):
                description = "{} and the one after it have changed places"
                yield work.mutant(
                    "wrong-order/swapped", ordering.place(index), description, ordering.swapped(index), fault
                )
            last = len(ordering.rows) - 1
            tree = ordering.rearranged({index: last - index for index in range(last + 1)})
            yield work.mutant("wrong-order/reversed", ordering.path, "{} is in the reverse order", tree, fault)
