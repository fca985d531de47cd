"""A random task, with the files that it is about and the states beside it."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from reac.errors import Refusal
from reac.formats.detection import format_by_name
from reac.states.state import State
from reac.states.task_states import States
from reac.task.load import parse_task
from reac.task.model import Task
from reac.task.origin import Origin
from reac.validate.loading import load_task
from tests.differential.checks import Check, file_check, view_check
from tests.differential.comparisons import file_comparison, folder_comparison, meanings, reference_name
from tests.differential.dice import Dice
from tests.differential.homes import bystanders, write_files
from tests.differential.matchers import matcher_for
from tests.differential.subjects import Files, Subject
from tests.differential.version_2 import deletion, version_2_check, with_version_2_rules

_DETECTED = ("text", "json", "keyfile", "xml", "sqlite", "zip")
_MANY = ("values_match", "cells_compute", "same_rows", "labelled_values")


class Draft:
    """`written` is its task.json. `prepare` drops the checks that the compiler refuses, and counts them."""

    def __init__(self, dice: Dice, only_format: str | None = None) -> None:
        self.dice = dice
        self.subjects = [Subject(dice, number, only_format) for number in range(dice.pick(1, 1, 2))]
        self.bystanders = bystanders(dice)
        self.states = dice.pick((), (), ("end",), ("seed",), *[("seed", "end")] * 5)
        self.reply = dice.word()
        self.refused: list[str] = []
        self.version = dice.pick(1, 2)
        self.comparing = dice.pick(0, 0, 0.1, 0.1, 0.1, 0.8, 0.8)
        # JSON joins two lone surrogates that meet.
        self.written = json.loads(json.dumps(self._task()))

    def _task(self) -> dict[str, Any]:
        dice = self.dice
        task = {
            "version": self.version,
            "name": "random-task",
            "prompt": "Do " + dice.awkward(),
            "checks": list(self._top_checks()),
        }
        optional = {
            "scoring": dice.pick("weighted", "weighted", "weighted", "all"),
            "expect": dice.pick("act", "clarify", "stop"),
            "variants": [{"style": "casual", "prompt": "do " + dice.awkward()}],
            "waivers": [{"finding": dice.awkward(), "reason": dice.awkward()}],
            "owned_paths": ["Documents", ".config"],
        }
        if dice.chance(0.03):
            route = {"path": "/all?q=\"{{'", "if_404": dice.value()}
            task["endpoints"] = {subject.path: {dice.awkward(): route} for subject in self.subjects}
        if any("partial" in check for check in task["checks"]):
            task["scoring"] = optional["scoring"] = "weighted"
        return task | {key: optional[key] for key in dice.some(list(optional), 3, 0)}

    def _top_checks(self) -> Iterator[Check]:
        dice = self.dice
        for number in dice.times(3, 9):
            check = {"id": f"{dice.awkward()[:60] if dice.chance(0.4) else 'c'}{number}", **self._check(3)}
            if check["kind"] != "unchanged":
                check |= dice.pick({}, {}, {"guard": dice.chance(0.5)}, {"weight": dice.pick(0.1, 0.7, 2, 1000)})
            if check["kind"] in _MANY and "guard" not in check and dice.chance(0.25):
                check["partial"] = True
            yield check | ({"note": dice.awkward()} if dice.chance(0.1) else {})

    def _check(self, depth: int) -> Check:
        dice = self.dice
        subject = dice.choice(self.subjects)
        if depth and dice.chance(0.06 if depth == 3 else 0.2):
            members = [self._check(depth - 1) for _ in dice.times(1, 3)]
            return {"kind": dice.pick("any_of", "all_of"), "checks": members}
        if dice.chance(0.04):
            return {"kind": "reply_matches", "match": matcher_for(dice, self.reply)}
        has_version_2 = self.version == 2 and len(self.states) == 2
        if dice.chance(0.1) or subject.end_view is None:
            return deletion(dice, subject) if has_version_2 and dice.chance(0.3) else file_check(dice, subject)
        if has_version_2 and dice.chance(0.4) and (check := version_2_check(dice, subject)):
            return self._on_file(check, subject)
        if self.states and dice.chance(self.comparing):
            kind = {"seed": "unchanged", "end": "same_as"}[dice.choice(self.states)]
            if dice.chance(0.25):
                resaved = {"resaved": [subject.path]} if kind == "unchanged" and dice.chance(0.5) else {}
                return folder_comparison(dice, self.subjects, kind) | resaved
            check = file_comparison(dice, subject, kind)
            if has_version_2 and dice.chance(0.6):
                check = with_version_2_rules(dice, check, subject, meanings(subject, kind)[0])
            return self._on_file(check, subject)
        return self._on_file(view_check(dice, subject, is_uniform=not self.comparing), subject)

    def _on_file(self, check: Check, subject: Subject) -> Check:
        is_evident = subject.format in (*_DETECTED, format_by_name(subject.path, 1))
        names_format = self.dice.chance(0.15 if is_evident else 0.8)
        check = {**check, "file": subject.path, **({"format": subject.format} if names_format else {})}
        return check | ({"allow_volatile": True} if self.dice.chance(0.05) else {})

    def prepare(self, folder: Path) -> Task | None:
        states = States(**{name: State(write_files(folder / name, self._files(name))) for name in self.states})
        if '"reference"' in json.dumps(self.written):
            (folder / "references").mkdir()
            for subject in self.subjects:
                for path, data in subject.saved["end"].items():
                    (folder / (reference_name(subject) + path.removeprefix(subject.path))).write_bytes(data)
        while self.written["checks"]:
            try:
                task = parse_task(Origin(folder / "task.json", json.dumps(self.written, indent=0).encode()))
                return load_task(task, states, validate=False).task
            except Refusal as refusal:
                self._drop(refusal)
        return None

    def done(self) -> Files:
        """The end state, as it is or saved anew."""
        if self.dice.chance(0.5):
            return self._files("end")
        return self.bystanders | {
            path: data for s in self.subjects for path, data in s.written(self.dice, "end").items()
        }

    def _files(self, version: str) -> Files:
        return self.bystanders | {path: data for s in self.subjects for path, data in s.saved[version].items()}

    def _drop(self, refusal: Refusal) -> None:
        named = {diagnostic.check for diagnostic in refusal.diagnostics}
        kept = [check for check in self.written["checks"] if check["id"] not in named]
        assert len(kept) < len(self.written["checks"]), f"a refusal names no check: {refusal.diagnostics}"
        self.refused += {diagnostic.check: diagnostic.message for diagnostic in refusal.diagnostics}.values()
        self.written["checks"] = kept
