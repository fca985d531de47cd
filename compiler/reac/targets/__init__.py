"""One module a harness, and writing what it builds into a folder safely."""
