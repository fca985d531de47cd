import pytest

from reac.changes.files import diff_file
from reac.mutants.generating import harmless_variations
from reac.states.overlay import Overlay
from tests.auditing.homes import example_of, make, names, weak_task
from tests.changes.homes import workbook

TEXT = {"line-ends", "bom", "final-newline"}
JSON = TEXT | {"key-order", "escapes", "numbers"}
PACKAGE = {"repacked", "entry-order", "attribute-order", "metadata"}
VARIATIONS = {
    "line-changed": TEXT,
    "utf-16": TEXT,
    "json": JSON | {"indentation"},
    "json-gzip": JSON | {"repacked"},
    "jsonc": JSON | {"comments", "trailing-commas"},
    "jsonl": JSON,
    "toml": TEXT | {"key-order", "comments"},
    "keyfile": TEXT | {"key-order", "comments"},
    "csv-row-removed": TEXT | {"quoting/all"},
    "xml": {"attribute-order", "quotes", "empty-tags", "cdata", "character-references"},
    "sqlite-row-added": {"vacuumed", "row-order", "wal/checkpointed", "wal/pending"},
    "zip": {"entry-order"},
    "abw-change-word": {"split-runs", "attribute-order"},
    "gnumeric-update-cell": {"repacked", "metadata"},
    "docx-replace-name": PACKAGE | {"split-runs"},
    "odt-heading-and-bold": PACKAGE | {"split-runs", "renumbered/styles"},
    "pptx-retitle-slide": PACKAGE | {"split-runs", "renumbered/shapes", "renumbered/parts"},
    "xlsx-new-sheet": PACKAGE | {"inline-strings", "renumbered/strings", "renumbered/parts"},
}


@pytest.mark.parametrize("name", VARIATIONS)
def test_each_respelling_is_built_and_keeps_the_meaning(tmp_path, name):
    example = example_of(weak_task(tmp_path, name))
    found = [mutant for mutant in harmless_variations(example) if mutant.name in VARIATIONS[name]]
    assert names(found) == VARIATIONS[name]
    for mutant in found:
        diff = diff_file(example.end, Overlay(example.end, mutant.files), mutant.file)
        assert diff is None or diff.kind == "resaved", mutant.id


@pytest.mark.parametrize(("prompt", "drops_sum"), [("Total them.", True), ("Total them with SUM.", False)])
def test_an_equivalent_formula_keeps_the_function_that_the_prompt_names(tmp_path, prompt, drops_sum):
    seed, end = ({"a.xlsx": workbook([[2], [3], row])} for row in ([], ["=SUM(A1:A2)"]))
    found = harmless_variations(example_of(make(tmp_path, seed, end, []), prompt))
    views = [mutant.files["a.xlsx"].view() for mutant in found if mutant.operator == "equivalent-formula"]
    formulas = [view["sheets"][0]["cells"]["A3"]["formula"] for view in views]
    assert formulas
    assert any("SUM(" not in formula for formula in formulas) == drops_sum


@pytest.mark.parametrize(("after", "has_ties"), [("b,1\nd,1\nc,2\na,2\n", True), ("b,1\nd,1\na,2\nc,2\n", False)])
def test_rows_tie_unless_a_second_column_may_have_ordered_them(tmp_path, after, has_ties):
    make(tmp_path, {"a.csv": "n,v\nc,2\nb,1\na,2\nd,1\n"}, {"a.csv": "n,v\n" + after}, [])
    assert ("tie-order" in names(harmless_variations(example_of(tmp_path)))) == has_ties
