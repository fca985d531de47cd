"""OSWorld's example files, as tasks."""
