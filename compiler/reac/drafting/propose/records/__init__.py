"""Proposers for rows, records, elements and items: the members that an array gained or lost."""

from reac.drafting.example import Proposer
from reac.drafting.propose.records.proposer import members
from reac.drafting.propose.records.row_ids import renumbering, rewritten_settings

PROPOSERS: tuple[Proposer, ...] = (renumbering, rewritten_settings, members)
