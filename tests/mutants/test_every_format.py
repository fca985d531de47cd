"""The floor that each registered format must reach: its record alone gives a full set of mutants."""

from dataclasses import replace

import pytest

from reac.changes.edits import edits_between
from reac.changes.files import diff_states
from reac.changes.grouping import changes_of
from reac.changes.parsing import parse
from reac.formats.documents import read_document
from reac.formats.registry import FORMATS
from reac.mutants.example import Example
from reac.mutants.generating import debatable_states, harmless_variations, wrong_states
from reac.mutants.misses import near_misses
from reac.mutants.neighbours import record_above
from reac.runtime.failure import Fail
from reac.runtime.values import ABSENT
from reac.states.overlay import EditedView, Overlay
from reac.states.state import State
from tests.formats.registered import NAMES, samples
from tests.support import write_files

OF_ANY_FILE = {"do-nothing", "wrong-value", "wipe", "corrupt", "unsaved", "tamper"}
OF_TYPED_CONTENT = {"superstring", "hollow", "collateral"}


def examples(folder, path, data):
    """The sample as a new file, and as the end of work that set a value, added a record and removed another."""
    seed, end = State(write_files(folder / "seed", {})), State(write_files(folder / "end", {path: data}))
    (created,) = diff_states(seed, end)
    yield (new := Example(seed, end, [created], changes_of([created])))
    work = new.in_own_format(path)
    spots = work.untouched_spots((), 9) or work.untouched_spots((), 3, is_typed=False)
    spots.sort(key=lambda spot: not spot.is_wording)
    before = work.with_value(spots[0].path, near_misses(spots[0])[0][1])
    records = [record for spot in spots if (record := record_above(work, spot.path))]
    for record in [each for each in records if spots[0].path[: len(each)] != each][-1:]:
        before = work.with_value(record, ABSENT, before)
    parsed = [replace(work.file, meaning=before), work.file]
    edits = tuple(edits_between(work.format, before, work.tree))
    edited = replace(created, kind="edited", old_entry=created.new_entry, parsed=lambda: parsed, edits=edits)
    yield Example(seed, end, [edited], changes_of([edited]))


def differs(example, mutant):
    """Whether a reader tells it from the end state. An edited view is also written, if its format can be."""
    (work,) = example.works
    content = mutant.files.get(work.path)
    try:
        found = parse(Overlay(example.end, mutant.files), work.file.source).meaning
        if isinstance(content, EditedView) and (data := content.data()) is not None:
            found = work.file.source.meaning_of(read_document(data, work.file.source).view)
    except Fail:
        return True
    return any(edits_between(work.format, work.tree, found))


@pytest.mark.parametrize("name", [name for name in NAMES if FORMATS[name].released_meaning])
def test_a_mutant_of_version_1_keeps_what_only_later_versions_compare(name, tmp_path):
    end = State(write_files(tmp_path, samples(name)))
    for path in samples(name):
        work = Example(end, end, [], [], version=1).in_own_format(path)
        latest = replace(work.file.source, version=2).meaning_of
        rebuilt = work.edited(dict(work.tree)).view()
        assert list(map(str, edits_between(work.format, latest(work.file.view), latest(rebuilt)))) == []


@pytest.mark.parametrize("name", NAMES)
def test_a_format_has_its_mutants(name, tmp_path):
    smallest = sorted(samples(name).items(), key=lambda sample: len(sample[1]))[:4]
    real, has_text, respelled = set(), False, False
    for number, (path, data) in enumerate(smallest):
        for example in examples(tmp_path / str(number), path, data):
            has_text |= any(spot.is_wording for spot in example.works[0].spots)
            kinds = {mutant.name: mutant for mutant in (*wrong_states(example), *debatable_states(example))}
            real |= {kind for kind, mutant in kinds.items() if differs(example, mutant)}
            respelled |= any(mutant.file == path for mutant in harmless_variations(example))
    operators = {kind.partition("/")[0] for kind in real}
    assert operators >= OF_ANY_FILE | (OF_TYPED_CONTENT if has_text else set())
    assert respelled
    assert len(real) >= (25 if has_text else 18)
