"""No check sees who may read a file, and a draft says so."""

import pytest

import reac
from tests.support import write_files


def states(folder, end_files, modes):
    seed = write_files(folder / "seed", {"keys/id": "secret\n", "run.sh": "true\n", "todo.txt": "eggs\n"})
    end = write_files(folder / "end", {"keys/id": "secret\n", "run.sh": "true\n", "todo.txt": "eggs\n", **end_files})
    for path, (before, after) in modes.items():
        (seed / path).chmod(before)
        (end / path).chmod(after)
    return seed, end


@pytest.mark.parametrize(("path", "modes"), [("keys/id", (0o644, 0o600)), ("keys", (0o755, 0o700))])
def test_where_nothing_else_changed_the_refusal_names_them(path, modes, tmp_path):
    with pytest.raises(reac.Refusal, match=f"the permissions of {path} differ"):
        reac.draft(*states(tmp_path, {}, {path: modes}), prompt="Make my key private.")


def test_beside_other_work_they_get_a_warning(tmp_path):
    draft = reac.draft(*states(tmp_path, {}, {"run.sh": (0o644, 0o700)}), prompt="Let only me run run.sh.")
    assert [warning for warning in draft.warnings if "the permissions of run.sh differ" in warning]


def test_the_executable_bit_and_a_file_that_was_saved_anew_get_none(tmp_path):
    modes = {"run.sh": (0o644, 0o755), "todo.txt": (0o644, 0o600)}
    draft = reac.draft(
        *states(tmp_path, {"todo.txt": "eggs\nmilk\n"}, modes), prompt="Add milk, and let me run run.sh."
    )
    assert draft.warnings == ()
