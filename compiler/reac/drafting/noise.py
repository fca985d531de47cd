"""Why an edit, a place or a file only follows from saving; None if it may be what the user did."""

import itertools
import re
from collections.abc import Iterator, Sequence
from typing import Any

from reac.drafting import noise_names as known
from reac.drafting.alignment import ROW_ID, id_attributes
from reac.drafting.edits import Edit, FileChange
from reac.drafting.entries import asked_values_shown, is_own_record
from reac.drafting.owners import is_programs_version, is_windows_extent
from reac.drafting.prompt import Prompt, words
from reac.drafting.reading import is_app_state, is_settings
from reac.drafting.requests import asks_for, other_requests
from reac.reference.places import Path, child, is_element, leaves, value_at
from reac.runtime.values import ABSENT

EDITOR = "the editor's own notes in the file"
COMMENT = "a comment or blank line among settings"
APP_STATE = "the application's own state, beside the change that was asked for"

# What these show is the user's own, dates and ids included.
_PLAIN_FORMATS = ("csv", "sheets", "document", "slides")
_EDITOR_NAMES = re.compile(r"sodipodi:(namedview|docname)|inkscape:(version|export-.*|output_extension)")
_KEY_COLUMNS = ("key", "name", "setting", "property", "option")
_MOST_LEAVES = 500
_FEW_SETTINGS = 3

# A file's path, with the index of one of its edits or None for all of it.
Key = tuple[str, int | None]
Reasons = dict[Key, str]


def line_key(line: str) -> tuple[str, str]:
    """The name and the value that a line of a settings file sets, in whatever syntax."""
    found = re.match(
        r"""\s*(?:set\s+|\w+\(\s*["']|[("'*-]\s*)?([^\s=:,"'()]*)["']?[\s=:,]*(.*?)[);,\s]*$""", line[:500]
    )
    return (found[1], found[2]) if found else ("", line)


def own_name(member: Any) -> str | None:
    """The name of a member that stands for one setting."""
    if is_element(member):
        named = [key for key in id_attributes(member) if re.search("(name|key|path|id)$", key, re.I)]
        return str(member["attributes"][named[0]] if named else member["name"])
    if isinstance(member, dict) and len(member) <= 4 and any(key.lower() in ("value", "val") for key in member):
        return next((str(member[key]) for key in member if key.lower() in _KEY_COLUMNS), None)
    return None


def _is_schema(format: str | None, path: Path) -> bool:
    return format == "sqlite" and path[:1] == ("schema",)


def names_along(format: str | None, view: Any, path: Path) -> tuple[list[str], bool]:
    """The names on the way to a place, and whether it lies in a record of a list."""
    names, in_record = [], False
    skipped = {"keyfile": (0,), "sqlite": (0, 2), "xml": (0,), "text": (0,)}.get(format or "", ())
    for depth, key in enumerate(path):
        parent, view = view, child(view, key)
        if isinstance(key, int):
            own = line_key(view)[0] if format == "text" else own_name(view)
            names += [own] if own else []
            in_record |= own is None and not isinstance(view, str)
        elif depth not in skipped and not is_element(parent):
            names.append(key)
    while len(names) > 1 and names[-1].lower() in ("value", "val"):
        names.pop()
    return names, in_record


def plain_value(format: str | None, value: Any) -> Any:
    """The one value that a line, an element or a row of a settings table holds, if it holds just one."""
    if format == "text" and isinstance(value, str):
        return line_key(value)[1]
    if is_element(value):
        held = [v for key, v in value["attributes"].items() if key.lower() in ("value", "val")] or value["children"]
        return plain_value(format, held[0]) if len(held) == 1 else value
    if isinstance(value, dict) and own_name(value):
        return next(member for key, member in value.items() if key.lower() in ("value", "val"))
    return value


def _side(change: FileChange, edit: Edit) -> Any:
    return change.before if edit.kind == "removed" else change.after


def _name_of(change: FileChange, edit: Edit) -> str:
    return ["", *names_along(change.format, _side(change, edit), edit.path)[0]][-1]


class Noise:
    """Judges by names and values. What the prompt names is never noise."""

    def __init__(self, prompt: str | None = None) -> None:
        self.prompt = Prompt(prompt)
        self._seeded: dict[int, tuple[Any, set[str]]] = {}

    def of_file(self, path: str) -> str | None:
        """For a whole file, changed or not."""
        reason = known.file_reason(path) if is_app_state(path) else None
        return None if reason is None or self._names_file(path) else reason

    def of_place(self, file: str, format: str | None, view: Any, path: Path) -> str | None:
        """For a place in a file's meaning that any save may change, whether or not this one did."""
        if format in _PLAIN_FORMATS or not path or (format == "text" and not is_settings(file)):
            return None
        value = value_at(view, path)
        if format == "text" and isinstance(value, str) and re.match(r"\s*(#(?!include|define)|;|//|!|$)", value):
            return None if self.prompt.has_value(value.strip("#;/! ")) else COMMENT
        if format == "xml" and _is_editors(view, path):
            return None if "inkscape:" in self.prompt.text else EDITOR
        if _is_schema(format, path) or (format == "sqlite" and len(path) > 2 and path[2] != "rows"):
            return None
        names, in_record = names_along(format, view, path)
        if not names:
            return None
        value = plain_value(format, value)
        reason = self._stamp(names[-1], value)
        if not reason and (is_settings(file) or (format == "sqlite" and not in_record)):
            reason = self._interface(file, names, value, value_at(view, path[:-1]), in_record)
        return None if reason not in (None, known.RECENT) and self._is_asked(value) else reason

    def of_new(self, change: FileChange, path: Path) -> str | None:
        """For a place within something that the end state added, whose ids and times another run makes anew."""
        reason = self.of_place(change.path, change.format, change.after, path)
        if reason or change.format in (*_PLAIN_FORMATS, "text") or _is_schema(change.format, path):
            return reason
        value, (names, _) = value_at(change.after, path), names_along(change.format, change.after, path)
        if not names or (isinstance(value, dict | list) and "blob_hex" not in value):
            return None
        name = names[-1]
        if self.prompt.has_value(value) and (isinstance(value, str) or value >= 100 or self.prompt.share(name) == 1):
            return None
        if known.is_birth(name, value) or known.is_clocked(name, None, value):
            return None if self.prompt.has_date(value) else known.TIME
        return known.GENERATED if self._is_generated(change, path, words(name), value) else None

    def of_edit(self, change: FileChange, edit: Edit) -> str | None:
        """For one edit, seen alone. `sort` also weighs it against the others."""
        if change.format in _PLAIN_FORMATS or _is_schema(change.format, edit.path):
            return None
        reason = self.of_place(change.path, change.format, _side(change, edit), edit.path)
        if change.format == "text" and edit.kind == "changed":
            return reason if self.of_place(change.path, "text", change.before, edit.old_path) else None
        if reason or change.format == "text" or edit.kind == "reordered":
            return reason
        if isinstance(edit.value, dict | list):
            return self._of_all_within(change, edit)
        if edit.path[-2:] == ("attributes", "id") and change.path.endswith(".svg") and edit.kind == "added":
            return known.GENERATED if re.fullmatch(r"[A-Za-z]+[\d-]+", edit.value) else None
        if edit.is_member or edit.kind == "removed":
            return None
        if change.format == "sqlite" and len(edit.path) == 5 and ROW_ID.fullmatch(str(edit.path[4])):
            return None if self.prompt.has_value(edit.after) else self.of_new(change, edit.path)
        name = _name_of(change, edit)
        if known.is_bumped(name, edit.before, edit.after) and not self.prompt.share(name):
            return known.COUNTER
        if known.is_clocked(name, None if edit.before is ABSENT else edit.before, edit.after):
            return None if self.prompt.has_date(edit.after) else known.TIME
        if self._is_upgrade(change, edit):
            return known.VERSION
        if self._is_checksum(change, edit):
            return known.CHECKSUM
        is_anew = known.is_random(edit.before) and known.is_random(edit.after) and self._is_unseen(change, edit.after)
        return known.GENERATED if is_anew and not self._is_asked(edit.after) else None

    def sort(self, changes: Sequence[FileChange]) -> Reasons:
        """The reason for each file `(path, None)` and edit `(path, index)` that is noise. Something always remains."""
        files: Reasons = {(change.path, None): why for change in changes if (why := self.of_file(change.path))}
        for whole in (files, {key: why for key, why in files.items() if why in (known.LOG, known.CACHE)}):
            found = whole | {
                (change.path, index): why
                for change, index, edit in _each_edit(changes, whole)
                if (why := self.of_edit(change, edit))
            }
            if _remaining(changes, found):
                for guess in (self._side_effects, self._app_state, self._unasked):
                    more = dict(guess(changes, found)) | found
                    found = more if _remaining(changes, more) else found
                return found
        return self._least_telling(changes, found)

    def evidence(self, change: FileChange, path: Path, *, in_seed: bool = False) -> float:
        """How far the prompt speaks of a place: 1 for its value, and up to 1 for its name."""
        view = change.before if in_seed else change.after
        value = None if change.format == "xml" and path[-1:] == ("name",) else value_at(view, path)
        names, _ = names_along(change.format, view, path)
        value = plain_value(change.format, value)
        # One digit may be there by chance.
        weight = 1 if self._is_asked(value) else 0.3 * self.prompt.has_value(value)
        return weight + (self.prompt.share(names[-1]) if names else 0)

    def evidence_of(self, change: FileChange, edit: Edit) -> float:
        inner = [edit.path, *(path for path, _ in itertools.islice(leaves(edit.value, edit.path), _MOST_LEAVES))]
        return max(self.evidence(change, path, in_seed=edit.kind == "removed") for path in inner)

    def _of_all_within(self, change: FileChange, edit: Edit) -> str | None:
        """A part that came or went is noise if all that it holds is."""
        if edit.is_member and not (change.format == "xml" and is_settings(change.path)):
            return None
        paths = [path for path, _ in itertools.islice(leaves(edit.value, edit.path), _MOST_LEAVES)]
        if edit.is_member:
            paths = [path for path in paths if isinstance(path[-1], int) or path[-1] == "value"]
        inner = [self.of_place(change.path, change.format, _side(change, edit), path) for path in paths]
        return inner[0] if inner and all(inner) else None

    def _least_telling(self, changes: Sequence[FileChange], found: Reasons) -> Reasons:
        """Where all looks like noise, the edit is what the prompt speaks of most, or else all but the stamps."""
        stamps: Reasons = {}
        weights: dict[Key, float] = {}
        for change, index, edit in _each_edit(changes, {}):
            if self.of_place(change.path, change.format, _side(change, edit), edit.path) == known.TIME:
                stamps[change.path, index] = known.TIME
            else:
                weights[change.path, index] = self.evidence_of(change, edit)
        best = max(weights.values(), default=0)
        quiet = {key: why for key, why in found.items() if weights.get(key, 0) < best / 2}
        return next((each for each in (quiet | stamps, stamps) if _remaining(changes, each)), {})

    def _side_effects(self, changes: Sequence[FileChange], found: Reasons) -> Iterator[tuple[Key, str]]:
        """Edits in a part such as `history` or `log`, which is noise only beside another edit."""
        logged = dict(self._in_logs(changes, found))
        others = [(change, edit) for change, _, edit in _each_edit(changes, found | logged)]
        entries = [each for each in _each_edit(changes, found) if (each[0].path, each[1]) in logged]
        shown = asked_values_shown(self.prompt, others) if entries else set()
        own = [(c, n, edit) for c, n, edit in entries[:_MOST_LEAVES] if is_own_record(self.prompt, edit, shown)]
        # A table that holds one record of the user's is no log.
        tables = {(change.path, edit.path[:2]) for change, _, edit in own if change.format == "sqlite"}
        kept = {(change.path, index) for change, index, _ in own}
        for change, index, edit in entries:
            if (change.path, index) not in kept and (change.path, edit.path[:2]) not in tables:
                yield (change.path, index), logged[change.path, index]

    def _in_logs(self, changes: Sequence[FileChange], found: Reasons) -> Iterator[tuple[Key, str]]:
        for change, index, edit in _each_edit(changes, found):
            if _is_schema(change.format, edit.path):
                # An application may build an index when it first needs one.
                if edit.kind == "added" and edit.path[1] == "indexes" and not self.prompt.share("index"):
                    yield (change.path, index), known.CACHE
                parts = [str(name) for name in edit.path[2:3]] if edit.path[1] == "tables" else []
            elif change.format == "sqlite":
                parts = [str(name) for name in edit.path[1:2]]
            elif is_settings(change.path) and change.format not in _PLAIN_FORMATS:
                names, _ = names_along(change.format, _side(change, edit), edit.path)
                parts = names if edit.is_member or isinstance(edit.value, dict | list) else names[:-1]
            else:
                continue
            for word in (word for name in parts for word in words(name)):
                reason = known.part_reason(word)
                if reason and not self.prompt.share(word) and not known.is_switch(edit.value):
                    is_logged = change.format == "sqlite" and edit.kind == "added" and reason == known.LOG
                    if is_logged or self.evidence_of(change, edit) < 0.33:
                        yield (change.path, index), reason

    def _app_state(self, changes: Sequence[FileChange], found: Reasons) -> Iterator[tuple[Key, str]]:
        """Files of the application's own, beside a document or beside the file that the prompt speaks of."""
        left = _remaining(changes, found)
        own = [c for c in left if is_app_state(c.path) and not c.origin and c.path.casefold() not in self.prompt.text]
        if not own or len(left) == 1:
            return
        weights = {change.path: self._file_evidence(change, found) for change in left}
        documents = [change for change in left if not is_app_state(change.path)]
        requests = other_requests(self.prompt, documents)
        for change in own:
            weight, is_several = weights[change.path], self.prompt.requests > 1
            if documents:
                is_own = not (is_several and (weight >= 1 or self.prompt.sets_options))
            else:
                is_own = weight < max(weights.values()) >= 0.5 and not is_several and not change.edits
            if is_own:
                yield from ((key, APP_STATE) for key in _but_for_requests(change, found, requests))

    def _file_evidence(self, change: FileChange, found: Reasons) -> float:
        edits = [edit for _, _, edit in itertools.islice(_each_edit([change], found), _MOST_LEAVES)]
        if change.kind == "created" and change.after is not ABSENT:
            edits = [Edit("added", (), (), ABSENT, change.after, "", "")]
        return max([float(self._names_file(change.path)), *(self.evidence_of(change, edit) for edit in edits)])

    def _unasked(self, changes: Sequence[FileChange], found: Reasons) -> Iterator[tuple[Key, str]]:
        """Once each request has its setting, pixels, paths and numbers beside a new time stamp are state too."""
        kept = [each for each in _each_edit(changes, found) if is_settings(each[0].path)]
        if not 1 < len(kept) <= _MOST_LEAVES:
            return
        weights = [self.evidence_of(change, edit) for change, _, edit in kept]
        evident = [edit.value for (_, _, edit), weight in zip(kept, weights, strict=True) if weight >= 0.5]
        if len(evident) < self.prompt.requests or self.prompt.has_other_numbers(evident):
            return
        asked = [(change.path, edit.path) for (change, _, edit), weight in zip(kept, weights, strict=True) if weight]
        stamped = _stamped_records(changes, found) - {
            (file, path[:n]) for file, path in asked for n in range(len(path))
        }
        for (change, index, edit), weight in zip(kept, weights, strict=True):
            names, in_record = names_along(change.format, _side(change, edit), edit.path)
            value = plain_value(change.format, edit.value)
            if not weight and names and not in_record and known.is_incidental(value):
                yield (change.path, index), known.SESSION
            is_number = {type(edit.before), type(edit.after)} <= {int, float}
            if is_number and not in_record and (change.path, edit.path[:-1]) in stamped:
                yield (change.path, index), known.USAGE

    def _is_upgrade(self, change: FileChange, edit: Edit) -> bool:
        """The release of a plug-in or the like, which changed though the prompt says nothing of it."""
        if not is_settings(change.path) or not re.match(r"\d+\.\d+\.\d", str(edit.after)):
            return False
        names, _ = names_along(change.format, change.after, edit.path)
        is_unasked = not any(map(self.prompt.share, names[-2:])) and not self._is_asked(edit.after)
        return is_unasked and known.interface_state(["", *names][-1]) == known.VERSION

    def _is_checksum(self, change: FileChange, edit: Edit) -> bool:
        """A digest among settings that is named as one, or that replaces another."""
        if not is_settings(change.path) or not known.is_digest(edit.after) or self._is_asked(edit.after):
            return False
        names, _ = names_along(change.format, change.after, edit.path)
        if not names or any(map(known.is_secret, names)) or not self._is_unseen(change, edit.after):
            return False
        if "".join(words(names[-1])[-1:]) in ("hash", "mac", "hmac", "signature", "digest"):
            # Under the prompt's words it must seal another edit, or it is all that shows a request.
            asked = {word for word in words(names[-1]) if self.prompt.share(word)}
            others = (other for other in change.edits[:_MOST_LEAVES] if not known.is_digest(other.after))
            return not asked or any(asked <= set(words(_name_of(change, other))) for other in others)
        return known.is_digest(edit.before) and len(edit.before) == len(edit.after) and not self.prompt.share(names[-1])

    def _stamp(self, name: str, value: Any) -> str | None:
        reason = known.bookkeeping(name)
        if reason is None or isinstance(value, dict | list) or known.is_switch(value):
            return None
        # "Update the price" does not ask for `updated`, but "the last visit" is what it says.
        if self.prompt.share(name) == 1 and (reason != known.TIME or "last" in words(name)):
            return None
        if reason == known.TIME and value not in (None, ABSENT, 0, "", "0"):
            return reason if known.may_be_time(value, with_days=False) and not self.prompt.has_date(value) else None
        return None if reason == known.TIME and len(words(name)) == 1 else reason

    def _interface(self, file: str, names: list[str], value: Any, beside: Any, in_record: bool) -> str | None:
        is_choice = known.is_switch(value) and not in_record and not known.is_state_flag(names[-1])
        for depth, name in enumerate(names, 1):
            reason, is_last = known.interface_state(name), depth == len(names)
            if not reason or self.prompt.share(name) >= 0.66 or (is_last and in_record):
                continue
            is_amount = reason == known.RECENT and str(value).isdigit() and (is_last or known.is_amount(names[-1]))
            is_named = known.is_about_recent(name, value) if is_last else not in_record and known.is_option(names[-1])
            is_option = is_choice or is_amount or is_named
            if not is_option and (reason != known.VERSION or (is_last and is_programs_version(names, file))):
                return reason
        if in_record or is_choice or isinstance(value, dict) or self.prompt.share(names[-1]) == 1:
            return None
        if is_windows_extent(names, value, beside, file):
            return known.GEOMETRY
        parts = {word for name in names[:-1] for word in words(name) if not self.prompt.share(word)}
        is_word = re.fullmatch(r"'?[\w-]{1,12}'?", str(value)) or known.is_option(names[-1])
        return known.SESSION if parts & {"session", "state"} and not is_word else None

    def _names_file(self, path: str) -> bool:
        name = path.rpartition("/")[2]
        return path.casefold() in self.prompt.text or self.prompt.share(name.rpartition(".")[0] or name) == 1

    def _is_asked(self, value: Any) -> bool:
        return not isinstance(value, dict | list) and len(str(value)) > 1 and self.prompt.has_value(value)

    def _is_unseen(self, change: FileChange, value: Any) -> bool:
        """An id that the seed already holds is a reference to something, and so a choice."""
        if id(change.before) not in self._seeded:
            texts = {leaf for _, leaf in leaves(change.before) if isinstance(leaf, str)}
            self._seeded[id(change.before)] = change.before, texts
        return not isinstance(value, str) or value not in self._seeded[id(change.before)][1]

    def _is_generated(self, change: FileChange, path: Path, parts: list[str], value: Any) -> bool:
        if change.format == "sqlite" and len(path) == 5 and type(value) is int:
            is_key = change.after["tables"][path[1]]["primary_key"] == [path[4]]
            return is_key and bool(re.search("(id|pk)$", "".join(parts)))
        if parts in (["id"], ["uid"], ["uuid"], ["guid"]):
            is_made = parts != ["id"] or bool(re.search(r"\d", str(value)))
            return is_made and (change.format == "xml" or self._is_unseen(change, value))
        return (known.is_random(value) or parts[-1:] in (["uuid"], ["guid"])) and self._is_unseen(change, value)


def _each_edit(changes: Sequence[FileChange], found: Reasons) -> Iterator[tuple[FileChange, int, Edit]]:
    """Those that are not yet found to be noise."""
    for change in changes:
        if (change.path, None) not in found:
            yield from ((change, n, edit) for n, edit in enumerate(change.edits) if (change.path, n) not in found)


def _but_for_requests(change: FileChange, found: Reasons, requests: Sequence[Prompt]) -> list[Key]:
    """All of an application's file; or, where it holds a setting that is asked for, its other edits."""
    edits = list(_each_edit([change], found)) if requests and is_settings(change.path) else []
    if change.kind == "created" and requests and change.after is not ABSENT:
        paths = (path for path, _ in itertools.islice(leaves(change.after), _MOST_LEAVES))
        names = (name for path in paths for name in names_along(change.format, change.after, path)[0][-1:])
        # A first save writes defaults too, so only a file of few settings shows a choice.
        few = list(itertools.islice(names, _FEW_SETTINGS + 1))
        if len(few) <= _FEW_SETTINGS and any(asks_for(requests, name) for name in few):
            return []
    others = [index for _, index, edit in edits if not asks_for(requests, _name_of(change, edit))]
    return [(change.path, index) for index in others] if len(others) < len(edits) else [(change.path, None)]


def _stamped_records(changes: Sequence[FileChange], found: Reasons) -> set[tuple[str, Path]]:
    """The objects, below the top of a file, in which a time stamp changed."""
    edits = ((c.path, edit) for c, index, edit in _each_edit(changes, {}) if found.get((c.path, index)) == known.TIME)
    return {(file, edit.path[:-1]) for file, edit in edits if len(edit.path) > 1}


def _remaining(changes: Sequence[FileChange], found: Reasons) -> list[FileChange]:
    return [
        change
        for change in changes
        if (change.path, None) not in found and (not change.edits or any(_each_edit([change], found)))
    ]


def _is_editors(view: Any, path: Path) -> bool:
    is_drawing = view["root"]["name"] in ("svg", "svg:svg")
    for key in path if is_drawing else ():
        view = child(view, key)
        name = view["name"] if is_element(view) else str(key)
        if _EDITOR_NAMES.fullmatch(name) or (name in ("defs", "metadata") and not view["children"]):
            return True
    return is_drawing and path in (("root", "attributes", "id"), ("root", "attributes", "version"))
