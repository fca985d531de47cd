"""A database's definitions are seen, however they were typed."""

import json

import pytest

from reac.drafting.mending import audit
from reac.formats.sqlite.reader.database import sqlite_view
from reac.reference.evaluate import evaluate
from reac.runtime.home import Home
from reac.states.served import ServedState
from reac.validate.loading import load
from tests.changes.homes import database
from tests.drafting.scoring import in_file, score
from tests.support import reason, verdicts, verifier_of, write_task

BOOKS = """
CREATE TABLE books (id INTEGER PRIMARY KEY, title TEXT NOT NULL DEFAULT 'New' UNIQUE, year INT CHECK (year > 0),
    sequel REFERENCES books (id) ON DELETE SET NULL);
INSERT INTO books VALUES (1, 'Moss', 2011, NULL), (2, 'Soup', 1998, NULL);
CREATE INDEX by_year ON books (year);
CREATE VIEW old AS SELECT b.title FROM books b WHERE year <= 2000;
CREATE TRIGGER keep BEFORE DELETE ON books BEGIN SELECT RAISE(ABORT, 'Kept'); END;
"""
RETYPED = """
create table "books" (  -- the shelf
    [id] integer, `title` text default 'New' not null, "year" int, sequel default null,
    primary key (id), foreign key (sequel) references books(id) on delete set null, check("year">0), unique (title));
insert into books values (1, 'Moss', 2011, null), (2, 'Soup', 1998, null);
create index if not exists "by_year" on [books]( year );
create view old as select b . "title" /* all */ from books b where year<=2000;
create trigger keep before delete on books begin select raise(abort,'Kept');end;
analyze;
"""
UNCHANGED = {"kind": "unchanged", "file": "a.db"}


def view_of(script, folder):
    (folder / "shown.db").write_bytes(database(script))
    return sqlite_view(Home(folder), "shown.db")


@pytest.mark.parametrize("script", [BOOKS, RETYPED])
def test_the_schema_is_spelled_one_way(script, tmp_path):
    columns = {"id": "integer", "title": "text not null default 'New'", "year": "int", "sequel": ""}
    constraints = [
        "check (year > 0)",
        "foreign key (sequel) references books (id) on delete set null",
        "unique (title)",
    ]
    assert view_of(script, tmp_path)["schema"] == {
        "tables": {"books": {"columns": columns, "constraints": constraints}},
        "indexes": {"by_year": "create index by_year on books (year)"},
        "views": {"old": "create view old as select b.title from books b where year <= 2000"},
        "triggers": {"keep": "create trigger keep before delete on books begin select raise (abort, 'Kept') ; end"},
        "virtual_tables": {},
    }


@pytest.mark.parametrize(
    ("script", "wanted"),
    [
        (RETYPED, "ok"),
        (BOOKS + "DROP TRIGGER keep", "changed"),
        (BOOKS + "DROP VIEW old", "changed"),
        (BOOKS + "DROP INDEX by_year", "changed"),
        (BOOKS + "CREATE VIRTUAL TABLE found USING fts5(title)", "changed"),
        (BOOKS.replace("year INT", "year BLOB"), "changed"),
        (BOOKS.replace(" UNIQUE", ""), "changed"),
        (BOOKS.replace("> 0", "> 1"), "changed"),
        (BOOKS.replace("'New'", "'new'"), "changed"),
        (BOOKS.replace("SET NULL", "CASCADE"), "changed"),
        (BOOKS + "CREATE TABLE pragma_table_xinfo (a)", "changed"),
    ],
)
def test_unchanged_guards_the_schema(script, wanted, tmp_path):
    assert reason(tmp_path, UNCHANGED, {"a.db": database(script)}, {"seed": {"a.db": database(BOOKS)}}) == wanted


@pytest.mark.parametrize(
    ("check", "wanted"),
    [
        (UNCHANGED, "ok"),
        ({"kind": "same_as", "file": "a.db", "pointer": "/schema/views"}, "truncated"),
        ({"kind": "value_absent", "file": "a.db", "pointer": "/schema/views/old"}, "truncated"),
        (
            {"kind": "member_count", "file": "a.db", "pointer": "/schema/tables/books/constraints", "equals": 0},
            "truncated",
        ),
    ],
)
def test_a_view_served_without_its_schema_decides_nothing_about_it(check, wanted, tmp_path):
    states = {name: {"a.db": database(BOOKS)} for name in ("seed", "end")}
    loaded = load(write_task(tmp_path / "task", [check], states), validate=False)
    view = {key: part for key, part in view_of(BOOKS, tmp_path).items() if key != "schema"}
    state = json.dumps({"a.db": {"format": "sqlite", "view": view}})
    (tmp_path / "state.json").write_text(state)
    result = verifier_of(loaded, agent_env=True)["grade_state"](str(tmp_path / "state.json"))
    assert verdicts(result) == verdicts(evaluate(loaded.task, ServedState.from_reply(json.loads(state))))
    assert result["checks"][0]["reason"] == wanted


@pytest.mark.parametrize(
    ("prompt", "end", "passes", "fails"),
    [
        (
            "Add a TEXT column named shelf to books.",
            "ALTER TABLE books ADD shelf TEXT",
            ['alter table books add column "shelf" text'],
            ["ALTER TABLE books ADD shelf INTEGER", "ALTER TABLE books ADD shelf TEXT; DROP TRIGGER keep"],
        ),
        (
            "Create an index by_title on the title of books.",
            "CREATE INDEX by_title ON books (title)",
            ["create index by_title on books(title)"],
            ["CREATE INDEX by_title ON books (year)", "CREATE INDEX by_title ON books (title); DROP INDEX by_year"],
        ),
        (
            "Add an index on the title column.",
            "CREATE INDEX ix1 ON books (title)",
            ["CREATE INDEX idx_books_title ON books (title)"],
            ["", "CREATE INDEX ix1 ON books (id)", "CREATE UNIQUE INDEX ix1 ON books (title)"],
        ),
        ("Rename the table books to novels.", "ALTER TABLE books RENAME TO novels", [], [""]),
        ("Drop the view old.", "DROP VIEW old", [], ["DROP VIEW old; DROP TRIGGER keep"]),
        (
            "Set the year of Moss to 2012.",
            "UPDATE books SET year = 2012 WHERE id = 1; CREATE INDEX lazy ON books (sequel)",
            ["UPDATE books SET year = 2012 WHERE id = 1"],
            ["UPDATE books SET year = 2012 WHERE id = 1; DROP INDEX by_year"],
        ),
    ],
)
def test_a_draft_checks_definitions_and_audits_clean(prompt, end, passes, fails, tmp_path):
    others = ([database(BOOKS + script) for script in each] for each in (passes, fails))
    score(in_file("Documents/a.db", prompt, database(BOOKS), database(BOOKS + end), *others), tmp_path)
    report = audit(tmp_path / "task")
    assert (report.survivors, report.false_fails) == ((), ())


def test_the_audit_lists_definitions_that_the_task_leaves_free(tmp_path):
    states = {
        "seed": {"a.db": database(BOOKS)},
        "end": {"a.db": database(BOOKS + "UPDATE books SET year = 7 WHERE id = 1")},
    }
    checks = [
        {"kind": "row_present", "file": "a.db", "table": "books", "where": {"title": "Moss", "year": 7}},
        {**UNCHANGED, "except": ["/schema", "/tables/books/rows/[title=Moss]/year"]},
    ]
    write_task(tmp_path, checks, states)
    assert "/schema/triggers/keep" in " ".join(found.description for found in audit(tmp_path).freed)
