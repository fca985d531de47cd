"""What is refused once a task has states."""

import pytest

import reac
from tests.reference.test_rules import ROWS, check, database, workbook
from tests.support import write_files, write_task

MILK = {"id": "milk", "kind": "lines_present", "file": "a.txt", "lines": ["milk"]}
KEPT = {"id": "kept", "kind": "lines_present", "file": "a.txt", "lines": ["eggs"]}
STATES = {"seed": {"a.txt": "eggs\n"}, "end": {"a.txt": "eggs\nmilk\n"}}
OTHERS = {"a.db": database(ROWS + "(1, 'a')"), "a.xlsx": workbook(["a"]), "a.json": {"a": 1}}
OTHERS |= {"d/a.json": {"items": [{"id": 1, "title": "a"}]}, "a.csv": "id,title\n1,a\n"}
WITH_OTHERS = {name: {**files, **OTHERS} for name, files in STATES.items()}


@pytest.mark.parametrize(
    ("checks", "states", "words"),
    [
        ([KEPT], STATES, "every check passes on the seed"),
        ([{**MILK, "lines": ["tea"]}], STATES, 'check "milk": fails on the end state: a.txt lacks the line "tea"'),
        ([MILK], {**STATES, "pass-1": {"a.txt": "Milk\n"}}, "fails on pass-1"),
        ([MILK], {**STATES, "fail-wiped": {"a.txt": "milk\n"}}, "passes on fail-wiped"),
        ([MILK], {**STATES, "seed": {"a.txt": b"\0"}}, "only because its file cannot be read"),
        ([MILK, {"kind": "value_absent", "file": "a.txt", "pointer": "/a"}], STATES, "reads as text"),
        ([MILK, {**MILK, "id": "b", "file": "a.json"}], WITH_OTHERS, '"format": "text"'),
        (
            [MILK, {"kind": "row_absent", "file": "a.db", "table": "T", "where": {"s": "b"}}],
            WITH_OTHERS,
            "did you mean `t`?",
        ),
        (
            [MILK, {"kind": "row_absent", "file": "a.db", "table": "t", "where": {"ids": 2}}],
            WITH_OTHERS,
            "did you mean `id`?",
        ),
        ([MILK, {"kind": "value_absent", "file": "a.db", "pointer": "/tables/u/rows/0"}], WITH_OTHERS, 'the table "u"'),
        (
            [MILK, {"kind": "value_absent", "file": "a.xlsx", "pointer": "/sheets/[name=Shet]"}],
            WITH_OTHERS,
            "did you mean `Sheet`?",
        ),
        *[
            ([MILK, written], WITH_OTHERS, words)
            for written, words in [
                (check("row_absent", file="b.db", table="t", where={"s": "b"}), 'no state holds "b.db"'),
                (check("value_absent", file="a.db", pointer="/tables/t/rows/[ids:=2]"), "did you mean `id`?"),
                (check("value_absent", file="a.csv", pointer="/rows/0/titel"), "did you mean `title`?"),
                (check("row_absent", file="d/a.json", pointer="/items", where={"titel": "b"}), "did you mean `title`?"),
                (check("unchanged", file="d", except_=[{"file": "d/*", "pointer": "/x", "added": 1}]), "no array"),
                (check("same_as", file="d/a.json", pointer="/items", except_=["/id"]), "is outside"),
                (check("file_count", glob="d", equals=0), 'write "d/*"'),
            ]
        ],
        ([MILK, {"kind": "unchanged", "file": "b.txt"}], STATES, 'the seed has no "b.txt"'),
        ([MILK, {"kind": "unchanged", "except": ["/lines"]}], STATES, "must name its file"),
        ([MILK, {"kind": "unchanged", "file": "a.txt", "except": ["lines"]}], STATES, "start it with /"),
        (
            [MILK, {"kind": "unchanged", "file": "a.json", "except": [{"pointer": "/b", "added": 1}]}],
            WITH_OTHERS,
            "no array or object",
        ),
        ([MILK, {"kind": "same_as", "file": "a.json", "pointer": "/b"}], WITH_OTHERS, "no value there"),
    ],
)
def test_a_task_that_its_states_contradict(checks, states, words, tmp_path):
    with pytest.raises(reac.Refusal) as caught:
        reac.load(write_task(tmp_path, checks, states))
    assert words in str(caught.value)


@pytest.mark.parametrize(
    ("written", "words"),
    [
        (check("lines_absent", file="b.txt", lines=["x"]), 'no state holds "b.txt"'),
        (check("file_absent", file="D/a.json"), 'did you mean "d/a.json"?'),
        (check("value_absent", file="d/a.json", pointer="/item/0"), 'no state holds "/item"'),
        (check("row_absent", file="d/a.json", pointer="/item", where={"id": 2}), 'no state holds "/item"'),
        (check("value_absent", file="d/a.json", pointer="/items/[id=1]"), "write [KEY:=3]"),
        (check("value_absent", file="d/a.json", pointer="/items/[title=b]"), None),
        (check("row_absent", file="d/a.json", pointer="/items", where={"deleted": True}), None),
        (check("file_absent", file="stray.pdf"), None),
    ],
)
def test_a_check_that_looks_in_no_place_gets_a_warning(written, words, tmp_path):
    warnings = reac.load(write_task(tmp_path, [MILK, written], WITH_OTHERS)).warnings
    assert [words in str(warning) for warning in warnings] == ([True] if words else [])


def test_partial_credit_never_pays_for_doing_nothing(tmp_path):
    with pytest.raises(reac.Refusal, match='"kept": passes on the seed'):
        reac.load(write_task(tmp_path, [MILK, KEPT], STATES, scoring="weighted"))
    assert reac.load(write_task(tmp_path, [MILK, {**KEPT, "guard": True}], scoring="weighted")).failing_on_seed == (
        "milk",
    )


def test_a_value_that_names_a_state_folder_needs_allow_volatile(tmp_path):
    line = f"{tmp_path}/end/notes"
    states = {**STATES, "end": {"a.txt": line}}
    with pytest.raises(reac.Refusal, match="names the captured home"):
        reac.load(write_task(tmp_path, [{**MILK, "lines": [line]}], states))
    assert reac.load(write_task(tmp_path, [{**MILK, "lines": [line], "allow_volatile": True}])).warnings == ()


def test_without_states_a_task_loads_with_a_warning(tmp_path):
    loaded = reac.load(write_task(tmp_path, [MILK]))
    assert (loaded.failing_on_seed, [warning.severity for warning in loaded.warnings]) == (None, ["warning"])


def test_a_task_that_expects_a_question_fails_on_the_seed_by_its_outcome(tmp_path):
    states = {"seed": STATES["seed"], "end": STATES["seed"]}
    loaded = reac.load(write_task(tmp_path, [{"kind": "unchanged"}], states, expect="clarify"))
    assert loaded.failing_on_seed == ("expected-outcome",)
    assert reac.evaluate(loaded, tmp_path / "seed", "clarify")["score"] == 1


def test_the_seed_is_graded_as_set_up_leaves_it(tmp_path):
    setup = [{"func": "delete_files", "args": {"paths": ["/home/user/a.txt"]}}]
    states = {"seed": STATES["end"], "end": STATES["end"]}
    assert reac.load(write_task(tmp_path, [MILK], states, setup=setup)).failing_on_seed == ("milk",)


def test_a_reference_is_embedded_from_the_tasks_folder(tmp_path):
    write_files(tmp_path, {"wanted/list.txt": "eggs\r\nmilk"})
    loaded = reac.load(
        write_task(tmp_path, [{"kind": "same_as", "file": "a.txt", "reference": "wanted/list.txt"}], STATES)
    )
    assert loaded.failing_on_seed == ("check-1",)
