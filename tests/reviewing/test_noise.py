"""What is set aside when rollouts are grouped, and what must never be."""

import json
import uuid

from reac import review
from tests.reviewing import orders
from tests.reviewing.homes import names, reviewed

DARK = {"kind": "value_equals", "file": "app.json", "pointer": "/theme", "value": "dark"}


def app(theme="dark", **others):
    return {"app.json": {"theme": theme, "x": 0, "y": 0, **others}}


def test_what_the_task_excepts_is_noise_and_what_it_merely_overlooks_is_not(tmp_path):
    guard = {"kind": "unchanged", "file": "app.json", "except": ["/theme", "/x"]}
    rollouts = {"a": app(x=5), "b": app(x=6), "stray": {**app(), "new.txt": "x"}, "idle": app("light", x=7)}
    rollouts |= {"blue": app("blue"), "pink": app("pink")}
    found = reviewed(tmp_path, [DARK, guard], {"seed": app("light"), "end": app(x=1)}, rollouts)
    assert names(found) == ["blue", "pink", "stray", "a b", "idle"] and found.groups[-1].idle


def test_an_except_that_makes_room_for_the_work_hides_nothing(tmp_path):
    def prices(a, b):
        return {"prices.csv": f"item,price\na,{a}\nb,{b}\n"}

    checks = [
        {"kind": "row_present", "file": "prices.csv", "where": {"item": "a", "price": 5}},
        {"kind": "unchanged", "file": "prices.csv", "except": ["/rows/*/price"]},
    ]
    states = {"seed": prices(1, 2), "end": prices(5, 2)}
    found = reviewed(tmp_path, checks, states, {"right": prices(5, 2), "both": prices(5, 5)})
    assert [(*group.rollouts, group.passed, group.new) for group in found.groups] == [
        ("both", True, True),
        ("right", True, False),
    ]


def test_what_a_document_says_counts_though_no_check_looks_at_it(tmp_path):
    task = orders.write_task(tmp_path / "task")
    written = json.loads((task / "task.json").read_text())
    written["checks"][1]["except"].append("/sheets/0/cells/A2:A9")
    (task / "task.json").write_text(json.dumps(written))
    orders.write_home(tmp_path / "rollouts/a", cells={"A3": "junk"})
    [group] = review(task, tmp_path / "rollouts", jobs=1).groups
    assert group.passed and group.new


def test_an_idle_state_shows_what_is_noise(tmp_path):
    states = {"seed": app("light"), "end": app(y=1), "idle-1": {**app("light", y=2), "out/pid": "1"}}
    rollouts = {"a": {**app(y=3), "out/pid": "2"}, "b": app(y=4), "c": app(x=1), "idle": app("light", y=9)}
    found = reviewed(tmp_path, [DARK], states, rollouts)
    assert names(found) == ["c", "a b", "idle"] and found.groups[-1].idle


def test_members_that_an_application_adds_for_itself_hide_no_others_of_their_array(tmp_path):
    settings = ".config/libreoffice/4/user/registrymodifications.xcu"

    def home(*paths):
        item = '<item oor:path="/org.openoffice.Office.{0}"><prop oor:name="{0}"><value>{0}</value></prop></item>'
        items = "".join(map(item.format, ("Common/Misc", *paths)))
        return {settings: f'<items xmlns:oor="urn:o">{items}</items>'}

    check = {"kind": "row_present", "file": settings, "pointer": "/root/children"}
    check["where"] = {"/attributes/oor:path": "/org.openoffice.Office.Common/Save"}
    states = {"seed": home(), "end": home("Common/Save", "Views/A"), "idle-1": home("Views/B")}
    rollouts = {"a": home("Common/Save"), "b": home("Views/C", "Common/Save", "Views/D"), "idle": home("Views/E")}
    rollouts["macros"] = home("Common/Save", "Common/Security")
    assert names(reviewed(tmp_path, [check], states, rollouts)) == ["macros", "a b", "idle"]


def test_known_churn_is_noise_unless_a_check_reads_it(tmp_path):
    def home(history, log):
        return {".bash_history": history, ".config/pad/pad.log": log}

    check = {"kind": "lines_absent", "file": ".bash_history", "lines": ["secret"]}
    states = {"seed": home("ls\nsecret\n", ""), "end": home("ls\n", "1")}
    found = reviewed(tmp_path, [check], states, {"a": home("ls\n", "2"), "b": home("ls\n", "3"), "c": home("", "4")})
    assert names(found) == ["c", "a b"]


def test_a_setting_with_the_name_of_noise_counts_where_it_is_the_work(tmp_path):
    def home(width):
        return {".config/pad/settings.json": {"window": {"width": width, "height": width // 2}}}

    check = {"kind": "value_equals", "file": ".config/pad/settings.json", "pointer": "/window/width", "value": 800}
    rollouts = {"a": home(810), "b": home(820), "idle": home(600)}
    found = reviewed(tmp_path, [check], {"seed": home(600), "end": home(800)}, rollouts)
    assert [(*group.rollouts, group.difference_count) for group in found.groups] == [("a", 1), ("b", 1), ("idle", 1)]


def test_runs_that_fail_only_by_a_time_stamp_are_one_group_and_come_first(tmp_path):
    states = {"seed": app("light", saved=1790000001), "end": app(saved=1790000002)}
    rollouts = {f"r{n}": app(saved=1790000010 + n) for n in range(3)} | {"blue": app("blue", saved=1790000099)}
    found = reviewed(tmp_path, [{"kind": "same_as", "file": "app.json"}], states, rollouts)
    assert names(found) == ["r0 r1 r2", "blue"] and found.groups[0].differences == ()


def test_the_ids_of_new_records_are_noise_and_their_times_are_not(tmp_path):
    def home(hour=None):
        event = f"BEGIN:VEVENT\nUID:{uuid.uuid4()}\nSUMMARY:Dentist\nDTSTART:20270101T{hour}0000Z\nEND:VEVENT\n"
        notes = {str(uuid.uuid4()): {"text": "Dentist", "id": str(uuid.uuid4())}} if hour else {}
        return {"a.ics": f"BEGIN:VCALENDAR\nVERSION:2.0\n{event if hour else ''}END:VCALENDAR\n", "notes.json": notes}

    check = {"kind": "value_equals", "file": "a.ics", "pointer": "/events/0/summary", "value": "Dentist"}
    rollouts = {"a": home(10), "b": home(10), "c": home(11), "d": home(11)}
    found = reviewed(tmp_path, [check], {"seed": home(), "end": home(10)}, rollouts)
    assert names(found) == ["c d", "a b"]
    assert [difference.pointer.rpartition("/")[2] for difference in found.groups[0].differences] == ["start", "end"]


def test_outside_what_the_task_owns_only_the_files_of_its_states_count(tmp_path):
    def home(todo, **others):
        return {"Notes/todo.txt": todo, "keep": "mine", **others}

    check = {"kind": "lines_present", "file": "Notes/todo.txt", "lines": ["milk"]}
    rollouts = {"a": home("milk\n", junk="1"), "b": home("milk\n", junk="2"), "c": home("milk\n", keep="")}
    found = reviewed(tmp_path, [check], {"seed": home(""), "end": home("milk\n")}, rollouts, owned_paths=["Notes"])
    assert names(found) == ["c", "a b"]
