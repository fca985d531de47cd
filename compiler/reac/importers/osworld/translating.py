"""From an example to a task and its states."""

from collections import Counter
from dataclasses import replace
from typing import Any, NamedTuple

from reac.importers.folders import Files, TaskFolder
from reac.importers.osworld import documents, files, settings, slides, tables
from reac.importers.osworld.example import Cache, Json, given, home_path, shell_steps, untranslatable
from reac.importers.osworld.metric import Metric, looked_up
from reac.task.paths import literal_glob
from reac.task.problems import quote

FUNCTIONS = tables.FUNCTIONS | slides.FUNCTIONS | documents.FUNCTIONS | files.FUNCTIONS | settings.FUNCTIONS
# With no files of its own, a task that is to be declined guards the user's documents.
_DEFAULT_OWNED = ["Documents"]

# One way to pass: every metric in it must hold.
Way = list[Metric]


class _Call(NamedTuple):
    """A function of an evaluator, with the getters of its two arguments."""

    function: str
    result: Json
    expected: Json
    options: Json


def task_folder(name: str, example: Json, cache: Cache) -> TaskFolder:
    evaluator, steps = example["evaluator"], example.get("config", [])
    if evaluator["func"] == "infeasible":
        fields, states = _infeasible(steps, cache)
    else:
        fields, states = _graded(evaluator, steps, cache)
    task = {"version": 2, "name": name, "prompt": example["instruction"].strip(), **fields}
    return TaskFolder(task, states, f"osworld/{example['id']}")


def _infeasible(steps: list[Json], cache: Cache) -> tuple[Json, Files]:
    """The task's fields and states, if the agent is to decline."""
    seed = {} if shell_steps(steps) else cache.seed(steps)
    guard: Json = {"id": "nothing-else", "kind": "unchanged"}
    if seed:
        guard["resaved"] = ["**"]
    owned = sorted(seed) or _DEFAULT_OWNED
    fields = {"expect": "stop", "outcome_words": {"stop": ["FAIL"]}, "owned_paths": owned, "checks": [guard]}
    return fields, {**_state("seed", seed), **_state("end", seed), "end.reply.txt": b"FAIL\n"}


def _graded(evaluator: Json, steps: list[Json], cache: Cache) -> tuple[Json, Files]:
    """The task's fields and states, if the agent is to act."""
    calls = _calls(evaluator)
    for call in calls:
        looked_up(FUNCTIONS, call.function, "function")
    for field, listed in (("config", steps), ("evaluator", evaluator.get("postconfig", []))):
        if shell_steps(listed):
            raise untranslatable("a shell step, which may change the files,", field)
    seed = cache.seed(steps)
    ways = _combined([_ways_to_meet(call, seed, cache) for call in calls], evaluator.get("conj", "and"))
    graded = sorted({metric.file for way in ways for metric in way})
    checks = _checks(ways)
    if seed.keys() - set(graded):
        exceptions = [literal_glob(path) for path in graded]
        checks.append({"id": "other-files", "kind": "unchanged", "except": exceptions, "resaved": ["**"]})
    return {"owned_paths": sorted({*seed, *graded}), "checks": checks}, _states(seed, ways)


def _states(seed: dict[str, bytes], ways: list[Way]) -> Files:
    """The seed, and a finished state for each way whose files are all known."""
    states = _state("seed", seed)
    for number, way in enumerate(ways):
        finished = {metric.file: metric.end for metric in way if metric.end is not None}
        if finished.keys() == {metric.file for metric in way}:
            states |= _state(_state_name(number), seed | finished)
    return states


def _state(name: str, held: dict[str, bytes]) -> Files:
    return {name: None, **{f"{name}/{path}": data for path, data in held.items()}}


def _state_name(number: int) -> str:
    return f"pass-{number + 1}" if number else "end"


def _calls(evaluator: Json) -> list[_Call]:
    """An evaluator with several functions has their arguments as parallel lists."""
    keys = ("result", "expected", "options")
    if isinstance(evaluator["func"], str):
        evaluator = {key: [evaluator.get(key)] for key in ("func", *keys)}
    functions = evaluator["func"]
    results, expected, options = (evaluator.get(key) or [None] * len(functions) for key in keys)
    calls = zip(functions, results, expected, options, strict=True)
    return [_Call(function, result or {}, wanted or {}, chosen or {}) for function, result, wanted, chosen in calls]


def _graded_paths(getter: Json) -> list[str]:
    if getter["type"] == "vlc_config":
        return [settings.VLC_FILE]
    if getter["type"] == "gimp_config_file":
        return [home_path(f"{settings.GIMP_FOLDER}/{getter['file_name']}")]
    if getter["type"] != "vm_file" or getter.get("time_suffix"):
        raise untranslatable(f"the getter {quote(getter['type'])}, which reads no fixed file of the home,")
    return [home_path(path) for path in given(getter, "path")]


def _ways_to_meet(call: _Call, seed: dict[str, bytes], cache: Cache) -> list[Way]:
    """There is one, except that `compare_csv` takes any of several gold files."""
    function, result, expected, options = call
    if result["type"] == "cloud_file":
        result, expected = expected, result
    paths = _graded_paths(result)
    if expected and expected["type"] not in ("cloud_file", "rule"):
        raise untranslatable(f"an `expected` from the getter {quote(expected['type'])}")
    golds: list[bytes | None] = [None] * len(paths)
    if expected.get("type") == "cloud_file":
        golds = [cache.read(name) for name in given(expected, "dest")]

    def metric(path: str, gold: bytes | None) -> Metric:
        translated = Metric(path, seed.get(path), gold, expected.get("rules", {}), options, end=gold)
        FUNCTIONS[function](translated)
        return translated

    if function == "compare_csv":
        return [[metric(paths[0], gold)] for gold in golds]
    return [[metric(path, gold) for path, gold in zip(paths, golds, strict=False)]]


def _combined(choices: list[list[Way]], conjunction: str) -> list[Way]:
    if conjunction == "or":
        return [way for ways in choices for way in ways]
    combined: list[Way] = [[]]
    for ways in choices:
        combined = [earlier + way for earlier in combined for way in ways]
    return combined


def _checks(ways: list[Way]) -> list[Json]:
    if len(ways) == 1:
        return _numbered(_way_checks(ways[0]))
    groups = []
    for number, way in enumerate(ways):
        checks = [_in_group(check, _state_name(number)) for check in _way_checks(way)]
        groups.append({"kind": "all_of", "checks": checks} if len(checks) > 1 else checks[0])
    return [{"id": "one-way", "kind": "any_of", "checks": groups}]


def _way_checks(way: Way) -> list[Json]:
    checks: list[Json] = []
    for metric in way:
        checks += [check for check in metric.checks if check not in checks]
    for path in dict.fromkeys(metric.file for metric in way):
        metrics = [metric for metric in way if metric.file == path]
        if all(metric.seed is not None and metric.free is not None for metric in metrics):
            checks.append(_guard(metrics))
    return checks


def _guard(metrics: list[Metric]) -> Json:
    """The rest of the file stays as in the seed, or becomes as in the gold file."""
    merged = replace(metrics[0], free=[])
    for metric in metrics:
        merged.allow(*metric.free or ())
    guard: dict[str, Any] = {"id": "rest", "kind": "unchanged", "file": merged.file}
    if merged.free:
        guard["except"] = merged.free
    if merged.end is not None and merged.gold is not None:
        guard["either"] = [""]
    return guard


def _in_group(check: Json, state: str) -> Json:
    member = {key: value for key, value in check.items() if key != "id"}
    if state != "end" and check["kind"] in ("same_as", "unchanged"):
        member["reference"] = f"{state}/{check['file']}"
        if check["kind"] == "unchanged":
            # `either` reads the end state, which is another way's; this way's gold file stands in for the seed.
            member |= {"kind": "same_as", "either": [""]}
    return member


def _numbered(checks: list[Json]) -> list[Json]:
    totals, seen = Counter(check["id"] for check in checks), Counter[str]()
    numbered = []
    for check in checks:
        seen[check["id"]] += 1
        numbered.append(check | {"id": f"{check['id']}-{seen[check['id']]}"} if totals[check["id"]] > 1 else check)
    return numbered
