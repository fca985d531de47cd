"""The operators that build wrong states. Each yields its most telling trials first, since a large file gets few."""

from collections.abc import Callable, Iterator

from reac.auditing.scene import Scene
from reac.auditing.trial import Trial
from reac.auditing.wrong import (
    collateral,
    damage,
    extras,
    files,
    inactive,
    packaged,
    replies,
    targets,
    undone,
    values,
)

OPERATORS: tuple[Callable[[Scene], Iterator[Trial]], ...] = (
    undone.shown_wrong,
    undone.do_nothing,
    undone.partial,
    values.wrong_value,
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
    collateral.where_excepted,
    collateral.all_over,
    collateral.definitions_dropped,
    collateral.stray_records,
    collateral.other_files,
    collateral.over_delete,
    damage.wipe,
    damage.corrupt,
    files.misnamed,
    files.wrong_file,
    files.unsaved,
    files.tamper,
    packaged.reworded,
    replies.wrong_reply,
)
