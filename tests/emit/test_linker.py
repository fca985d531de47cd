import ast
import builtins
import subprocess
import sys
from collections import Counter, defaultdict

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reac.emit.definitions import defined_names, global_names, linked_modules
from reac.emit.linker import link
from reac.emit.literals import python
from tests.support import pythons

NAMES = [name for module in linked_modules() for name in defined_names(module.text)]


def test_a_top_level_name_is_defined_once_in_the_runtime():
    assert [name for name, count in Counter(NAMES).items() if count > 1] == []
    imported = [name for module in linked_modules() for name in module.library_imports]
    assert set(imported) & set(NAMES) == set()
    assert set(vars(builtins)) & set(NAMES) == set()


@pytest.mark.parametrize("module", list(linked_modules()), ids=lambda module: module.name)
def test_the_linker_sees_the_statements_that_python_does(module):
    body = ast.parse(module.text).body[1:]
    assert [ast.dump(node) for node in body] == [ast.dump(ast.parse(text).body[0]) for text in module.statements]
    kinds = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef, ast.Assign, ast.AnnAssign)
    assert all(isinstance(node, kinds) for node in body)


def test_every_definition_links_and_loads_on_the_oldest_python():
    linked = link(f"everything = [{', '.join(NAMES)}]")
    source = "\n".join([*linked.imports, linked.helpers])
    oldest = next(iter(pythons().values()), sys.executable)
    done = subprocess.run([oldest, "-I", "-S", "-"], input=source.encode(), capture_output=True)
    assert done.stderr == b""


def test_only_what_is_reached_is_linked_and_annotations_are_dropped():
    linked = link("def check(equal):\n    return expect_digest(equal)\n")
    assert defined_names(linked.helpers) == ["Fail", "file_digest", "expect_digest"]
    assert "def file_digest(file):" in linked.helpers
    assert linked.imports == ("import hashlib",)


def test_an_unknown_name_is_not_left_for_grading_time():
    with pytest.raises(LookupError, match="no_such_helper"):
        link("no_such_helper()")


TEXT = st.text(st.characters(exclude_categories=()))
SCALARS = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | TEXT


@given(st.recursive(SCALARS, lambda values: st.lists(values) | st.dictionaries(TEXT, values), max_leaves=8))
def test_a_literal_is_one_line_that_gives_its_value_back(value):
    literal = python(value)
    assert len(literal.splitlines()) == 1
    assert repr(eval(literal.encode())) == repr(value)


def test_what_the_code_defines_is_not_looked_up():
    code = "LIMIT = 3\ndef first(home):\n    return second(home, LIMIT)\ndef second(home, n):\n    raise Fail(n)\n"
    assert global_names(code) == {"Fail"}


def test_an_imported_name_means_one_thing_in_all_linked_code():
    meanings = defaultdict(set)
    for module in linked_modules():
        for name, statements in module.library_imports.items():
            meanings[name] |= {statement if statement.startswith("from ") else "the module" for statement in statements}
    assert {name: found for name, found in meanings.items() if len(found) > 1} == {}
