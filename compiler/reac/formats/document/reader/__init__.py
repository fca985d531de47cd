"""Reading .docx, .odt and .abw documents."""
