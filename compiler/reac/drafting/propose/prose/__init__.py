"""Proposers for rich text, and for the documents and slides that hold it."""

from reac.drafting.example import Proposer
from reac.drafting.propose.prose import additions, frames, layout, lists, looks, rewording

PROPOSERS: tuple[Proposer, ...] = (
    layout.page_numbers,
    layout.table_places,
    layout.page_breaks,
    additions.new_document,
    additions.new_members,
    rewording.rewordings,
    frames.moved_shapes,
    lists.list_styles,
    looks.restylings,
)
