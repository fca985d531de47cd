"""The keys that an application first writes when its window is resized or a file is opened."""

import re
from collections import Counter
from collections.abc import Iterator

from reac.drafting import noise_names as known
from reac.drafting.file_draft import Json
from reac.drafting.prompt import Prompt
from reac.states.state import star_fits

# A pattern frees any value, so none may fit a switch such as `remember_window_size` or `show_recent_files`.
_PATTERNS = {
    known.GEOMETRY: "geometry*,window geometry,main*geometry,*dialog geometry,*window width,*window height,window size,"
    "window pos*,main*window size,main*window pos*,*window x,*window y,maximized,is maximized,window maximized",
    known.RECENT: "recent,recent*s,recent*list,recently*ed,last dir*,last folder*,last file*,last open*",
}
_PARTS = (
    "geometry,window width,window height,window size,window pos,maximized,recent,last dir,last folder,last file,"
    "last open,histories,windowstate,picklist"
)
_SWITCH_STARTS = ("show", "save_", "save-", "max_", "max-", "maxrecent", "enable", "disable", "keep", "clear", "start")
_SWITCH_PARTS = ("remember", "restore")


def _spellings(template: str, settings: set[str]) -> list[str]:
    """The template as this file spells its keys. A group may have capitals where keys do not."""
    marks = Counter(mark for name in settings for mark in set(re.findall(r"[_-]|(?<=[a-z])[A-Z]", name)))
    humps = sum(count for mark, count in marks.items() if mark.isalpha())
    capitals = sum(name[:1].isupper() for name in settings)
    if max(marks["_"], marks["-"]) >= max(humps, capitals):
        return [template.replace(" ", "-" if marks["-"] > marks["_"] else "_")]
    pascal = re.sub(r"\b(?!(s|ed)$)[a-z]", lambda letter: letter[0].upper(), template).replace(" ", "")
    camel = pascal.lstrip("*")[0].lower() + pascal.lstrip("*")[1:]
    return [pascal] if capitals == len(settings) else [pascal, camel] if "*" in template[:1] or capitals else [camel]


def key_patterns(prompt: Prompt, settings: set[str]) -> Iterator[tuple[str, str]]:
    """Each with its reason. None names one of the real `settings`, or anything that the prompt does."""
    # Where a key holds its own section, as `ui.recentFiles` does, the name is what follows that.
    sections = [f"*{mark}" for mark in ".\\" if any(mark in name for name in settings)]
    for reason, templates in _PATTERNS.items():
        for template in templates.split(","):
            is_asked = prompt.share(re.sub(r"(ly)?\*(s|ed|list)$", "", template)) == 1
            for spelled in () if is_asked else _spellings(template, settings):
                for pattern in (spelled, *(section + spelled for section in sections if spelled[0] != "*")):
                    if not any(star_fits(name, pattern.split("*")) for name in settings):
                        yield pattern, reason


def name_matcher(prompt: Prompt, settings: set[str]) -> Json:
    """For the same names, where they are values and no pattern reaches them."""
    parts = [_spellings(part, settings)[0].lower() for part in _PARTS.split(",") if prompt.share(part) < 1]
    free = [part for part in parts if not any(part in name.lower() for name in settings)]
    switches = [*({"starts_with": word} for word in _SWITCH_STARTS), *({"contains": word} for word in _SWITCH_PARTS)]
    fits = {"any_of": [{"contains": part} for part in free], "not": {"any_of": switches}, "ignore_case": True}
    return fits if free else {}
