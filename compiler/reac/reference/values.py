"""Checks on what a pointer names."""

from typing import Any

from reac.formats.documents import Document
from reac.formats.source import has_places
from reac.formats.xml.reader import XmlView
from reac.reference.counts import expect_count
from reac.reference.matching import fits
from reac.reference.places import is_element, resolve, selects, whole_text
from reac.reference.truncation import decided_value, has_cut_entry, is_cut, undecided
from reac.runtime.failure import Fail
from reac.runtime.values import ABSENT, shown
from reac.states.state import State
from reac.task import model
from reac.task.matchers import Matcher

_NOTHING = Document("absent", ABSENT)


def pointable(source: model.Source, state: State, *, whole: bool = False) -> Document:
    """The view that a pointer goes into. With `whole`, it must leave nothing out."""
    document = state.document(source) or _NOTHING
    if not has_places(document.format):
        raise Fail("format", "reads as text, which a pointer cannot go into; it may no longer parse")
    if whole and (is_cut(document) or has_cut_entry(document)):
        raise undecided()
    return document


def expect_fit(found: Any, matcher: Matcher, place: str, view: Any = ABSENT) -> str:
    description = f"has {shown(found)} at {place}" if place else f"is {shown(found)}"
    if not fits(found, matcher, view):
        raise Fail("missing" if found is ABSENT else "differs", f"{description}; wanted {shown(matcher.written)}")
    return description


def required(found: Any, place: str) -> Any:
    if found is ABSENT:
        raise Fail("missing", f"has no value at {place}" if place else "does not exist")
    return found


def value(check: model.Value, state: State) -> str:
    document = pointable(check.source, state, whole=check.matcher.reads_view)
    found = decided_value(document, check.pointer.steps)
    if found is ABSENT:
        # Only a key that is left out of something that is there may count as empty or false.
        required(resolve(document.view, check.pointer.steps[:-1]), check.pointer.text)
    return expect_fit(found, check.matcher, check.pointer.text, document.view)


def value_absent(check: model.ValueAbsent, state: State) -> str:
    found = decided_value(pointable(check.source, state), check.pointer.steps)
    if found is not ABSENT:
        raise Fail("present", f"has {shown(found)} at {check.pointer.text}; wanted no value")
    return f"has no value at {check.pointer.text}"


def _attribute_values(element: Any, attribute: str) -> list[str]:
    own = [element["attributes"][attribute]] if attribute in element["attributes"] else []
    return own + [v for child in element["children"] if is_element(child) for v in _attribute_values(child, attribute)]


def text(check: model.Text, state: State) -> str:
    document = pointable(check.source, state)
    steps = check.pointer.steps
    found = required(decided_value(document, steps), check.pointer.text)
    if check.source.record and check.source.record.text:
        whole = check.source.record.text(found)
    elif not isinstance(resolve(document.view, steps[:3] if steps[0] == "entries" else ()), XmlView):
        raise Fail("format", "is not XML there, and text checks need XML")
    elif check.attribute is None:
        whole = whole_text(found)
    elif is_element(found):
        whole = "".join(_attribute_values(found, check.attribute))
    else:
        raise Fail("format", "has no element there, which text_attribute needs")
    return expect_fit(whole, check.matcher, check.pointer.text)


def member_count(check: model.MemberCount, state: State) -> str:
    found = required(decided_value(pointable(check.source, state), check.pointer.steps), check.pointer.text)
    if not isinstance(found, list):
        raise Fail("format", f"has {shown(found)} at {check.pointer.text or 'its top'}; wanted an array")
    count = sum(check.matching is None or selects(check.matching, member) for member in found)
    return expect_count(count, check.bounds, check.counted)
