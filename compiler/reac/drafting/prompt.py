"""What a prompt says about which edits matter."""

import functools
import re
from collections.abc import Iterable, Sequence
from typing import Any

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_PLACING = re.compile(
    r"\b(first|last|second|third|fourth|fifth|final|top|bottom|the (very )?(end|start)|beginning|after|before|above"
    r"|below|between|next to|append\w*|prepend\w*|position|(in|this|that|same|the) (\w+ )?order|sorted|alphabetical\w*"
    r"|(line|row) \d+)\b(?![ _-](name|date|time|of (the )?(day|week|month|year)))"
)
_ORDERING = re.compile(r"\b(sort\w*|\w*order\w*|\w*arrange\w*|move\w*|swap\w*|revers\w*|first|last|top|bottom)\b")
_STYLING = re.compile(
    r"\b(bold|italics?|underlin\w+|strike\w*|fonts?|colou?r\w*|highlight\w*|formatt\w+"
    r"|(number|date|time) format|format (?=the|it|as|cell|col)|align\w*|cent(er|re)\w*|borders?"
    r"|fill(ed)? (it )?with|background|shad\w+|currency|percent\w*|decimals?|wrap\w*|\d+ ?(pt|point)|links?|hyperlinks?"
    r"|styled?|size|spacing|indent\w*|bigger|larger|smaller|(super|sub)script|caps|look\w*|match\w*"
    r"|red|green|blue|yellow|orange|grey|gray|purple)\b"
)


def words(name: str) -> list[str]:
    """`lastOpenDir`, `last_open_dir` and `Last open dir` are the same three."""
    return re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", name).lower())


_FILLERS = frozenset(
    words("a an and are as at be by for from i in is it its me my of on or so that the then this to with")
)


def _stem(word: str) -> str:
    return re.sub(r"(?<=...)(ing|ed|es|s|e|ly)$", "", word.replace("our", "or").replace("is", "iz"))


class Prompt:
    """An absent prompt mentions nothing."""

    def __init__(self, text: str | None = None) -> None:
        self.text = (text or "").casefold()
        # What is quoted, and the names of files, are data and give no instruction.
        self.instruction = re.sub(r'"[^"]*"|“[^”]*”|\S*\w/\S+|\S+\.\w{2,8}\b', " ", self.text)
        self.stems = {_stem(word) for word in words(re.sub(r"\S*\w/\S+", " ", text or "")) if word not in _FILLERS}
        self.share = functools.cache(self._share)

    def without_files(self, stand_in: str = " ") -> str:
        return re.sub(r"\S*\w/\S+|\S+\.[a-z]\w{1,7}\b", stand_in, self.text)

    def has_value(self, value: Any) -> bool:
        """Whether the prompt spells the value out."""
        if isinstance(value, bool) or not isinstance(value, str | int | float):
            return False
        text = str(value).casefold().strip().strip("'\"")
        if text not in self.text or text in _FILLERS or text in ("", "true", "false", "yes", "no", "off"):
            return False
        return bool(re.search(rf"(?<![\w/])(?<!\d[.,:-]){re.escape(text)}(?![\w/]|[.,:-]\d)", self.text))

    def has_date(self, value: Any) -> bool:
        """Whether the prompt gives this time, or its day."""
        found = re.search(r"(\d{4}-(\d\d)-(\d\d))([T ]0?(\d+:\d\d))?", str(value))
        if not found or not 1 <= int(found[2]) <= 12:
            return self.has_value(value)
        month, day = _MONTHS[int(found[2]) - 1], int(found[3])
        spelled = re.search(rf"\b{day}(st|nd|rd|th)? (of )?{month}|\b{month}\w* {day}(?!\d)", self.text)
        is_day = bool(spelled) or found[1] in self.text
        # A day in the prompt may be today, so a time to the second counts only if it is given too.
        return found[5] in self.text or (is_day and not re.search(r":\d\d:(?!00)", str(value))) if found[5] else is_day

    def _share(self, name: str) -> float:
        """How much of a name the prompt uses, from 0 to 1."""
        parts = [_stem(word) for word in words(name) if word not in _FILLERS]
        long = [stem for stem in self.stems if len(stem) > 3]
        used = [part in self.stems or sum(len(s) for s in long if s in part) >= 0.7 * len(part) for part in parts]
        return sum(used) / len(parts) if parts else 0

    @property
    def requests(self) -> int:
        """At most how many things it asks for."""
        clauses = re.split(r"[,;:]|\. |\b(?:and|also|plus|then)\b", self.instruction)
        aside = re.compile(
            r"\W*(in\b(?!.*\b(set(?!ting|up)|settings? \w|turn|make|change|add|hide|show))"
            r"|save\b|quit|close|exit|so\b|keep|leave|$)"
        )
        return max(1, sum(not aside.match(clause) for clause in clauses))

    def has_other_numbers(self, values: Iterable[Any]) -> bool:
        """Whether it gives a number that none of these values holds, as when 5 minutes are saved as 300."""
        held = {number for value in values for number in re.findall(r"\d+", str(value))}
        return not held.issuperset(re.findall(r"\d+", self.instruction))

    @property
    def removes_folders(self) -> bool:
        return bool(re.search(r"\b(delete|remove|rename|move|trash)\b[^.]*\b(folder|directory)\b", self.text))

    @property
    def places_things(self) -> bool:
        return bool(_PLACING.search(self.instruction))

    @property
    def places_lines(self) -> bool:
        return bool(re.search(r"\b(first|last|that|the) (line|entry|item)\b|of (the|my) (file|list|\S*rc)", self.text))

    def lists(self, lines: Sequence[str]) -> bool:
        """Whether it speaks of a list, or gives these lines as one: "tea, jam and oil"."""
        last = re.escape(lines[-1].strip().casefold())
        if re.search(rf"\b(and|plus|also)\W+(\w+\W+)?{last}", self.text):
            return True
        return bool(re.search(r"\b(\w*list|to-?dos?|items|tasks|entries|names|words|any order)\b", self.instruction))

    @property
    def gives_passage(self) -> bool:
        """Whether what it adds is one text of several lines."""
        kinds = "haiku|poem|verse|stanza|limerick|lyrics|paragraph|quot(e|ation)|address|signature|steps|block|snippet"
        return bool(
            re.search(rf"\b(this|these|an?|the|my|following)( \w+)? ({kinds})\b(?! (list|book))", self.instruction)
        )

    @property
    def keeps_comments(self) -> bool:
        """Whether a line that is turned off is to stay in the file."""
        pattern = (
            r"\bcomment|\b(not|n't|without|rather than|instead of) (delet|remov)|n't (delet|remov)|\bkeep (it|the line)"
        )
        return bool(re.search(pattern, self.instruction))

    @property
    def sets_options(self) -> bool:
        pattern = r"\b(settings?|preferences?|options?|default|enable|disable|(turn|switch)\b.*\b(on|off)|theme)\b"
        return bool(re.search(pattern, self.instruction))

    @property
    def orders_things(self) -> bool:
        return bool(_ORDERING.search(self.instruction))

    @property
    def copies_things(self) -> bool:
        return bool(re.search(r"\b(like|same|match\w*|cop(y|ies)|duplicate|clone|others?|usual)\b", self.instruction))

    @property
    def minds_formulas(self) -> bool:
        """Whether it says if cells are to hold formulas or plain values."""
        return bool(re.search(r"formula|\bvalues\b", self.instruction))

    @property
    def styles_things(self) -> bool:
        return bool(_STYLING.search(self.instruction))
