"""Small tasks, and grading homes with them."""

import json

import reac
from reac.refining.planning import refine
from tests.support import write_files, write_task

DATA, NOTE = "Documents/data.json", "Documents/note.txt"
VALUE = {"id": "value", "note": "Mine.", "kind": "value_equals", "file": DATA, "pointer": "/value"}
REST = {"id": "rest", "kind": "unchanged", "file": DATA, "except": ["/value"]}


class Labelled:
    """A task about one file. Each state is given as that file's content, or as a dict of files under `files`."""

    def __init__(self, folder, file, checks, seed, end, **fields):
        self.folder, self.file, self._homes = folder / "task", file, 0
        self.path = write_task(self.folder, checks, **{"version": 2, **fields})
        self.label("seed", seed)
        self.label("end", end)

    def _files(self, content, files):
        return {"Documents/other.txt": "kept\n", **({} if content is None else {self.file: content}), **dict(files)}

    def label(self, name, content, files=(), reply=None):
        write_files(self.folder / name, self._files(content, files))
        if reply is not None:
            (self.folder / f"{name}.reply.txt").write_text(reply)

    def refine(self, **options):
        return refine(self.folder, **options)

    def draft(self):
        prompt = self.written["prompt"]
        drafted = reac.draft(self.folder / "seed", self.folder / "end", name="task", prompt=prompt)
        drafted.write(self.path, force=True)
        return drafted

    def passes(self, content, files=(), reply=None):
        self._homes += 1
        home = write_files(self.folder.parent / f"home-{self._homes}", self._files(content, files))
        return reac.evaluate(self.folder, home, reply=reply)["passed"]

    @property
    def written(self):
        return json.loads(self.path.read_text())

    @property
    def checks(self):
        return self.written["checks"]


def wordings(count, amount="1250"):
    """Different sentences, all of which give the amount and name Acme."""
    openings = ["We paid", "I sent", "They were given", "Accounts wired", "Finance settled", "Our bank moved", "Paid:"]
    middles = ["{} to Acme", "Acme {} euros", "{} for Acme", "the sum of {}, Acme says", "Acme its {}"]
    endings = [".", " today.", " in full."]
    texts = [f"{a} {b.format(amount)}{c}" for c in endings for b in middles for a in openings]
    return texts[:count]


def value_task(folder, end, **fields):
    return Labelled(folder, DATA, [VALUE | {"value": end}, REST], {"kept": 1}, {"kept": 1, "value": end}, **fields)


NOTE_CHECKS = {
    "lines": [{"kind": "lines_present", "file": NOTE, "lines": [wordings(1)[0]]}],
    "count": [{"kind": "line_count", "file": NOTE, "exact": wordings(1)[0], "equals": 1}],
    "whole": [{"kind": "same_as", "file": NOTE}],
    "allowance": [
        {"kind": "unchanged", "file": NOTE, "except": [{"pointer": "/lines", "added": 1, "match": wordings(1)[0]}]}
    ],
    "drafted": None,
}


def note_task(folder, kind, count):
    first, *others = wordings(count)
    checks = NOTE_CHECKS[kind] or NOTE_CHECKS["whole"]
    task = Labelled(folder, NOTE, checks, "Log\n", f"Log\n{first}\n", prompt="Log what Acme was paid.")
    if kind == "drafted":
        task.draft()
    for number, text in enumerate(others):
        task.label(f"pass-{number}", f"Log\n{text}\n")
    return task
