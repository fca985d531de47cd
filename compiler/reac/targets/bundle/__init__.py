"""Writing a bundle into a folder safely."""
