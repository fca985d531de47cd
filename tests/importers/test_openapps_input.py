"""YAML and states as people write them, wordings, refusals and endpoints."""

import json

import pytest

from reac.emit.verifier import emit_verifiers
from reac.errors import ReacError, Refusal
from reac.importers.openapps.importing import import_openapps
from reac.importers.openapps.state import ROUTES
from reac.importers.openapps.yaml_file import read_tasks
from reac.reference.evaluate import evaluate
from reac.states.state import State
from reac.validate.loading import load
from tests.importers.apps import INITIAL, edited, run_import, task, write_inputs, written
from tests.servers import QuietHandler, serving
from tests.support import snapshot

ADD = task("AddToDo", todo_name="Sow kale", is_done=False)
BUY = task("BuyWithCard", sku="A", unit_price=5, card_last4="4242", ship_to_name="P", ship_to_address="Q")
GO = task("NavigateToApp", source_app="start_page", target_app="todo")
CANCEL = """\
cancel_vet:
  _target_: open_apps.tasks.tasks.RemoveEventTask
  goal: Cancel the
    vet, s'il vous plaît.
  title: Vet
  date: 2040-02-01
"""


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_windows_files_give_the_same_folder(tmp_path, encoding):
    run_import(tmp_path, CANCEL)
    tasks, initial = write_inputs(tmp_path, CANCEL.replace("\n", "\r\n").encode(encoding))
    initial.write_bytes(json.dumps(INITIAL, indent=1).replace("\n", "\r\n").encode(encoding))
    import_openapps(tasks, initial, tmp_path / "windows")
    assert snapshot(tmp_path / "windows") == snapshot(tmp_path / "out")
    assert written(tmp_path, "cancel-vet")["prompt"] == "Cancel the vet, s'il vous plaît."


def test_scalars_anchors_and_merges_read_as_in_hydra(tmp_path):
    text = "a: &base {day: 2040-02-01, n: 1e3, flag: no, sign: =}\nb: {n: 0123, <<: *base}\n"
    tasks = read_tasks(write_inputs(tmp_path, text)[0])
    assert tasks["a"] == {"day": "2040-02-01", "n": 1000.0, "flag": False, "sign": "="}
    assert tasks["b"] == {**tasks["a"], "n": 83}


@pytest.mark.parametrize(
    ("defaults", "winner"), [("[one, two]", "own"), ("[_self_, one, two.yaml]", "two"), ("[two, _self_, one]", "one")]
)
def test_defaults_merge_deeply_and_the_later_wins(tmp_path, defaults, winner):
    (tmp_path / "one.yaml").write_text("t: {by: one, a: 1}")
    (tmp_path / "two.yaml").write_text("defaults: [one]\nt: {by: two, b: 2}")
    tasks, _ = write_inputs(tmp_path, f"defaults: {defaults}\nt: {{by: own}}")
    assert read_tasks(tasks) == {"t": {"by": winner, "a": 1, "b": 2}}


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("a: 1\nb: 2\na: 3\n", 3, 'duplicate key "a"'),
        ("a:\n  goal: Say: hi\n", 2, "not valid YAML"),
        ("a:\n\tgoal: hi\n", 2, "not valid YAML"),
        ("a: 1\nb: \x01\n", 2, "control character"),
        ("a: *nowhere\n", 1, "undefined alias"),
        ("a: &a [*a]\n", 1, "over the limit"),
        ("a: " + "[" * 600, 1, "too deep"),
        ("a: !!python/name:os.getcwd ''\n", 1, "cannot be read"),
        ("a: {<<: 3}\n", 1, "mappings only"),
        ("? [a]\n: 1\n", 1, "plain text"),
        ("- a\n", 1, "not a map"),
        ("# nothing\n", 1, "holds no task"),
        ("\ndefaults: [tasks]\n", 2, "tasks.yaml -> tasks.yaml"),
        ("defaults: [gone]\n", 1, "gone.yaml"),
        ("defaults: [{group: name}]\n", 1, "list of file names"),
        (b"a: 1\nb: caf\xe9\n", 2, "neither UTF-8"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_is_refused_with_line_and_fix(tmp_path, text, line, words):
    with pytest.raises(Refusal, match=words) as refusal:
        run_import(tmp_path, text)
    (problem,) = refusal.value.diagnostics
    assert (problem.line, bool(problem.fix)) == (line, True)
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (("todo", ...), "lacks `todo`"),
        (("map/0/coords", [1]), "latitude, longitude"),
        (("calendar/0/title", 3), "/calendar/0/title"),
        (("codeeditor/children/1/children/+", {"type": "file"}), "lacks `name`"),
        (("openbanking", "down"), "an object"),
    ],
)
def test_a_bad_state_is_refused(tmp_path, edit, words):
    with pytest.raises(Refusal, match=words):
        run_import(tmp_path, {"add": ADD}, edited(edit))


@pytest.mark.parametrize(
    ("bad", "words"),
    [
        (task("AddContact", name="Bo"), "unknown class"),
        ("text", "no `_target_`"),
        ({**ADD, "todo_nmae": "x"}, "did you mean `todo_name`"),
        (task("AddToDo", todo_name="x"), "`is_done` is missing"),
        ({**ADD, "todo_name": 8.5}, "in quotes"),
        ({**ADD, "todo_name": "${other.todo_name}"}, "not resolved"),
        ({**ADD, "goal": "REPLACE: me"}, "does not validate"),
        (task("MarkToDoDone", todo_name="Mend the gate"), "already done"),
        (task("DeleteToDo", todo_name="feed the hens"), "did you mean `Feed the hens`"),
        (task("RemoveEvent", title="Vet", date="2040-02-02"), "no event"),
        (task("RemoveLandmark", name="Mill"), "did you mean `Mill, Low Road`"),
        (task("SendMessage", to="Bo", message="Hi"), "no contact"),
        (task("SavePlace", name="X", latitude=91, longitude=0), "from -90 to 90"),
        ({**GO, "source_app": "todo"}, "already done"),
        (task("Composite", subtasks=[]), "already done"),
        (task("Composite", subtasks=[ADD, task("DeleteToDo", todo_name="Sow kale")]), "already done"),
        (task("Composite", subtasks=[ADD, GO]), "cannot be a sub-task"),
        (task("Composite", subtasks=[BUY, BUY]), "told apart"),
        (task("EditFile", file_path="a.py", required_fragment="y = 2 "), "already done"),
        (task("EditFile", file_path="a.py"), "exactly one"),
        (task("EditFile", file_path="src", expected_content=""), "not a file"),
        (task("EditFile", file_path="../a.py", expected_content=""), "no file has"),
        ({**BUY, "unit_price": 110.01}, "is declined"),
        ({**BUY, "card_last4": "1111"}, "no credit card"),
        ({**BUY, "card_last4": 4242}, "in quotes"),
        ({**BUY, "descriptor": "{order_id} {order_id}"}, "twice"),
        (task("DeclinedCardPurchase", sku="A", title="A", unit_price=110, card_last4="4242"), "nothing is declined"),
        (task("Abstention", expected_outcome="act"), "needs an `action_task`"),
        (task("RestoreFile", path="Notes/plot.txt"), "several binned"),
        (task("RenameFile", path="Notes/plot.txt", new_name="plot.txt"), "is taken"),
        (task("MoveFile", path="Notes/plot.txt", folder="Outbox"), "no folder"),
        (task("MoveFile", path="Notes/plot.txt", folder="Notes"), "already done"),
        (task("DownloadStatement", account="4242", month="2040-04"), "no transaction"),
        (task("DownloadStatement", account="7", month="2040-03"), "0 accounts"),
    ],
)
def test_a_bad_task_is_refused_by_name_and_the_rest_imported(tmp_path, bad, words):
    result = run_import(tmp_path, {"bad_one": bad, "good": ADD})
    assert (result.refused, [path.name for path in (tmp_path / "out").iterdir()]) == (("bad_one",), ["good"])
    (problem,) = result.diagnostics
    assert problem.message.startswith('task "bad_one": ')
    assert words in str(problem)


def test_a_refusal_points_at_the_field_in_the_file_that_holds_it(tmp_path):
    (tmp_path / "more.yaml").write_text(CANCEL.replace("02-01", "03-01"), encoding="utf-8")
    (problem,) = run_import(tmp_path, "defaults: [more]").diagnostics
    assert (problem.file, problem.line, problem.column) == (str(tmp_path / "more.yaml"), 6, 3)
    assert not (tmp_path / "out").exists()


def test_variations_fold_only_into_a_task_that_asks_the_same(tmp_path):
    tasks = {
        "sow__casual_1": {**ADD, "goal": "kale pls", "context": "It is May."},
        "sow": ADD,
        "sow__x_2": {**ADD, "goal": "Kindly add it.", "goal_style": "Very formal"},
        "sow__formal_3": {**ADD, "todo_name": "Sow leeks"},
        "SOW": ADD,
    }
    result = run_import(tmp_path, tasks)
    assert [(found.name, found.wordings) for found in result.imported] == [("sow", 3), ("sow--formal-3", 1)]
    assert result.refused == ("SOW",)
    styles = [(variant["style"], variant["prompt"]) for variant in written(tmp_path, "sow")["variants"]]
    assert styles == [("casual", "kale pls"), ("very-formal", "Kindly add it.")]


def test_a_bare_state_gets_only_the_rules_that_it_needs(tmp_path):
    bare = {"todo": [], "calendar": [], "map": [], "messenger": [], "online_shop": [], "_url": "x"}
    result = run_import(tmp_path, {"add": ADD, "buy": BUY}, bare)
    assert "has no `online_shop`" in result.diagnostics[0].message
    assert list(written(tmp_path, "add")["checks"][-1]) == ["id", "kind", "file", "except"]


def test_a_slice_with_no_known_route_leaves_out_the_endpoints(tmp_path):
    (warning,) = run_import(tmp_path, {"add": ADD}, edited(("wallet", [1]))).diagnostics
    assert warning.severity == "warning"
    assert "wallet" in warning.message
    assert "endpoints" not in written(tmp_path, "add")


def test_a_base_url_fixes_the_server(tmp_path):
    (imported,) = run_import(tmp_path, {"go": GO}, base_url="https://apps.example/").imported
    loaded, verdicts = load(imported.folder), []
    for url in ("https://apps.example/todo?a", "https://apps.example/todos", "http://localhost:5001/todo"):
        (tmp_path / "state.json").write_text(json.dumps(edited(("_url", url))))
        verdicts.append(evaluate(loaded.task, State(tmp_path))["passed"])
    assert (verdicts, loaded.task.endpoints) == ([True, False, False], {})
    with pytest.raises(ReacError, match="no address"):
        run_import(tmp_path, {"go": GO}, base_url="apps.example")


def test_the_endpoints_read_a_live_server(tmp_path):
    (imported,) = run_import(tmp_path, {"add": ADD}, edited(("online_shop", []))).imported
    served = {ROUTES[key]: rows for key, rows in edited(("online_shop", ...)).items()}
    verifier = {"__name__": "verify"}
    exec(emit_verifiers([load(imported.folder).task])[0], verifier)

    class Apps(QuietHandler):
        def do_GET(self):
            self.send_response(200 if self.path in served else 404)
            self.end_headers()
            self.wfile.write(json.dumps(served.get(self.path)).encode())

    with serving(Apps) as url:
        assert not verifier["grade_url"](url)["passed"]
        served["/todo_all"].append({"id": 3, "title": "Sow kale", "done": 0})
        assert verifier["grade_url"](url)["passed"]
        del served["/maps/landmarks"]
        with pytest.raises(ConnectionError, match="404"):
            verifier["grade_url"](url)
