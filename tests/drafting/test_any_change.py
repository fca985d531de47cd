"""Whatever the change, the draft validates; and where nothing is noise, it takes no other change for it."""

import json
import tempfile
from pathlib import Path
from typing import Any

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from reac.changes.sequences import frozen
from reac.task.writing import task_text
from tests.drafting.scoring import drafted, write_home, wrong_verdicts

TEXTS = st.sampled_from(["a", "b", "c d", "", "*", "x/y", "[k=v]", "~", "0"])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(0, 2) | TEXTS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXTS | st.just("name"), inner, max_size=3),
    max_leaves=6,
)
LINES = st.lists(TEXTS, max_size=5).map(lambda lines: "".join(f"{line}\n" for line in lines))
ROWS = st.lists(st.from_regex("[abc],[12]\n", fullmatch=True), max_size=4).map(lambda rows: "k,n\n" + "".join(rows))
ELEMENT = st.from_regex('<e( name="[ab]")?( v="[12]")?>(x|y|<f/>|<f>x</f><g/>)?</e>', fullmatch=True)
ELEMENTS = st.lists(ELEMENT, max_size=3).map("".join)
# A word of place keeps every order, so that only the end state's meaning is right.
PLACED = "Put it last, in this order."
FEW = settings(max_examples=max(15, settings().max_examples // 4), deadline=None)


def assert_tells_apart(path: str, seed: str, end: str, other: str) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        result = drafted(folder, PLACED, seed={path: seed}, end={path: end})
        assert wrong_verdicts(result, folder, {"fail": write_home(folder / "other", {path: other})}) == [], result.text


@FEW
@given(st.lists(VALUES, min_size=3, max_size=3, unique_by=frozen))
def test_json(values: list[Any]) -> None:
    assert_tells_apart("a.json", *(json.dumps({"data": value}) for value in values))


@FEW
@given(LINES, LINES, LINES)
def test_text(seed: str, end: str, other: str) -> None:
    assume(end.rstrip("\n") not in (seed.rstrip("\n"), other.rstrip("\n")))
    assert_tells_apart("a.txt", seed, end, other)


@FEW
@given(ROWS, ROWS, ROWS)
def test_csv(seed: str, end: str, other: str) -> None:
    assume(end not in (seed, other))
    assert_tells_apart("a.csv", seed, end, other)


@FEW
@given(ELEMENTS, ELEMENTS, ELEMENTS)
def test_xml(seed: str, end: str, other: str) -> None:
    assume(end not in (seed, other))
    assert_tells_apart("a.xml", *(f"<list>{each}</list>" for each in (seed, end, other)))


@given(st.lists(VALUES | st.text(min_size=20), max_size=12))
def test_printed_json_reads_back(checks: list[Any]) -> None:
    assert json.loads(task_text({"checks": checks}).encode()) == {"checks": checks}
