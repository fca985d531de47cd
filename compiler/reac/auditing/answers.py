"""The places that a task may never leave free altogether: those that the example worked out, or the prompt spells."""

import posixpath
import re

from reac.changes.edits import Edit
from reac.changes.files import FileDiff
from reac.changes.grids import address
from reac.changes.sites import Site
from reac.changes.wording import new_span
from reac.formats.shape import Keys, Role
from reac.mutants.example import is_hidden
from reac.mutants.spots import Spot, is_content
from reac.mutants.trees import ancestors
from reac.mutants.work import Work
from reac.runtime.matching.colours import colour_name
from reac.runtime.reading.cell_address import split_address
from reac.runtime.values import ABSENT

_QUOTES = "\"'`\u2018\u2019\u201c\u201d\u201e\u00ab\u00bb"
# Giving a paragraph a style, or making it a list's item, brings other looks with it.
_STYLE_KEYS = (("style",), ("list",))


def is_answer(work: Work, spot: Spot) -> bool:
    return spot.is_worked_out or (spot.is_formula and spot.is_content) or _is_spelled(work, spot)


def _is_spelled(work: Work, spot: Spot) -> bool:
    prompt, value, role = work.prompt, spot.value, spot.site.role
    if (spot.site.is_look and _follows_a_style(work, spot.path)) or (spot.edit and _is_a_means(work, spot.edit)):
        return False
    if isinstance(value, bool):
        return bool(spot.path) and _has_words(prompt, str(spot.path[-1]), every=True)
    if role is Role.COLOUR:
        return _has_phrase(prompt.lower(), str(value).lower()) or _has_phrase(prompt.lower(), colour_name(value) or "")
    if role is Role.SETTING:
        return isinstance(value, str) and _has_phrase(prompt.lower(), value.lower())
    if role is Role.TIME and (clock := re.search(r"(?<=T)0?(\d+:\d\d)", str(value))):
        return any(_has_phrase(prompt, spelling) for spelling in clock.group(0, 1))
    text = str(value)
    new = text[slice(*new_span(text, spot.before))].strip()
    if len(new) < 2 or not _has_phrase(prompt, new):
        return False
    # A prompt also names what is there already, such as the file or a column.
    is_known = new in work.seed_texts or new in work.path
    return not is_known or bool(re.search(f"[{_QUOTES}]{re.escape(new)}[{_QUOTES}]", prompt))


def _follows_a_style(work: Work, path: Keys) -> bool:
    styled = {edit.holder_path for edit in work.edits if edit.path[-1:] in _STYLE_KEYS}
    return path[-1:] not in _STYLE_KEYS and any(holder in styled for holder in ancestors(path))


def is_deliberate(work: Work, edit: Edit) -> bool:
    """Of an edit in a document: whether it is other than a label of the example's own, or a side effect of saving."""
    if edit.kind == "added" and work.is_cell(edit.new_path[:-1]) and is_content(edit.site):
        return _heads_a_new_column(work, edit.new_path)
    if _is_a_means(work, edit):
        return False
    if _is_writing(edit):
        return True
    # Version 1 has no `either`, and so no way but `except` to allow a side effect.
    if work.file.source.version == 1:
        return False
    is_only_formatting = not any(map(_is_writing, work.edits))
    return not edit.site.is_look or (is_only_formatting and not _follows_a_style(work, edit.new_path))


def _is_a_means(work: Work, edit: Edit) -> bool:
    """One way among several to a result that another edit shows: a list's style, or a break's empty paragraph."""
    if edit.path[-1:] == ("style",):
        return _was_set(work, (*edit.holder_path, "list"))
    is_new_member = edit.kind == "added" and edit.is_member and isinstance(edit.after, dict)
    is_empty_paragraph = is_new_member and edit.after.get("text") == ""
    return is_empty_paragraph and _was_set(work, (*edit.holder_path, int(edit.path[-1]) + 1, "page_break"))


def _was_set(work: Work, path: Keys) -> bool:
    edits = work.diff.edits if work.diff else ()
    return any(edit.kind == "added" and edit.new_path == path for edit in edits)


def _is_writing(edit: Edit) -> bool:
    is_typed = edit.site.role is Role.CONTENT or (edit.site.role is Role.FORMULA and str(edit.value).startswith("="))
    return not edit.site.is_look and (is_typed or edit.is_member or edit.kind == "reordered")


def _heads_a_new_column(work: Work, path: Keys) -> bool:
    row, column = split_address(str(path[-2]))
    left, above, below = (
        (*path[:-2], address(cell)) for cell in ((row, column - 1), (row - 1, column), (row + 1, column))
    )
    is_in_header = isinstance(work.at((*left, path[-1])), str) and work.at(above) is ABSENT
    return is_in_header and work.at(below) is not ABSENT and not work.is_untouched(below)


def is_choice_named(work: Work, edit: Edit) -> bool:
    """Whether the edit sets a switch or a word, and the prompt has a word of that or of its key."""
    values = list(edit.after.values()) if isinstance(edit.after, dict) else [edit.after]
    words = [value for value in values if isinstance(value, str) and re.fullmatch(r"[A-Za-z _-]+", value)]
    if edit.is_member or len(words) + sum(isinstance(value, bool) for value in values) < len(values):
        return False
    names = [str(key).rpartition(".")[2] for key in edit.path[-1:]]
    return any(_has_words(work.prompt, name, every=False) for name in (*names, *words))


def is_removal_spelled(work: Work, edit: Edit) -> bool:
    if edit.kind != "removed":
        return False
    names = [*(edit.before.values() if isinstance(edit.before, dict) else [edit.before]), edit.path[-1]]
    return any(isinstance(name, str) and len(name) > 3 and _has_phrase(work.prompt, name) for name in names)


def is_in_document(path: str, site: Site) -> bool:
    """Whether the place is one that a person sees in a file of theirs.

    The formats that apps serve, and free-form data, hold whatever a program writes. The views of the others show only
    what their shapes name, and mark what a program makes up.
    """
    is_free_form = site.place.pattern == "/**" and site.role is not Role.STRUCTURE
    is_made_up = site.is_derived or site.role in (Role.ID, Role.TIME)
    return not (is_hidden(path) or site.format.served_as or is_free_form or is_made_up)


def is_file_meant(diff: FileDiff, prompt: str) -> bool:
    """Whether the prompt spells its name, or it is the person's and went, moved or changed mode, or is a folder."""
    if (diff.is_folder or diff.kind in ("deleted", "moved", "mode")) and not is_hidden(diff.origin or diff.path):
        return True
    return diff.kind != "resaved" and is_name_spelled(diff.path, prompt)


def is_name_spelled(path: str, prompt: str) -> bool:
    """A bare word, such as `Preferences` or `log`, is no name of a file unless it has its folder."""
    name = posixpath.basename(path)
    return _has_phrase(prompt, name if "." in name else path)


def _has_phrase(prompt: str, phrase: str) -> bool:
    """As whole words, and not as a folder in a path."""
    return bool(phrase) and phrase in prompt and bool(re.search(rf"(?<!\w){re.escape(phrase)}(?![\w/])", prompt))


def _has_words(prompt: str, name: str, *, every: bool) -> bool:
    """A word of the prompt may be longer: `download` is in "downloads"."""
    words = [word.lower() for word in re.findall(r"[A-Z]?[a-z]+", name) if len(word) > 3]
    found = [bool(re.search(rf"\b{word}", prompt.lower())) for word in words]
    return any(found) and (all(found) or not every)
