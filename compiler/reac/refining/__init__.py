"""Changing a task as little as makes it right about its labelled states."""
