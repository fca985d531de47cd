"""A task of an earlier version, as the one engine runs it."""

from dataclasses import replace

from reac.formats.signature import LATEST_VERSION
from reac.task.model import Check, FileCheck, Group, Task


def migrated(task: Task) -> Task:
    """Each file of a version 1 task is pinned to the formats and the meanings that that version had."""
    if task.version == LATEST_VERSION:
        return task
    return replace(task, checks=tuple(_pinned(check, task.version) for check in task.checks))


def _pinned(check: Check, version: int) -> Check:
    if isinstance(check, Group):
        return replace(check, checks=tuple(_pinned(member, version) for member in check.checks))
    if isinstance(check, FileCheck):
        return replace(check, source=replace(check.source, version=version))
    return check
