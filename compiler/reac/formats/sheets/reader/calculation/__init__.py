"""Calculating a workbook from its view, as Excel does. Linked only into verifiers that need it."""
