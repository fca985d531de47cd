"""The guards of all that no choice is about."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from reac.drafting.assembly import Chosen, distinct, slug
from reac.drafting.choices import ANY_NUMBER, Entry, Json
from reac.drafting.noise.sifting import Sifted
from reac.knowledge.applications import general, owner_of
from reac.runtime.listing import path_fits
from reac.states.globs import glob_fits
from reac.task.model import is_under
from reac.task.paths import glob_root, literal_glob

LEFT_BEHIND = "files that an application may make in its own folders"

# A file that may be saved again costs the verifier its content and a reader, so only so many may.
_MOST_RESAVED = 20


class HomeGuards:
    def __init__(self, sifted: Sifted) -> None:
        self.sifted, self.example = sifted, sifted.example
        self.roots = self.example.states.owned_paths or ("",)

    def __call__(self, chosen: Chosen) -> list[Json]:
        own: dict[str, list[Entry]] = defaultdict(list)
        given: dict[str, list[Entry]] = {}
        for choice, reading in chosen.items():
            moved = [diff.origin for diff in choice.whole if diff.kind == "moved" and diff.origin]
            own[choice.file] += map(literal_glob, [choice.file, *(diff.path for diff in choice.whole), *moved])
            if reading.home is not None:
                given[choice.file] = [*given.get(choice.file, ()), *reading.home]
        handled = distinct(entry for entries in (own | given).values() for entry in entries)
        guard = {"id": "other-files", "kind": "unchanged", **self._fields(handled)}
        return [*self._kept(handled), guard, *self._no_new_start_up_files]

    def _fields(self, handled: list[Entry]) -> Json:
        free = [entry for entry in handled if isinstance(entry, str)] + self.churn_globs
        excepts = [entry for entry in handled if isinstance(entry, dict) or not _is_in(entry, self.churn_globs)]
        excepts += map(literal_glob, self.example.unreadable)
        excepts += distinct([*self.churn_globs, *(general("left_behind") if "" in self.roots else ())])
        excepts += [{"file": glob, "added": ANY_NUMBER} for glob in self.own_folders]
        resaved = [literal_glob(path) for path in self._resaved if not _is_in(literal_glob(path), free)]
        return {key: value for key, value in {"except": excepts, "resaved": resaved}.items() if value}

    @cached_property
    def churn_globs(self) -> list[str]:
        """Those that name a file of the seed, or a new one that would not pass as it is."""
        seeded = set(self.sifted.seeded)
        needed = [
            churn.glob for path, churn in self.sifted.churn.items() if path in seeded or not self._may_appear(path)
        ]
        globs = list(dict.fromkeys(needed))
        return [glob for glob in globs if not _is_in(glob, [other for other in globs if other != glob])]

    def _may_appear(self, path: str) -> bool:
        return _is_in(path, self.own_folders)

    @cached_property
    def own_folders(self) -> list[str]:
        has_snaps = self.example.end.kind("snap") is not None
        globs = [glob for glob in general("own_folders") if has_snaps or glob.startswith(".")]
        if "" in self.roots:
            return globs
        # The first stands for every hidden folder.
        return globs[:1] if any(root.startswith(".") for root in self.roots) else []

    @cached_property
    def _resaved(self) -> list[str]:
        """What the work starts from may be saved again: the files that the prompt names, or a new file does."""
        request, seed = self.sifted.request, self.example.seed
        stems = {_stem(diff.path) for diff in self.sifted.work if diff.kind == "created"}
        origins = {diff.origin for diff in self.sifted.work if diff.kind == "copied"}

        def is_source(path: str) -> bool:
            name = posixpath.basename(path)
            return path in origins or _stem(path) in stems or ("." in name and request.gives(name))

        sources = [path for path in self.sifted.seeded if is_source(path) and not path.startswith(".")]
        paths = dict.fromkeys([*self.sifted.resaved, *sources[:_MOST_RESAVED]])
        return [path for path in paths if seed.is_regular(path) and not seed.is_database(path)]

    def _kept(self, handled: Sequence[Entry]) -> Iterator[Json]:
        """Where an application's folder is churn, its user's data and settings have guards of their own."""
        paths = [entry for entry in handled if isinstance(entry, str)]
        for root, churn in self._kept_roots.items():
            if _is_in(literal_glob(root), paths):
                continue
            guard: Json = {"id": slug(posixpath.basename(root)), "kind": "unchanged", "file": root}
            if self.example.seed.kind(root) == "folder":
                within = [path for path in paths if is_under(path, literal_glob(root))]
                guard["except"] = [*within, *churn, {"file": f"{literal_glob(root)}/*", "added": ANY_NUMBER}]
                if len(self.example.seed.files(root)) <= _MOST_RESAVED:
                    guard["resaved"] = [literal_glob(root)]
            yield guard

    @cached_property
    def _kept_roots(self) -> dict[str, list[str]]:
        """Each file or folder of the user's that a glob of churn takes in, with the churn within it."""
        roots: dict[str, list[str]] = {}
        for path in self.sifted.seeded:
            if path in self.sifted.churn or not path.startswith((".", "snap/")) or not _is_in(path, self.churn_globs):
                continue
            owner = owner_of(path)
            folders = [path[:end] for end, mark in enumerate(path) if mark == "/"]
            if self.example.seed.is_regular(path):
                roots[next((folder for folder in folders if owner and owner.is_kept(folder)), path)] = []
        for path, churn in self.sifted.churn.items():
            for root in roots:
                if is_under(path, root) and churn.glob not in roots[root]:
                    roots[root].append(churn.glob)
        return roots

    @cached_property
    def _no_new_start_up_files(self) -> list[Json]:
        """An application may make files in any hidden folder, but for those in which a file takes effect."""
        counts = []
        for glob in general("takes_effect") if self.own_folders else ():
            root = glob_root(glob)
            if any(not owned or is_under(root, owned) for owned in self.roots):
                states = (self.example.seed, *self.example.states.correct)
                most = max(sum(glob_fits(path, glob) for path in state.files(root)) for state in states)
                counts.append({"kind": "file_count", "glob": glob, "at_most": most})
        return [{"id": "no-new-start-up-files", "kind": "all_of", "guard": True, "checks": counts}] if counts else []


def _is_in(path: str, globs: Sequence[str]) -> bool:
    return any(path_fits(path, f"{glob}/**") for glob in globs)


def _stem(path: str) -> str:
    return posixpath.basename(path).partition(".")[0] or path
