"""Small helpers for the text that people read."""


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def escaped(text: str, *, but: str = "") -> str:
    """The text with each invisible character spelled as an escape, except those in `but`.

    An agent's text may hold terminal controls, direction marks and lone surrogates. They are shown, not obeyed.
    """
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() or char in but else ascii(char)[1:-1] for char in text)
