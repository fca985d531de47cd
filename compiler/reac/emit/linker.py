"""Copying into a verifier just the runtime definitions that its code reaches."""

import builtins
from dataclasses import dataclass
from functools import cache

from reac.emit.definitions import Definition, Module, find_definition, global_names, linked_module


@dataclass(frozen=True)
class Linked:
    imports: tuple[str, ...]
    helpers: str


def link(body: str) -> Linked:
    return _link(global_names(body) - set(vars(builtins)))


@cache
def _link(wanted: frozenset[str]) -> Linked:
    imports: set[str] = set()
    reached: set[Definition] = set()
    pending: list[tuple[str, Module | None]] = [(name, None) for name in wanted]
    for name, user in pending:
        if user and name in user.library_imports:
            imports.update(user.library_imports[name])
        elif definition := find_definition(name, user):
            if definition not in reached:
                reached.add(definition)
                pending += [(used, definition.module) for used in definition.uses]
        elif not hasattr(builtins, name):
            raise LookupError(f"the runtime does not define {name}")
    rank = {module: index for index, module in enumerate(_in_import_order({d.module for d in reached}))}
    ordered = sorted(reached, key=lambda definition: (rank[definition.module], definition.position))
    return Linked(_merged(imports), "".join(definition.source for definition in ordered))


def _merged(imports: set[str]) -> tuple[str, ...]:
    names: dict[str, list[str]] = {}
    for statement in sorted(imports):
        if statement.startswith("from "):
            origin, _, name = statement.partition(" import ")
            names.setdefault(origin, []).append(name)
    whole = sorted(statement for statement in imports if statement.startswith("import "))
    return (*whole, *(f"{origin} import {', '.join(listed)}" for origin, listed in names.items()))


def _in_import_order(modules: set[Module]) -> list[Module]:
    ordered: dict[Module, None] = {}

    def visit(module: Module) -> None:
        if module in modules and module not in ordered:
            for name in module.runtime_imports:
                visit(linked_module(name))
            ordered[module] = None

    for module in sorted(modules, key=lambda module: module.name):
        visit(module)
    return list(ordered)
