"""The blocks of a script, and which of its lines depend on each other."""

import re
from collections.abc import Sequence

# The lines that opened the blocks round a place, the outermost first.
Scope = tuple[int, ...]

_COMMENT = re.compile(r"\s*(#(?!!|include|define)|;(?!;)|//)")
_TOKEN = re.compile(r"""\\.|<<-?\s*\\?['"]?[A-Za-z_]\w*['"]?|;;|[\w$./=-]+#*|\S""")
_QUOTES = ("'", '"', "`")
_OPENERS = ("if", "case", "for", "while", "until", "select")
_CLOSERS = ("fi", "esac", "done", "end", "endif")
_BRANCHES = ("else", "elif", "elseif")
_BEFORE_A_COMMAND = (";", ";;", "&", "|", "{", "(", ")", "then", "do", "else")
_GOES_ON = re.compile(r"(\\|&&|\||\(\))\s*$|^\s*@|^\s*function \w+\s*$")
_FOLLOWS_ON = re.compile(r"\s*(\{|(else|elif|except|finally|then|do)\b)")

_DEFINITION = re.compile(r"\s*(alias|export|set|shopt|setopt|unset|unalias|import|from|abbr|bind\w*)\s|\s*\w+=")
_DEFINED_NAME = re.compile(
    r"\b(\w+) ?\+?=(?!=)|\b(?:def|class|function|import|as|unset|unalias|set(?: -\w+)+) (\w+)|^(\w+) ?\(\)",
    re.MULTILINE,
)
_FUNCTION = re.compile(r"\s*(def |async def |class |function |@|\w+ ?\(\) *\{|[{}]\s*$)")
_JUMP = re.compile(r"\s*(exit|return|exec|cd|sys\.exit)\b")


def is_comment(line: str) -> bool:
    return bool(_COMMENT.match(line))


def follows_on(line: str) -> bool:
    """Whether it carries on the statement before it, as `else` does."""
    return bool(_FOLLOWS_ON.match(line))


def is_definition(line: str) -> bool:
    """Of a variable, an alias or an option."""
    return bool(_DEFINITION.match(line))


def only_defines(line: str) -> bool:
    """The same, or of a function."""
    return is_definition(line) or bool(_FUNCTION.match(line))


def is_jump(line: str) -> bool:
    """Whether the lines after it run in another folder, or not at all."""
    return bool(_JUMP.match(line))


def are_dependent(one: str, other: str) -> bool:
    """Whether either defines a name that the other holds."""
    return _defines_a_name_in(one, other) or _defines_a_name_in(other, one)


def _defines_a_name_in(definer: str, user: str) -> bool:
    defined = {name for groups in _DEFINED_NAME.findall(definer) for name in groups if name}
    return not defined.isdisjoint(re.findall(r"\w+", user))


def script_scopes(lines: Sequence[str]) -> list[Scope | None]:
    """For the place before each line, and after the last. None within a statement, and before a shebang."""
    reader = _BlockReader()
    has_shebang = bool(lines) and lines[0].startswith("#!")
    scopes: list[Scope | None] = [None if has_shebang else ()]
    for index, line in enumerate(lines):
        reader.read(index, line)
        goes_on = _GOES_ON.search(line) and not is_comment(line)
        scopes.append(None if reader.quote or reader.here_mark or goes_on else reader.scope)
    return scopes


class _BlockReader:
    """Follows the shell's blocks and here-documents, and the brackets and quotes of most languages."""

    def __init__(self) -> None:
        self.scope: Scope = ()
        self.quote = ""
        self.here_mark = ""

    def read(self, index: int, line: str) -> None:
        if self.here_mark:
            if line.strip() == self.here_mark:
                self.here_mark = ""
        elif self.quote or not is_comment(line):
            self._read_tokens(index, line)

    def _read_tokens(self, index: int, line: str) -> None:
        # Where a colon opens a block, as in Python, its indent closes it and no keyword does.
        starts_command = not line.rstrip().endswith(":")
        parentheses = 0
        for token in _TOKEN.findall(line):
            keyword = token if starts_command else ""
            if self.quote:
                self.quote = "" if token == self.quote else self.quote
            elif token in _QUOTES:
                self.quote = token
            elif token == "#":
                break
            elif token.startswith("<<") and "<<<" not in line:
                self.here_mark = token.strip("<-\\'\" \t")
            elif token in ("{", "(", "[") or keyword in _OPENERS:
                self.scope = (*self.scope, index)
                parentheses += token == "("
            elif token == ")" and not parentheses and line.strip()[0] != ")":
                # A pattern of `case` has no opening parenthesis.
                self._branch(index)
            elif token in ("}", ")", "]") or keyword in _CLOSERS:
                self.scope = self.scope[:-1]
                parentheses -= token == ")" and parentheses > 0
            elif token == ";;" or keyword in _BRANCHES:
                self._branch(index)
            starts_command = not self.quote and token in _BEFORE_A_COMMAND

    def _branch(self, index: int) -> None:
        if self.scope:
            self.scope = (*self.scope[:-1], index)
