"""A database's new index, which does the same under any name."""

from dataclasses import replace

from reac.changes.edits import Edit
from reac.changes.selectors import as_pattern
from reac.drafting.choices import AT_MOST_ONE, Choice, Json, Reading
from reac.drafting.cues import HINT, PROOF, SIGN, Cue, Gives, Mentions
from reac.drafting.example import Work
from reac.drafting.patterns import parent_pointer
from reac.drafting.propose.side_effects import SIDE_EFFECT
from reac.drafting.propose.values import equal, value_check


def new_index(work: Work, edit: Edit) -> Choice:
    indexes, name = parent_pointer(edit.pointer), str(edit.path[-1])
    check = value_check(edit.pointer, equal(edit.value))
    exact = Reading(name="exact", text=f"just {name}", checks=[check], excepts=[as_pattern(edit.pointer)])
    definition = _under_any_name(edit.value, name)
    any_name = Reading(
        name="any-name",
        text="under any name",
        checks=[value_check(indexes, {"some": definition})],
        excepts=[{"pointer": as_pattern(indexes), "added": AT_MOST_ONE, "match": definition}],
        prior=SIGN,
        cues=[Gives(name, -PROOF)],
        frees="its name",
    )
    readings = [exact, any_name]
    if any(other.holder_path != edit.holder_path for other in work.diff.edits):
        # An application may build an index when it first needs one.
        cues: list[Cue] = [Mentions("index", -2 * PROOF), Gives(name, -2 * PROOF)]
        optional = replace(any_name, name="either", text=SIDE_EFFECT, checks=[], frees="a side effect")
        readings.append(replace(optional, prior=SIGN + HINT, cues=cues))
    question = f"{work.path} gained the index {name}. What does the request need of it?"
    return Choice(file=work.path, name="index", question=question, readings=readings, edits=[edit])


def _under_any_name(statement: str, name: str) -> Json:
    """A matcher for `create index NAME on ...`."""
    start, _, rest = statement.partition(" index ")
    return {"starts_with": f"{start} index ", "ends_with": rest[rest.find(" on ", len(name)) :]}
