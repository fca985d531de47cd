"""Headers, separators and NULs."""

from pathlib import Path

import pytest

from reac.runtime.failure import Fail
from tests.formats.reading import is_unchanged, survives_mutation, view_of

SAMPLE = Path(__file__).parent / "samples/nul.csv"


@pytest.mark.parametrize(
    ("text", "columns", "count"),
    [
        (",price\ntea,1.5\nmilk,2.5\n", ["(A)", "price"], 2),
        ('"","name"\n"1","Ann"\n', ["(A)", "name"], 1),
        (",colour\ntea,brown\nmilk,white\n", ["(A)", "colour"], 2),
        (",Prices\nitem,price\ntea,1.5\n", ["item", "price"], 1),
        ("note\nring Ann; then Bo\nbuy tea; then milk\n", ["note"], 2),
        ("tags\na;b\nc|d\ne;f;g\nh\n", ["tags"], 4),
        ("Contacts\nname;city\nAnn;Oslo\n", ["name", "city"], 1),
        ("Prices\nitem; price\ntea; 1,5\n", ["item", "price"], 1),
    ],
)
def test_the_header_is_found(text, columns, count):
    view = view_of("a.csv", text, "csv")
    assert (view["columns"], len(view["rows"])) == (columns, count)


def test_a_cell_holds_a_nul_where_the_states_have_one(tmp_path):
    data = SAMPLE.read_bytes()
    assert view_of("a.csv", data, "csv")["rows"][0] == ["Lamp", "4", "\0"]
    assert is_unchanged(tmp_path / "a", "a.csv", data, data.replace(b"\n", b"\r\n"))
    assert not is_unchanged(tmp_path / "b", "a.csv", data, data.replace(b"\0", b""))


@pytest.mark.parametrize(
    ("data", "options"),
    [(SAMPLE.read_bytes(), {"version": 1}), (b"a\n\0\n", {"states": ["a\n1\n"]}), ("a,b\n".encode("utf-16-le"), {})],
)
def test_otherwise_a_nul_makes_it_binary(data, options):
    with pytest.raises(Fail, match="binary"):
        view_of("a.csv", data, "csv", **options)


def test_a_mutated_file_is_read_or_refused():
    assert survives_mutation(SAMPLE, "csv") > 50
