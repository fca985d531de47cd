"""Copying into a verifier just the runtime definitions that its code reaches."""

import builtins
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from reac.emit.definitions import Definition, Module, find_definition, global_names, linked_module, linked_modules


@dataclass(frozen=True)
class Linked:
    imports: tuple[str, ...]
    helpers: str


def link(body: str, formats: tuple[str, ...] = ()) -> Linked:
    """The readers of `formats` are searched before the others, which then seldom need to be read."""
    return _link(global_names(body) - set(vars(builtins)), formats)


@cache
def _link(wanted: frozenset[str], formats: tuple[str, ...]) -> Linked:
    imports: set[str] = set()
    reached: set[Definition] = set()
    pending = [_definition(name, linked_modules([*formats, "rea", "*"])) for name in wanted]
    for definition in pending:
        if definition in reached:
            continue
        reached.add(definition)
        module = definition.module
        in_scope = [module, *map(linked_module, module.runtime_imports)]
        for name in definition.uses:
            if name in module.library_imports:
                imports.update(module.library_imports[name])
            elif not hasattr(builtins, name):
                pending.append(_definition(name, in_scope))
    by_module: dict[Module, list[Definition]] = defaultdict(list)
    for definition in reached:
        by_module[definition.module].append(definition)
    sections = [_section(module, by_module[module]) for module in _in_import_order(set(by_module))]
    return Linked(_merged(imports), "".join(sections))


def _section(module: Module, definitions: list[Definition]) -> str:
    ordered = sorted(definitions, key=lambda definition: definition.position)
    return f"\n# -- {module.summary}\n\n" + "".join(definition.source for definition in ordered)


def _definition(name: str, modules: Iterable[Module]) -> Definition:
    definition = find_definition(name, modules)
    if definition is None:
        raise LookupError(f"the runtime does not define {name}")
    return definition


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
