"""A label that cannot be met is named, and nothing is written."""

import pytest

import reac
from tests.refining.tasks import DATA, NOTE, Labelled, note_task, value_task, wordings
from tests.support import snapshot


def refusal(task):
    before = snapshot(task.folder)
    with pytest.raises(reac.Refusal) as raised:
        task.refine()
    assert snapshot(task.folder) == before
    (diagnostic,) = raised.value.diagnostics
    return diagnostic.message


def test_two_labels_for_one_home(tmp_path):
    task = value_task(tmp_path, 1)
    task.label("fail-1", {"kept": 1, "value": 1})
    assert refusal(task).startswith("fail-1 contradicts end")


def test_doing_nothing_labelled_correct(tmp_path):
    task = value_task(tmp_path, 1)
    task.label("pass-1", {"kept": 1})
    assert refusal(task).startswith("pass-1 contradicts seed")


def test_a_wrong_state_that_only_has_other_bytes(tmp_path):
    task = value_task(tmp_path, 1)
    task.label("fail-1", '{"value":  1,\n"kept": 1}')
    assert refusal(task).startswith(
        f"no check can fail fail-1 and pass the correct states: it differs from the end state in {DATA}"
    )


def test_a_correct_state_that_means_what_the_seed_does(tmp_path):
    task = value_task(tmp_path, 1)
    task.label("pass-1", '{ "kept":1 }')
    assert "seed would pass too" in refusal(task)


@pytest.mark.parametrize("kind", ["lines", "drafted"])
def test_one_wrong_label_among_22(tmp_path, kind):
    task = note_task(tmp_path, kind, 22)
    task.label("pass-odd", "Log\nWe paid 1350 to Acme.\n")
    assert refusal(task) == "pass-odd contradicts the other 22 correct states: it alone lacks 1250"


def test_a_correct_wording_labelled_wrong_is_pointed_out(tmp_path):
    task = note_task(tmp_path, "lines", 22)
    task.refine()
    task.label("fail-odd", "Log\nAcme duly received 1250.\n")
    (warning,) = task.refine().warnings
    assert "fail-odd" in warning.message
    assert task.passes("Log\nAcme has now got 1250 from us\n")


def test_refining_needs_both_states(tmp_path):
    task = Labelled(tmp_path, NOTE, [{"kind": "lines_present", "file": NOTE, "lines": wordings(1)}], None, None)
    (task.folder / "end").rename(tmp_path / "elsewhere")
    with pytest.raises(reac.ReacError, match="seed/ and end/"):
        task.refine()


def test_a_fault_that_no_view_shows_is_not_blamed_on_the_reply(tmp_path):
    task = value_task(tmp_path, 1)
    task.label("end", {"kept": 1, "value": 1}, reply="Done, it is set.")
    task.label("pass-1", {"kept": 1, "value": 1}, {"Documents/copy.bin": bytes(1)})
    task.label("fail-1", {"kept": 1, "value": 1}, {"Documents/copy.bin": bytes(1), ".cache/a": "b"}, reply="Finished.")
    assert refusal(task).startswith("no check can fail fail-1")
