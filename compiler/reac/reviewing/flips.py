"""The verdicts that a changed task would turn round."""

from collections import defaultdict
from dataclasses import dataclass

from reac.reviewing.grouping import Group
from reac.reviewing.session import Session
from reac.reviewing.verdicts import graded_rollouts
from reac.validate.loading import LoadedTask


@dataclass(frozen=True)
class Flipped:
    """These `rollouts` of the group would get the other verdict."""

    group: Group
    rollouts: tuple[str, ...]


def flips_under(changed: LoadedTask, session: Session) -> list[Flipped]:
    """Every rollout is graded again: what is noise to a group need not be to the changed task."""
    groups = {name: group for group in session.review.groups for name in group.rollouts}
    flipped = defaultdict(list)
    for name, row in graded_rollouts(changed, session.rollouts, session.jobs, None):
        if name in groups and row["passed"] is (not groups[name].passed):
            flipped[groups[name].id].append(name)
    return [Flipped(group, tuple(flipped[group.id])) for group in session.review.groups if group.id in flipped]
