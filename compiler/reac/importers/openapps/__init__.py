"""OpenApps tasks: each is carried out on a copy of the initial state, and the change becomes checks."""
