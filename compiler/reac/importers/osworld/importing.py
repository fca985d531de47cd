"""`reac import osworld`: from OSWorld's example files to task folders."""

import os
from dataclasses import replace
from pathlib import Path

from reac.errors import Diagnostic, ReacError, Refusal
from reac.files import StrPath
from reac.importers.folders import ImportedTask, ImportResult, Unfit, task_name, write_folder
from reac.importers.json_input import read_input, shape_problems
from reac.importers.osworld.example import SHAPE, Cache, Json
from reac.importers.osworld.translating import task_folder
from reac.task.origin import Origin
from reac.task.problems import quote


def import_osworld(examples: StrPath, cache: StrPath, out: StrPath) -> ImportResult:
    """Write each example, a file or those under a folder, as the task folder `out/<domain>-<start of its id>`.

    Seeds and gold files are read from `cache`, OSWorld's own folder of downloads. An example that cannot be translated,
    or lacks a file, is named in the result's `refused`, and the rest are still imported.
    """
    top = Path(examples)
    if not os.path.isdir(cache):
        raise ReacError(f"{cache}: no such folder; give the cache folder in which OSWorld keeps its downloads")
    paths = sorted(path for path in top.rglob("*.json") if path.is_file()) if top.is_dir() else [top]
    imported: list[ImportedTask] = []
    refused: list[str] = []
    diagnostics: list[Diagnostic] = []
    for path in paths:
        name = task_name(f"{path.resolve().parent.name}-{path.stem[:8]}")
        try:
            origin = read_input(path)
            example, problems = origin.parse()
            # Indexes and settings lie among the examples.
            if top.is_dir() and not (isinstance(example, dict) and example.keys() & {"evaluator", "instruction"}):
                continue
            problems += shape_problems(origin, example, SHAPE)
            if problems:
                raise Refusal(problems)
            name = task_name(f"{path.resolve().parent.name}-{example['id'][:8]}")
            task, warnings = _import(name, origin, example, Path(cache), Path(out))
            imported.append(task)
            diagnostics += warnings
        except Refusal as refusal:
            refused.append(name)
            diagnostics += refusal.diagnostics
    if not imported and not refused:
        raise ReacError(f"{top}: no OSWorld example in this folder or below it; give evaluation_examples/examples")
    # Instructions may hold a password.
    quiet = tuple(replace(diagnostic, source_line=None) for diagnostic in diagnostics)
    return ImportResult(tuple(imported), tuple(refused), (), quiet)


def _import(name: str, origin: Origin, example: Json, cache: Path, out: Path) -> tuple[ImportedTask, list[Diagnostic]]:
    try:
        try:
            folder = task_folder(name, example, Cache(cache / example["id"]))
        except (AttributeError, LookupError, TypeError, ValueError) as error:
            message = f"its steps or evaluator do not fit its functions and files ({type(error).__name__}: {error})"
            raise Unfit(message, "compare it with OSWorld's own examples", "evaluator") from None
        task = write_folder(folder, out)
    except Unfit as unfit:
        at = (unfit.field,) if unfit.field else ()
        raise Refusal([origin.diagnostic(at, f"task {quote(name)}: {unfit.message}", unfit.fix)]) from None
    if "end" in folder.files:
        return task, []
    message = f"task {quote(name)} has no end state, since OSWorld has no finished file for it"
    fix = "do the task once, put the home in end/, and run `reac audit`"
    return task, [Diagnostic(message, str(origin.path), fix=fix, severity="warning")]
