"""The reader of pictures, which is linked into verify.py."""
