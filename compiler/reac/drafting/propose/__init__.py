"""Proposers, which list the readings of a change. They ask its shape, and never read the prompt or decide."""
