"""How a review is worded, alike in the terminal and on the page."""

from collections.abc import Iterator

from reac.reviewing.grouping import Group
from reac.reviewing.review import Review
from reac.task.wording import counted

GROUPS_SHOWN = 10
DIFFERENCES_SHOWN = 3
NAMES_SHOWN = 3


def sections(review: Review) -> dict[str, list[Group]]:
    found: dict[str, list[Group]] = {}
    for group in review.groups:
        found.setdefault(_section_of(group), []).append(group)
    return found


def _section_of(group: Group) -> str:
    if group.idle:
        return "Did nothing"
    if not group.passed:
        return "Failed, the nearest to right first"
    return "Passed, and did something new" if group.new else "Passed, as expected"


def headline(review: Review) -> str:
    ungraded = f", {len(review.errors):,} not graded" if review.errors else ""
    totals = f"{counted(review.rollouts, 'rollout')} in {counted(len(review.groups), 'group')}"
    return f"{totals}: {review.passed:,} passed, {review.failed:,} failed{ungraded}"


def gist(group: Group) -> str:
    """For a group that has no differences to list."""
    if group.idle:
        return "the same as the seed, apart from noise"
    return "the same as the end state, apart from noise" if group.reply is None else f"replied: {group.reply[:200]}"


def summary_lines(review: Review) -> Iterator[str]:
    yield f"{review.task}: {headline(review)}"
    for title, groups in sections(review).items():
        yield ""
        yield title
        for group in groups[:GROUPS_SHOWN]:
            yield from _group_lines(group)
        if rest := groups[GROUPS_SHOWN:]:
            rollouts = counted(sum(len(group.rollouts) for group in rest), "rollout")
            yield f"  and {rollouts} in {counted(len(rest), 'more group')}, which --json and --serve list"
    if review.errors:
        yield ""
        yield "Not graded"
        yield from (f"  {each.rollout}: {each.error}" for each in review.errors[:GROUPS_SHOWN])


def _group_lines(group: Group) -> Iterator[str]:
    yield f"  {_heading(group)}"
    yield from (f"      {line}" for line in _details(group))


def _heading(group: Group) -> str:
    heading = f"{counted(len(group.rollouts), 'rollout')}: {', '.join(group.rollouts[:NAMES_SHOWN])}"
    if len(group.rollouts) > NAMES_SHOWN:
        heading += ", ..."
    if group.label:
        heading += f"  [labelled {group.label}]"
    if group.idle and group.passed:
        heading += "  [PASSED]"
    return heading


def _details(group: Group) -> Iterator[str]:
    if group.idle:
        yield gist(group)
        return
    differences = group.differences[:DIFFERENCES_SHOWN]
    yield from map(str, differences)
    if differences and group.difference_count > len(differences):
        yield f"and {counted(group.difference_count - len(differences), 'more difference')}"
    if not differences or group.reply:
        yield gist(group)
    for check in group.failing_checks[:DIFFERENCES_SHOWN]:
        yield f"fails {check['id']}" if differences else f"fails {check['id']}: {check['description']}"
