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
    """When two values are alike."""

    # These normalise both values, in this order.
    empty_is_absent: bool = False
    as_boolean: bool = False
    before: str | None = None
    trim_lines: bool = False
    normalize_whitespace: bool = False
    ignore_case: bool = False
    loose: bool = False
    # These, the judges, take the place of equality. At most one is set.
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
    """A test against another place of the same file. `around` is a prefix and a suffix, or empty."""

    pointer: Pointer
    around: tuple[str, ...]
    times: float | None = None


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
            for matcher in _inner_matchers(test):
                yield from matcher.walk()


def _inner_matchers(test: Test) -> tuple[Matcher, ...]:
    if isinstance(test, Where):
        return tuple(field.matcher for field in test.fields)
    return test.matchers if isinstance(test, Combined) else ()


NO_OPTIONS = Options()
_OPTIONS = [field.name for field in fields(Options)]
_JUDGES = ("tolerance", "within_km", "as_set", "relative_tolerance", "as_instant")
_NEEDLES = ("contains", "contains_in_order", "starts_with", "ends_with", "has_words")
_BOUNDS = ("at_least", "at_most", "above", "below")
_SIMPLE = ("equals", "one_of", *_NEEDLES, "has_number", "numbers_at_most", *_BOUNDS, "empty", "color")
# The keys by which a view spells what JSON lacks. In a `where`, such an object is a value and no matcher.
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
        pointer = read_pointer(given["value_at"], (*at, "value_at"), problems)
        tests.append(ValueAt(pointer, around, given.get("times")))
        if around and "times" in given:
            problems.error((*at, "times"), "`times` does not go with `prefix` or `suffix`", "keep one")
    if "where" in given:
        tests += read_where(given["where"], (*at, "where"), problems, options).tests
    tests += _combined_tests(given, at, problems, options)
    if "color" in given:
        _refuse_unknown_colour(given["color"], (*at, "color"), problems)
    if needs_test and not tests:
        problems.error(at, "the matcher has no test, so it cannot fail", "add one, such as `equals` or `contains`")
    _refuse_empty_needles(given, options, at, problems)
    return Matcher(tuple(tests), options, raw)


def _combined_tests(given: dict[str, Any], at: Location, problems: Problems, options: Options) -> Iterator[Combined]:
    def read(raw: Any, *keys: str | int) -> Matcher:
        return read_matcher(raw, (*at, *keys), problems, options)

    for name in ("any_of", "all_of"):
        if name in given:
            yield Combined(name, tuple(read(member, name, index) for index, member in enumerate(given[name])))
    for name in ("not", "every", "some"):
        if name in given:
            yield Combined(name, (read(given[name], name),))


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
    if judges:
        # A matcher's own judge replaces the one that it inherits.
        own = dict.fromkeys(_JUDGES) | own
    return replace(inherited, **own)


def _refuse_empty_needles(given: dict[str, Any], options: Options, at: Location, problems: Problems) -> None:
    for name in _NEEDLES:
        needles = given.get(name, []) if name == "contains_in_order" else [given.get(name)]
        if any(isinstance(needle, str) and not _normalised_needle(needle, name, options) for needle in needles):
            problems.error((*at, name), f"`{name}` is left with nothing to look for", "give it some text")


def _normalised_needle(needle: str, test: str, options: Options) -> str:
    if test == "has_words":
        needle = plain_typography(needle)
    if options.trim_lines or options.normalize_whitespace:
        needle = needle.strip()
    return loose(needle) if options.loose else needle


def _refuse_unknown_colour(name: str, at: Location, problems: Problems) -> None:
    _, hue = colour_words(name)
    if hue not in everyday_colours():
        fix = f"use one of {', '.join(everyday_colours())}, perhaps after light or dark; for one exact colour, `equals`"
        problems.error(at, f"{quote(name)} is no everyday name of a colour", fix)
