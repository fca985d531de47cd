"""Reading a REA capture, and drafting from it. The captures are built here, in the shape that REA writes."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pytest

from reac.drafting.drafting import draft
from reac.errors import ReacError
from reac.states.capture import read_capture
from reac.validate.loading import load

HOME = "/home/ada"
TODO, SETTINGS = "Documents/todo.txt", ".config/Mousepad/settings.conf"
Files = Mapping[str, bytes]


def write_capture(folder: Path, *checkpoints: Files, unkept: bytes | None = None) -> Path:
    (folder / "content").mkdir(parents=True)

    def version(data: bytes | None) -> dict[str, Any] | None:
        if data is None:
            return None
        digest = hashlib.sha256(data).hexdigest()
        if data != unkept:
            (folder / "content" / digest).write_bytes(data)
        return {"type": "file", "size": len(data), "sha256": None if data == unkept else digest}

    retained = [{"path": f"{HOME}/{path}", **(version(data) or {})} for path, data in checkpoints[0].items()]
    written: list[Any] = [{"name": "baseline", "retained": retained, "changes": []}]
    for old, new in zip(checkpoints, checkpoints[1:], strict=False):
        paths = [path for path in {**old, **new} if old.get(path) != new.get(path)]
        changes = [{"path": f"{HOME}/{p}", "before": version(old.get(p)), "after": version(new.get(p))} for p in paths]
        written.append({"name": f"step-{len(written)}", "retained": [], "changes": changes})
    application = {
        "desktop_entry": {"id": "org.xfce.mousepad.desktop", "name": "Mousepad"},
        "argv": ["mousepad", f"{HOME}/{TODO}"],
        "state_directories": [{"path": f"{HOME}/.config/Mousepad", "exists_at_start": True}],
    }
    result = {
        "host": {"home": HOME, "hostname": "box", "user": "ada"},
        "application": application,
        "session": {"window_match": {"class": "Mousepad"}, "opened_files": [{"path": f"{HOME}/note.txt"}]},
        "state": {"checkpoints": written, "omitted_content": []},
    }
    (folder / "capture.json").write_text(json.dumps({"normalized_result": result}))
    return folder


def test_the_states_are_the_first_and_last_versions(tmp_path: Path) -> None:
    steps = {TODO: b"a", "Documents/old": b"o"}, {TODO: b"b", "Documents/tmp": b"t"}, {TODO: b"c", "note.txt": b"n"}
    capture = read_capture(write_capture(tmp_path, *steps))
    assert {path: capture.seed.data(path) for path in capture.seed.files()} == steps[0]
    assert {path: capture.end.data(path) for path in capture.end.files()} == steps[2]
    assert capture.owned_paths == ("Documents", "note.txt")


def test_a_draft_from_a_capture_compiles_against_it(tmp_path: Path) -> None:
    seed = {TODO: b"tea\n", SETTINGS: b"[state]\nwidth=640\n"}
    folder = write_capture(tmp_path / "capture", seed, {TODO: b"tea\nmilk\n", SETTINGS: b"[state]\nwidth=700\n"})
    result = draft(capture=folder, prompt="Add milk.")
    assert result.application == {"environment": "mousepad", "title": "Mousepad", "window_class": "Mousepad"}
    assert (result.task["app"], result.task["owned_paths"]) == ("mousepad", [".config/Mousepad", "Documents"])
    assert [(file["file"], file["role"], "view" in file["final"]) for file in result.files] == [
        (SETTINGS, "state", False),
        (TODO, "document", True),
    ]
    result.write(tmp_path / "task.json")
    assert "milk" in (load(tmp_path / "task.json", capture=folder).failing_on_seed or ())


def test_a_new_file_whose_bytes_were_not_kept_is_only_required(tmp_path: Path) -> None:
    folder = write_capture(tmp_path, {TODO: b"a"}, {TODO: b"a", "Documents/a.mp4": b"big"}, unkept=b"big")
    result = draft(capture=folder, prompt="Export the film.")
    assert result.task["checks"][0]["kind"] == "file_present"
    assert "only that it exists" in result.warnings[0]


def test_content_that_does_not_match_its_digest_is_an_error(tmp_path: Path) -> None:
    write_capture(tmp_path, {TODO: b"a"}, {TODO: b"b"})
    next((tmp_path / "content").iterdir()).write_bytes(b"other")
    with pytest.raises(ReacError, match="does not match its digest"):
        read_capture(tmp_path)


@pytest.mark.parametrize("text", [None, "{", "[]", '{"normalized_result": {"host": {"home": "/h"}, "state": {}}}'])
def test_what_is_no_capture_is_an_error(text: str | None, tmp_path: Path) -> None:
    if text:
        (tmp_path / "capture.json").write_text(text)
    with pytest.raises(ReacError, match="not a REA"):
        read_capture(tmp_path)


def test_named_checkpoints_are_the_states(tmp_path: Path) -> None:
    write_capture(tmp_path, {}, {TODO: b"a"}, {TODO: b"b"}, {TODO: b"c"})
    capture = read_capture(tmp_path, "step-1", "step-2")
    assert (capture.seed.data(TODO), capture.end.data(TODO)) == (b"a", b"b")
    with pytest.raises(ReacError, match="was taken before"):
        read_capture(tmp_path, "step-2", "step-1")
    with pytest.raises(ReacError, match="name just one of baseline, step-1"):
        read_capture(tmp_path, "seed")


@pytest.mark.parametrize(
    ("captured", "exported"),
    [
        (b"ada@box on box in /home/ada/x", b"user@localhost on localhost in /home/user/x"),
        (b"ada box.local a.box box-2 /home/adam", b"ada box.local a.box box-2 /home/adam"),
        (b'{"box": "\\u0062ox"}', b'{"box": "localhost"}'),
        (
            b'<?xml version="1.0"?><box box="box">box</box>',
            b'<?xml version="1.0"?><box box="localhost">localhost</box>',
        ),
        ("box".encode("utf-16"), "localhost".encode("utf-16")),
        (b"\0box", b"\0box"),
    ],
)
def test_text_is_respelled_as_the_export_does(captured: bytes, exported: bytes, tmp_path: Path) -> None:
    assert read_capture(write_capture(tmp_path, {TODO: captured}, {TODO: b""})).seed.data(TODO) == exported


def test_only_what_the_application_used_is_owned(tmp_path: Path) -> None:
    end = {TODO: b"b", ".config/QtProject.conf": b"q", "Downloads/other": b"o", ".config/mousepad/rc": b"r"}
    assert read_capture(write_capture(tmp_path, {TODO: b"a"}, end)).owned_paths == (".config/mousepad", "Documents")


def test_a_linked_state_folder_is_mapped_back(tmp_path: Path) -> None:
    file = write_capture(tmp_path, {"dotfiles/pad/rc": b"a"}, {"dotfiles/pad/rc": b"b"}) / "capture.json"
    written = json.loads(file.read_text())
    written["normalized_result"]["state"]["state_directories"] = [f"{HOME}/dotfiles/pad"]
    file.write_text(json.dumps(written))
    capture = read_capture(tmp_path)
    assert (capture.owned_paths, capture.end.data(".config/Mousepad/rc")) == ((".config/Mousepad",), b"b")


@pytest.mark.parametrize("feature", ["readers", "screen_judge"])
def test_reas_later_features_are_refused_by_name(feature: str, tmp_path: Path) -> None:
    task = {"name": "t", "prompt": "Do.", "checks": [{"kind": "file_present", "file": TODO}], feature: []}
    (tmp_path / "task.json").write_text(json.dumps(task))
    with pytest.raises(ReacError, match=f"`{feature}` is a feature of REA"):
        load(tmp_path)


def test_a_selector_overlooks_a_save_time_inside_the_child(tmp_path: Path) -> None:
    def note(done: int, time: str) -> Files:
        return {"note.txt": f'<?xml version="1.0"?><r><n done="{done}"><h>Tea<t>{time}</t></h></n></r>'.encode()}

    folder = write_capture(tmp_path / "capture", note(0, "2026-01-02T03:04:05"), note(1, "Fri Jan  2 03:04:09 2026"))
    check = {"kind": "value_equals", "file": "note.txt", "pointer": "/root/children/[>h=Tea]/attributes/done"}
    (tmp_path / "task.json").write_text(json.dumps({"name": "t", "prompt": "Do.", "checks": [check | {"value": "1"}]}))
    assert load(tmp_path, capture=folder).failing_on_seed == ("check-1",)
