"""The reader of DXF drawings, which is linked into verify.py."""
