"""Each rule's own example."""

import json
import tomllib

import pytest

from reac.changes.parsing import parse_alike
from reac.drafting.noise.regions import Region, Side, paths_of
from reac.drafting.request import Request
from reac.knowledge import applications, spellings
from reac.knowledge.names import bookkeeping, name_rules
from reac.knowledge.words import word_classes
from reac.resources import PACKAGE
from reac.states.state import State
from tests.drafting.scoring import write_home

APPLICATIONS = applications.applications()
FILES = [rule for each in APPLICATIONS for rule in (*each.churn, each.rest) if rule]
PLACES = [rule for each in APPLICATIONS for rule in each.places]
KINDS = tomllib.loads((PACKAGE / "knowledge/applications/general.toml").read_text(encoding="utf-8"))["kinds"]


@pytest.mark.parametrize("name", word_classes())
def test_words(name):
    rule = word_classes()[name]
    assert Request(rule.example).says(name)
    assert not Request(rule.counterexample or "").says(name)


@pytest.mark.parametrize("rule", name_rules(), ids=lambda rule: rule.example[1])
def test_names(rule):
    *names, value = rule.example
    assert bookkeeping(names, value, rule.where[0]) is rule
    if rule.counterexample:
        *names, value = rule.counterexample
        assert bookkeeping(names, value, rule.where[0]) is None


@pytest.mark.parametrize("kind", KINDS)
def test_kinds(kind):
    assert applications.is_kind(KINDS[kind]["example"], kind)
    assert not applications.is_kind("Documents/report.odt", kind)


@pytest.mark.parametrize("rule", FILES, ids=lambda rule: rule.example)
def test_files(rule):
    found, _ = applications.churn_of(rule.example)
    assert found is rule


@pytest.mark.parametrize(
    "path", [".config/chromium/Default/Bookmarks", ".config/GIMP/2.10/palettes/log.gpl", ".xsession"]
)
def test_what_is_the_users_is_no_churn(path):
    assert applications.churn_of(path) is None


@pytest.mark.parametrize("rule", PLACES, ids=lambda rule: f"{rule.example[0]} {rule.reason}")
def test_places(rule, tmp_path):
    """A binary file's example is its view, as JSON."""
    path, content, pointer = rule.example
    assert rule in applications.places_in(path)
    if content.startswith("{"):
        tree = json.loads(content)
    else:
        tree = parse_alike(path, [State(write_home(tmp_path / "home", {path: content}))], 2)[0].meaning
    (place,) = paths_of(tree, pointer)
    regions = [Region("", 0, rule.entries), *([Region("", 0, only=rule.all_but)] if rule.all_but else [])]
    sides = [Side(region, tree, "added") for region in regions]
    assert any(side.has_place(place) or side.has_member(place) for side in sides)


@pytest.mark.parametrize("rule", spellings.value_rules(), ids=lambda rule: rule.example[0])
def test_spellings(rule):
    path, keys, *texts = rule.example
    one, other = map(json.loads, texts)
    assert other in spellings.spellings_of(path, keys, one)
    assert one in spellings.spellings_of(path, keys, other)
    assert spellings.spellings_of(path, ["elsewhere"], one) == [one]


@pytest.mark.parametrize("rule", spellings.echo_rules(), ids=lambda rule: rule.example)
def test_echoes(rule):
    assert spellings.echo_rule(rule.example) is rule


@pytest.mark.parametrize("rule", spellings.file_name_rules(), ids=lambda rule: rule.example)
def test_file_names(rule):
    assert spellings.file_name_rule(rule.example) is rule
