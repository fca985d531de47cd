"""Reading .pptx and .odp presentations."""
