"""Proposers for grids, and for the workbooks that hold them."""

from reac.drafting.example import Proposer

PROPOSERS: tuple[Proposer, ...] = ()
