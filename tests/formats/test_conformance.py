"""What every registered format must do. Each is also held against the field's own library, in its own folder."""

import base64
import json
import random
import subprocess
import sys
from contextlib import suppress
from dataclasses import replace

import pytest

import reac
from reac.emit.definitions import find_definition, linked_modules
from reac.emit.verifier import emit_verifiers
from reac.formats.detection import fixed_source, readable_formats
from reac.formats.documents import gunzipped, read_document
from reac.formats.editing import view_with_meaning
from reac.formats.registry import FORMATS
from reac.formats.source import Source
from reac.reference.diff import differences
from reac.reference.evaluate import evaluate
from reac.resources import PACKAGE
from reac.runtime.failure import Fail
from reac.states.served import ServedState
from reac.validate.format_rules import format_rules
from tests.formats.registered import NAMES, samples
from tests.limits.samples import mutated
from tests.support import ROOT, pythons, verdicts, verifier_of, write_files, write_task

each_format = pytest.mark.parametrize("name", NAMES)


def read(name, path, data, like=None):
    source = fixed_source(Source(path, name), [like or data])
    return source, read_document(data, source).view


def differing(source, view, other):
    return list(map(str, differences(source.meaning_of(view), source.meaning_of(other), [*format_rules(source)])))


def comparing_task(folder, name):
    """It has no digests, so that equal bytes do not spare the reader."""
    paths = list(samples(name))[:12]
    checks = [{"id": f"sample-{n}", "kind": "same_as", "file": path, "format": name} for n, path in enumerate(paths)]
    loaded = reac.load(write_task(folder, checks, {"end": samples(name)}, version=2), validate=False)
    checks = [replace(check, files=(replace(check.files[0], digest=None),)) for check in loaded.task.checks]
    return replace(loaded, task=replace(loaded.task, checks=tuple(checks)))


def test_each_folder_with_a_format_is_registered():
    folders = {path.parent.name for path in PACKAGE.glob("formats/*/format.py")}
    assert folders == set(FORMATS)


@pytest.mark.parametrize("name", FORMATS)
def test_it_has_a_page_and_links_what_it_says_is_linked(name):
    format = FORMATS[name]
    assert f"`{name}`" in (ROOT / "docs/views.md").read_text()
    linked = [format.read, format.meaning, format.released_meaning, format.text, format.rename]
    linked += [*format.readers.values(), *format.aspects.values(), *(place.judge for place in format.shape.places)]
    assert all(find_definition(function.__name__, linked_modules()) for function in linked if function)


@each_format
def test_its_samples_are_detected_and_read_as_json(name):
    assert samples(name)
    for path, data in samples(name).items():
        assert next(iter(readable_formats(data, path))) == name, path
        source, view = read(name, path, data)
        carried = json.loads(json.dumps(view, allow_nan=name == "toml"))
        assert differing(source, carried, view) == [], path


@each_format
def test_a_task_of_version_1_reads_no_file_in_a_later_format(name):
    for path, data in samples(name).items():
        assert all(FORMATS[found].signature.since == 1 for found in readable_formats(data, path, version=1))


@each_format
def test_mangled_input_is_read_or_fails_as_a_verdict(name):
    rng = random.Random(name)
    read_anyway = 0
    for path, data in rng.choices(list(samples(name).items()), k=40):
        source, _ = read(name, path, data)
        for mangled in (mutated(data, rng), data[: rng.randrange(len(data) + 1)]):
            with suppress(Fail):
                view = read_document(mangled, source).view
                for function in FORMATS[name].aspects.values():
                    function(view)
                source.meaning_of(view)
                read_anyway += 1
    assert read_anyway < 80 or FORMATS[name].is_text


@each_format
def test_the_oldest_and_the_newest_python_read_it_alike(name, tmp_path):
    loaded = comparing_task(tmp_path / "task", name)
    (tmp_path / "verify.py").write_text(emit_verifiers([loaded.task], formatted=False)[0])
    rng = random.Random(name)
    mangled = write_files(tmp_path / "home", {path: mutated(data, rng) for path, data in samples(name).items()})
    found = [program for version, program in pythons().items() if int(version[2:]) >= FORMATS[name].python[1]]
    for home in (tmp_path / "task" / "end", mangled):
        wanted = verdicts(reac.evaluate(loaded, home))
        for program in {*found[:1], *found[-1:]} or {sys.executable}:
            done = subprocess.run([program, "-I", "-S", tmp_path / "verify.py", home, "--json"], capture_output=True)
            assert verdicts(json.loads(done.stdout or done.stderr)) == wanted, program
    assert reac.evaluate(loaded, tmp_path / "task" / "end")["passed"]


def served(path, data, as_lines):
    if as_lines:
        view = read_document(data, Source(path, "text")).view
        return {"kind": "data", "data": {"state": {path: {"format": "text", "view": view, "truncated": False}}}}
    metadata = {"urn:agentenv:data-objects/v1": {"path": path}}
    return {"kind": "file", "file": {"bytes": base64.b64encode(data).decode()}, "metadata": metadata}


@each_format
def test_an_app_may_serve_it(name, tmp_path):
    loaded = comparing_task(tmp_path, name)
    files = samples(name)
    replies = [[served(path, data, False) for path, data in files.items()]]
    plain = [path for path, data in files.items() if data.isascii() and b"\0" not in data]
    if FORMATS[name].is_served_as_text and plain:
        replies.append([served(path, data, path == plain[0]) for path, data in files.items()])
    for parts in replies:
        (tmp_path / "reply.json").write_text(json.dumps({"parts": parts}))
        assert verifier_of(loaded, agent_env=True)["grade_state"](tmp_path / "reply.json")["passed"]
        assert evaluate(loaded.task, ServedState.from_reply({"parts": parts}))["passed"]


@each_format
def test_a_meaning_goes_back_to_a_view_and_to_bytes(name):
    format = FORMATS[name]
    for path, data in samples(name).items():
        source, view = read(name, path, data)
        rebuilt = view_with_meaning(format, source.meaning_of(view), view)
        assert differing(source, view, rebuilt) == [], path
        if format.write and (written := format.write(rebuilt)):
            assert differing(source, view, read_document(written, source).view) == [], path


@each_format
def test_its_respellings_mean_the_same_and_its_sabotage_does_not(name):
    format = FORMATS[name]
    respelled = 0
    for path, data in samples(name).items():
        source, view = read(name, path, data)
        plain = gunzipped(data) if source.gzip else data
        for rewrite in format.respellings(plain, view):
            logs = {suffix: content for suffix, content in rewrite.beside.items() if content}
            assert differing(source, view, read_document(rewrite.data, source, logs).view) == [], (path, rewrite.name)
            respelled += 1
        for rewrite in format.sabotage(plain, view):
            with suppress(Fail):
                assert differing(source, view, read_document(rewrite.data, source).view), (path, rewrite.name)
    assert respelled
