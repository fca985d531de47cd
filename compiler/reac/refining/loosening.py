"""Looser versions of a check on a value, a line, a row or a count."""

import bisect
import difflib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from reac.reference.evaluate import evaluate_check
from reac.reference.matching import fits
from reac.reference.places import named_values, resolve
from reac.reference.tables import cell_at, table_of
from reac.reference.values import pointable
from reac.refining.judging import Json, Known, Part
from reac.refining.matchers import Wider, accepts, widened
from reac.refining.steps import Size, body_of, with_body, without
from reac.runtime.failure import Fail
from reac.runtime.values import ABSENT
from reac.task import model
from reac.task.matchers import Field, Where

_LARGEST_COUNT = 1 << 32
_COUNT = ("equals", "at_least", "at_most")
_Counting = model.FileCount | model.FileSize | model.LineCount | model.MemberCount | model.Rows

Reader = Callable[[Known], list[Any]]


@dataclass(frozen=True)
class Looser:
    """`check` takes the place of the one that fails. `beside` are to be added to the task."""

    size: Size
    text: str
    check: Json
    beside: Sequence[Json] = ()


@dataclass(frozen=True)
class Evidence:
    """The states that a check must pass, those that no other check catches, the seed and the end state."""

    right: Sequence[Known]
    wrong: Sequence[Known]
    seed: Known
    end: Known

    def widened(self, matcher: Any, read: Reader) -> Iterator[Wider]:
        try:
            right = [value for known in self.right for value in read(known)]
        except Fail:
            return
        wrong = []
        for known in self.wrong:
            with suppress(Fail):
                wrong += read(known)
        yield from widened(matcher, right, wrong) if right else ()


def looser_checks(part: Part, evidence: Evidence) -> Iterator[Looser]:
    check, written = part.check, part.written
    yield from _other_kinds(written)
    if isinstance(check, _Counting) and written.keys() & _COUNT:
        yield from _wider_counts(check, written, evidence)
    if isinstance(check, model.LineCount):
        yield from _other_counted_lines(check, written, evidence)
    elif isinstance(check, model.Lines):
        yield from _other_lines(check, written, evidence)
    elif isinstance(check, model.Rows):
        yield from _other_rows(check, written, evidence)
    elif isinstance(check, model.Text):
        yield from _other_texts(check, written, evidence)
    elif read := _reader(check):
        yield from _other_values(written, evidence, read)


def _other_kinds(written: Json) -> Iterator[Looser]:
    """The steps that the language has for one kind alone."""
    kind = written["kind"]
    for flag in ("exact_colors", "for_good", "no_copies", "sorted_by"):
        if written.get(flag):
            yield Looser(Size.OPTION, f"asks less of `{flag}`", _one_step_less(written, flag))
    if kind == "cell_equals" and "formula" in written:
        computing = without(written, "cell", "formula") | {"kind": "cells_compute", "range": written["cell"]}
        yield Looser(Size.OPTION, "takes any formula that computes the same", computing)
        yield Looser(Size.OPTION, "takes the right result, typed or computed", computing | {"typed": True})
    if kind == "cells_compute":
        yield Looser(Size.OPTION, "also takes the right result typed in", written | {"typed": True})
    if kind == "same_rows":
        for leeway in ({"normalize_whitespace": True}, {"ignore_case": True}, {"loose": True}):
            matcher = written.get("match", {}) | leeway
            yield Looser(Size.OPTION, f"takes {next(iter(leeway))}", written | {"match": matcher})
    if kind == "file_hash":
        comparison = without(written, "sha256") | {"kind": "same_as"}
        yield Looser(Size.OPTION, "compares the meaning, not the bytes", comparison)


def _one_step_less(written: Json, flag: str) -> Json:
    if flag == "for_good":
        return without(written, flag) | {"no_copies": True}
    if flag == "sorted_by" and len(written[flag]) > 1:
        return written | {flag: written[flag][:-1]}
    return without(written, flag)


def _reader(check: model.Check) -> Reader | None:
    if isinstance(check, model.Reply):
        return lambda known: [known.reply or ABSENT]
    if isinstance(check, model.Cell) and check.matcher:
        return lambda known: [cell_at(check, known.state).get("value")]
    if isinstance(check, model.Value):
        return lambda known: [resolve(_view(check, known), check.pointer.steps)]
    if isinstance(check, model.ValuesMatch):
        return lambda known: [value for _, _, value in named_values(_view(check, known), check.pointer.steps)]
    return None


def _view(check: model.FileCheck, known: Known) -> Any:
    if check.seed_files is not None:
        check = model.on_path(check, known.state.added_file(check.source.path, check.seed_files) or check.source.path)
    return pointable(check.source, known.state).view


def _other_values(written: Json, evidence: Evidence, read: Reader) -> Iterator[Looser]:
    tolerance = {key: written[key] for key in written.keys() & {"tolerance"}}
    old = written["match"] if "match" in written else {"equals": written["value"], **tolerance}
    kind = "value_matches" if written["kind"] == "value_equals" else written["kind"]
    for wider in evidence.widened(old, read):
        check = without(written, "value", "tolerance") | {"kind": kind, "match": wider.matcher}
        yield Looser(wider.size, wider.text, check)


def _other_texts(check: model.Text, written: Json, evidence: Evidence) -> Iterator[Looser]:
    """A text check takes no matcher, so it becomes one on the string there."""
    yield Looser(Size.OPTION, "takes normalize_whitespace", written | {"normalize_whitespace": True})
    if check.kind == "text_absent" or check.attribute:
        return

    def read(more: Sequence[str], known: Known) -> list[Any]:
        found = resolve(_view(check, known), (*check.pointer.steps, *more))
        if not isinstance(found, str):
            raise Fail("format", "has no string there")
        return [found]

    # The pointer may name the string, or a paragraph that holds it.
    for more in ((), ("text",)):
        pointer = "/".join([written["pointer"], *more])
        for wider in evidence.widened(check.matcher.written, partial(read, more)):
            fields = {"kind": "value_matches", "pointer": pointer, "match": wider.matcher}
            yield Looser(wider.size, wider.text, without(written, "value", "normalize_whitespace") | fields)


def _wider_counts(check: _Counting, written: Json, evidence: Evidence) -> Iterator[Looser]:
    def count(known: Known) -> int:
        def holds_at_most(most: int) -> bool:
            return evaluate_check(replace(check, bounds=model.Bounds(0, most)), known.state)["result"]

        upper = next((1 << bits for bits in range(0, 33, 4) if holds_at_most(1 << bits)), _LARGEST_COUNT)
        return bisect.bisect_left(range(upper), True, key=holds_at_most)

    counts = [*map(count, evidence.right), *(int(written[key]) for key in _COUNT if key in written)]
    least, most = min(counts), max(counts)
    # None at all is no other number of them: it is something else that was done.
    if (least == 0 and check.bounds.at_least) or most == _LARGEST_COUNT:
        return
    if "equals" not in written:
        bound = {"at_least": least} if "at_least" in written else {"at_most": most}
        yield Looser(Size.OPTION, "has a wider bound", written | bound)
        return
    body = without(body_of(written), "equals")
    at_least = [body | {"at_least": least}] if least else []
    both = _all_of([*at_least, body | {"at_most": most}])
    yield Looser(Size.GENERAL, f"takes from {least} to {most}", with_body(written, both))


def _all_of(checks: list[Json]) -> Json:
    return {"kind": "all_of", "checks": checks} if len(checks) > 1 else checks[0]


def _in_step(ladders: Sequence[Sequence[Wider]]) -> Iterator[list[Wider]]:
    """The first of each, then the second, and so on. One that runs out stays at its last."""
    if ladders and all(ladders):
        for turn in range(max(map(len, ladders))):
            yield [ladder[min(turn, len(ladder) - 1)] for ladder in ladders]


def _lines_of(check: model.FileCheck, known: Known) -> list[str]:
    document = known.state.document(replace(check.source, format="text"), streamed=True)
    return list(document.view["lines"]) if document else []


def _wider_for_line(check: model.FileCheck, matcher: Any, evidence: Evidence) -> list[Wider]:
    def read(known: Known) -> list[Any]:
        """The lines that fit, or else the new line that is most like the one wanted."""
        lines, old = _lines_of(check, known), set(_lines_of(check, evidence.seed))
        fitting = [line for line in lines if accepts(matcher, line)]
        new = [line for line in lines if line not in old and line.strip()]
        return fitting or difflib.get_close_matches(str(matcher).casefold(), new, n=1, cutoff=0)

    return list(evidence.widened(matcher, read))


def _other_counted_lines(check: model.LineCount, written: Json, evidence: Evidence) -> Iterator[Looser]:
    if not check.bounds.at_least:
        return
    old = written.get("match", {"contains": check.contains} if check.contains else check.exact)
    for wider in _wider_for_line(check, old, evidence):
        yield Looser(wider.size, wider.text, without(written, "exact", "contains") | {"match": wider.matcher})


def _other_lines(check: model.Lines, written: Json, evidence: Evidence) -> Iterator[Looser]:
    try:
        held = [set(_lines_of(check, known)) for known in evidence.right]
    except Fail:
        return
    kept = [line for line in check.lines if all((line in lines) == check.present for lines in held)]
    if not check.present:
        if kept:
            yield Looser(Size.LISTED, "lets lines be that correct states have", written | {"lines": kept})
        return
    body = without(body_of(written), "lines")
    unchanged = [body | {"lines": kept}] if kept else []
    for widers in _in_step([_wider_for_line(check, line, evidence) for line in check.lines if line not in kept]):
        counts = [body | {"kind": "line_count", "match": wider.matcher, "at_least": 1} for wider in widers]
        size = max(wider.size for wider in widers)
        yield Looser(size, widers[0].text, with_body(written, _all_of([*unchanged, *counts])))


def _other_rows(check: model.Rows, written: Json, evidence: Evidence) -> Iterator[Looser]:
    if check.where is None or not check.bounds.at_least:
        return
    (where,) = check.where.tests
    assert isinstance(where, Where)
    fields = dict(zip(written["where"], where.fields, strict=True))

    def cell(row: Any, field: Field) -> Any:
        return resolve(row, field.pointer.steps if field.pointer else [field.column])

    def nearest(known: Known) -> list[Any]:
        """The row that fits most fields; of several, one that the seed lacks."""
        old = set(map(repr, table_of(check, evidence.seed.state)[1]))

        def likeness(row: Any) -> tuple[bool, int]:
            fitting = sum(fits(cell(row, field), field.matcher) for field in fields.values())
            return fitting == len(fields) or repr(row) not in old, fitting

        return sorted(table_of(check, known.state)[1], key=likeness)[-1:]

    def read(field: Field, known: Known) -> list[Any]:
        return [cell(row, field) for row in nearest(known)]

    ladders = {}
    for key, field in fields.items():
        with suppress(Fail):
            if not all(fits(value, field.matcher) for known in evidence.right for value in read(field, known)):
                ladders[key] = list(evidence.widened(written["where"][key], partial(read, field)))
    for widers in _in_step(list(ladders.values())):
        by_key = dict(zip(ladders, widers, strict=True))
        text = "; ".join(f"for {key}, {wider.text}" for key, wider in by_key.items())
        looser_where = written["where"] | {key: wider.matcher for key, wider in by_key.items()}
        yield Looser(max(wider.size for wider in widers), text, written | {"where": looser_where})
