"""What release 4e8a0bc wrote still opens, and keeps its verdicts.

Everything under stored/ but the homes and the scenario file is that release's own output. Never write it anew.
"""

import gzip
import json
import shutil
from pathlib import Path

import pytest

import reac
from tests.support import graded, verifier_of

STORED = Path(__file__).parent / "stored"
VERDICTS = json.loads((STORED / "verdicts.json").read_bytes())


@pytest.fixture
def stored(tmp_path, monkeypatch):
    shutil.copytree(STORED, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    # git keeps no empty folder, and the verifier is packed so that linters leave it alone.
    Path("imported/sign-in/seed").mkdir(exist_ok=True)
    packed = Path("bundle/lines/verify.py.gz")
    packed.with_suffix("").write_bytes(gzip.decompress(packed.read_bytes()))
    packed.unlink()


@pytest.mark.parametrize("name", ["lines", "data", "workbook"])
def test_a_drafted_task_gives_each_state_the_same_result(name):
    folder = STORED / "tasks" / name
    loaded = reac.load(folder)
    verifier = verifier_of(loaded)
    for state in [path for path in folder.iterdir() if path.is_dir()]:
        result = graded(loaded, state, verifier)
        reasons = {row["id"]: row["reason"] for row in result["checks"]}
        assert [result["passed"], result["score"], reasons] == VERDICTS[f"{name}/{state.name}"]


def test_a_results_file_is_reported_and_added_to(stored):
    overall = reac.report("results.jsonl").files[0].overall
    assert (overall.passed, overall.graded) == (1, 2)
    for state in ("end", "fail-page", "pass-crlf"):
        shutil.copytree(f"tasks/lines/{state}", f"rollouts/{state}")
    reac.grade("tasks/lines", "rollouts", "results.jsonl", jobs=1, replace_changed=True)
    rows = [json.loads(line) for line in Path("results.jsonl").read_text().splitlines()]
    assert [(row["rollout"], row["passed"]) for row in rows] == [
        ("end", True),
        ("fail-page", False),
        ("pass-crlf", True),
    ]


def test_a_bundle_is_known_as_ours(stored):
    reac.compile("tasks/data", "bundle", target="verifier")
    assert Path("bundle/lines/verify.py").exists()
    assert "lines/verify.py" in reac.compile("tasks/lines", "bundle", target="verifier").written


def test_an_imported_folder_opens_and_is_known_as_ours(stored):
    assert graded(reac.load("imported/sign-in"), "imported/sign-in/end")["passed"]
    scenario = Path("chat/sign_in.json")
    scenario.write_text(scenario.read_text().replace("Sign in.", "Sign in again."))
    assert not reac.import_scenario(scenario, "imported").refused
    assert reac.load("imported/sign-in").task.prompt == "Sign in again."
