"""Proposers for rich text, and for the documents and slides that hold it."""

from reac.drafting.example import Proposer
from reac.drafting.propose.prose import additions, layout, looks

PROPOSERS: tuple[Proposer, ...] = (
    layout.page_numbers,
    layout.table_places,
    layout.page_breaks,
    additions.new_document,
    additions.new_members,
    looks.restylings,
)
