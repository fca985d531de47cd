"""All the mutants of an example, as many as its size allows."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from reac.changes.edits import edits_between
from reac.mutants import debatable, harmless
from reac.mutants.example import MOST_COUNTED, Example
from reac.mutants.mutant import Mutant
from reac.mutants.work import EditedMeaning
from reac.mutants.wrong import collateral, damage, extras, files, inactive, replies, targets, undone, values

Operator = Callable[[Example], Iterator[Mutant]]

WRONG: tuple[Operator, ...] = (
    undone.do_nothing,
    undone.partial,
    undone.mode_undone,
    values.junk_answer,
    values.wrong_value,
    values.switched_on,
    values.superstring,
    values.wrong_type,
    values.hollow,
    targets.wrong_target,
    targets.wrong_order,
    extras.duplicate,
    extras.shotgun,
    extras.past_the_limit,
    inactive.inactive,
    collateral.beside_the_work,
    collateral.all_over,
    collateral.looks_and_settings,
    collateral.one_of_each_kind,
    collateral.stray_records,
    collateral.other_files,
    collateral.over_delete,
    damage.wipe,
    damage.corrupt,
    damage.wrong_encoding,
    damage.sabotage,
    files.misnamed,
    files.wrong_file,
    files.kept_aside,
    files.unsaved,
    files.tamper,
    replies.wrong_reply,
)
HARMLESS: tuple[Operator, ...] = (
    harmless.surroundings,
    harmless.respellings,
    harmless.other_ids,
    harmless.float_noise,
    harmless.equivalent_formulas,
    harmless.ties,
)
DEBATABLE: tuple[Operator, ...] = (debatable.order, debatable.spelling, debatable.form, debatable.location)


class Budget(NamedTuple):
    """How many of each an operator may build."""

    mutants: int
    variations: int


# Grading takes time that grows with the files, so the budget goes by the most values that they hold.
_BUDGETS = {1_000: Budget(40, 60), 5_000: Budget(12, 60), 25_000: Budget(4, 20), MOST_COUNTED: Budget(2, 8)}
_LEAST = Budget(1, 4)


def wrong_states(example: Example) -> Iterator[Mutant]:
    return _built(example, WRONG, budget(example).mutants)


def harmless_variations(example: Example) -> Iterator[Mutant]:
    return _built(example, HARMLESS, budget(example).variations)


def debatable_states(example: Example) -> Iterator[Mutant]:
    return _built(example, DEBATABLE, budget(example).mutants)


def budget(example: Example) -> Budget:
    return next((allowed for most, allowed in _BUDGETS.items() if example.size <= most), _LEAST)


def _built(example: Example, operators: Sequence[Operator], most: int) -> Iterator[Mutant]:
    seen = set()
    for operator in operators:
        new = (mutant for mutant in operator(example) if mutant.id not in seen and _is_real(mutant))
        for mutant in itertools.islice(new, most):
            seen.add(mutant.id)
            yield mutant


def _is_real(mutant: Mutant) -> bool:
    """Whether files could hold its edited meanings, and it edits anything."""
    edited = [content for content in mutant.files.values() if isinstance(content, EditedMeaning)]
    if not all(each.work.format.can_hold(each.work.data, each.work.tree, each.tree) for each in edited):
        return False
    return not edited or len(edited) < len(mutant.files) or any(map(_differs, edited))


def _differs(edited: EditedMeaning) -> bool:
    work = edited.work
    return any(edits_between(work.format, work.tree, edited.tree, work.file.source.version))
