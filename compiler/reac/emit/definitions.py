"""The runtime's top-level definitions as the linker copies them: with comments, without annotations."""

import ast
import re
import symtable
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from reac.resources import PACKAGE

_DEFINED = re.compile(r"^(?:(?:async )?def |class )(\w+)|^(\w+(?:, \w+)*)(?::[^=\n]+)? = ", re.MULTILINE)
# ruff's layout is relied on: a statement starts at the margin, after its comments and decorators.
_STATEMENT = re.compile(r"^(?:[#@].*\n)*(?=[A-Za-z_]).*\n(?:(?:[ )\]}].*)?\n)*", re.MULTILINE)
_PRAGMA = re.compile(r"  # type: ignore.*")


@dataclass(frozen=True, eq=False)
class Definition:
    module: "Module"
    position: int
    written: str

    @cached_property
    def source(self) -> str:
        return _PRAGMA.sub("", _without_annotations(self.written))

    @cached_property
    def uses(self) -> frozenset[str]:
        return global_names(self.source)


@dataclass(frozen=True, eq=False)
class Module:
    name: str
    text: str

    @property
    def summary(self) -> str:
        """The first sentence of its docstring."""
        first_line = self.text.partition("\n")[0].strip('"')
        return first_line.partition(". ")[0].removesuffix(".")

    @cached_property
    def statements(self) -> list[str]:
        code = re.sub(r'\A""".*?"""\n', "", self.text, flags=re.DOTALL)
        return [statement.rstrip() + "\n" for statement in _STATEMENT.findall(code)]

    @cached_property
    def definitions(self) -> dict[str, Definition]:
        found: dict[str, Definition] = {}
        for position, statement in enumerate(self.statements):
            found |= dict.fromkeys(defined_names(statement), Definition(self, position, statement))
        return found

    @cached_property
    def _imports(self) -> list[ast.stmt]:
        return ast.parse("".join(s for s in self.statements if s.startswith(("import ", "from ")))).body

    @cached_property
    def runtime_imports(self) -> list[str]:
        named = [node.module or "" for node in self._imports if isinstance(node, ast.ImportFrom)]
        return [name for name in named if name.startswith("reac.")]

    @cached_property
    def library_imports(self) -> dict[str, list[str]]:
        """For each name from the standard library, the statements that bind it."""
        bound: dict[str, list[str]] = {}
        for node in self._imports:
            if isinstance(node, ast.Import):
                for alias in node.names:
                    bound.setdefault(alias.name.partition(".")[0], []).append(f"import {alias.name}")
            elif isinstance(node, ast.ImportFrom) and not (node.module or "").startswith("reac."):
                bound |= {alias.name: [f"from {node.module} import {alias.name}"] for alias in node.names}
        return bound


def defined_names(code: str) -> list[str]:
    return [name for function, assigned in _DEFINED.findall(code) for name in (function or assigned).split(", ")]


@cache
def linked_module(name: str) -> Module:
    path = PACKAGE.parent.joinpath(*name.split(".")).with_suffix(".py")
    return Module(name, path.read_text(encoding="utf-8"))


def linked_modules(formats: Sequence[str] = ("*",)) -> Iterator[Module]:
    """The runtime's, then the readers in these folders of `formats`. Each is read only once it is asked for."""
    globs = ["runtime/**/*.py"]
    for folder in formats:
        globs += [f"formats/{folder}/reader.py", f"formats/{folder}/reader/**/*.py"]
    for glob in globs:
        yield from map(linked_module, _module_names(glob))


@cache
def _module_names(glob: str) -> list[str]:
    paths = sorted(path for path in PACKAGE.glob(glob) if path.name != "__init__.py")
    return [".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts) for path in paths]


def find_definition(name: str, modules: Iterable[Module]) -> Definition | None:
    for module in modules:
        # To search the text is far quicker than to split it into definitions.
        if name in module.text and name in module.definitions:
            return module.definitions[name]
    return None


def global_names(source: str) -> frozenset[str]:
    """The names that code looks up at the top level, and does not define there."""
    defined = set(defined_names(source))
    names: set[str] = set()
    tables = [symtable.symtable(source, "<linked>", "exec")]
    for table in tables:
        # Each look-up goes through all of a table's functions, and a large home's verifier defines thousands.
        symbols = map(table.lookup, set(table.get_identifiers()) - defined)
        names.update(symbol.get_name() for symbol in symbols if symbol.is_referenced() and symbol.is_global())
        tables += table.get_children()
    return frozenset(names)


def _statements(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    for node in body:
        yield node
        for field in ("body", "orelse", "finalbody", "handlers"):
            yield from _statements(getattr(node, field, []))


def _without_annotations(source: str) -> str:
    data = source.encode()
    starts = [0, 0, *(match.end() for match in re.finditer(b"\n", data))]

    def start(node: ast.stmt | ast.expr | ast.arg) -> int:
        return starts[node.lineno] + node.col_offset

    def end(node: ast.stmt | ast.expr) -> int:
        return starts[node.end_lineno or 0] + (node.end_col_offset or 0)

    cuts = []
    for node in _statements(ast.parse(source).body):
        if isinstance(node, ast.AnnAssign):
            cuts.append((end(node.target), end(node.annotation)) if node.value else (start(node), end(node)))
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            given = node.args
            for argument in filter(None, [*given.args, given.vararg, *given.kwonlyargs, given.kwarg]):
                if argument.annotation:
                    cuts.append((start(argument) + len(argument.arg), end(argument.annotation)))
            if node.returns:
                cuts.append((data.rindex(b" ->", 0, start(node.returns)), end(node.returns)))
    for first, last in sorted(cuts, reverse=True):
        data = data[:first] + data[last:]
    return data.decode()
