"""The reader of sound and video files, which is linked into verify.py."""
