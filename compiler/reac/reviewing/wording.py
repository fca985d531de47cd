"""How a review is worded, alike in the terminal and on the page."""

from collections.abc import Iterator

from reac.reviewing.grouping import Group
from reac.reviewing.review import Review

GROUPS_SHOWN = 10
DIFFERENCES_SHOWN = 3
SECTIONS = ("Failed, the nearest to right first", "Passed, and did something new", "Passed, as expected", "Did nothing")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def sections(review: Review) -> dict[str, list[Group]]:
    found: dict[str, list[Group]] = {}
    for group in review.groups:
        number = 3 if group.idle else 0 if not group.passed else 1 if group.new else 2
        found.setdefault(SECTIONS[number], []).append(group)
    return found


def headline(review: Review) -> str:
    ungraded = f", {len(review.errors):,} not graded" if review.errors else ""
    totals = f"{counted(review.rollouts, 'rollout')} in {counted(len(review.groups), 'group')}"
    return f"{totals}: {review.passed:,} passed, {review.failed:,} failed{ungraded}"


def gist(group: Group) -> str:
    """For a group that has no differences to list."""
    if group.idle:
        return "as the seed, but for noise"
    return "as the end state, but for noise" if group.reply is None else f"replied: {group.reply[:200]}"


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
    names = ", ".join(group.rollouts[:3]) + (", ..." if group.rollouts[3:] else "")
    notes = [f"labelled {group.label}"] if group.label else []
    notes += ["PASSED"] if group.idle and group.passed else []
    yield f"  {counted(len(group.rollouts), 'rollout')}: {names}" + "".join(f"  [{note}]" for note in notes)
    differences = () if group.idle else group.differences[:DIFFERENCES_SHOWN]
    yield from (f"      {difference}" for difference in differences)
    if differences and group.difference_count > len(differences):
        yield f"      and {counted(group.difference_count - len(differences), 'more difference')}"
    if not differences or group.reply:
        yield f"      {gist(group)}"
    for check in () if group.idle else group.failing_checks[:DIFFERENCES_SHOWN]:
        yield f"      fails {check['id']}" + ("" if differences else f": {check['description']}")
