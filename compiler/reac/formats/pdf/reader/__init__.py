"""The linked reader of PDF files."""
