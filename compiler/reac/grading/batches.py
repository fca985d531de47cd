"""Rollouts go to workers in batches, and come back in order, whatever happens to a worker."""

import itertools
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, Protocol

from reac.grading.worker import error_result, row_line, text_of

# Long enough to hide the cost of sending a batch, and short enough to lose little to an interruption.
BATCH_SECONDS = 0.2
BATCH_LIMIT = 500
BATCHES_PER_WORKER = 3


class Batch(NamedTuple):
    """The arguments of `worker.grade_batch`. `source` is the verifier's, and `labels` are what every row carries."""

    source: str
    labels: dict[str, Any]
    folder: bytes
    task_home: str
    names: tuple[bytes, ...] = ()


class Answer(NamedTuple):
    lines: bytes
    verdicts: list[bool | None]
    seconds: float


class WorkerDied(Exception):
    pass


class Workers(Protocol):
    def count(self) -> int: ...

    def submit(self, batch: Batch) -> Callable[[], Answer]:
        """Start a batch. The function returned waits for its answer, or raises WorkerDied."""

    def close(self) -> None: ...


def grade_in_batches(workers: Workers, groups: Iterable[tuple[Batch, Iterator[bytes]]]) -> Iterator[Answer]:
    """Each group is an empty batch and the names to fill it with. Only a few batches exist at a time."""
    running: deque[tuple[Batch, Callable[[], Answer]]] = deque()
    for empty, names in groups:
        size = 1
        while batch_names := tuple(itertools.islice(names, size)):
            batch = empty._replace(names=batch_names)
            running.append((batch, workers.submit(batch)))
            while len(running) >= BATCHES_PER_WORKER * workers.count():
                oldest, wait = running.popleft()
                for answer in _settle(workers, oldest, wait):
                    is_of_this_group = oldest.labels is empty.labels
                    if is_of_this_group:
                        size = _next_size(size, answer)
                    yield answer
    while running:
        yield from _settle(workers, *running.popleft())


def _next_size(size: int, answer: Answer) -> int:
    fitting = int(BATCH_SECONDS * len(answer.verdicts) / max(answer.seconds, 1e-6))
    return max(1, min(fitting, 2 * size, BATCH_LIMIT))


def _settle(workers: Workers, batch: Batch, wait: Callable[[], Answer], is_retry: bool = False) -> Iterator[Answer]:
    """A batch whose worker died is halved until the rollout that kills workers, if there is one, is alone."""
    try:
        yield wait()
    except WorkerDied as death:
        if is_retry and len(batch.names) == 1:
            result = error_result(f"the worker that was grading it died: {death}")
            yield Answer(row_line(batch.labels, text_of(batch.names[0]), result), [None], BATCH_SECONDS)
            return
        middle = len(batch.names) // 2
        for names in filter(None, (batch.names[:middle], batch.names[middle:])):
            half = batch._replace(names=names)
            yield from _settle(workers, half, workers.submit(half), is_retry=len(batch.names) == 1)
