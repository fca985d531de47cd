"""What comparisons do not see of a Markdown file."""

import hashlib
import io

from reac.formats.markdown.reader.view import markdown_view


def markdown_unread(data: bytes) -> dict[str, str]:
    # Alignments are ASCII, so any code page that has every byte will do.
    tables = markdown_view(io.BytesIO(data), "latin-1")["tables"]
    sides = [[table["alignments"].get(name) for name in table["columns"]] for table in tables if "alignments" in table]
    return {"the alignment of its tables' columns": hashlib.sha256(repr(sides).encode()).hexdigest()} if sides else {}
