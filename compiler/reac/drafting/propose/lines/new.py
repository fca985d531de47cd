"""What a new text must hold: an answer, a table, a list, settings, or somebody's own words."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from reac.drafting.choices import Choice, Json, Reading
from reac.drafting.cues import HINT, PROOF, SIGN, Cue, Gives, If, Says
from reac.drafting.example import Work
from reac.drafting.mentions import speaks_of
from reac.drafting.nodes import Node
from reac.drafting.noise.regions import ANY_NUMBER
from reac.drafting.propose.generic import as_in_end
from reac.drafting.propose.lines.edited import LINES, idle_entry
from reac.drafting.propose.lines.outline import Outline, indent, lead
from reac.drafting.propose.new_files import any_order, whole
from reac.drafting.propose.side_effects import FLOOD
from reac.drafting.propose.values import OWN_WORDS, generalised, is_wording, own_words, wording
from reac.drafting.shapes import has_lines
from reac.knowledge.applications import is_application_file
from reac.runtime.matching.prose_numbers import prose_numbers

_SAYS_SOMETHING = {"not": {"equals": "", "normalize_whitespace": True}}
_BARE_NUMBER = re.compile(r"\W{0,2}\d[\d,. ]*\W?")
_LONGEST_ITEM = 8


def new_text(work: Work) -> Iterator[Choice]:
    if not work.is_new or not has_lines(work.format):
        return
    text = Outline(work.path, work.diff.after["lines"])
    said = [line for line in text.lines if line.strip()]
    exact = replace(as_in_end([""]), excepts=[idle_entry(text)])
    if text.is_prose and not any(map(indent, text.lines)):
        exact = replace(exact, compare=[{"pointer": LINES, "match": {"trim_lines": True}}] * bool(said))
    elif 0 < len(said) <= FLOOD:
        exact = replace(
            exact,
            checks=[{"kind": "lines_present", "lines": [line for line in said if not text.is_idle(line)] or said}],
        )
    if len(said) == 1 and not text.is_settings and not text.is_script:
        looser = list(_answer(work, said[0]))
    elif text.is_settings and not text.is_script:
        looser = list(_settings(work, text, exact))
    else:
        looser = [*_table(work, said), *_items(text, said, exact)]
    if text.is_prose and is_wording(" ".join(said)):
        looser.append(_own_words(said))
    yield whole(work, f"What does the request need of the new {work.path}?", [exact, *looser])


def _lines(match: Any, **count: int) -> Json:
    return {"kind": "line_count", "match": match, **count}


def _answer(work: Work, line: str) -> Iterator[Reading]:
    alone = {"id": "nothing else", **_lines(_SAYS_SOMETHING, equals=1)}
    others = [each for meaning in work.correct_meanings() for each in meaning["lines"] if each.strip()]
    if set(others) - {line}:
        checks = [_lines(generalised([line, *others]), equals=1), alone]
        yield Reading(name="as-seen", text="an answer like those of the correct states", checks=checks, prior=-PROOF)
    numbers = list(prose_numbers(line))
    # A zero before its digits makes it a code, and not an amount.
    if len(numbers) != 1 or numbers[0] is None or re.search(r"(?<![\d.,])0\d", line):
        return
    is_bare = bool(_BARE_NUMBER.fullmatch(line.strip()))
    # A sum of floats may be written with its noise, or without.
    spellings = [{"has_number": each} for each in dict.fromkeys([numbers[0], round(numbers[0], 12)])]
    number: Json = {**(spellings[0] if len(spellings) == 1 else {"any_of": spellings}), "numbers_at_most": 1}
    checks = [{"id": "answer", **_lines(number, equals=1)}]
    prior = SIGN if is_bare else -HINT
    cues: list[Cue] = [Says("exactly", -PROOF), *([] if is_bare else [Gives(line, -PROOF)])]
    no_word = {"all_of": [number, {"not": {"contains": " "}}]}
    only = [{"id": "answer", **_lines(no_word if " " not in line.strip() else number, equals=1)}, alone]
    yield Reading(
        name="number",
        text="just this number, however it is written",
        checks=only,
        prior=prior - SIGN,
        cues=[*cues, Says("only_the_value", PROOF)],
    )
    checks.append({"id": "no other number", **_lines({"not": {"numbers_at_most": 0}}, equals=1)})
    yield Reading(
        name="number-in-words", text="any text with this number, and no other", checks=checks, prior=prior, cues=cues
    )


def _table(work: Work, said: Sequence[str]) -> Iterator[Reading]:
    tables = work.format.tables
    names = [name for name in tables.names(work.diff.new.view) if name.isdigit()] if tables and work.diff.new else []
    if len(names) != 1:
        return
    around = [line for line in said if "|" not in line]
    present: list[Json] = [{"id": "text", "kind": "lines_present", "lines": around}] if around else []
    assert tables and work.diff.new
    columns = list(tables.rows(work.diff.new.view, None)[0] or ())
    ordered = [{"kind": "same_rows", "sorted_by": columns}, *present]
    yield Reading(name="table", text="this table, however it is padded", checks=ordered, prior=SIGN)
    prior, cues = any_order(PROOF)
    checks = [{"kind": "same_rows"}, *present]
    yield Reading(name="any-order", text="these rows, in any order", checks=checks, prior=prior, cues=cues)


def _items(text: Outline, said: Sequence[str], exact: Reading) -> Iterator[Reading]:
    if len(said) < 2 or text.is_script or any("|" in line for line in said):
        return
    are_alike = len(set(map(lead, said))) == 1 and not any(map(text.is_heading, text.lines))
    are_items = are_alike and all(
        len(line.split()) <= _LONGEST_ITEM and not re.match(r"\d+[.)] ", line) for line in said
    )
    prior, cues = any_order(HINT if are_items and text.is_prose else -PROOF)
    # Lines that the prompt spells out come in its order.
    cues += [Gives(list(said[:20]), -PROOF), Says("passage", -PROOF)]
    yield replace(exact, name="any-order", text="these lines, in any order", unordered=[LINES], prior=prior, cues=cues)


def _settings(work: Work, text: Outline, exact: Reading) -> Iterator[Reading]:
    lines = Node.top(work.format, work.diff.after).inside("lines")
    nodes = [node for node in lines.children() if not text.is_idle(node.value)]
    if len(nodes) <= FLOOD or not is_application_file(work.path) or "/" not in work.path:
        return
    named = [If(speaks_of([node], share=1), node.value) for node in nodes[:400]]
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


def _own_words(said: Sequence[str]) -> Reading:
    whole_text = " ".join(said)
    tests = own_words(whole_text)["all_of"][1:]
    checks: list[Any] = [_lines(_SAYS_SOMETHING, at_least=1)]
    for test in tests[:12]:
        words = test.then if isinstance(test, If) else test
        check = _lines({**words, "ignore_case": True}, at_least=1)
        checks.append(If(test.cue, check) if isinstance(test, If) else check)
    text = OWN_WORDS
    return Reading(
        name="own-words",
        text=text,
        checks=[{"kind": "all_of", "checks": checks}],
        prior=-HINT,
        cues=wording(whole_text),
    )
