"""`reac audit --resave`, with LibreOffice."""

import pytest

from reac import audit
from tests.auditing.homes import make, names
from tests.changes.homes import workbook

pytestmark = pytest.mark.integration


def test_only_a_check_on_how_the_file_is_stored_fails_a_second_save(tmp_path):
    seed, end = ({"my book.xlsx": workbook([["Count"], [2], [count]])} for count in (3, 4))
    count = {"id": "count", "kind": "cell_equals", "file": "my book.xlsx", "sheet": "Sheet", "cell": "A3", "value": 4}
    pointer = "/entries/[name=docProps~1app.xml]/view/root"
    stored = {"id": "stored", "kind": "text_contains", "file": "my book.xlsx", "pointer": pointer, "value": "Excel"}
    guard = {"kind": "unchanged", "file": "my book.xlsx", "aspect": "values", "except": ["/sheets/0/cells/A3"]}
    report = audit(make(tmp_path, seed, end, [count, stored, guard], version=2), resave=True)
    assert "resaved/libreoffice" in names(report.false_fails)
    assert {check for each in report.false_fails for check in each.checks} == {"stored"}
