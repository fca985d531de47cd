"""The operations of a page's content. Operands stay as written, since most belong to drawing that is not read."""

from __future__ import annotations

import math
import re
from functools import lru_cache
from typing import Iterator, Sequence

from reac.formats.pdf.reader.syntax import PDF_STRING_LIMIT, PdfBudget, damaged_pdf, pdf_name, pdf_number, pdf_string_at
from reac.runtime.failure import Fail

# A string with no brackets inside it. The bounds keep the matcher's own memory small.
PDF_FLAT_STRING = rb"\([^()\\]*(?:\\.[^()\\]*){0,4096}\)|<[^<>]*>"
PDF_OPERATION = re.compile(
    rb"((?:[^A-Za-z'\"(/<%]+|/[^\s\0()<>\[\]{}/%]*|<<|" + PDF_FLAT_STRING + rb"){0,4096})"
    rb"([A-Za-z'\"][A-Za-z01*]{0,4}|%[^\r\n]*|[(<]|)",
    re.DOTALL,
)
PDF_TEXT_OPERAND = re.compile(PDF_FLAT_STRING + rb"|[-+.\d]{1,64}", re.DOTALL)
# The end of an inline picture, which its bytes may hold by chance, but hardly with plain text after it.
PDF_INLINE_END = re.compile(rb"EI(?=\s[\s!-~]{9}|\s[\s!-~]{0,8}\Z|\Z)")


def pdf_operations(content: bytes, budget: PdfBudget) -> Iterator[tuple[bytes, bytes]]:
    """Each operator with its operands. An inline picture is the operator `ID`, with its bytes."""
    at = 0
    pending = bytearray()
    while at < len(content):
        for match in PDF_OPERATION.finditer(content, at):
            operands, operator = match.groups()
            budget.steps_left -= 1 + (len(operands) >> 5)
            if budget.steps_left < 0:
                budget.spend()
            if len(pending) + len(operands) > PDF_STRING_LIMIT:
                raise Fail("limit", "is over the limit of 4 MiB for one drawing operation")
            if operator in (b"(", b"<"):
                string, at = pdf_string_at(content, match.end() - 1, budget)
                pending += operands + b"<" + string.hex().encode() + b">"
                break
            if operator == b"ID":
                end = PDF_INLINE_END.search(content, match.end())
                if not end:
                    raise damaged_pdf("an inline picture does not end")
                yield operator, content[match.end() : end.start()]
                at, pending = end.end(), bytearray()
                break
            if operator in (b"", b"true", b"false", b"null") or operator[0] == 37:
                pending += operands + (b" " if operator[:1] == b"%" else operator)
            elif pending:
                yield operator, bytes(pending + operands)
                pending = bytearray()
            else:
                yield operator, operands
        else:
            return


def pdf_product(first: Sequence[float], then: Sequence[float]) -> tuple[float, ...]:
    a, b, c, d, e, f = first
    g, h, i, j, k, m = then
    return a * g + b * i, a * h + b * j, c * g + d * i, c * h + d * j, e * g + f * i + k, e * h + f * j + m


@lru_cache(maxsize=64)
def pdf_baseline(a: float, b: float, c: float, d: float, is_backwards: bool) -> tuple[float, float, int, float] | None:
    """The direction in which a matrix sets text, as a unit step and in degrees, and its scale across the line."""
    scale = math.sqrt(a * a + b * b)
    if not (1e-9 < scale < 1e9 and abs(c) + abs(d) < 1e12):
        return None
    across, up = (-a / scale, -b / scale) if is_backwards else (a / scale, b / scale)
    return across, up, round(math.degrees(math.atan2(up, across))) % 360, (a * d - b * c) / scale


def pdf_operand_numbers(operands: bytes, count: int) -> list[float]:
    """The last `count` numbers, with zeros for those that are missing."""
    numbers = list(map(pdf_number, operands.split()[-count:]))
    return numbers if len(numbers) == count else [0] * (count - len(numbers)) + numbers


def pdf_operand_name(operands: bytes) -> str:
    return pdf_name(b"".join(operands.rpartition(b"/")[2].split()[:1]))
