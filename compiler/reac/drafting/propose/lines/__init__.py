"""Proposers for text: lists, notes, scripts and settings that are known only as lines."""

from reac.drafting.example import Proposer
from reac.drafting.propose.lines.edited import edited_text
from reac.drafting.propose.lines.new import new_text

PROPOSERS: tuple[Proposer, ...] = (edited_text, new_text)
