"""Reading Markdown: its lines, and its tables."""
