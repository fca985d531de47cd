"""Proposers for workbooks. `book` pairs the sheets, and `proposer` gathers the choices of each kind."""

from reac.drafting.example import Proposer
from reac.drafting.propose.workbooks.proposer import workbook

PROPOSERS: tuple[Proposer, ...] = (workbook,)
