"""task.json to a frozen Task: the schema, the refusals that need no state, and their diagnostics."""
