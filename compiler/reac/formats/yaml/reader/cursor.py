"""A place in YAML text, and the white space and comments between its tokens."""

from __future__ import annotations

import re

from reac.runtime.failure import Fail

YAML_MARKER = r"(?:---|\.\.\.)[ \t\n]"


class YamlCursor:
    """`skip` moves to the next token, and notes how it lies in its line.

    `indent` counts the spaces that open that line. It is -1 where a document ends, which closes every block.
    """

    def __init__(self, text: str) -> None:
        self.ends_in_break = text.endswith("\n")
        self.text = text if self.ends_in_break else text + "\n"
        self.at = self.line_start = self.indent = 0
        self.starts_line = self.follows_tab = False
        self.skipped_to = -1
        self.gap = re.compile(r"[ \t\n]*(?:(?<![^ \t\n])#[^\n]*[ \t\n]*)*").match
        self.marker = re.compile(YAML_MARKER).match

    def invalid(self, what: str) -> Fail:
        line = self.text.count("\n", 0, min(self.at, len(self.text) - 1)) + 1
        return Fail("unreadable", f"is not valid YAML: line {line} has {what}")

    def peek(self) -> str:
        return self.text[self.at : self.at + 1]

    def sees(self, indicator: str, followers: str = " \t\n") -> bool:
        return self.text.startswith(indicator, self.at) and self.text[self.at + len(indicator)] in followers

    def take(self, pattern: str) -> re.Match[str] | None:
        match = re.compile(pattern).match(self.text, self.at)
        if match:
            self.at = match.end()
        return match

    def skip(self) -> None:
        if self.at == self.skipped_to:
            return
        text, start = self.text, self.at
        gap = self.gap(text, start)
        self.at = self.skipped_to = gap.end() if gap else start
        last_break = text.rfind("\n", max(start - 1, 0), self.at)
        self.starts_line = last_break >= 0 or start == 0
        if self.starts_line:
            start = self.line_start = last_break + 1
        blank = text[start : self.at]
        self.follows_tab = "\t" in blank
        if self.starts_line:
            is_end = self.at == len(text) or self.marker(text, start)
            self.indent = -1 if is_end else len(blank) - len(blank.lstrip(" "))

    def skip_in_flow(self, least_indent: int) -> None:
        self.skip()
        if self.starts_line and self.indent < 0:
            raise self.invalid("a bracket that is never closed")
        # The specification wants a closing bracket indented too, but people do not, and programs let it pass.
        if self.starts_line and self.indent < least_indent and self.peek() not in "]}":
            raise self.invalid("too little indentation inside brackets")

    def continues_block(self, column: int) -> bool:
        """Whether the next line holds another entry of the block at that column."""
        self.skip()
        if not self.starts_line:
            raise self.invalid("more text after a value")
        if self.indent >= 0 and self.follows_tab:
            raise self.invalid("a tab in its indentation")
        if self.indent > column:
            raise self.invalid("indentation that fits no block")
        return self.indent == column
