"""What version 2 adds to XML."""

from pathlib import Path

import pytest
from lxml import etree

from reac.runtime.failure import Fail
from tests.formats.reading import best_format, is_unchanged, survives_mutation, view_of

SAMPLE = Path(__file__).parent / "samples/entities.svg"
LAUGHS = '<!ENTITY e0 "x">' + "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 10))


def test_entities_are_expanded_as_lxml_expands_them(tmp_path):
    expanded = etree.tostring(etree.fromstring(SAMPLE.read_bytes()))
    assert b"Ann &amp; Bo" in expanded
    assert is_unchanged(tmp_path, "a.svg", SAMPLE.read_bytes(), expanded)


def test_a_changed_entity_is_a_difference(tmp_path):
    assert not is_unchanged(tmp_path, "a.svg", SAMPLE.read_bytes(), SAMPLE.read_bytes().replace(b"Ann", b"Eve"))


def test_version_1_reads_a_document_with_a_dtd_as_text():
    assert [best_format("a.svg", SAMPLE.read_bytes(), version) for version in (1, 2)] == ["text", "xml"]


@pytest.mark.parametrize(
    ("subset", "root", "cause"),
    [
        (LAUGHS, "<r>&e9;</r>", "4 MiB"),
        (f'<!ENTITY a "{"x" * 5000}">', f"<r>{'&a;' * 1000}</r>", "4 MiB"),
        ("".join(f'<!ENTITY a{n} "">' for n in range(1001)), "<r/>", "1,000 entities"),
        ('<!ENTITY a SYSTEM "other.xml">', "<r>&a;</r>", "external"),
        ('<!ENTITY % a "">', "<r/>", "parameter"),
        ('<!ENTITY a "&a;">', "<r>&a;</r>", "before it declares"),
        (f'<!ENTITY a "{"x" * 600}">', '<r xmlns:p="&a;"/>', "namespace"),
        ('<!ENTITY a "">', '<r b="&c;"/>', "unknown entity"),
    ],
    ids=range(8),
)
def test_what_is_not_expanded_is_refused_by_name(subset, root, cause):
    with pytest.raises(Fail, match=cause):
        view_of("a.xml", f'<!DOCTYPE r SYSTEM "r.dtd" [{subset}]>{root}', "xml")


@pytest.mark.parametrize(
    ("before", "after", "is_same"),
    [
        ('lat="47.23"', 'lat="47.230"', True),
        ('x="5" y="0.5" z="-0.0"', 'x="5.00" y=".5" z="0"', True),
        ('x="10"', 'x="100"', False),
        ('x="1.5"', 'x="-1.5"', False),
        ('x="0.10000000000000001"', 'x="0.1"', False),
        ('x="007"', 'x="7"', False),
        ('fill="1e3"', 'fill="1000"', False),
        ('version="1.10"', 'version="1.1"', False),
        ('sectionId="1.10"', 'sectionId="1.1"', False),
        ('name="lib.version" value="1.10"', 'name="lib.version" value="1.1"', False),
    ],
)
def test_numbers_in_attributes_compare_by_value(before, after, is_same, tmp_path):
    assert is_unchanged(tmp_path, "a.xml", f"<r><a {before}/></r>", f"<r><a {after}/></r>") == is_same


def test_version_1_compares_numbers_as_written(tmp_path):
    assert not is_unchanged(tmp_path, "a.xml", '<a x="1.5"/>', '<a x="1.50"/>', version=1)


def test_a_mutated_document_is_read_or_refused():
    assert survives_mutation(SAMPLE, "xml", 600) > 5
