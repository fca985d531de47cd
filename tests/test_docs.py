"""The docs' examples run, and their links lead somewhere."""

import json
import re
import shutil
from pathlib import Path

import pytest

import reac
from reac.task.load import parse_task
from reac.task.origin import Origin
from tests.examples import blocks, run_example
from tests.support import ROOT, graded, write_files

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
REFERENCE = ["docs/tasks.md", "docs/checks.md", "docs/matchers.md", "docs/comparing.md", "docs/views.md"]


def without_totals(text):
    """How many states the audit builds changes with each new kind of mutant, and is not what a page teaches."""
    return re.sub(r"of \d+ (wrong|harmless)", r"of N \1", text)


def assert_is_excerpt(shown, printed):
    """The lines shown were printed in this order. A line of `...` stands for any that are left out."""
    remaining = iter(without_totals(printed).splitlines())
    for line in without_totals(shown).splitlines():
        assert line == "..." or line in remaining, f"{line!r} is not in:\n{printed}"


@pytest.mark.parametrize("page", ["README.md", "docs/getting-started.md", "docs/commands.md", "docs/bundles.md"])
def test_the_examples_run_and_print_what_is_shown(page, tmp_path):
    shutil.copytree(ROOT / "golden", tmp_path / "golden", ignore=shutil.ignore_patterns("expected"))
    examples = blocks(page, "sh|python|text")
    assert examples
    printed = ""
    for language, code in examples:
        if language == "text":
            assert_is_excerpt(code, printed)
            continue
        printed = run_example(language, code, tmp_path)
        # A command that the page shows as failing must have failed.
        assert all(f"{word}\n" in printed for word in re.findall(r'\|\| echo "(.*)"', code))


@pytest.mark.parametrize("text", [text for page in REFERENCE for _, text in blocks(page, "json")])
def test_each_task_or_check_in_the_reference_is_accepted(text):
    example = json.loads(text)
    task = example if "checks" in example else {"name": "a", "prompt": "b", "checks": [example]}
    assert len(parse_task(Origin(Path("task.json"), json.dumps(task).encode())).checks) == len(task["checks"])


def test_the_weighted_task_gives_the_scores_in_its_table(tmp_path):
    [task] = [text for _, text in blocks("docs/tasks.md", "json") if "weighted" in text]
    write_files(tmp_path, {"task.json": task, "seed/list.txt": "eggs\n", "end/list.txt": "eggs\nmilk\ntea\n"})
    lists = {
        "Added both": "eggs\nmilk\ntea\n",
        "Added only milk": "eggs\nmilk\n",
        "Added only tea": "eggs\ntea\n",
        "Added both, and deleted another line": "milk\ntea\n",
    }
    loaded = reac.load(tmp_path)
    for work, text in lists.items():
        score = graded(loaded, write_files(tmp_path / "home", {"list.txt": text}))["score"]
        assert f"| {work} | {score:g} |" in (ROOT / "docs/tasks.md").read_text()


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text()
    assert [page.name for page in (ROOT / "docs").glob("*.md") if f"(docs/{page.name})" not in readme] == []


def test_the_reference_names_every_kind_and_matcher():
    definitions = json.loads((ROOT / "schema/task.schema.json").read_text())["$defs"]
    names = [*definitions["check"]["properties"]["kind"]["enum"], *definitions["matcher"]["properties"]]
    text = "".join((ROOT / page).read_text() for page in REFERENCE)
    assert [name for name in names if f"`{name}`" not in text] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_to_a_page_and_a_heading(page):
    broken = []
    without_code = re.sub(r"`[^`\n]*`", "x", page.read_text())
    for target, anchor in re.findall(r"\]\(((?!https?:)[^)#\s]*)#?([^)\s]*)\)", without_code):
        linked = page.parent / target if target else page
        headings = re.findall(r"(?m)^#+ (.*)", linked.read_text()) if anchor and linked.is_file() else []
        anchors = {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
        if not linked.exists() or (anchor and anchor not in anchors):
            broken.append(f"{target}#{anchor}")
    assert broken == []
