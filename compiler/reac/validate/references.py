"""Loading what `unchanged` and `same_as` compare with: one file, or those of a folder."""

from dataclasses import replace

from reac.formats.documents import served_view_digest
from reac.reference.comparisons import excepted_by
from reac.reference.places import resolve
from reac.runtime.failure import Fail
from reac.runtime.limits import FILE_LIMIT
from reac.runtime.listing import CLUTTER_SUFFIXES
from reac.runtime.values import ABSENT
from reac.states.globs import glob_fits, under_any
from reac.states.task_states import States
from reac.task import model
from reac.task.model import Comparison, ReferenceFile, Rule, Source, is_under
from reac.task.problems import Problems, quote
from reac.validate.added import files_with_added_tables
from reac.validate.idle_entries import demands, refuse_unplaced
from reac.validate.origins import reference_origin
from reac.validate.reference_files import ReferenceLoader

_LARGEST_LOCK = 256


def with_references(check: Comparison, task: model.Task, states: States, problems: Problems) -> Comparison:
    default = states.seed if check.kind == "unchanged" else states.end
    origin, base = reference_origin(check.reference, check.source.path, task, states, default)
    if origin is None:
        name = "seed" if check.kind == "unchanged" else "end"
        fix = f"put it in {name}/ beside task.json, or give --{name} or --capture"
        problems.error(check.at, f"{check.kind} needs the {name} state", fix)
        return check
    loader = ReferenceLoader(check, origin, base, states, problems, files_with_added_tables(task))
    path = check.source.path
    try:
        kind = origin.kind(base)
        if kind is None and (check.kind == "same_as" or not any(state.kind(path) for state in states.trusted)):
            at = (*check.at, "reference" if check.reference else "file")
            problems.error(
                at,
                f"{check.compared_with} has no {quote(check.reference or path)}",
                "correct the path, or use file_absent",
            )
            return check
        if kind == "file":
            return _one_file(loader)
        return _folder(loader, (path,) if path else task.owned_paths or tuple(task.endpoints) or ("",))
    except Fail as failure:
        message = f"in {check.compared_with}, {quote(base or 'the home')} {failure.description}"
        problems.error(check.at, message, "give a reference that can be read")
        return check


def _one_file(loader: ReferenceLoader) -> Comparison:
    check = loader.check
    for rule in check.rules:
        if rule.pointer is None or rule.file not in (None, check.source.path):
            loader.refuse("on one file, an entry is a pointer into it", "start it with /, and give no `file`", rule)
    if check.resaved:
        loader.problems.error((*check.at, "resaved"), "`resaved` is for a folder, and this is one file", "remove it")
    rules = tuple(rule for rule in check.rules if rule.pointer)
    file = loader.file(check.source.path, rules, is_alone=True)
    pointer = check.pointer and loader.with_added(check.pointer, file.source, (*check.at, "pointer"))
    if pointer and file.view is not None and resolve(file.source.meaning_of(file.view), pointer.steps) is ABSENT:
        loader.problems.error((*check.at, "pointer"), "the reference has no value there", "use value_absent")
    return replace(check, files=(file,), pointer=pointer)


def _folder(loader: ReferenceLoader, roots: tuple[str, ...]) -> Comparison:
    check = loader.check
    _refuse_misplaced(loader)
    listed = _listed(loader, roots, with_clutter=False)
    clutter = sorted(_listed(loader, roots, with_clutter=True) - listed)
    pointer_rules = [rule for rule in check.rules if rule.pointer]
    may_be_resaved = under_any(check.resaved)
    files, unkept = [], []
    for path in sorted({*listed, *_version_locks(loader, listed, clutter)}):
        rules = tuple(rule for rule in pointer_rules if glob_fits(path, rule.file or ""))
        if not _is_comparable(loader, loader.in_origin(path)):
            unkept.append(path)
            continue
        try:
            is_bystander = not rules and not may_be_resaved(path) and _is_settled_by_bytes(loader, path)
            files.append(_bystander(loader, path) if is_bystander else loader.file(path, rules, is_alone=False))
        except Fail as failure:
            raise Fail(failure.reason, f"holds {quote(path)}, which {failure.description}") from None
    skips = [Rule("skip", check.at, path.replace("*", "\0")) for path in (*unkept, *_backups(check, clutter))]
    for rule in filter(demands, pointer_rules):
        _refuse_unmet_demand(loader, rule, files)
    return replace(check, files=tuple(files), roots=roots, rules=(*check.rules, *skips))


def _refuse_misplaced(loader: ReferenceLoader) -> None:
    check = loader.check
    if check.pointer or check.source.format:
        loader.refuse("`pointer` and `format` are for one file, and this is a folder", "remove them, or name a file")
    for rule in check.rules:
        if rule.file is None:
            loader.refuse("on a folder, an entry must name its file", 'write {"file": ..., "pointer": ...}', rule)
        elif check.source.path and "*" not in rule.file and not is_under(rule.file, check.source.path):
            fix = f"give the path from the home: {quote(f'{check.source.path}/{rule.file}')}"
            loader.refuse(f"{quote(rule.file)} is not under {quote(check.source.path)}", fix, rule)


def _refuse_unmet_demand(loader: ReferenceLoader, rule: Rule, files: list[ReferenceFile]) -> None:
    """A rule that asks for something of a file that the reference lacks would never be applied."""
    ruled = [file for file in files if glob_fits(file.source.path, rule.file or "")]
    if not ruled:
        loader.refuse(f"{loader.check.compared_with} has no such file", "correct `file`", rule)
    elif "*" in (rule.file or ""):
        refuse_unplaced(loader.check, loader.problems, rule, [file.source.meaning_of(file.view) for file in ruled])


def _backups(check: Comparison, clutter: list[str]) -> list[str]:
    """A backup or lock is clutter beside its file. It must not turn up as new when that file goes."""
    may_go = under_any(rule.file for rule in check.rules if rule.file and rule.pointer is None)
    backups = []
    for path in clutter:
        if any(path.endswith(suffix) and may_go(path.removesuffix(suffix)) for suffix in CLUTTER_SUFFIXES):
            backups.append(path)
    return backups


def _version_locks(loader: ReferenceLoader, listed: set[str], clutter: list[str]) -> list[str]:
    """A `.lock` file that holds more than a process's name records versions, and is no clutter."""
    locks = [path for path in clutter if path.endswith(".lock") and path.removesuffix(".lock") in listed]
    kept = [path for path in locks if _is_comparable(loader, loader.in_origin(path))]
    return [path for path in kept if loader.origin.size(loader.in_origin(path)) > _LARGEST_LOCK]


def _listed(loader: ReferenceLoader, roots: tuple[str, ...], *, with_clutter: bool) -> set[str]:
    """The reference's files, by their paths in the graded home."""
    is_excepted = excepted_by(loader.check)
    paths: set[str] = set()
    for root in map(loader.in_origin, roots):
        stored = loader.origin.files(root, lambda path: is_excepted(loader.as_graded(path)), with_clutter=with_clutter)
        paths.update(map(loader.as_graded, stored))
    return paths


def _is_comparable(loader: ReferenceLoader, path: str) -> bool:
    """Links to folders, sockets and files that a capture did not keep have no content to compare."""
    return loader.origin.is_regular(path) and not loader.origin.lacks_bytes(path)


def _is_settled_by_bytes(loader: ReferenceLoader, path: str) -> bool:
    """Opening a database changes its bytes, so none is."""
    check = loader.check
    if check.source.version == 1 or check.kind != "unchanged" or check.source.aspect:
        return False
    return not loader.origin.is_database(path)


def _bystander(loader: ReferenceLoader, path: str) -> ReferenceFile:
    def served_digest() -> str | None:
        is_viewed = loader.origin.size(path) <= FILE_LIMIT
        return served_view_digest(loader.origin.data(path) or b"", path) if is_viewed else None

    return ReferenceFile(
        Source(path),
        loader.origin.digest(path),
        view=None,
        may_be_link=loader.may_be_link(path),
        size=loader.origin.size(path),
        served_digest=served_digest,
    )
