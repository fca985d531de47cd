"""Lines that override each other, so that their order matters."""

import re
from collections.abc import Sequence
from fnmatch import fnmatchcase
from itertools import product

from reac.drafting.propose.lines.outline import Outline, label

_WILDCARD = re.compile(r"[*?[\\]")
_STANZA_FOR_MANY = re.compile(r"(?i)\s*(match\s|host\s.*[*?])")


def meets_an_exception(text: Outline, new: Sequence[str]) -> bool:
    """Whether a new pattern is an exception such as `!keep.log`, or may fit the same file as one."""
    if not text.has_patterns:
        return False
    exceptions = [line[1:] for line in text.lines if line.startswith("!")]
    return any(line.startswith("!") for line in new) or any(_may_overlap(*pair) for pair in product(new, exceptions))


def _may_overlap(first: str, second: str) -> bool:
    """Whether a name in one path may be a name in the other."""
    names = (pattern.lower().strip("/ ").split("/") for pattern in (first, second))
    for one, other in product(*names):
        are_both_wild = _WILDCARD.search(one) and _WILDCARD.search(other)
        if are_both_wild or fnmatchcase(one, other) or fnmatchcase(other, one):
            return True
    return False


def rival_options(text: Outline, stanza: Sequence[str]) -> list[int]:
    """The lines that may set one of a new stanza's options for the same host."""
    options = {_name(line) for line in stanza[1:]}
    hosts = set(stanza[0].split()[1:])
    rivals = []
    may_apply = True
    for index, line in enumerate(text.lines):
        if _name(line) in ("host", "match"):
            is_for_many = any(map(_STANZA_FOR_MANY.match, (line, stanza[0])))
            may_apply = is_for_many or not hosts.isdisjoint(line.split()[1:])
        elif may_apply and _name(line) in (*options, "include"):
            rivals.append(index)
    return rivals


def free_options(text: Outline, block: Sequence[str]) -> Sequence[str]:
    """The options of a block that is one whole stanza, if their order means nothing."""
    names = list(map(_name, block))
    is_one_stanza = text.has_stanzas and names[:1] == ["host"] and {"match", "include"}.isdisjoint(names)
    return block[1:] if is_one_stanza and len(set(names)) == len(names) else ()


def _name(line: str) -> str:
    return label(line.strip()).lower()
