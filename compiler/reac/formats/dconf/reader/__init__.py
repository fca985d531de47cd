"""The reader of dconf databases, which is linked into verify.py."""
