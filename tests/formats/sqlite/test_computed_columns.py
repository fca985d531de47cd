"""Only a computed column whose cost has no bound makes a database unreadable."""

import sqlite3
from contextlib import closing

import pytest

from reac.runtime.failure import Fail
from tests.formats.reading import view_of


def tables(definition):
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute("CREATE TABLE " + definition)
        return view_of("a.db", database.serialize(), "sqlite")["tables"]


@pytest.mark.parametrize(
    "definition",
    [
        "ideas (title, likes)",
        "pizzas(title, instructions DEFAULT 'as (zeroblob(9))')",
        "t (a, b AS (a + 1), likes, c DEFAULT (randomblob(16)))",
        "t (a, b AS (replace(lower(trim(a)), ' ', '-')))",
        "t (a, b AS (replace(replace(a, char(10), ' '), '''', '')))",
        "t (a, b GENERATED ALWAYS AS (substr(a, instr(a, '@') + 1)) VIRTUAL)",
        "t (a, b AS (printf('INV-%05d', a)), c AS (a NOT LIKE '%.txt'), d AS (glob('*.md', a)))",
        "t (a, b, c AS (instr(a, b)) STORED)",
    ],
)
def test_an_ordinary_table_is_read(definition):
    assert len(tables(definition)) == 1


@pytest.mark.parametrize(
    "expression",
    [
        'hex("zeroblob" /* */ (a))',
        "instr(a, a)",
        "a LIKE a",
        "a LIKE '%' || a",
        "like(a, 'x')",
        "trim(a, a)",
        "replace(a, 'x', a)",
        "printf('%999999999d', a)",
        "printf('%.*c', a, 'x')",
        "replace(" * 4 + "a" + ", 'x', 'xxxxxxxxxx')" * 4,
    ],
)
def test_a_costly_column_is_refused(expression):
    with pytest.raises(Fail, match="computed column"):
        tables(f"t (a, b AS ({expression}))")
