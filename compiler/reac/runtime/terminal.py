"""Other people's text on a terminal."""

# Control characters, line separators and marks of direction. `isprintable` differs between Pythons.
TERMINAL_CONTROLS = (
    *range(0x20),
    *range(0x7F, 0xA0),
    0x61C,
    0x200E,
    0x200F,
    *range(0x2028, 0x202F),
    *range(0x2066, 0x206A),
)
TERMINAL_ESCAPES = {code: ascii(chr(code))[1:-1] for code in TERMINAL_CONTROLS}


def printable(text: str) -> str:
    """One line, in which a name that an agent chose is shown and not obeyed."""
    return text.translate(TERMINAL_ESCAPES)
