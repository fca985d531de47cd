"""The formats: a folder for each, which holds its `Format` record, its shape, its reader and its writer.

A folder's `reader.py`, or all of its `reader/`, is linked into verify.py and keeps the rules of `reac.runtime`.
"""
