"""What a new text must hold: an answer, a table, a list, settings, or somebody's own words."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from reac.drafting.choices import ANY_NUMBER, Choice, Json, Reading
from reac.drafting.cues import HINT, PROOF, SIGN, AllOf, AnyOf, Cue, Gives, If, Mentions, Plainly, Says, Unless
from reac.drafting.example import Work
from reac.drafting.mentions import speaks_of
from reac.drafting.nodes import Node
from reac.drafting.propose.generic import as_in_end
from reac.drafting.propose.lines.filler import LINES, filler_entry
from reac.drafting.propose.lines.outline import Outline, indent, lead
from reac.drafting.propose.lines.spellings import BLANK, shebangs
from reac.drafting.propose.mappings import MOST_DEFAULTS
from reac.drafting.propose.new_files import ANY_ORDER, whole
from reac.drafting.propose.side_effects import FLOOD
from reac.drafting.propose.values import generalised
from reac.drafting.propose.wording import OWN_WORDS, WORD, is_wording, own_words, wording
from reac.drafting.shapes import has_lines
from reac.knowledge.applications import is_in_application_folder
from reac.knowledge.words import is_function_word
from reac.runtime.matching.prose_numbers import prose_numbers

_SAYS_SOMETHING = {"not": BLANK}
_ONLY_LINE = {"id": "nothing else", "kind": "line_count", "match": _SAYS_SOMETHING, "equals": 1}
_HAS_A_NUMBER = {"not": {"numbers_at_most": 0}}
_NO_OTHER_NUMBER = {"id": "no other number", "kind": "line_count", "match": _HAS_A_NUMBER, "equals": 1}
# A zero before its digits makes a number a code, and not an amount.
_CODE = re.compile(r"(?<![\d.,])0\d")
_BARE_NUMBER = re.compile(r"\W{0,2}\d[\d,. ]*\W?")
_LONGEST_ITEM = 8
_MOST_WORDS = 12
_MOST_FACTS = 4
_MOST_ANSWER_LINES = 3


def new_text(work: Work) -> Iterator[Choice]:
    if not work.is_new or not has_lines(work.format):
        return
    text = Outline(work.path, work.diff.after["lines"])
    said = [line for line in text.lines if line.strip()]
    exact = _exact(text, said)
    if len(said) == 1 and not text.is_settings and not text.is_script:
        looser = list(_answer(work, said[0]))
    elif text.is_settings and not (text.is_script or text.has_entries):
        looser = list(_settings(work, text, exact))
    else:
        looser = [*_table(work, said), *_items(text, said, exact)]
    if text.is_prose and is_wording(" ".join(said)):
        looser.append(_own_words(" ".join(said)))
    yield whole(work, f"What does the request need of the new {work.path}?", [exact, *looser])


def _exact(text: Outline, said: Sequence[str]) -> Reading:
    reading = replace(as_in_end([""]), excepts=[filler_entry(text)])
    if not said:
        return reading
    if text.is_prose and not any(map(indent, text.lines)):
        return replace(reading, compare=[{"pointer": LINES, "match": {"trim_lines": True}}])
    lines = [line for line in said if not text.is_filler(line)] or said
    first = text.lines[0]
    if len(said) > 1 and (ways := shebangs(first)):
        is_asked = AnyOf((Gives(first[2:]), Mentions("shebang"), Says("exactly")))
        any_way = {"pointer": f"{LINES}/0", "match": {"one_of": If(is_asked, [first], ways)}}
        reading = replace(reading, compare=[any_way])
        lines = [line for line in lines if line != first] or said[1:]
    if len(said) > FLOOD:
        return reading
    return replace(reading, checks=[{"kind": "lines_present", "lines": lines}])


def _lines(match: Any, **count: int) -> Json:
    return {"kind": "line_count", "match": match, **count}


def _answer(work: Work, line: str) -> Iterator[Reading]:
    others = [each for meaning in work.correct_meanings() for each in meaning["lines"] if each.strip()]
    if set(others) - {line}:
        checks = [_lines(generalised([line, *others]), equals=1), _ONLY_LINE]
        yield Reading(name="as-seen", text="an answer like those of the correct states", checks=checks, prior=-PROOF)
    numbers = list(prose_numbers(line))
    if len(numbers) == 1 and numbers[0] is not None and not _CODE.search(line):
        yield from _number(line, numbers[0])
        yield from _facts(line, numbers[0])


def _has_just(number: float) -> Json:
    # A sum of floats may be written with its noise, or without.
    spellings = [{"has_number": each} for each in dict.fromkeys([number, round(number, 12)])]
    has_it: Json = spellings[0] if len(spellings) == 1 else {"any_of": spellings}
    return {**has_it, "numbers_at_most": 1}


def _facts(line: str, number: float) -> Iterator[Reading]:
    """A name and a figure in any sentence. That may also name a rival, so it is offered and never presumed."""
    found = WORD.findall(line)
    words = [word for word in found if word.isalpha() and (word[0].isupper() or not is_function_word(word))]
    has_codes = sum(not word.isalpha() for word in found) > 1
    if has_codes or not 0 < len(words) <= _MOST_FACTS:
        return
    checks: list[Any] = [{"id": "answer", **_lines(_has_just(number), equals=1)}, _NO_OTHER_NUMBER]
    for word in dict.fromkeys(words):
        checks.append({"id": word, **_lines({"has_words": word, "ignore_case": True}, equals=1)})
    checks.append({"id": "little else", **_lines(_SAYS_SOMETHING, at_most=_MOST_ANSWER_LINES)})
    has_form = AnyOf((Says("answer_form"), Says("exactly"), Says("only_the_value"), Gives(line)))
    is_open = Plainly(AllOf((Says("question"), Unless(has_form))), PROOF - HINT)
    text = "any short text with these words and just this number, even if it names others too"
    yield Reading(name="facts", text=text, checks=checks, prior=-PROOF, cues=[is_open])


def _number(line: str, number: float) -> Iterator[Reading]:
    has_it = _has_just(number)
    is_bare = bool(_BARE_NUMBER.fullmatch(line.strip()))
    prior = SIGN if is_bare else -HINT
    cues: list[Cue] = [Says("exactly", -PROOF)]
    if not is_bare:
        cues.append(Gives(line, -PROOF))
    alone = has_it if " " in line.strip() else {"all_of": [has_it, {"not": {"contains": " "}}]}
    yield Reading(
        name="number",
        text="just this number, however it is written",
        checks=[{"id": "answer", **_lines(alone, equals=1)}, _ONLY_LINE],
        prior=prior - SIGN,
        cues=[*cues, Says("only_the_value", PROOF)],
    )
    yield Reading(
        name="number-in-words",
        text="any text with this number, and no other",
        checks=[{"id": "answer", **_lines(has_it, equals=1)}, _NO_OTHER_NUMBER],
        prior=prior,
        cues=cues,
    )


def _table(work: Work, said: Sequence[str]) -> Iterator[Reading]:
    """For a text that holds one table."""
    tables, file = work.format.tables, work.diff.new
    if not tables or not file or sum(name.isdigit() for name in tables.names(file.view)) != 1:
        return
    around = [line for line in said if "|" not in line]
    present: list[Json] = [{"id": "text", "kind": "lines_present", "lines": around}] if around else []
    columns, _ = tables.rows(file.view, None)
    ordered = [{"kind": "same_rows", "sorted_by": list(columns or ())}, *present]
    yield Reading(name="table", text="this table, however it is padded", checks=ordered, prior=SIGN)
    checks = [{"kind": "same_rows"}, *present]
    yield Reading(name="any-order", text="these rows, in any order", checks=checks, prior=PROOF, cues=ANY_ORDER)


def _items(text: Outline, said: Sequence[str], exact: Reading) -> Iterator[Reading]:
    if len(said) < 2 or text.is_script or any("|" in line for line in said):
        return
    are_alike = len(set(map(lead, said))) == 1 and not any(map(text.is_heading, text.lines))
    are_short = all(len(line.split()) <= _LONGEST_ITEM for line in said)
    is_numbered = any(re.match(r"\d+[.)] ", line) for line in said)
    is_list = text.has_entries or (text.is_prose and are_short and not is_numbered)
    prior = HINT if is_list and are_alike else -PROOF
    # Lines that the prompt spells out come in its order.
    cues = [*ANY_ORDER, Gives(list(said[:20]), -PROOF), Says("passage", -PROOF)]
    yield replace(exact, name="any-order", text="these lines, in any order", unordered=[LINES], prior=prior, cues=cues)


def _settings(work: Work, text: Outline, exact: Reading) -> Iterator[Reading]:
    lines = Node.top(work.format, work.diff.after).inside("lines")
    nodes = [node for node in lines.children() if not text.is_filler(node.value)]
    if len(nodes) <= FLOOD or not is_in_application_folder(work.path):
        return
    named = [If(speaks_of([node], share=1), node.value) for node in nodes[:MOST_DEFAULTS]]
    yield replace(
        exact,
        name="named",
        text="the lines that the prompt names; the others are defaults",
        checks=[{"kind": "lines_present", "lines": named}],
        excepts=[*exact.excepts, {"pointer": LINES, "removed": ANY_NUMBER}],
        prior=-SIGN,
        cues=[speaks_of(nodes, PROOF, share=1)],
        frees="defaults written out",
    )


def _own_words(text: str) -> Reading:
    """Each word that it must hold may be on any line."""

    def on_some_line(test: Json) -> Json:
        return _lines({**test, "ignore_case": True}, at_least=1)

    _, *tests = own_words(text)["all_of"]
    checks: list[Any] = [_lines(_SAYS_SOMETHING, at_least=1)]
    for test in tests[:_MOST_WORDS]:
        checks.append(If(test.cue, on_some_line(test.then)) if isinstance(test, If) else on_some_line(test))
    group = {"kind": "all_of", "checks": checks}
    return Reading(name="own-words", text=OWN_WORDS, checks=[group], prior=-HINT, cues=wording(text))
