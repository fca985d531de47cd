"""Each pass is a function from a Program to a Program with the same verdicts on a folder."""
