"""Proposers for rich text, and for the documents and slides that hold it."""

from reac.drafting.example import Proposer

PROPOSERS: tuple[Proposer, ...] = ()
