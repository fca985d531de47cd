"""A Task against its states: fixing formats, loading references, and the refusals that need a state."""
