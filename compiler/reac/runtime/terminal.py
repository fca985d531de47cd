"""Other people's text on a terminal."""

import re

# Control characters, line separators and marks of direction. `isprintable` differs between Pythons.
TERMINAL_CONTROLS = "[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]"


def printable(text: str) -> str:
    """One line, in which a name that an agent chose is shown and not obeyed."""
    return re.sub(TERMINAL_CONTROLS, lambda control: ascii(control[0])[1:-1], text)
