"""Running out of memory, as an error that a user can act on."""

import errno
import gc
import sys
from collections.abc import Callable
from typing import TypeVar

from reac.errors import ReacError

_Result = TypeVar("_Result")

_ADVICE = (
    "out of memory: a file that the work changes, or that a check reads, is held whole. "
    "Give reac more memory (see `ulimit -v`, or the container's limit), or make such files smaller; "
    "`reac draft --only PATH` leaves the others out"
)
# What Python says, in place of a MemoryError, when it has no room for a call's frame, a library or a thread.
_SYMPTOMS = (
    "error return without exception set",
    "returned NULL without setting an exception",
    "failed to map segment",
    "can't start new thread",
)


def within_memory(run: Callable[[], _Result]) -> _Result:
    """Raises ReacError if memory runs out."""
    report = sys.unraisablehook
    # Generators that are closed on the way out fail too, and each would print a traceback.
    sys.unraisablehook = lambda failure: None if _is_lack_of_memory(failure.exc_value) else report(failure)
    try:
        try:
            return run()
        except Exception as error:
            if not _is_lack_of_memory(error):
                raise
        # Only here is the traceback gone, and with it the frames that hold the memory.
        gc.collect()
    finally:
        sys.unraisablehook = report
    raise ReacError(_ADVICE)


def _is_lack_of_memory(error: BaseException | None) -> bool:
    if isinstance(error, OSError):
        return error.errno == errno.ENOMEM
    if isinstance(error, (SystemError, ImportError, RuntimeError)):
        for symptom in _SYMPTOMS:  # noqa: SIM110 (a generator needs memory of its own)
            if symptom in str(error):
                return True
    return isinstance(error, MemoryError)
