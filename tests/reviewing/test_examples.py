import dataclasses

from reac.reviewing.grouping import Group
from tests.examples import blocks, run_example
from tests.grading.stores import SEED, SOLVED, write_home, write_task
from tests.support import ROOT


def run_examples(page, folder):
    return "".join(run_example(language, code, folder) for language, code in blocks(page, "sh|python"))


def test_the_review_prints_what_its_page_shows(tmp_path):
    task = write_task(tmp_path / "add-milk")
    capital = "eggs\nBuy milk\n"
    for number, todo in enumerate([SOLVED, capital, "buy milk\n", SOLVED, capital, SEED], 1):
        write_home(tmp_path / f"rollouts/run-{number}", todo)
    [(_, shown)] = blocks("docs/review.md", "text")
    assert run_examples("docs/review.md", tmp_path).startswith(shown)
    assert (task / "pass-run-2").is_dir() and (task / "fail-run-3").is_dir()
    assert all(f"`{field.name}`" in (ROOT / "docs/review.md").read_text() for field in dataclasses.fields(Group))


def test_the_snapshots_are_taken(tmp_path):
    write_home(tmp_path / "home", SEED)
    run_examples("docs/snapshot.md", tmp_path)
    assert [(tmp_path / "add-milk" / name / "todo.txt").read_text() for name in ("seed", "end")] == [SEED, SOLVED]
