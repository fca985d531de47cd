"""Why an edit, a place or a file only follows from saving; None if it may be what the user did."""

import itertools
import re
from collections.abc import Iterator, Sequence
from typing import Any

from reac.authoring import noise_names as known
from reac.authoring.alignment import id_attributes
from reac.authoring.edits import Edit, FileChange
from reac.authoring.prompt import Prompt, words
from reac.authoring.reading import is_app_state, is_settings
from reac.runtime.values import ABSENT
from reac.views.places import Path, child, is_element, members

EDITOR = "the editor's own notes in the file"
COMMENT = "a comment or blank line among settings"
APP_STATE = "the application's own state, while a document changed"

# What these show is the user's own, dates and ids included.
_PLAIN_FORMATS = ("csv", "sheets", "document", "slides")
_EDITOR_NAMES = re.compile(r"sodipodi:(namedview|docname)|inkscape:(version|export-.*|output_extension)")
_KEY_COLUMNS = ("key", "name", "setting", "property", "option")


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


def leaves(value: Any, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    """Each scalar and each empty array or object within a value."""
    inner = members(value)
    if not inner:
        yield path, value
    for key, member in inner:
        yield from leaves(member, (*path, key))


class Noise:
    """Judges by names and values. What the prompt names is never noise."""

    def __init__(self, prompt: str | None = None) -> None:
        self.prompt = Prompt(prompt)

    def of_file(self, path: str) -> str | None:
        """For a whole file, changed or not."""
        reason = known.file_reason(path) if is_app_state(path) else None
        name = path.rpartition("/")[2]
        is_named = path.casefold() in self.prompt.text or self.prompt.share(name.rpartition(".")[0] or name) == 1
        return None if is_named else reason

    def of_place(self, file: str, format: str | None, view: Any, path: Path) -> str | None:
        """For a place in a file's meaning that any save may change, whether or not this one did."""
        if format in _PLAIN_FORMATS or not path or (format == "text" and not is_settings(file)):
            return None
        value = view
        for key in path:
            value = child(value, key)
        if format == "text" and isinstance(value, str) and re.match(r"\s*(#|;|//|!|$)", value):
            return None if self.prompt.has_value(value.strip("#;/! ")) or "comment" in self.prompt.text else COMMENT
        if format == "xml" and _is_editors(view, path):
            return None if "inkscape:" in self.prompt.text else EDITOR
        if format == "sqlite" and len(path) > 2 and path[2] != "rows":
            return None
        names, in_record = names_along(format, view, path)
        value = plain_value(format, value)
        reason = self._stamp(names[-1], value) if names else None
        if not reason and (is_settings(file) or (format == "sqlite" and not in_record)):
            reason = self._interface(names, value, in_record)
        return None if reason != known.RECENT and self._is_asked(value) else reason

    def of_new(self, change: FileChange, path: Path) -> str | None:
        """For a place within something that the end state added, whose ids and times another run makes anew."""
        reason = self.of_place(change.path, change.format, change.after, path)
        if reason or change.format in (*_PLAIN_FORMATS, "text"):
            return reason
        value = change.after
        for key in path:
            value = child(value, key)
        names, _ = names_along(change.format, change.after, path)
        if not names or isinstance(value, dict | list) and "blob_hex" not in value:
            return None
        name, parts = names[-1], words(names[-1])
        if self.prompt.has_value(value) and (isinstance(value, str) or self.prompt.share(name) == 1):
            return None
        if (known.is_birth(name, value) or known.is_clocked(name, None, value)) and not self._has_date(value):
            return known.TIME
        return known.GENERATED if _is_generated(change, path, parts, value) else None

    def of_edit(self, change: FileChange, edit: Edit) -> str | None:
        """For one edit, seen alone. `sort` also weighs it against the others."""
        view = change.before if edit.kind == "removed" else change.after
        reason = self.of_place(change.path, change.format, view, edit.path)
        if change.format == "text" and edit.kind == "changed":
            return reason and self.of_place(change.path, "text", change.before, edit.old_path) and reason
        if reason or change.format in _PLAIN_FORMATS or edit.kind == "reordered":
            return reason
        if edit.kind == "changed" and change.format == "sqlite" and len(edit.path) == 5 and edit.path[4] == "id":
            return None if self.prompt.has_value(edit.after) else self.of_new(change, edit.path)
        if isinstance(edit.value, dict | list) and not edit.is_member:
            inner = [self.of_place(change.path, change.format, view, path) for path, _ in leaves(edit.value, edit.path)]
            return inner[0] if all(inner) else None
        if change.format == "xml" and edit.path[-2:] == ("attributes", "id") and change.path.endswith(".svg"):
            return known.GENERATED if re.fullmatch(r"[A-Za-z]+[\d-]+", edit.value) else None
        if change.format != "text" and not edit.is_member and edit.kind != "removed":
            before, after = (plain_value(change.format, value) for value in (edit.before, edit.after))
            name = ["", *names_along(change.format, view, edit.path)[0]][-1]
            if known.is_clocked(name, None if before is ABSENT else before, after) and not self._has_date(after):
                return known.TIME
            if known.is_random(before) and known.is_random(after) and _is_unique(change, after):
                return None if self._is_asked(after) else known.GENERATED
        return None

    def sort(self, changes: Sequence[FileChange]) -> dict[tuple[str, int | None], str]:
        """The reason for each file `(path, None)` and edit `(path, index)` that is noise. Something always remains."""
        found: dict[tuple[str, int | None], str] = {}
        for change in changes:
            if reason := self.of_file(change.path):
                found[change.path, None] = reason
            elif change.format not in _PLAIN_FORMATS:
                found |= {(change.path, n): why for n, e in enumerate(change.edits) if (why := self.of_edit(change, e))}
        for guesses in (self._side_effects(changes, found), self._app_state(changes, found)):
            more = found | dict(guesses)
            found = more if _remaining(changes, more) else found
        if _remaining(changes, found):
            return found
        stamps = {
            (change.path, index): known.TIME
            for change in changes
            for index, edit in enumerate(change.edits)
            if edit.kind == "changed"
            and self.of_place(change.path, change.format, change.after, edit.path) == known.TIME
        }
        return stamps if _remaining(changes, stamps) else {}

    def evidence(self, change: FileChange, path: Path, *, in_seed: bool = False) -> float:
        """How far the prompt speaks of a place: 1 for its value, and up to 1 for its name."""
        view = value = change.before if in_seed else change.after
        for key in path:
            value = child(value, key)
        if change.format == "xml" and path[-1:] == ("name",):
            value = None
        names, _ = names_along(change.format, view, path)
        return self._is_asked(plain_value(change.format, value)) + (self.prompt.share(names[-1]) if names else 0)

    def evidence_of(self, change: FileChange, edit: Edit) -> float:
        inner = [edit.path, *(path for path, _ in itertools.islice(leaves(edit.value, edit.path), 500))]
        return max(self.evidence(change, path, in_seed=edit.kind == "removed") for path in inner)

    def is_evident(self, change: FileChange, edit: Edit) -> bool:
        """Whether the prompt holds the edit's value, or much of its name."""
        return self.evidence_of(change, edit) >= 0.33

    def _side_effects(self, changes: Sequence[FileChange], found: Any) -> Iterator[tuple[tuple[str, int], str]]:
        """Edits in a part such as `history` or `log`, which is noise only beside another edit."""
        for change in changes:
            if change.format == "sqlite" or (is_settings(change.path) and change.format not in _PLAIN_FORMATS):
                for index, edit in enumerate(change.edits):
                    view = change.before if edit.kind == "removed" else change.after
                    names, _ = names_along(change.format, view, edit.path)
                    parts = names if edit.is_member or isinstance(edit.value, dict | list) else names[:-1]
                    for name in parts[:1] if change.format == "sqlite" else parts:
                        reason = known.part_reason(name)
                        is_asked = any(self.prompt.share(word) and known.part_reason(word) for word in words(name))
                        is_logged = change.format == "sqlite" and edit.kind == "added"
                        if reason and not is_asked and (is_logged or not self.is_evident(change, edit)):
                            yield (change.path, index), found.get((change.path, index), reason)

    def _app_state(self, changes: Sequence[FileChange], found: Any) -> Iterator[tuple[tuple[str, None], str]]:
        if self.prompt.text and all(is_app_state(change.path) for change in _remaining(changes, found)):
            return
        for change in changes:
            kept = [edit for index, edit in enumerate(change.edits) if (change.path, index) not in found]
            is_named = change.path.casefold() in self.prompt.text or change.origin is not None
            if is_app_state(change.path) and not is_named and not any(self.is_evident(change, e) for e in kept):
                yield (change.path, None), found.get((change.path, None), APP_STATE)

    def _stamp(self, name: str, value: Any) -> str | None:
        reason = known.bookkeeping(name)
        if (
            isinstance(value, dict | list)
            or known.is_switch(value)
            or self.prompt.share(name) == 1
            and reason != known.TIME
        ):
            return None
        if reason == known.TIME and (
            not (known.may_be_time(value) or value in (None, ABSENT)) or self._has_date(value)
        ):
            return None
        return reason

    def _interface(self, names: list[str], value: Any, in_record: bool) -> str | None:
        for depth, name in enumerate(names, 1):
            reason, is_last = known.interface_state(name), depth == len(names)
            if not reason or self.prompt.share(name) >= 0.66 or (is_last and in_record):
                continue
            is_option = known.is_switch(value) and not in_record and "maximi" not in known.squashed(names[-1])
            is_amount = reason == known.RECENT and str(value).isdigit() and not in_record
            if not is_option and not is_amount and (is_last or reason != known.VERSION):
                return reason
        if not in_record and not known.is_switch(value) and any(map(self._is_session_part, names[:-1])):
            if not known.is_option(names[-1]) and not re.fullmatch(r"'?[\w-]{1,12}'?", str(value)):
                return known.SESSION
        if names and not in_record and not isinstance(value, dict) and self.prompt.share(names[-1]) < 1:
            return known.GEOMETRY if known.is_extent(["", *names][-2], names[-1], value) else None
        return None

    def _is_session_part(self, name: str) -> bool:
        return any(word in ("session", "state") and not self.prompt.share(word) for word in words(name))

    def _is_asked(self, value: Any) -> bool:
        return len(str(value)) > 1 and self.prompt.has_value(value) if not isinstance(value, dict | list) else False

    def _has_date(self, value: Any) -> bool:
        """Whether the prompt gives this time, or its day."""
        found = re.search(r"(\d{4}-\d\d-\d\d)[T ]0?(\d+:\d\d)", str(value))
        return self.prompt.has_value(value) or bool(found and found[2] in self.prompt.text)


def _remaining(changes: Sequence[FileChange], found: Any) -> list[FileChange]:
    return [
        change
        for change in changes
        if (change.path, None) not in found
        and (not change.edits or any((change.path, index) not in found for index in range(len(change.edits))))
    ]


def _is_editors(view: Any, path: Path) -> bool:
    is_drawing = view["root"]["name"] in ("svg", "svg:svg")
    for key in path if is_drawing else ():
        view = child(view, key)
        name = view["name"] if is_element(view) else str(key)
        if _EDITOR_NAMES.fullmatch(name) or (name in ("defs", "metadata") and not view["children"]):
            return True
    return is_drawing and path in (("root", "attributes", "id"), ("root", "attributes", "version"))


def _is_unique(change: FileChange, value: Any) -> bool:
    """An id that the seed already holds is a reference to something, and so a choice."""
    return not any(value == other for _, other in leaves(change.before))


def _is_generated(change: FileChange, path: Path, parts: list[str], value: Any) -> bool:
    if change.format == "sqlite" and len(path) == 5 and type(value) is int:
        is_key = change.after["tables"][path[1]]["primary_key"] == [path[4]]
        return is_key and (len(parts) == 1 or known.squashed(str(path[1])).startswith(parts[0][:-1]))
    if parts in (["id"], ["uid"], ["uuid"], ["guid"]):
        return bool(re.search(r"\d", str(value))) or parts != ["id"]
    return (known.is_random(value) or parts[-1:] in (["uuid"], ["guid"])) and _is_unique(change, value)
