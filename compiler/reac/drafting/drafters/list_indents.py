"""Each way of making a paragraph a list item gives it indents of its own."""

from collections.abc import Sequence

from reac.drafting.edits import Edit
from reac.drafting.prompt import Prompt

LIST_INDENT = "the indent that comes with a list, which the prompt does not give"
INDENTS = ("indent_left", "indent_first")


def list_indents(edits: Sequence[Edit], prompt: Prompt) -> list[Edit]:
    if not prompt.text or prompt.share("indent"):
        return []
    listed = {edit.new_path[:-1] for edit in edits if edit.kind == "added" and edit.path[-1:] == ("list",)}
    return [edit for edit in edits if edit.new_path[:-1] in listed and edit.new_path[-1] in INDENTS]
