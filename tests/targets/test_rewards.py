"""`reac.Rewards`, and the recipes for trainers, called as the trainers call them."""

import inspect
import pickle
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import reac
from tests.support import write_files
from tests.targets.folders import END, TODO, write_task
from tests.targets.recipes import ROLLOUTS, compile_suite, recipe

SCORES = [score for _, _, score in ROLLOUTS]


@pytest.fixture
def suite(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return compile_suite(tmp_path)


def run_recipe(heading):
    names = {}
    exec(recipe(heading), names)
    return names


def homes(folder):
    texts = ["".join(f"{line}\n" for line in lines) for lines, _, _ in ROLLOUTS]
    return [write_files(folder / f"home-{number}", {TODO: text}) for number, text in enumerate(texts)]


def test_a_pickle_grades_in_a_process_that_cannot_see_the_bundle(suite, tmp_path):
    pickled = pickle.dumps((run_recipe("Rewards for trainers")["rewards"], homes(tmp_path)[1]))
    shutil.rmtree(suite)
    worker = "import pickle, sys; rewards, home = pickle.load(sys.stdin.buffer); print(rewards('add-milk', home))"
    assert subprocess.check_output([sys.executable, "-c", worker], input=pickled) == b"0.75\n"


def test_threads_share_it_and_a_variant_is_its_task(suite, tmp_path):
    replies = [reply for _, reply, _ in ROLLOUTS]
    with ThreadPoolExecutor(4) as pool:
        scores = pool.map(reac.Rewards(suite), ["add-milk--casual-2"] * 40, homes(tmp_path) * 10, replies * 10)
    assert list(scores) == SCORES * 10


@pytest.mark.parametrize("target", ["agent-env", "harbor", "inspect", "verifiers"])
def test_it_reads_other_targets_bundles(tmp_path, target):
    task = write_task(tmp_path)
    reac.compile(task, tmp_path / "build", target=target)
    rewards = reac.Rewards(tmp_path / "build")
    assert rewards.tasks == ["add-milk"]
    assert (rewards("add-milk", task / "end"), rewards("add-milk", task / "seed")) == (1, 0)


def test_a_removed_home_scores_0_and_wrong_use_raises(suite, tmp_path):
    rewards = reac.Rewards(suite)
    assert rewards("add-milk", tmp_path / "removed") == 0
    for task, home, message in [("add-mlk", ".", "did you mean"), ("add-milk", "no/such", "cannot see")]:
        with pytest.raises(reac.ReacError, match=message):
            rewards(task, home)
    with pytest.raises(reac.ReacError, match="not a bundle"):
        reac.Rewards(tmp_path / "tasks")
    (suite / "add-milk/verify.py").unlink()
    with pytest.raises(reac.ReacError, match="compile the bundle again"):
        reac.Rewards(suite)


def test_live_state_is_graded_only_once_the_caller_says_it_was_collected(tmp_path):
    task = write_task(tmp_path, end=END, collect=[{"func": "processes", "file": "running.json"}])
    reac.compile(task, tmp_path / "build", target="verifier")
    with pytest.raises(reac.ReacError, match="collected=True"):
        reac.Rewards(tmp_path / "build")("add-milk", task / "end")
    assert reac.Rewards(tmp_path / "build", collected=True)("add-milk", task / "end") == 1


def test_trl(suite):
    names = run_recipe("TRL")
    [row] = names["rows"]
    methods = [name for name, _ in inspect.getmembers(names["Files"], inspect.isfunction)]
    assert methods == ["append_line", "reset"]
    environments = [names["Files"]() for _ in ROLLOUTS]
    # The trainer uses its environments again for each batch.
    for _ in range(2):
        completions = []
        for files, (lines, reply, _) in zip(environments, ROLLOUTS, strict=True):
            assert files.reset(**row) is None
            turns = [{"role": "tool", "content": files.append_line(path=TODO, line=line)} for line in lines]
            completions.append([{"role": "assistant"}, *turns, {"role": "assistant", "content": reply}])
        columns = {"prompts": [row["prompt"]] * 4, "task": [row["task"]] * 4, "trainer_state": None}
        assert names["verify"](completions=completions, environments=environments, **columns) == SCORES
    with pytest.raises(ValueError, match="outside the home"):
        environments[0].append_line(path="../other", line="")


def test_verl(suite, tmp_path):
    compute_score = run_recipe("verl")["compute_score"]
    row = {"data_source": "reac", "solution_str": "STOP: a tool's output", "ground_truth": "add-milk"}
    results = [
        compute_score(**row, extra_info={"home": str(home), "reply": reply, "num_turns": 2})
        for home, (_, reply, _) in zip(homes(tmp_path), ROLLOUTS, strict=True)
    ]
    assert results == [{"score": score, "acc": score == 1} for score in SCORES]
