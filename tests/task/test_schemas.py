"""The published schemas."""

import json

import jsonschema
import pytest

from reac.resources import SCHEMAS
from tests.support import ROOT


def objects_in(node):
    if isinstance(node, dict):
        yield node
        node = list(node.values())
    if isinstance(node, list):
        for member in node:
            yield from objects_in(member)


@pytest.mark.parametrize("name", ["task", "result"])
def test_the_schema_is_valid_and_describes_every_field(name):
    schema = json.loads((SCHEMAS / f"{name}.schema.json").read_text())
    jsonschema.Draft202012Validator.check_schema(schema)
    for node in objects_in(schema):
        assert [key for key, field in node.get("properties", {}).items() if not field.get("description")] == []


def test_the_published_schema_serves_an_editor_as_it_is():
    validator = jsonschema.Draft202012Validator(json.loads((SCHEMAS / "task.schema.json").read_text()))
    assert all(validator.is_valid(json.loads(path.read_bytes())) for path in ROOT.glob("golden/*/task.json"))
    with_another_kinds_field = {"kind": "file_present", "file": "a", "lines": ["a"]}
    assert not validator.is_valid({"name": "a", "prompt": "b", "checks": [with_another_kinds_field]})
