"""A scenario's evaluator and rewards as checks, and an end state that passes them."""

import json
from dataclasses import dataclass, field
from typing import Any

from reac.importers.folders import free_id
from reac.importers.scenario import shape
from reac.importers.scenario.reading import Reading
from reac.task.origin import Location
from reac.task.problems import quote

Check = dict[str, Any]

# An id has at most 64 characters, and may need a number.
_LONGEST_NAME = 58


@dataclass
class Grading:
    """`logs` holds the events that each log must show, and `present` and `absent` the files of the rewards."""

    reading: Reading
    evaluations: list[Check] = field(default_factory=list)
    rewards: list[Check] = field(default_factory=list)
    logs: dict[str, list[str]] = field(default_factory=dict)
    present: list[str] = field(default_factory=list)
    absent: list[str] = field(default_factory=list)

    def add_evaluation(self, item: dict[str, Any], at: Location) -> None:
        if item.get("evaluator") != "teams_scenarios":
            name = f"evaluator {quote(item['evaluator'])}" if "evaluator" in item else "an unnamed evaluator"
            self.reading.undecidable(at, name, "only `teams_scenarios` can be written as checks on files")
        elif self.reading.has_shape(item, shape.TEAMS_ITEM, at):
            if not item["scenarios"]:
                self.reading.error((*at, "scenarios"), "`scenarios` is empty, so no log can pass", "name an event")
                return
            names = list(dict.fromkeys(item["scenarios"]))
            log = self.reading.path(item["telemetry_file"], (*at, "telemetry_file"))
            wanted = names[0] if len(names) == 1 else {"one_of": names}
            where = {"/data/Scenario/Name": wanted, "/data/Scenario/Step": "stop"}
            check = {"id": self._free_id(" or ".join(names)), "kind": "row_present", "file": log, "format": "jsonl"}
            self.evaluations.append({**check, "where": where})
            self.logs.setdefault(log, []).append(names[0])

    def add_reward(self, reward: dict[str, Any], at: Location) -> None:
        """A reward is kept or dropped whole, since its points are not for a part of it."""
        name, conditions = f"reward {quote(reward['name'])}", reward["conditions"]
        unknown = [condition["func"] for condition in conditions if condition["func"] != "file_exists"]
        if unknown:
            self.reading.undecidable(at, name, f"files cannot decide `{'`, `'.join(dict.fromkeys(unknown))}`")
        elif not conditions or reward["points"] < 0.001:
            self.reading.undecidable(at, name, "it has no conditions" if reward["points"] else "it has no points")
        else:
            checks = [self._condition(one, (*at, "conditions", index)) for index, one in enumerate(conditions)]
            group = {"id": self._free_id(reward["name"]), "kind": "all_of", **self._worth(reward, at)}
            note = {"note": reward["description"]} if reward.get("description") else {}
            self.rewards.append({**group, **note, "checks": checks})

    def _worth(self, reward: dict[str, Any], at: Location) -> dict[str, Any]:
        if any(condition["expected_result"] for condition in reward["conditions"]):
            return {"weight": reward["points"]}
        message = f"an idle agent meets reward {quote(reward['name'])}, so it is a guard, and earns no points"
        self.reading.warn(at, message, "if the file is there at the start, put it in seed/ and give the check a weight")
        return {"guard": True}

    def _condition(self, condition: dict[str, Any], at: Location) -> Check:
        if not self.reading.has_shape(condition, shape.FILE_CONDITION, at):
            return {}
        path = self.reading.path(condition["args"]["path"], (*at, "args", "path"))
        (self.present if condition["expected_result"] else self.absent).append(path)
        return {"kind": "file_present" if condition["expected_result"] else "file_absent", "file": path}

    def _free_id(self, name: str) -> str:
        return free_id(name.strip()[:_LONGEST_NAME] or "unnamed", self.evaluations + self.rewards)

    def checks(self) -> list[Check]:
        """Beside rewards, the evaluator's verdict is one group, worth as much as the largest of them."""
        if not self.rewards or not self.evaluations:
            return self.rewards or self.evaluations
        weight = max(reward.get("weight", 1) for reward in self.rewards)
        group = {"id": self._free_id("evaluation"), "kind": "all_of", "weight": weight, "checks": self.evaluations}
        return [*self.rewards, group]

    def end_files(self) -> dict[str, bytes] | None:
        """None if no state meets all the checks at once."""
        files = dict.fromkeys(self.present, b"")
        for log, names in self.logs.items():
            events = [{"data": {"Scenario": {"Name": name, "Step": "stop"}}} for name in names]
            files[log] = "".join(json.dumps(event) + "\n" for event in events).encode()
        in_a_file = any(path.startswith(f"{other}/") for path in files for other in [*files, *self.absent])
        return None if in_a_file or files.keys() & set(self.absent) else files
