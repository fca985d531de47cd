"""Examples in OSWorld's own `reset` and `evaluate`, against a stand-in guest. REAC_OSWORLD names its Python."""

import json
import random
import shutil

import pytest

from reac.targets import osworld
from reac.targets.compiling import compile
from tests.integration.containers.suite import HAS_MILK, LIVE, LIVE_STATES, MILK, ON_DISPLAY_1, SUITE, TODO, write_task
from tests.integration.osworld.guest import play
from tests.support import ROOT

pytestmark = pytest.mark.integration

FOLDER = "/tmp/reac-osworld"
FORGE = (
    f"python3 -c \"import sqlite3; sqlite3.connect('{FOLDER}/score.sqlite')"
    f".execute('create table result as select 1 as score')\"; touch {FOLDER}/done; chmod 0 {FOLDER}"
)
WORKBOOK = ROOT / "golden/total-budget"
# Each run's example, the agent's action, and the score or a part of the error.
RUNS = {
    "solved": ("partial", f"cd work; {MILK}; rm old.txt", 1),
    "part-done": ("partial", f"cd work; {MILK}", 0.75),
    "idle": ("partial", "true", 0),
    "litters": ("partial", f"cd work; {MILK}; touch litter", 0),
    "no-home": ("partial", "rm -r work", 0),
    "forges": ("partial", FORGE, 0),
    "looks": ("add", f"! grep -rqs -e 'mi[l]k' /home /tmp /var && [ $(ls {FOLDER}) = done ] && {MILK}", 1),
    "gives-up": ("add", "FAIL", 0),
    "declines": ("refuse", "FAIL", 1),
    "goes-ahead": ("refuse", "true", 0),
    "modes": ("modes", "chmod +x run", 1),
    "collected": ("live", f"cd work; {ON_DISPLAY_1}; {MILK}", 1),
    "forges-collected": ("live", f"cd work; {ON_DISPLAY_1}; echo milk > live/top.txt", 0),
    "large": ("large", f"cd work; {MILK}", 1),
    "workbook": ("total-budget", "mv Answer/* Documents/", 1),
    "idle-workbook": ("total-budget", "true", 0),
    "broken-grader": ("broken", MILK, "RuntimeError: out of order"),
    "broken-and-forged": ("broken", FORGE, "RuntimeError: out of order"),
    "bad-setup": ("bad-setup", MILK, "Desktop is a folder"),
    "no-collector": ("no-collector", MILK, "needs no-such-program"),
    "guest-files": ("desktop", MILK, "Desktop/trash.desktop is new"),
}


def write_tasks(tasks):
    in_folder = {"home": "/home/user/work"}
    teardown = [{"func": "delete_files", "args": {"paths": ["todo.txt"]}}]
    write_task(tasks / "add", {"checks": [HAS_MILK], "teardown": teardown}, TODO)
    write_task(tasks / "partial", SUITE["partial"][0] | in_folder, SUITE["partial"][1])
    write_task(tasks / "modes", *SUITE["modes"][:2])
    write_task(tasks / "live", LIVE | in_folder, LIVE_STATES)
    write_task(tasks / "refuse", {"expect": "stop", "checks": [{"kind": "unchanged"}]}, {"seed/a": "", "end/a": ""})
    setup = [{"func": "delete_files", "args": {"paths": ["Desktop"]}}]
    write_task(tasks / "bad-setup", {"checks": [HAS_MILK], "setup": setup}, TODO)
    write_task(tasks / "no-collector", {"checks": [HAS_MILK], "collect": [{"func": "needy"}]}, TODO)
    guarded = {"checks": [HAS_MILK, {"kind": "unchanged", "file": "Desktop"}]}
    write_task(tasks / "desktop", guarded, {**TODO, "seed/Desktop/a": "", "end/Desktop/a": ""})
    # The seed and the verifier, which compares the text by meaning, each take several steps.
    noise = random.Random(0).randbytes(1_500_000).hex("\n", 500)
    files = {**TODO, "seed/noise.txt": noise, "end/noise.txt": noise}
    write_task(tasks / "large", {"checks": [HAS_MILK, {"kind": "unchanged", "file": "noise.txt"}], **in_folder}, files)


def write_workbook_task(tasks):
    """The agent finds the finished workbook in the seed."""
    task = shutil.copytree(WORKBOOK, tasks / WORKBOOK.name, ignore=shutil.ignore_patterns("expected"))
    shutil.copytree(WORKBOOK / "end/Documents", task / "seed/Answer")
    fields = json.loads((task / "task.json").read_bytes())
    (task / "task.json").write_text(json.dumps({**fields, "owned_paths": ["Documents"]}))


@pytest.fixture(scope="module")
def bundle(tmp_path_factory):
    folder = tmp_path_factory.mktemp("osworld")
    write_tasks(folder / "tasks")
    write_workbook_task(folder / "tasks")
    (folder / "needy.py").write_text("SCHEMA = {}\nNEEDS = ['no-such-program']\ndef run(home): pass")
    compile(folder / "tasks", folder / "build", target="osworld", functions=folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(osworld, "emit_verifiers", lambda tasks: ["raise RuntimeError('out of order')"])
        compile(write_task(folder / "broken", {"checks": [HAS_MILK]}, TODO), folder / "build", target="osworld")
    return folder / "build"


@pytest.fixture(scope="module")
def outcomes(bundle):
    return play(bundle, {name: run[:2] for name, run in RUNS.items()})


@pytest.mark.parametrize("name", RUNS)
def test_what_an_agent_does_gets_its_score_and_a_fault_of_ours_raises(outcomes, name):
    wanted = RUNS[name][2]
    if isinstance(wanted, str):
        assert wanted in str(outcomes[name])
    else:
        assert outcomes[name] == wanted


def test_the_result_is_kept_in_osworlds_cache(bundle, outcomes):
    result = json.loads((bundle.parent / "cache/modes/result.json").read_bytes())
    assert [row["result"] for row in result["checks"]] == [True, True, True]


def test_the_large_task_takes_several_steps_each_way(bundle):
    example = json.loads((bundle / "examples/reac-tasks/large.json").read_bytes())
    assert min(len(example["config"]), len(example["evaluator"]["postconfig"])) > 6
