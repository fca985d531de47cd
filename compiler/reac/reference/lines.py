"""Checks on the lines of a text."""

import io
from dataclasses import replace

from reac.formats.documents import gunzipped
from reac.formats.rea.reader.detection import require_plain_text
from reac.formats.source import AUTO
from reac.reference.counts import expect_count
from reac.reference.matching import first_sieve, fits
from reac.reference.truncation import is_cut, undecided
from reac.runtime.failure import Fail
from reac.runtime.values import shown
from reac.states.state import State
from reac.task import model


def _lines(source: model.Source, state: State) -> tuple[list[str], bool]:
    """The lines, and whether there may be more."""
    if source.format == AUTO and not state.lacks_bytes(source.path):
        require_plain_text(io.BytesIO(gunzipped(state.data(source.path) or b"")), source.path)
    document = state.document(replace(source, format="text"), streamed=True)
    return (document.view["lines"], is_cut(document)) if document else ([], False)


def lines(check: model.Lines, state: State) -> str:
    found, cut = _lines(check.source, state)
    wrong = [line for line in check.lines if (line in found) != check.present]
    if cut and (wrong or not check.present):
        raise undecided()
    if wrong and check.present:
        raise Fail("missing", f"lacks the line {shown(wrong[0])}")
    if wrong:
        raise Fail("present", f"has the line {shown(wrong[0])}")
    return f"{'has' if check.present else 'lacks'} {shown(check.lines[0] if len(check.lines) == 1 else check.lines)}"


def line_count(check: model.LineCount, state: State) -> str:
    found, cut = _lines(check.source, state)
    if cut:
        raise undecided()
    if check.matcher:
        count = sum(fits(line, check.matcher) for line in filter(first_sieve(check.matcher), found))
    elif check.contains is not None:
        count = sum(check.contains in line for line in found)
    else:
        count = sum(line == check.exact for line in found)
    return expect_count(count, check.bounds, check.counted)
