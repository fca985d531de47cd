"""Spreadsheet formulas."""
