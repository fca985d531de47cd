"""The formats: a folder for each, with its `Signature` (in `__init__.py`), `Format`, reader and writer.

A folder's `reader.py`, or all of its `reader/`, is linked into verify.py and keeps the rules of `reac.runtime`.
"""
