"""From task.json to a Task, with every refusal that needs no state."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from reac.errors import ReacError
from reac.task import model
from reac.task.collected import refuse_collected_files, with_collected_files_excepted
from reac.task.kinds import read_check
from reac.task.migration import migrated
from reac.task.model import Check, Task, is_under, walk
from reac.task.origin import SIZE_LIMIT, Location, Origin
from reac.task.paths import read_path
from reac.task.problems import Problems, quote
from reac.task.shape import check_shape

PLACEHOLDER_PROMPT = "REPLACE: say what the user asks for."
CHECK_LIMIT = 256
# Rows that a verifier or a harness adds to the results.
RESERVED_IDS = ("expected-outcome", "total-score")
# A message and its fix.
EVERYTHING_NEEDS_OWNED_PATHS = (
    "an `unchanged` of everything needs `owned_paths` in a task with an app, since data/get serves nothing else",
    "list the app's folders in `owned_paths`, or name a `file`",
)


def read_task(path: Path) -> Task:
    if not path.is_file():
        cause = "not a regular file" if path.exists() else "no such file"
        raise ReacError(f"{path}: {cause}; give a task.json, or a folder that holds one")
    with path.open("rb") as file:
        return parse_task(Origin(path, file.read(SIZE_LIMIT + 1)))


def parse_task(origin: Origin) -> Task:
    raw, found = origin.parse()
    problems = Problems(origin, raw, found)
    faulty = check_shape(raw, problems)
    if not isinstance(raw, dict):
        problems.raise_if_any()
    # What the schema accepted is still checked, so that one run shows every problem.
    sound = {key: value for key, value in raw.items() if _is_sound((key,), faulty)}
    checks = tuple(_sound_checks(raw.get("checks"), faulty, problems))
    task = _task(sound, raw, checks, origin, problems)
    _refuse_prompts(task, sound, problems)
    _refuse_ids(checks, problems)
    _refuse_weights(task, problems)
    _refuse_outcome_words(task, problems)
    refuse_collected_files(task, problems)
    refuse_unowned(task, problems)
    problems.raise_if_any()
    return migrated(with_collected_files_excepted(task))


def _is_sound(place: Location, faulty: list[Location]) -> bool:
    return not any(at[: len(place)] == place for at in faulty)


def _sound_checks(written: Any, faulty: list[Location], problems: Problems) -> Iterator[Check]:
    if not isinstance(written, list):
        return
    for index, check in enumerate(written):
        if _is_sound(("checks", index), faulty):
            yield read_check(check, ("checks", index), f"check-{index + 1}", problems)


def _task(sound: dict[str, Any], raw: Any, checks: tuple[Check, ...], origin: Origin, problems: Problems) -> Task:
    def steps(key: str) -> tuple[model.SetupStep, ...]:
        return tuple(_step(step, (key, index), problems) for index, step in enumerate(sound.get(key, ())))

    owned = enumerate(sound.get("owned_paths", ()))
    return Task(
        version=int(sound.get("version", 1)),
        name=sound.get("name", ""),
        prompt=sound.get("prompt", "").strip(),
        checks=checks,
        owned_paths=tuple(read_path(path, ("owned_paths", index), problems) for index, path in owned),
        app=sound.get("app"),
        home=sound.get("home", "/home/user"),
        scoring=sound.get("scoring", "all"),
        expect=sound.get("expect", "act"),
        outcome_words=sound.get("outcome_words", {}),
        variants=tuple(model.Variant(each["style"], each["prompt"].strip()) for each in sound.get("variants", ())),
        budget={key: int(value) for key, value in sound.get("budget", {}).items()},
        setup=steps("setup"),
        collect=steps("collect"),
        teardown=steps("teardown"),
        endpoints=_endpoints(sound.get("endpoints", {}), problems),
        waivers={waiver["finding"]: waiver["reason"] for waiver in sound.get("waivers", ())},
        written=raw,
        origin=origin,
    )


def _step(step: dict[str, Any], at: Location, problems: Problems) -> model.SetupStep:
    file = read_path(step["file"], (*at, "file"), problems) if "file" in step else None
    return model.SetupStep(step["func"], step.get("args") or {}, at, file)


def _endpoints(written: dict[str, Any], problems: Problems) -> dict[str, tuple[model.Route, ...]]:
    endpoints = {}
    for path, routes in written.items():
        read_path(path, ("endpoints", path), problems)
        endpoints[path] = tuple(_route(key, route) for key, route in routes.items())
    return endpoints


def _route(key: str, route: Any) -> model.Route:
    if isinstance(route, str):
        return model.Route(key, route, None)
    if_404 = json.dumps(route["if_404"]) if "if_404" in route else None
    return model.Route(key, route["path"], if_404)


def _refuse_prompts(task: Task, sound: dict[str, Any], problems: Problems) -> None:
    if task.name == "smoke":
        problems.error(("name",), "the name `smoke` belongs to the bundle's smoke task", "choose another")
    prompts: dict[Location, str] = {("prompt",): task.prompt} if "prompt" in sound else {}
    prompts |= {("variants", index, "prompt"): variant.prompt for index, variant in enumerate(task.variants)}
    for at, prompt in prompts.items():
        if not prompt or prompt.startswith("REPLACE:"):
            state = "still the draft's placeholder" if prompt else "blank"
            problems.error(at, f"the prompt is {state}", "write what the user asks for")


def _refuse_outcome_words(task: Task, problems: Problems) -> None:
    asking = {"CLARIFY", *task.outcome_words.get("clarify", ())}
    declining = {"STOP", *task.outcome_words.get("stop", ())}
    for word in sorted(asking & declining):
        problems.error(("outcome_words",), f"{quote(word)} would both ask and decline", "give it one meaning")


def _refuse_ids(checks: tuple[Check, ...], problems: Problems) -> None:
    seen = set()
    for check in checks:
        if check.id in seen or check.id in RESERVED_IDS:
            why = "used by another check" if check.id in seen else "reserved"
            problems.error((*check.at, "id"), f"the id {quote(check.id)} is {why}", "choose another")
        seen.add(check.id)
    count = sum(not isinstance(check, model.Group) for check in walk(checks))
    if count > CHECK_LIMIT:
        problems.error(("checks",), f"the task has {count} checks, over the limit of {CHECK_LIMIT}", "use same_as")


def _refuse_weights(task: Task, problems: Problems) -> None:
    for check in task.checks:
        if isinstance(check, model.Many) and check.partial and check.id not in task.weights:
            fix = 'add "scoring": "weighted", and make the check no guard'
            problems.error((*check.at, "partial"), "`partial` needs a check that earns a weight", fix)
        if check.guard and "weight" in task.written["checks"][check.at[1]]:
            problems.error((*check.at, "weight"), "a guard earns nothing, so it has no weight", "remove `weight`")


def refuse_unowned(task: Task, problems: Problems) -> None:
    for check in walk(task.checks):
        if isinstance(check, model.FileCount):
            path, at = check.root, (*check.at, "glob")
        elif isinstance(check, model.FileCheck):
            path, at = check.source.path, (*check.at, "file")
        else:
            continue
        if isinstance(check, model.Comparison) and not path:
            if task.app and not task.owned_paths and not task.endpoints:
                problems.error(at, *EVERYTHING_NEEDS_OWNED_PATHS)
        elif task.owned_paths and not any(is_under(path, root) for root in task.owned_paths):
            owned = ", ".join(map(quote, task.owned_paths))
            subject = quote(path) if path else "the top of the home"
            problems.error(at, f"{subject} is outside the owned paths", f"add it to `owned_paths`: {owned}")
        elif task.endpoints and path not in task.endpoints:
            served = ", ".join(map(quote, task.endpoints))
            problems.error(at, f"{quote(path)} is not among the files that `endpoints` assembles", f"read {served}")
