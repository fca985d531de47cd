"""Number formats in one spelling. Programs rewrite a format's quotes, padding, case and locale at every save."""

from __future__ import annotations

import re

FORMAT_TOKEN = r'(?is)"[^"]*"?|[\\_*].|\[[^\]]*\]?|general|am/pm|a/p|e[-+]|.'


def format_literal(text: str) -> str:
    """Text in a format: letters and digits in quotes, the rest bare."""
    text = re.sub(" +", " ", text).replace('"', "''")
    return re.sub(r"[A-Za-z0-9#?@*_;\\\[\]]+", r'"\g<0>"', text)


def format_token(token: str) -> tuple[bool, str]:
    """Whether a token is shown as it is, and its text."""
    if token[0] == '"':
        return True, token.strip('"')
    if len(token) == 2 and token[0] in "\\_*":
        return True, token[1] if token[0] == "\\" else " "
    if token[:2] == "[$":
        return True, token[2:].rstrip("]").partition("-")[0]
    if token[0] == "[":
        is_elapsed_time = not token.strip("[]hmsHMS")
        return False, token.lower() if is_elapsed_time else "[" + token[1:].capitalize()
    if len(token) > 1:
        return False, "General" if token.lower() == "general" else token.upper()
    if token in "0123456789#?@;dmyhsDMYHS":
        return False, token.lower()
    return True, token


def spell_number_format(code: str) -> str:
    """A format of Excel's syntax without padding or locale; "" for General."""
    if re.match(r"(?i)\[\$-(f800|x-sysdate)\]", code):
        code = "dddd, mmmm d, yyyy"
    spelled = literal = ""
    for token in re.findall(FORMAT_TOKEN, code[:1000]):
        is_literal, text = format_token(token)
        if is_literal:
            literal += text
        else:
            spelled += format_literal(literal) + text
            literal = ""
    return tidied_format(spelled + format_literal(literal))


def tidied_format(code: str) -> str:
    # Spaces round a section, and between a colour and a sign.
    code = re.sub(r" *; *|(\]) +(?=[($-])", lambda match: match[1] or ";", code).strip()
    # The padding after the dash that stands for zero in an accounting format.
    code = re.sub(r"-(\?\?|#)(?= *(;|$))", "-", code)
    code = re.sub(r"\[([hms])+\]", r"[\1]", code)
    code = re.sub(r"(?<![#0?,])#[#,]*(0*)", lambda match: format_digits(match[0], len(match[1])), code)
    if code.endswith(";@") and code.count(";") in (1, 3):
        code = code[:-2]
    return "" if code in ("General", '"TRUE";"TRUE";"FALSE"') else code


def format_digits(written: str, zeros: int) -> str:
    """The digits before the point, of which only grouping, the count of zeros and the commas that scale show."""
    placeholders = written.rstrip(",")
    scaling = written[len(placeholders) :]
    if "," not in placeholders:
        return ("0" * zeros or "#") + scaling
    digits = ("0" * zeros).rjust(4, "#")
    return digits[:-3] + "," + digits[-3:] + scaling
