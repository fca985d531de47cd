"""The structure of a text: its sections, records and nested blocks."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from reac.knowledge.applications import is_kind, is_settings

_HEADING = re.compile(r"\s*(#+ .*|\[.*\]|.*:|[=-]{3,}|.*[{}]|)\s*")
# Lines that open or close a section without a bracket or an indent to show it.
_FENCE = re.compile(r"\s*(```|~~~)")
_STANZA = re.compile(r"(?i:host|match|machine)\s+[^\s=]|\s*(</?\w.*>\s*$|(End|Sub|EndSub)?Section\b)")
_COMMENT = re.compile(r"\s*(#(?!!|include|define)|;(?!;)|//)")
_TOKEN = re.compile(r"""\\.|<<-?\s*\\?['"]?[A-Za-z_]\w*['"]?|;;|[\w$./=-]+#*|\S""")
_OPENERS = ("if", "case", "for", "while", "until", "select")
_CLOSERS = ("fi", "esac", "done", "end", "endif")
_BRANCHES = ("else", "elif", "elseif")
_GOES_ON = re.compile(r"(\\|&&|\||\(\))\s*$|^\s*@|^\s*function \w+\s*$")
_FOLLOWS_ON = re.compile(r"\s*(\{|(else|elif|except|finally|then|do)\b)")

# The lines that opened the blocks round a place, the outermost first.
Scope = tuple[int, ...]


def indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def lead(line: str) -> str:
    """The indent and bullet."""
    return re.split(r"[^\s*+•-]", line, maxsplit=1)[0]


def label(line: str) -> str:
    """The lead and the first word, by which the same field of two records is known."""
    return lead(line) + re.split(r"[\s:=;]", line[len(lead(line)) :], maxsplit=1)[0]


def is_comment(line: str) -> bool:
    return bool(_COMMENT.match(line))


class Outline:
    """A place is the index that a line put there would have."""

    def __init__(self, path: str, lines: Sequence[str]) -> None:
        self.path, self.lines = path, lines
        has_shebang = bool(lines) and lines[0].startswith("#!")
        self.is_script = has_shebang or is_kind(path, "script") or is_kind(path, "start_up")
        self.is_settings = is_settings(path) and not has_shebang
        self.is_prose = not self.is_script and (is_kind(path, "prose") or "." not in path)

    def is_idle(self, line: str) -> bool:
        """Whether the line neither says anything nor parts one section from the next."""
        return (self.is_settings or self.is_script) and (not line.strip() or is_comment(line))

    def is_heading(self, line: str) -> bool:
        """Whether it opens or closes a section."""
        is_stanza = self.is_settings and bool(_STANZA.match(line))
        return is_stanza or bool(_HEADING.fullmatch(line) or _FENCE.match(line)) or label(line) == self._first_field

    @cached_property
    def _first_field(self) -> str | None:
        """The label that starts each record, if the text is records of `Label: value` lines."""
        labels = [label(line) for line in self.lines if re.match(r"[^\W\d]\w*: ", line)]
        counts = Counter(labels)
        is_most = 2 * len(labels) > len(self.lines) and sum(count > 1 for count in counts.values()) > 1
        return labels[0] if is_most and (labels[0],) * 2 not in zip(labels, labels[1:], strict=False) else None

    @cached_property
    def has_records(self) -> bool:
        return bool(self._first_field)

    @cached_property
    def has_sections(self) -> bool:
        """Whether a line's meaning may depend on where it stands. A title over one list makes no sections."""
        if self.is_script or self.has_records:
            return True
        if self.is_settings:
            return any(re.match(r"\s+[^\s#;]|\[.*\]\s*$|.*\{\s*$", line) or _STANZA.match(line) for line in self.lines)
        is_heading = [self.is_heading(line) for line in self.lines]
        starts = sum(now and not before for before, now in zip(is_heading[1:], is_heading[2:-1], strict=False))
        return starts > 0 or any(line[:1].isspace() for line in self.lines)

    def next_line(self, place: int) -> str:
        """The first that says something, from this place on."""
        return self._next_lines[min(place, len(self.lines))]

    @cached_property
    def _next_lines(self) -> list[str]:
        found = [""]
        for line in reversed(self.lines):
            found.append(line if line.strip() and not self.is_idle(line) else found[-1])
        return found[::-1]

    def places_like(self, place: int, depth: int) -> list[int]:
        """Where a line with this indent is within the same blocks, and under the same line, as at `place`."""
        scopes, parent, found = self.scopes, -1, {}
        for at in range(len(self.lines) + 1):
            following = self.next_line(at)
            is_cut = indent(following) > depth or (self.is_script and _FOLLOWS_ON.match(following) and not depth)
            if at == place or (scopes[at] is not None and not is_cut):
                found[at] = parent, scopes[at]
            line = self.lines[at] if at < len(self.lines) else ""
            if line.strip() and not self.is_idle(line) and indent(line) < depth:
                parent = at
        return [at for at, within in found.items() if within == found[place]]

    @cached_property
    def scopes(self) -> list[Scope | None]:
        """For each place; None within a statement."""
        if self.is_script:
            return _Script().scopes(self.lines)
        scope: Scope = ()
        found: list[Scope | None] = [scope]
        for at, line in enumerate(self.lines):
            if re.match(r"\s*[}\]]", line):
                scope = scope[:-1]
            if re.match(r".*[{\[]\s*$", line):
                scope = (*scope, at)
            found.append(scope)
        return found


class _Script:
    """Reads the shell's blocks, and the brackets and quotes of most languages."""

    def __init__(self) -> None:
        self.scope: Scope = ()
        self.quote = self.here_mark = ""

    def scopes(self, lines: Sequence[str]) -> list[Scope | None]:
        found: list[Scope | None] = [None if lines and lines[0].startswith("#!") else ()]
        for at, line in enumerate(lines):
            if self.here_mark:
                self.here_mark = "" if line.strip() == self.here_mark else self.here_mark
            elif self.quote or not is_comment(line):
                self.read(at, line)
            is_within = self.quote or self.here_mark or (_GOES_ON.search(line) and not is_comment(line))
            found.append(None if is_within else self.scope)
        return found

    def read(self, at: int, line: str) -> None:
        # Where a colon opens a block, its indent closes it.
        is_first = not line.rstrip().endswith(":")
        brackets = 0
        for token in _TOKEN.findall(line):
            if self.quote or token in ("'", '"', "`"):
                self.quote = "" if token == self.quote else self.quote or token
            elif token == "#":
                break
            elif token.startswith("<<") and "<<<" not in line:
                self.here_mark = token.strip("<-\\'\" \t")
            elif token in ("{", "(", "[") or (is_first and token in _OPENERS):
                self.scope = (*self.scope, at)
                brackets += token == "("
            elif token == ")" and not brackets and line.strip()[0] != ")":
                # A pattern of `case` has no opening bracket.
                self.scope = (*self.scope[:-1], at) if self.scope else ()
            elif token in ("}", ")", "]") or (is_first and token in _CLOSERS):
                self.scope = self.scope[:-1]
                brackets -= token == ")" and brackets > 0
            elif token == ";;" or (is_first and token in _BRANCHES):
                self.scope = (*self.scope[:-1], at) if self.scope else ()
            is_first = not self.quote and token in (";", ";;", "&", "|", "{", "(", ")", "then", "do", "else")
