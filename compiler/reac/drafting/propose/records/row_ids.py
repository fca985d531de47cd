"""Ids of the seed's rows that an application may change as it does the work."""

from collections.abc import Iterator

from reac.changes.edits import Edit
from reac.changes.selectors import as_pattern
from reac.drafting.choices import Choice, Json, Reading
from reac.drafting.cues import HINT
from reac.drafting.example import Work
from reac.drafting.nodes import name_field, way_to
from reac.drafting.patterns import parent_pointer
from reac.drafting.propose.generic import as_in_end, few_places
from reac.drafting.propose.links import REFERENCE_WORDS
from reac.drafting.propose.mappings import MOST_NAMED
from reac.drafting.shapes import is_office
from reac.knowledge.words import stems

_MOST_RENUMBERED = 1000


def renumbering(work: Work) -> Iterator[Choice]:
    """An application may close the gap that a deleted row leaves, unless another table refers to the ids."""
    if work.is_new or is_office(work.format):
        return
    is_one_table = len({edit.path[:2] for edit in work.diff.edits}) <= 1
    lost_a_row = any(edit.kind == "removed" and edit.is_member for edit in work.diff.edits)
    if not (is_one_table and lost_a_row):
        return
    edits = [edit for edit in work.edits[:_MOST_RENUMBERED] if _changes_column(edit, "id")]
    if not edits:
        return
    rows = parent_pointer(parent_pointer(edits[0].pointer))
    ids = f"{as_pattern(rows)}/*/{edits[0].path[-1]}"
    free = Reading(name="free", text="any ids", excepts=[ids], prior=HINT, frees="rows that were renumbered")
    question = f"In {work.path}, rows were renumbered as one was deleted. Must their ids be as in the end state?"
    readings = [as_in_end(few_places(edits)), free]
    yield Choice(file=work.path, name="ids", question=question, readings=readings, edits=edits)


def rewritten_settings(work: Work) -> Iterator[Choice]:
    """`REPLACE INTO` sets a value by writing its row anew, under another id."""
    if work.is_new or not work.format.tables or not work.format.tables.tables_key or is_office(work.format):
        return
    ids = []
    for edit in work.edits[:MOST_NAMED]:
        if not _changes_column(edit, "value"):
            continue
        row = way_to(work.diff, edit)[-2]
        field = name_field(row.value)
        is_named = edit.pointer.endswith(f"/[{field}={row.name}]/value")
        if is_named and not _is_referred_to(work, str(edit.path[1])):
            pattern = as_pattern(parent_pointer(edit.pointer))
            ids += [f"{pattern}/{column}" for column in row.value if column.lower() in ("id", "_id")]
    if ids:
        free = Reading(name="free", text="any id", excepts=ids, frees="the id of a setting's row")
        edits = [edit for edit in work.edits if as_pattern(edit.pointer) in ids]
        yield Choice(file=work.path, name="ids", readings=[free], edits=edits)


def _changes_column(edit: Edit, name: str) -> bool:
    if edit.kind != "changed" or len(edit.path) < 2:
        return False
    row, column = edit.path[-2:]
    return isinstance(row, int) and str(column).lower() == name


def _is_referred_to(work: Work, table: str) -> bool:
    """Whether any table has a column such as `setting_id`, for the table `settings`."""
    reference = {*stems(table), "id"}
    return any(reference <= words for words in _column_words(work))


def may_be_referred_to(work: Work, table: str) -> bool:
    """The same, or a column that is named after the table, or holds ids of no table that can be told."""
    names = [set(stems(name)) for name in _tables(work)]
    for words in _column_words(work):
        target = words - REFERENCE_WORDS
        is_reference = words != target and words != {"id"}
        if target == set(stems(table)) or (is_reference and target not in names):
            return True
    return False


def _tables(work: Work) -> Json:
    assert work.format.tables and work.format.tables.tables_key
    return dict(work.diff.after[work.format.tables.tables_key])


def _column_words(work: Work) -> list[set[str]]:
    return [set(stems(column)) for table in _tables(work).values() for column in table["columns"]]
