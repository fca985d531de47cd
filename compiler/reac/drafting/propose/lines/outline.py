"""The structure of a text: its sections, records and nested blocks."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from reac.drafting.propose.lines.scripts import Scope, follows_on, is_comment, script_scopes
from reac.drafting.shapes import setting_in
from reac.knowledge.applications import is_kind, is_settings

_HEADING = re.compile(r"\s*(#+ .*|\[.*\]|.*:|[=-]{3,}|.*[{}]|)\s*")
# Lines that open or close a section without a bracket or an indent to show it.
_FENCE = re.compile(r"\s*(```|~~~)")
_STANZA = re.compile(r"(?i:host|match|machine)\s+[^\s=]|\s*(</?\w.*>\s*$|(End|Sub|EndSub)?Section\b)")
_NESTED_SETTING = re.compile(r"\s+[^\s#;]|\[.*\]\s*$|.*\{\s*$")
_VARIABLE = re.compile(r"\s*\w+\s*=")
_FIELD = re.compile(r"[^\W\d]\w*: ")
# A star with no space after it is a pattern's, as in `*.log`.
_LEAD = re.compile(r"(?:[\s+•-]|\*(?=\s))*")
# In lines, and in words.
_LONGEST_LIST = 200
_LONGEST_TITLE = 4
_SHELL_SHEBANG = re.compile(r"#!.*[/ ](ba|da|k|z)?sh\b")


def indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def lead(line: str) -> str:
    """The indent and bullet."""
    found = _LEAD.match(line)
    return found[0] if found else ""


def label(line: str) -> str:
    """The lead and the first word, by which the same field of two records is known."""
    return lead(line) + re.split(r"[\s:=;]", line[len(lead(line)) :], maxsplit=1)[0]


class Outline:
    """A place is the index that a line put there would have. A start-up file is both a script and settings."""

    def __init__(self, path: str, lines: Sequence[str]) -> None:
        self.path, self.lines = path, lines
        first_line = lines[0] if lines else ""
        has_shebang = first_line.startswith("#!")
        self.is_script = has_shebang or is_kind(path, "script") or is_kind(path, "start_up")
        self.is_shell = is_kind(path, "shell") or is_kind(path, "start_up") or bool(_SHELL_SHEBANG.match(first_line))
        self.has_entries = is_kind(path, "entries") and not has_shebang
        self.has_patterns = is_kind(path, "patterns")
        self.has_stanzas = is_kind(path, "stanzas")
        self.is_settings = self.has_entries or (is_settings(path) and not has_shebang)
        self.is_free_form = is_kind(path, "free_form")
        self.is_code = self.is_script or self.is_free_form or self.has_entries or self.has_patterns
        self.ignores_blank_lines = self.is_settings or self.is_script or self.is_free_form
        self.is_prose = not (self.is_script or self.has_entries) and (is_kind(path, "prose") or "." not in path)

    def is_filler(self, line: str) -> bool:
        """Whether it is a blank line or a comment, in a file that a program reads."""
        return (self.is_settings or self.is_script) and (not line.strip() or is_comment(line))

    def is_ignored(self, line: str) -> bool:
        """Whether no check need see it: filler among settings, or a blank line of code. Comments are part of code."""
        return self.is_filler(line) if self.is_settings else self.ignores_blank_lines and not line.strip()

    def is_heading(self, line: str) -> bool:
        """Whether it opens or closes a section."""
        is_stanza = self.is_settings and bool(_STANZA.match(line))
        starts_a_record = self.has_records and label(line) == self._first_field
        sets_a_variable = self.has_entries and bool(_VARIABLE.match(line))
        return is_stanza or starts_a_record or sets_a_variable or bool(_HEADING.fullmatch(line) or _FENCE.match(line))

    @cached_property
    def _first_field(self) -> str | None:
        """The label that starts each record, if the text is records of `Label: value` lines."""
        labels = [label(line) for line in self.lines if _FIELD.match(line)]
        repeated = [name for name, count in Counter(labels).items() if count > 1]
        if 2 * len(labels) <= len(self.lines) or len(repeated) < 2:
            return None
        first = labels[0]
        return None if (first, first) in pairwise(labels) else first

    @property
    def has_records(self) -> bool:
        return bool(self._first_field)

    @cached_property
    def has_sections(self) -> bool:
        """Whether a line's meaning may depend on where it stands. A title over one list makes no sections."""
        if self.is_script or self.has_records:
            return True
        if self.is_settings:
            return any(_NESTED_SETTING.match(line) or _STANZA.match(line) for line in self.lines)
        are_headings = map(self.is_heading, self.lines[1:-1])
        has_later_heading = any(now and not before for before, now in pairwise(are_headings))
        return has_later_heading or any(line[:1].isspace() for line in self.lines)

    @cached_property
    def is_flat(self) -> bool:
        """Whether it is settings, each with a name of its own, so that their order means nothing."""
        if not self.is_settings or self.is_script:
            return False
        lines = [line for line in self.lines if not self.is_filler(line)]
        settings = [setting_in(line) for line in lines if "=" in line]
        return len({setting.name for setting in settings if setting}) == len(lines)

    def says_something(self, line: str) -> bool:
        return bool(line.strip()) and not self.is_filler(line)

    def next_line(self, place: int) -> str:
        """The first that says something, from this place on."""
        return self._next_lines[min(place, len(self.lines))]

    @cached_property
    def _next_lines(self) -> list[str]:
        found = [""]
        for line in reversed(self.lines):
            found.append(line if self.says_something(line) else found[-1])
        return found[::-1]

    def title_above(self, index: int) -> str:
        """The nearest line that may head the list which holds this one: a heading, or one after a blank line."""
        for above in range(index - 1, max(index - _LONGEST_LIST, -1), -1):
            line = self.lines[above]
            starts_a_block = above == 0 or not self.lines[above - 1].strip()
            if line.strip() and not lead(line) and (starts_a_block or self.is_heading(line)):
                return line if len(line.split()) <= _LONGEST_TITLE else ""
        return ""

    def has_children(self, index: int) -> bool:
        return indent(self.next_line(index + 1)) > indent(self.lines[index])

    def places_like(self, place: int, depth: int) -> list[int]:
        """Where a line with this indent is within the same blocks, and under the same line, as at `place`."""
        parent = -1
        contexts = {}
        for other, line in enumerate([*self.lines, ""]):
            if other == place or self._is_gap(other, depth):
                contexts[other] = parent, self.scopes[other]
            if self.says_something(line) and indent(line) < depth:
                parent = other
        return [other for other, context in contexts.items() if context == contexts[place]]

    def _is_gap(self, place: int, depth: int) -> bool:
        """Whether a line with this indent would cut no statement, and part no line from its children."""
        following = self.next_line(place)
        parts_a_statement = self.is_script and not depth and follows_on(following)
        return self.scopes[place] is not None and indent(following) <= depth and not parts_a_statement

    @cached_property
    def lines_within_statements(self) -> set[str]:
        """Such as those of a here-document or of a long string, where spaces and quotes count as they are."""
        return {line for line, scope in zip(self.lines, self.scopes, strict=False) if scope is None}

    @cached_property
    def scopes(self) -> list[Scope | None]:
        """For each place; None within a statement."""
        if self.is_script:
            return script_scopes(self.lines)
        scope: Scope = ()
        found: list[Scope | None] = [scope]
        for index, line in enumerate(self.lines):
            if line.lstrip().startswith(("}", "]")):
                scope = scope[:-1]
            if line.rstrip().endswith(("{", "[")):
                scope = (*scope, index)
            found.append(scope)
        return found
