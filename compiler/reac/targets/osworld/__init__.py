"""The `osworld` target: a self-contained OSWorld example for each wording, their index, and NeMo Gym's rows."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from reac.emit.verifier import emit_verifiers
from reac.errors import Refusal
from reac.resources import VERSION
from reac.targets.base import Bundle, Facts, File, Files, Options, Part, text_file
from reac.targets.container import json_file, linux_home, program
from reac.targets.osworld.limits import COLLECT_SECONDS, GUEST_HOME, folder_guards, limit_diagnostics
from reac.targets.osworld.steps import SCORE_FILE, Step, call_steps
from reac.targets.osworld.streaming import json_blocks
from reac.targets.setup.functions import Registry
from reac.targets.setup.script import script_files, step_problems
from reac.targets.shipping import archive, seed_entries
from reac.targets.wordings import samples
from reac.validate.loading import LoadedTask


def build(tasks: Sequence[LoadedTask], options: Options) -> Bundle:
    registry = Registry(options.functions)
    found = [each for loaded in tasks for each in (*limit_diagnostics(loaded), *step_problems(loaded, registry))]
    if errors := [diagnostic for diagnostic in found if diagnostic.severity == "error"]:
        raise Refusal(errors)
    parts = {}
    for loaded, verifier in zip(tasks, emit_verifiers([loaded.task for loaded in tasks]), strict=True):
        programs = {"verify.py": text_file(verifier), **script_files(loaded.task, registry)}
        parts[loaded.name] = _Examples(loaded, programs, options.suite).part()
    return Bundle(parts, _index, found)


class _Examples:
    """One task's examples. They hold the seed, so they are made as they are written."""

    def __init__(self, loaded: LoadedTask, programs: Files, domain: str) -> None:
        self.loaded, self.task, self.domain = loaded, loaded.task, domain
        self.programs = {**programs, **{name: program(f"container/{name}") for name in ("calls.py", "machine.py")}}
        self.seed = archive(seed_entries(loaded))
        self.samples = samples(self.task, abstention=False)

    def part(self) -> Part:
        files = {
            f"examples/{self.domain}/{sample[0]}.json": File(partial(self.text, sample)) for sample in self.samples
        }
        files[f"nemo-gym/{self.task.name}.jsonl"] = File(self.rows)
        files[f"sources/{self.task.name}.json"] = File(self.task.origin.data)
        return Part(files, {"domain": self.domain, "ids": [name for name, _, _ in self.samples]})

    def text(self, sample: list[str]) -> Iterator[bytes]:
        return itertools.chain(json_blocks(self.example(*sample), indent="  "), [b"\n"])

    def rows(self) -> Iterator[bytes]:
        for name, style, prompt in self.samples:
            metadata = {"task_id": name, "domain": self.domain, "osworld_task": self.example(name, style, prompt)}
            asked = {"input": [{"role": "user", "content": prompt}]}
            yield from json_blocks({"responses_create_params": asked, "verifier_metadata": metadata})
            yield b"\n"

    def example(self, name: str, style: str, prompt: str) -> dict[str, Any]:
        return {
            "id": name,
            "instruction": prompt,
            "source": f"reac {VERSION}",
            "snapshot": "os",
            "trajectory": "trajectories/",
            "related_apps": [self.task.app or "os"],
            "proxy": False,
            "fixed_ip": False,
            "possibility_of_env_change": "low",
            "metadata": {"task": self.task.name, "style": style, "budget": dict(self.task.budget)},
            "config": self.start_steps(),
            "evaluator": self.evaluator(),
        }

    def start_steps(self) -> Iterator[Step]:
        guards = folder_guards(self.loaded)
        request = self.request("setup.py", "verify.py") if guards else self.request("setup.py")
        return call_steps("start", {**request, "guards": guards}, self.seed.blocks())

    def evaluator(self) -> dict[str, Any]:
        """Of the stock metrics only `run_sqlite3` both gives partial credit and raises where there is no score."""
        if self.task.expect == "stop":
            return {"func": "infeasible"}
        return {
            "postconfig": call_steps("grade", self.request("collect.py", "verify.py", "teardown.py")),
            "func": "run_sqlite3",
            "result": {"type": "vm_file", "path": SCORE_FILE, "dest": "score.sqlite"},
            "expected": {"type": "rule", "rules": {"sql": "SELECT score FROM result"}},
        }

    def request(self, *names: str) -> dict[str, Any]:
        plan = {
            "name": self.task.name,
            "home": linux_home(self.task),
            "account_home": GUEST_HOME,
            "outcome": "act",
            "collect_seconds": COLLECT_SECONDS,
        }
        sent = [name for name in ("calls.py", "machine.py", *names) if name in self.programs]
        return {"plan": plan, "sources": {name: self.programs[name].read().decode() for name in sent}}


def _index(tasks: Mapping[str, Facts]) -> Files:
    domains: dict[str, list[str]] = {}
    for facts in tasks.values():
        domains.setdefault(facts["domain"], []).extend(facts["ids"])
    return {"index.json": json_file(domains)}
