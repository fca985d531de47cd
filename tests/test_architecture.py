import ast
import graphlib
import re
import sys

import reac
from reac.resources import PACKAGE
from tests.support import ROOT

ORDER = ["resources", "errors", *re.findall(r"(?m)^\| `(\w+)` \|", (ROOT / "docs/architecture.md").read_text())]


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
    assert set(graphlib.TopologicalSorter(graph).static_order()) >= MODULES.keys()


def test_the_runtime_imports_only_itself_and_the_standard_library():
    names = {name for module, names in MODULES.items() if module.startswith("reac.runtime") for name in names}
    assert {name.split(".")[0] for name in names if not name.startswith("reac.runtime.")} <= sys.stdlib_module_names


def test_the_reference_evaluator_shares_no_check_logic_with_verifiers():
    names = {
        name
        for module, names in MODULES.items()
        if module.startswith(("reac.reference", "reac.views"))
        for name in names
    }
    logic = ("checks", "differences", "marks", "matchers", "pairing", "pointer", "verdict")
    assert [name for name in names if name.startswith(tuple(f"reac.runtime.{part}." for part in logic))] == []


def test_every_public_name_is_there_and_documented():
    public = [name for name in reac.__all__ if name != "__version__"]
    assert all(getattr(reac, name).__doc__ for name in public)
    assert all(f"reac.{name}" in (ROOT / "docs/commands.md").read_text() for name in public)
