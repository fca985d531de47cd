"""Small tasks, and grading homes with them."""

import json

import reac
from reac.refining.planning import refine
from tests.support import write_files, write_task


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
