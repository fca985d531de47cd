"""What differs between two states: file by file, edit by edit, and as a person would count the changes.

Nothing here reads the prompt, or has a view on what is noise.
"""
