"""Plant bugs in a copy of the runtime and the templates, one at a time, and see that the quick tests catch each.

python -m tests.differential.planted_bugs [NAME...]

Exits 1 if a bug goes unnoticed.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[2]
RUNTIME = "compiler/reac/runtime/"
FORMATS = "compiler/reac/formats/"
DIFFERENTIAL = "tests/differential/test_agreement.py"
OPERATIONS = "templates/verifier/operations/"


@dataclass(frozen=True)
class Bug:
    file: str
    right: str
    wrong: str
    # Both evaluators use one reader, so a bug in a reader is for other tests than the differential ones to catch.
    tests: str = DIFFERENTIAL


BUGS = {
    "true-is-one": Bug(RUNTIME + "values.py", "isinstance(found, bool) == isinstance(wanted, bool) and ", ""),
    "crlf-is-kept": Bug(
        RUNTIME + "reading/text.py", 'if "\\r" in text else text', 'if "\\0" in text else text', "tests/reference"
    ),
    "log-is-ignored": Bug(
        FORMATS + "sqlite/reader/database.py",
        "any(log and log.read(1) for log in logs)",
        "False",
        "tests/formats/sqlite",
    ),
    "first-match-wins": Bug(RUNTIME + "pointer.py", "if len(matches) > 1:", "if False:"),
    "link-leaves-home": Bug(RUNTIME + "home.py", ".startswith(self.root)", '.startswith(b"/")'),
    "allowance-has-no-end": Bug(RUNTIME + "comparing/marks.py", "used[slot] != allowance.at_most and ", ""),
    "cut-view-decides": Bug(RUNTIME + "serving/reply.py", "if can_pass_if_cut:", "if True:"),
    "sql-is-trusted": Bug(
        OPERATIONS + "count_rows.py.jinja", "(op.fits | py)", '("bool" if op.select else op.fits | py)'
    ),
    "parent-may-go": Bug(OPERATIONS + "match_value.py.jinja", "{% if op.needs_parent %}", "{% if false %}"),
    "zero-is-no-bound": Bug(OPERATIONS + "_parts.jinja", "if bounds.at_most is not none", "if bounds.at_most"),
    "part-is-whole": Bug(OPERATIONS + "diff_file.py.jinja", 'py if op.steps else "" }}{{', 'py if false else "" }}{{'),
}


def copy_project(copy: Path) -> None:
    for name in ("compiler", "templates", "schema", "tests"):
        shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "pyproject.toml", copy)


def run_tests(copy: Path, *tests: str) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, "-B", "-m", "pytest", "-xq", "--tb=short", *tests]
    environment = {**os.environ, "PYTHONPATH": str(copy / "compiler"), "REAC_PROFILE": "quick"}
    return subprocess.run(command, cwd=copy, env=environment, capture_output=True, text=True)


def is_caught(bug: Bug, copy: Path) -> bool:
    """Only a wrong verdict counts, not a crash or a gap in coverage."""
    file = copy / bug.file
    sound = file.read_text()
    if sound.count(bug.right) != 1:
        sys.exit(f"{bug.file} no longer holds `{bug.right}` exactly once; update BUGS")
    file.write_text(sound.replace(bug.right, bug.wrong))
    try:
        sign = "AssertionError: verify.py scores" if bug.tests == DIFFERENTIAL else "AssertionError"
        return sign in run_tests(copy, bug.tests).stdout
    finally:
        file.write_text(sound)


def main(names: list[str]) -> int:
    if set(names) - set(BUGS):
        sys.exit(f"the bugs are {', '.join(BUGS)}")
    missed = 0
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder)
        copy_project(copy)
        baseline = run_tests(copy, *{bug.tests for bug in BUGS.values()})
        if baseline.returncode:
            sys.exit(f"the tests fail with no bug planted:\n{baseline.stdout}")
        for name in names or BUGS:
            caught = is_caught(BUGS[name], copy)
            print(f"{'caught' if caught else 'MISSED'}  {name}  ({BUGS[name].file})", flush=True)
            missed += not caught
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
