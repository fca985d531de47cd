"""Proposers for files and folders as wholes: those that came, went or moved, and the names of new ones."""

# More files than this with one fate are checked by their folder.
MOST_NAMED = 8
