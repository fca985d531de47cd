"""The requests of a prompt that no changed document accounts for, and so may be about a setting."""

import re
from collections.abc import Sequence

from reac.drafting.edits import FileChange
from reac.drafting.prompt import Prompt, words

_EDITING = re.compile(
    r"\W*(please )?(add|append|insert|write|type|delete|remove|replace|find|sort|rename|move|copy|open|save|export"
    r"|print|close|quit|exit|keep|leave|do not|don't)\b"
)
# How a person asks for what a program names otherwise.
_SYNONYMS = {
    r"bigger|larger|smaller|enlarge|shrink|magnif\w+|zoom": "size zoom scale font",
    r"dark(er)?|light(er)?|night": "theme scheme dark",
    r"louder|quieter|mute|silence": "volume mute sound",
    r"typeface|monospaced?": "font",
    r"english|french|german|spanish|italian|japanese|chinese": "language locale lang",
}
_STYLED_FORMATS = ("sheets", "document", "slides", "xml")
_MOST_EDITS = 200


def other_requests(prompt: Prompt, documents: Sequence[FileChange]) -> list[Prompt]:
    """Empty unless another clause does account for the documents."""
    shown = Prompt(" ".join(_changed_text(change) for change in documents))
    names = [change.path.rpartition("/")[2].casefold() for change in documents]
    is_styled = any(change.format in _STYLED_FORMATS for change in documents)
    others, is_explained = [], False
    for text in re.split(r"[,;:]\s|\.\s|\b(?:and|also|plus|then)\b", prompt.text):
        clause = Prompt(text)
        is_shown = bool(clause.stems & shown.stems)
        is_named = any(name in text for name in names)
        is_explained |= is_shown or (is_named and not re.match(r"\W*(in|open)\b", text))
        if not (is_shown or is_named or _EDITING.match(text) or (is_styled and clause.styles_things)):
            meant = (named for said, named in _SYNONYMS.items() if re.search(rf"\b({said})\b", clause.instruction))
            others.append(Prompt(" ".join([clause.instruction, *meant])))
    return others if is_explained else []


def asks_for(requests: Sequence[Prompt], name: str) -> bool:
    return bool(words(name)) and any(request.share(name) >= 0.5 for request in requests)


def _changed_text(change: FileChange) -> str:
    """The words that came or went, in the edits that are text."""
    found: set[str] = set()
    for edit in change.edits[:_MOST_EDITS]:
        sides = (side.get("text") if isinstance(side, dict) else side for side in (edit.before, edit.after))
        old, new = (set(words(side)) if isinstance(side, str) else set() for side in sides)
        found |= old ^ new
    return " ".join(found)
