"""Comparing large sheets by blocks of cells, so that only the blocks that differ are held and compared."""

from __future__ import annotations

import hashlib
import marshal
import unicodedata
from typing import Any, Callable, Container, Iterable, Iterator

from reac.formats.sheets.reader.meaning import streamed_meaning
from reac.formats.sheets.reader.workbook import within_memory


def cell_blocks(cells: Iterable[tuple[str, Any]], starts: Container[str]) -> Iterator[dict[str, Any]]:
    """A new block begins at each of the addresses in `starts`, so that an added cell moves no later block."""
    block: dict[str, Any] = {}
    for address, cell in cells:
        if address in starts and block:
            yield block
            block = {}
        block[address] = cell
    yield block


def cell_block_digest(block: dict[str, Any]) -> str:
    # Version 2 of marshal writes equal values alike. Were that to change, blocks would only be compared in full.
    return hashlib.sha256(marshal.dumps(block, 2)).hexdigest()[:32]


def cells_outside(cells: Iterable[tuple[str, Any]], blocks: list[Any]) -> tuple[dict[str, Any], set[str]]:
    """The cells that are in none of these blocks, and the digests of the blocks that were met."""
    starts, digests = {start for start, _, _ in blocks}, {digest for _, digest, _ in blocks}
    outside, met = {}, set()
    for block in cell_blocks(cells, starts):
        digest = cell_block_digest(block)
        if digest in digests:
            met.add(digest)
        else:
            outside.update(block)
    return outside, met


def without_equal_blocks(reference: Any, view: Any, unpack: Callable[[str], Any]) -> tuple[Any, Any]:
    meaning = streamed_meaning(view)
    names = {unicodedata.normalize("NFC", sheet["name"]) for sheet in view["sheets"]}
    # Of two sheets with one name, either might be compared with the reference's.
    may_skip = len(names) == len(view["sheets"])
    blocks = {sheet["name"]: sheet["cells"] for sheet in reference["sheets"] if isinstance(sheet["cells"], list)}
    met: dict[str, set[str]] = {}
    for sheet in meaning["sheets"]:
        if may_skip and sheet["name"] in blocks:
            sheet["cells"], met[sheet["name"]] = cells_outside(sheet["cells"], blocks[sheet["name"]])
        else:
            sheet["cells"] = dict(sheet["cells"])
    wanted_sheets = []
    for sheet in reference["sheets"]:
        cells = {} if sheet["name"] in blocks else sheet["cells"]
        for _, digest, packed in blocks.get(sheet["name"], ()):
            if digest not in met.get(sheet["name"], ()):
                cells.update(unpack(packed))
        wanted_sheets.append({**sheet, "cells": cells})
    return {**reference, "sheets": wanted_sheets}, meaning


def differing_cells(reference: Any, view: Any, unpack: Callable[[str], Any]) -> Any:
    """The reference's meaning and the view's, without the blocks of cells that are the same in both.

    In `reference`, a large sheet's `cells` are a list of blocks: each is its first address, its digest (None if it
    must be compared) and its packed cells.
    """
    return within_memory(without_equal_blocks, reference, view, unpack)
