"""Matchers: tests that must all hold, under options that say when two values are alike."""

from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from typing import Any

from reac.runtime.matching.colours import colour_words, everyday_colours
from reac.runtime.matching.normalising import loose
from reac.runtime.matching.typography import plain_typography
from reac.task.origin import Location
from reac.task.pointers import Pointer, PointerError, parse_pointer
from reac.task.problems import Problems, quote


@dataclass(frozen=True)
class Options:
    """The first seven take noise out of a value, in this order. At most one of the rest, the judges, is set."""

    empty_is_absent: bool = False
    as_boolean: bool = False
    before: str | None = None
    trim_lines: bool = False
    normalize_whitespace: bool = False
    ignore_case: bool = False
    loose: bool = False
    tolerance: float | None = None
    within_km: float | None = None
    as_set: str | None = None
    relative_tolerance: float | None = None
    as_instant: bool | None = None
    # In a comparison: the format's own options, under which values are alike too.
    leeway: "Options | None" = None


@dataclass(frozen=True)
class Simple:
    """A test of the value against an operand that the task gives."""

    name: str
    operand: Any


@dataclass(frozen=True)
class Relative:
    """A test against what the seed or the reference holds at the same place. Validation gives it its operand."""

    name: str
    state: str


@dataclass(frozen=True)
class ValueAt:
    pointer: Pointer
    around: tuple[str, ...]


@dataclass(frozen=True)
class Field:
    """One key of a `where`. `column` is its name, or the first key of its pointer."""

    column: str
    pointer: Pointer | None
    matcher: "Matcher"


@dataclass(frozen=True)
class Where:
    fields: tuple[Field, ...]


@dataclass(frozen=True)
class Combined:
    """`any_of`, `all_of` and `not` test the value itself; `every` and `some` test its members."""

    name: str
    matchers: tuple["Matcher", ...]


Test = Simple | Relative | ValueAt | Where | Combined


@dataclass(frozen=True)
class Matcher:
    """`written` is the matcher as the task has it, for descriptions."""

    tests: tuple[Test, ...]
    options: Options
    written: Any

    @property
    def reads_view(self) -> bool:
        """Whether it looks at other places of the file."""
        return any(isinstance(test, ValueAt) for test in self.walk())

    @property
    def is_relative(self) -> bool:
        return any(isinstance(test, Relative) for test in self.walk())

    def walk(self) -> Iterator[Test]:
        for test in self.tests:
            yield test
            inner = [field.matcher for field in test.fields] if isinstance(test, Where) else []
            for matcher in test.matchers if isinstance(test, Combined) else inner:
                yield from matcher.walk()


NO_OPTIONS = Options()
_OPTIONS = [field.name for field in fields(Options)]
_JUDGES = ("tolerance", "within_km", "as_set", "relative_tolerance", "as_instant")
_NEEDLES = ("contains", "contains_in_order", "starts_with", "ends_with", "has_words")
_BOUNDS = ("at_least", "at_most", "above", "below")
_SIMPLE = ("equals", "one_of", *_NEEDLES, "has_number", "numbers_at_most", *_BOUNDS, "empty", "color")
_TAGS = {"blob_hex", "integer", "bytes_hex"}


def equal_to(value: Any, tolerance: float | None = None) -> Matcher:
    written = value if tolerance is None else {"equals": value, "tolerance": tolerance}
    return Matcher((Simple("equals", value),), Options(tolerance=tolerance), written)


def read_pointer(text: str, at: Location, problems: Problems, *, is_pattern: bool = False) -> Pointer:
    try:
        return parse_pointer(text, is_pattern=is_pattern)
    except PointerError as error:
        problems.error(at, *error.args)
        return Pointer(text, (text,))


def read_matcher(
    raw: Any, at: Location, problems: Problems, inherited: Options = NO_OPTIONS, *, needs_test: bool = True
) -> Matcher:
    given = raw if isinstance(raw, dict) else {"equals": raw}
    options = _read_options(given, at, problems, inherited)
    relative = [name for name in ("as_in", *_BOUNDS) if isinstance(given.get(name), str)]
    tests: list[Test] = [Simple(name, given[name]) for name in _SIMPLE if name in given and name not in relative]
    tests += [Relative(name, given[name]) for name in relative]
    if "value_at" in given:
        around = (given.get("prefix", ""), given.get("suffix", "")) if given.keys() & {"prefix", "suffix"} else ()
        tests.append(ValueAt(read_pointer(given["value_at"], (*at, "value_at"), problems), around))
    if "where" in given:
        tests += read_where(given["where"], (*at, "where"), problems, options).tests
    for name in ("any_of", "all_of"):
        if name in given:
            members = [read_matcher(m, (*at, name, i), problems, options) for i, m in enumerate(given[name])]
            tests.append(Combined(name, tuple(members)))
    for name in ("not", "every", "some"):
        if name in given:
            tests.append(Combined(name, (read_matcher(given[name], (*at, name), problems, options),)))
    if "color" in given:
        _refuse_unknown_colour(given["color"], (*at, "color"), problems)
    if needs_test and not tests:
        problems.error(at, "the matcher has no test, so it cannot fail", "add one, such as `equals` or `contains`")
    _refuse_empty_needles(given, options, at, problems)
    return Matcher(tuple(tests), options, raw)


def read_where(raw: dict[str, Any], at: Location, problems: Problems, options: Options = NO_OPTIONS) -> Matcher:
    where = []
    for key, wanted in raw.items():
        pointer = read_pointer(key, (*at, key), problems) if key.startswith("/") else None
        if isinstance(wanted, dict) and wanted.keys() & _TAGS:
            wanted = {"equals": int(wanted["integer"]) if "integer" in wanted else wanted}
        matcher = read_matcher(wanted, (*at, key), problems, options)
        where.append(Field(str(pointer.steps[0]) if pointer else key, pointer, matcher))
    return Matcher((Where(tuple(where)),), options, raw)


def _read_options(given: dict[str, Any], at: Location, problems: Problems, inherited: Options) -> Options:
    own = {name: given[name] for name in _OPTIONS if name in given}
    if isinstance(own.get("as_set"), bool):
        own["as_set"] = "," if own["as_set"] else None
    if own.get("as_instant") is False:
        own["as_instant"] = None
    judges = [name for name in _JUDGES if own.get(name) is not None]
    if len(judges) > 1:
        problems.error(at, f"`{judges[0]}` and `{judges[1]}` do not go together", "keep one")
    return replace(inherited, **{**dict.fromkeys(_JUDGES if judges else ()), **own})


def _refuse_empty_needles(given: dict[str, Any], options: Options, at: Location, problems: Problems) -> None:
    for name in _NEEDLES:
        for needle in given[name] if name == "contains_in_order" and name in given else [given.get(name)]:
            if not isinstance(needle, str):
                continue
            needle = plain_typography(needle) if name == "has_words" else needle
            left = needle.strip() if options.trim_lines or options.normalize_whitespace else needle
            if not (loose(left) if options.loose else left):
                problems.error((*at, name), f"`{name}` is left with nothing to look for", "give it some text")


def _refuse_unknown_colour(name: str, at: Location, problems: Problems) -> None:
    if colour_words(name)[1] not in everyday_colours():
        fix = f"use one of {', '.join(everyday_colours())}, perhaps after light or dark; for one exact colour, `equals`"
        problems.error(at, f"{quote(name)} is no everyday name of a colour", fix)
