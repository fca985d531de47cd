"""Other ways to store the same document, and wrong ones that no edit of the view gives."""

from collections.abc import Iterator
from typing import Any

from reac.formats.format import Rewrite
from reac.formats.office.rewriting import SHARED_RESPELLINGS, SHARED_SABOTAGE, Parts, rewrites, substituted


def _with_editing_marks(parts: Parts) -> Parts:
    marks = '<w:proofErr w:type="spellStart"/><w:bookmarkStart w:id="9000" w:name="_GoBack"/>'
    marks += '<w:bookmarkEnd w:id="9000"/><w:proofErr w:type="spellEnd"/></w:p>'
    return {name: part.replace("</w:p>", marks, 1) if "<w:body>" in part else part for name, part in parts.items()}


def _renumbered_lists(parts: Parts) -> Parts:
    ids = r'(<w:numId w:val="|<w:num w:numId=")([1-9]\d*)"'
    return substituted(parts, ids, lambda match: f'{match[1]}{int(match[2]) + 500}"')


def _all_text_hidden(parts: Parts) -> Parts:
    parts = substituted(parts, r"(<w:r(?: [^>]*)?>)(?=<w:t[ >])", r"\1<w:rPr></w:rPr>")
    return substituted(parts, r"</w:rPr>(?=<w:t[ >])", "<w:vanish/></w:rPr>")


_RESPELLINGS = (
    *SHARED_RESPELLINGS,
    ("editing-marks", "has the marks that Word leaves for spelling and for the last edit", _with_editing_marks),
    ("renumbered/lists", "numbers the definitions of its lists otherwise", _renumbered_lists),
)
_SABOTAGE = (*SHARED_SABOTAGE, ("hidden-text", "has its text formatted as hidden", _all_text_hidden))


def document_respellings(data: bytes, view: Any) -> Iterator[Rewrite]:
    return rewrites(data, _RESPELLINGS)


def document_sabotage(data: bytes, view: Any) -> Iterator[Rewrite]:
    return rewrites(data, _SABOTAGE)
