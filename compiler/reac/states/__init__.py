"""States: homes, captures and served replies."""
