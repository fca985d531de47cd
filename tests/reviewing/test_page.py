"""The review page's server. tests/integration/test_review_page.py drives the page in a browser."""

import os
import shutil
import socket
from pathlib import PurePath

import lxml.html
import pytest

from reac import ReacError
from reac.formats.registry import FORMATS
from reac.reviewing.page import create_app
from reac.reviewing.serving import PageServer
from reac.reviewing.session import Session
from tests.formats.registered import samples
from tests.grading.stores import SEED, SOLVED
from tests.reviewing.homes import write_case

MILK = {"kind": "lines_present", "file": "todo.txt", "lines": ["buy milk"]}


class Page:
    def __init__(self, task, rollouts):
        self.session = Session(task, rollouts, jobs=1)
        app = create_app(self.session, "secret")
        app.testing = True
        self.client = app.test_client()
        self.ids = {name: group.id for group in self.session.review.groups for name in group.rollouts}

    def group(self, rollout):
        response = self.client.get(f"/groups/{self.ids[rollout]}?token=secret")
        assert response.status_code == 200
        return lxml.html.fromstring(response.text)

    def post(self, path, **body):
        return self.client.post(f"{path}?token=secret", json=body)

    def label(self, rollout, verdict):
        return self.post(f"/groups/{self.ids[rollout]}/label", verdict=verdict)

    @property
    def states(self):
        return sorted(set(os.listdir(self.session.task)) - {"seed", "end", "task.json"})


def page_of(folder, seed=None, end=None, states=(), **rollouts):
    """Each home is a solved one, with these files beside the list."""
    own = {"seed": {"todo.txt": SEED, **(seed or {})}, "end": {"todo.txt": SOLVED, **(end or {})}, **dict(states)}
    homes = {name: {"todo.txt": SOLVED, **files} for name, files in rollouts.items()}
    return Page(*write_case(folder, [MILK], own, homes))


def texts(fragment, path):
    return [" ".join(node.text_content().split()) for node in fragment.xpath(path)]


def test_only_this_machines_browser_with_the_token_is_answered(tmp_path):
    page = page_of(tmp_path, a={})
    assert page.client.get("/?token=secret", headers={"Host": "127.0.0.1:9"}).status_code == 200
    label = f"/groups/{page.ids['a']}/label"
    for query, headers in [
        ("", {}),
        ("?token=secreT", {}),
        ("?token=é", {}),
        ("?token=secret", {"Host": "127.0.0.1.example:80"}),
        ("?token=secret", {"Origin": "http://localhost:8000"}),
        ("?token=secret", {"Origin": "null"}),
    ]:
        responses = [page.client.get(path + query, headers=headers) for path in ("/", "/static/page.js", "/questions")]
        responses.append(page.client.post(label + query, headers=headers, json={"verdict": "fail"}))
        assert [(each.status_code, "secret" in each.text) for each in responses] == [(403, False)] * 4
    assert page.states == []


def test_nothing_outside_the_task_and_its_rollouts_is_served(tmp_path):
    (tmp_path / "private.txt").write_text("my password")
    task, rollouts = write_case(tmp_path, [MILK], {"seed": {"todo.txt": SEED}, "end": {"todo.txt": SOLVED}}, {"a": {}})
    (rollouts / "a/todo.txt").symlink_to(tmp_path / "private.txt")
    (rollouts / "a/picture.svg").symlink_to(tmp_path / "private.txt")
    page = Page(task, rollouts)
    shown = page.group("a")
    assert "a link to" in shown.text_content() and "my password" not in shown.text_content()
    assert shown.xpath("//img") == []
    assert page.client.get("/static/../page.html.jinja?token=secret").status_code == 404


def test_it_listens_on_the_loopback_address_and_names_a_port_that_is_taken(tmp_path):
    session = page_of(tmp_path, a={}).session
    server = PageServer(session)
    with server.http.socket as listener:
        host, port = listener.getsockname()
        assert listener.family == socket.AF_INET
        assert server.address.startswith(f"http://{host}:{port}/?token=")
        with pytest.raises(ReacError, match="give another --port"):
            PageServer(session, port)
    assert host == "127.0.0.1"


def test_each_label_is_on_disk_at_once_and_can_be_undone(tmp_path):
    page = page_of(tmp_path, a={"todo.txt": "Milk\n"}, b={"todo.txt": "x\n"})
    steps = [("a", "pass"), ("b", "fail"), ("a", "fail"), ("b", None)]
    history = [[], ["pass-a"], ["fail-b", "pass-a"], ["fail-a", "fail-b"], ["fail-a"]]
    for step, states in zip(steps, history[1:], strict=True):
        assert page.label(*step).status_code == 200 and page.states == states
    assert Page(page.session.task, page.session.rollouts).session.labels == {page.ids["a"]: "fail"}
    for states in reversed(history[:-1]):
        answer = page.post("/undo").json
        assert page.states == states and answer["can_undo"] == bool(states)
    assert page.post("/undo").json["group"] is None


def test_a_state_that_is_no_copy_of_the_rollout_is_never_deleted(tmp_path):
    mine = {"todo.txt": "x\n", ".cache/mine": "made by hand"}
    page = page_of(tmp_path, states={"fail-mine": mine}, a={"todo.txt": "x\n"})
    response = page.label("a", None)
    assert response.status_code == 409
    assert "by hand" in response.text
    assert page.states == ["fail-mine"]


def test_a_request_that_makes_no_sense_is_explained(tmp_path):
    page = page_of(tmp_path, a={})
    assert page.label("a", "maybe").status_code == page.post("/preview", answers=[1]).status_code == 400
    assert page.post("/groups/none/label", verdict="pass").status_code == 404
    assert "preview it again" in page.post("/apply", ticket="old").text
    shutil.rmtree(page.session.rollouts / "a")
    assert "no such folder" in page.label("a", "pass").text


def test_lines_are_marked_by_the_word_and_far_ones_left_out(tmp_path):
    def letter(middle):
        lines = [f"Line {n}\n" for n in range(100)]
        lines[50] = f"{middle}\n"
        return {"letter.txt": "".join(lines)}

    page = page_of(tmp_path, letter("We meet on Monday."), letter("We meet on Friday."), a=letter("We meet on Sunday."))
    shown = page.group("a").xpath("//section")[0]
    assert texts(shown, ".//del") == ["Monday", "Monday"]
    assert texts(shown, ".//ins") == ["Sunday", "Friday"]
    assert texts(shown, ".//div[@class='ours']//i") == ["50", "51", "52"]


def test_rows_are_a_table_with_what_went_came_and_changed(tmp_path):
    def stock(*rows):
        return {"stock.csv": "item,count,shelf\n" + "".join(f"{row}\n" for row in rows)}

    seed = stock("nails,1,A", "screws,2,B", "bolts,3,C")
    page = page_of(tmp_path, seed, seed, a=stock("nails,9,A", "bolts,3,C", "rivets,4,D"))
    [ours, theirs] = page.group("a").xpath("//table[@class='records']")
    assert texts(ours, ".//tr[contains(@class, 'added')]/td") == ["rivets", "4", "D"]
    assert texts(ours, ".//tr[contains(@class, 'removed')]/td") == ["screws", "2", "B"]
    assert [texts(table, ".//td[contains(@class, 'differs')]") for table in (ours, theirs)] == [["1 9"], ["1"]]


def test_names_that_are_not_utf_8_are_shown_escaped(tmp_path):
    name = os.fsdecode(b"caf\xe9")
    page = page_of(tmp_path, **{name: {name: "x"}})
    assert "caf\\udce9" in page.client.get("/?token=secret").text
    assert "Shown: caf\\udce9" in page.group(name).text_content()
    assert page.label(name, "fail").status_code == 200 and page.states == ["fail-caf"]


def test_whole_files_are_told_in_words(tmp_path):
    seed = {"a.pdf": b"\0a", "b.json": "{}", "c": b"\0c"}
    page = page_of(tmp_path, seed, seed, a={"Old/a.pdf": b"\0a", "b.json": "{"})
    fates = texts(page.group("a"), "//h4[1]/span")
    assert fates == ["moved from a.pdf", "moved to Old/a.pdf", "is not valid JSON", "deleted", "edited"]


def test_every_format_is_shown_when_it_is_new_and_when_it_is_edited(tmp_path):
    seed, left = {}, {}
    for name in FORMATS:
        files = [(PurePath(path).suffix, data) for path, data in samples(name).items() if len(data) < 50_000]
        pair = [(suffix, data) for suffix, data in files if suffix == files[0][0]][:2]
        if len(pair) == 2:
            (suffix, old), (_, new) = pair
            seed[f"{name}/edited{suffix}"] = old
            left[name] = {f"{name}/{stem}{suffix}": new for stem in ("edited", "new")}
    page = page_of(tmp_path, seed, seed, **{name: {**seed, **files} for name, files in left.items()})
    assert len(left) > 8
    for name in left:
        assert page.group(name).xpath(f"//section[contains(h3, '{name}/new')]//div[@class='ours']/*"), name
