"""A case is a prompt and some homes. The draft sees only the seed and the end, and is scored on the others."""

import sqlite3
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from reac.drafting.drafting import Draft, draft
from reac.reference.evaluate import evaluate
from reac.states.state import State
from reac.validate.loading import load

# Each file's text or bytes, or what writes it; None is an empty folder.
Home = Mapping[str, str | bytes | Callable[[Path], Any] | None]


@dataclass(frozen=True)
class Case:
    prompt: str
    seed: Home
    end: Home
    passes: Sequence[Home] = ()
    fails: Sequence[Home] = ()


def in_file(path: str, prompt: str, seed: Any, end: Any, passes: Sequence[Any], fails: Sequence[Any]) -> Case:
    """A case about one file, beside a bystander."""

    def home(content: Any) -> Home:
        return {"Documents/bystander.txt": "untouched\n", **({} if content is None else {path: content})}

    return Case(prompt, home(seed), home(end), [*map(home, passes)], [*map(home, fails)])


def database(*statements: str) -> Callable[[Path], None]:
    def write(path: Path) -> None:
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript(";".join(["PRAGMA synchronous = OFF", *statements]))

    return write


def write_home(folder: Path, home: Home) -> Path:
    folder.mkdir(parents=True)
    for name, content in home.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if content is None:
            path.mkdir()
        elif callable(content):
            content(path)
        else:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def drafted(folder: Path, prompt: str | None, **homes: Home) -> Draft:
    for name, home in homes.items():
        write_home(folder / name.replace("_", "-"), home)
    return draft(folder / "seed", folder / "end", prompt=prompt)


def wrong_verdicts(result: Draft, folder: Path, states: Mapping[str, Path]) -> list[str]:
    """`folder` holds the seed and the end. A state whose name starts with `pass` must pass, and any other must not."""
    result.write(folder / "task.json")
    task = load(folder).task
    graded = {name: evaluate(task, State(path)) for name, path in states.items()}
    return [
        f"{name}: {[row['description'] for row in verdict['checks'] if not row['result']]}"
        for name, verdict in graded.items()
        if verdict["passed"] != name.startswith("pass")
    ]


def score(case: Case, folder: Path) -> Draft:
    result = drafted(folder / "task", case.prompt, seed=case.seed, end=case.end)
    homes = {
        f"{kind}-{n}": home
        for kind, each in (("pass", case.passes), ("fail", case.fails))
        for n, home in enumerate(each, 1)
    }
    states = {name: write_home(folder / name, home) for name, home in homes.items()}
    wrong = wrong_verdicts(result, folder / "task", states)
    assert not wrong, f"{wrong}\n{result.text}"
    return result
