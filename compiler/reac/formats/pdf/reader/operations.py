"""The operations of a page's content. Operands stay as written, since most belong to drawing that is not read."""

from __future__ import annotations

import re
from typing import Iterator

from reac.formats.pdf.reader.syntax import PDF_STRING_LIMIT, PdfBudget, damaged_pdf, pdf_name, pdf_number, pdf_string_at
from reac.runtime.failure import Fail

# A string with no brackets inside it. The bounds keep the matcher's own memory small.
PDF_FLAT_STRING = rb"\([^()\\]*(?:\\.[^()\\]*){0,4096}\)|<[^<>]*>"
# Operands; then an operator, or what interrupts them: a constant, a picture, a comment or a string that is not flat.
PDF_OPERATION = re.compile(
    rb"((?:[^A-Za-z'\"(/<%]+|/[^\s\0()<>\[\]{}/%]*|<<|" + PDF_FLAT_STRING + rb"){0,4096})"
    rb"(?:(true|false|null|ID(?![A-Za-z01*])|%[^\r\n]*|[(<])|([A-Za-z'\"][A-Za-z01*]{0,4})|)",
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
            operands, interruption, operator = match.groups()
            # As `budget.spend`, without a call for each operation.
            budget.steps_left -= 1 + (len(operands) >> 5)
            if budget.steps_left < 0:
                budget.spend()
            if len(pending) + len(operands) > PDF_STRING_LIMIT:
                raise Fail("limit", "is over the limit of 4 MiB for one drawing operation")
            if operator:
                if pending:
                    operands = bytes(pending + operands)
                    pending.clear()
                yield operator, operands
            elif interruption in (b"(", b"<"):
                string, at = pdf_string_at(content, match.end() - 1, budget)
                pending += operands + b"<" + string.hex().encode() + b">"
                break
            elif interruption == b"ID":
                end = PDF_INLINE_END.search(content, match.end())
                if not end:
                    raise damaged_pdf("an inline picture does not end")
                yield interruption, content[match.end() : end.start()]
                at = end.end()
                pending.clear()
                break
            else:
                pending += operands
                if interruption:
                    pending += b" " if interruption.startswith(b"%") else interruption
        else:
            return


def pdf_operand_numbers(operands: bytes, count: int) -> list[float]:
    """The last `count` numbers, with zeros for those that are missing."""
    tokens = operands.split()[-count:]
    try:
        numbers = list(map(float, tokens))
    except ValueError:
        numbers = list(map(pdf_number, tokens))
    return numbers if len(numbers) == count else [0.0] * (count - len(numbers)) + numbers


def pdf_operand_name(operands: bytes) -> str:
    return pdf_name(b"".join(operands.rpartition(b"/")[2].split()[:1]))
