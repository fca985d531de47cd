import ast
import graphlib
import re
import sys

import pytest

import reac
from reac.emit.definitions import linked_modules
from reac.formats.registry import FORMATS
from reac.resources import PACKAGE
from tests.support import ROOT

ORDER = [
    "resources",
    "errors",
    "files",
    *re.findall(r"(?m)^\| `(\w+)` \|", (ROOT / "docs/architecture.md").read_text()),
]
# Formats whose names are also keys of views and fields of tasks.
EVERYDAY_WORDS = {"text", "file", "sheets", "slides"}
MAY_NAME_FORMATS = {
    # REA's detection, and the views that its apps serve.
    "validate/formats.py",
    "runtime/serving/reply.py",
    "reference/truncation.py",
    # The IR's fast paths.
    "ir/passes/row_scans.py",
    "ir/passes/sql.py",
    "ir/passes/table_blocks.py",
    "ir/passes/truncation.py",
    # OpenApps has apps called calendar and contacts.
    "importers/openapps/state.py",
}


def imports(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


MODULES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): set(imports(path))
    for path in PACKAGE.rglob("*.py")
    if path != PACKAGE / "__init__.py"
}


def test_a_package_imports_only_those_above_it():
    def rank(name):
        return ORDER.index(name.split(".")[1])

    ours = [(module, name) for module, names in MODULES.items() for name in names if name.startswith("reac.")]
    assert [(module, name) for module, name in ours if rank(name) > rank(module)] == []


def test_there_is_no_import_cycle():
    graph = {
        module: {name if name in MODULES else name.rpartition(".")[0] for name in names}
        for module, names in MODULES.items()
    }
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        pytest.fail(" <- ".join(error.args[1]))


def test_linked_code_imports_only_linked_code_and_the_standard_library():
    linked = {module.name for module in linked_modules()}
    names = {name for module in linked for name in MODULES[module]}
    others = {name for name in names if name.rpartition(".")[0] not in linked}
    assert {name.split(".")[0] for name in others} <= sys.stdlib_module_names


def test_the_reference_evaluator_has_its_own_diff_matchers_and_pointers():
    names = {name for module, names in MODULES.items() if module.startswith("reac.reference") for name in names}
    logic = ("checks.compare", "comparing.differences", "comparing.marks", "matching.matchers", "pointer", "verdict")
    twins = {f"reac.runtime.{part}" for part in logic}
    assert twins <= MODULES.keys()
    assert [name for name in names if name in twins or name.rpartition(".")[0] in twins] == []


def names_a_format(node):
    """A comparison, a `match` or a table that has a format's name beside the word `format`."""
    if isinstance(node, ast.Match):
        parts = [node.subject, *(case.pattern for case in node.cases)]
    elif isinstance(node, ast.Compare):
        parts = [node]
    elif isinstance(node, ast.Dict | ast.Tuple | ast.Set | ast.List):
        listed = node.keys if isinstance(node, ast.Dict) else node.elts
        names = {each.value for each in listed if isinstance(each, ast.Constant)} & FORMATS.keys()
        return len(names - EVERYDAY_WORDS) > 1
    else:
        return False
    constants = {each.value for part in parts for each in ast.walk(part) if isinstance(each, ast.Constant)}
    return bool(constants & FORMATS.keys()) and "format" in ast.unparse(parts[0])


def test_only_formats_know_formats_by_name():
    paths = [path for path in PACKAGE.rglob("*.py") if path.relative_to(PACKAGE).parts[0] != "formats"]
    knowing = [path for path in paths if any(map(names_a_format, ast.walk(ast.parse(path.read_bytes()))))]
    assert {path.relative_to(PACKAGE).as_posix() for path in knowing} == MAY_NAME_FORMATS
    assert len(MAY_NAME_FORMATS) <= 10


def test_every_public_name_is_there_and_documented():
    public = [name for name in reac.__all__ if name != "__version__"]
    assert all(getattr(reac, name).__doc__ for name in public)
    assert all(f"reac.{name}" in (ROOT / "docs/commands.md").read_text() for name in public)
