"""Probes: copies of a workbook's inputs, perturbed at compile time, that tell a right formula from a coincidence.

`precedents` and `tracing` find what the reference's formulas read and how they use it, `columns` sorts those cells into
columns of like values, `perturbations` and `boundaries` change them, and `making` records the reference's results.
`reader/calculation/probing.py` runs them in the verifier.
"""

from reac.formats.sheets.probes.making import make_probes, make_rule_probes

__all__ = ["make_probes", "make_rule_probes"]
