"""`reac show`."""

import reac
from reac.reference.places import resolve
from reac.task.pointers import parse_pointer
from tests.cli.running import reac as run
from tests.support import ROOT, write_files


def test_every_pointer_that_show_prints_names_its_value():
    files = [path for path in ROOT.glob("tests/corpus/cases/*/end/**/*") if path.is_file()]
    viewed = [reac.show(path) for path in files if not path.name.endswith((".pdf", "-wal", "-shm"))]
    formats = {shown["format"] for shown in viewed}
    assert formats >= {"sheets", "document", "slides", "csv", "xml", "sqlite", "keyfile", "json"}
    for shown in viewed:
        assert all(resolve(shown["view"], parse_pointer(at).steps) == value for at, value in shown["values"].items())


def test_show_prints_a_database_with_its_log():
    result = run("show", ROOT / "golden/finish-chore/end/.local/share/chores/chores.db")
    assert "/tables/chores/rows/[title=Descale the kettle]/done = 1\n" in result.stdout


def test_show_says_why_a_file_has_no_view(tmp_path):
    result = run("show", write_files(tmp_path, {"a.xlsx": "a,b\n"}) / "a.xlsx")
    assert result.exit_code == 1
    assert "is not an office document" in result.stderr
