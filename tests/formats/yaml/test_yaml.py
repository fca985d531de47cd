import io
import json

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from ruamel.yaml import YAML

from reac.formats.format import Samples
from reac.formats.yaml.format import FORMAT
from reac.runtime.failure import Fail
from reac.runtime.values import equal


def read(text, *arguments):
    return FORMAT.read(io.BytesIO(text if isinstance(text, bytes) else text.encode()), *arguments)


def values(texts):
    scalars = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | texts
    return st.recursive(scalars, lambda inner: st.lists(inner, max_size=4) | st.dictionaries(texts, inner, max_size=4))


WORDS = st.text(" \n\tab:#-?'\"\\[]{},&*!|>%é", max_size=30)
STYLES = st.fixed_dictionaries(
    {
        "default_flow_style": st.sampled_from([None, True, False]),
        "default_style": st.sampled_from([None, "'", '"', "|", ">"]),
        "indent": st.integers(2, 6),
        "width": st.sampled_from([15, 80]),
        "canonical": st.booleans(),
        "allow_unicode": st.booleans(),
        "line_break": st.sampled_from(["\n", "\r\n"]),
    }
)


@given(values(WORDS), STYLES)
def test_reads_what_pyyaml_writes(value, style):
    twice = [value, value]
    assert equal(read(yaml.safe_dump(twice, **style)), twice)


@given(values(WORDS), st.booleans())
def test_reads_as_ruamel_does(value, is_flow):
    library, out = YAML(typ="safe", pure=True), io.StringIO()
    library.default_flow_style = is_flow
    library.width = 10_000
    library.dump({"key": value}, out)
    assert equal(read(out.getvalue()), {"key": value})


@given(values(st.text()), st.sampled_from([None, 2, "\t"]))
def test_json_reads_as_itself(value, indent):
    assert equal(read(json.dumps(value, indent=indent)), value)


@given(values(st.text() | st.sampled_from(["1e3", "089", "0o7", "yes", "<<", "1:30", "~", ".inf"])))
def test_what_is_written_reads_the_same_in_both_versions(value):
    assert equal(read(FORMAT.write(value)), value)
    assert equal(yaml.safe_load(FORMAT.write(value)), value)


@pytest.mark.parametrize(
    ("text", "view"),
    [
        ("[yes, off, 22:22, 2026-01-02, 1_000]", ["yes", "off", "22:22", "2026-01-02", "1_000"]),
        ("[010, 0o10, 0x10, 1e3, +.5, True, ~, .INF, 1e999]", [10, 8, 16, 1000.0, 0.5, True, None, ".inf", ".inf"]),
        ("[!!str 1, !!int '1', !!float 1, ! 1, !!null '']", ["1", 1, 1.0, "1", None]),
        ("200: a\ntrue: b\n~: c\n[1, x]: d", {"200": "a", "true": "b", "null": "c", '[1, "x"]': "d"}),
        ("- &a {x: 1, y: 1}\n- {y: 2, <<: [*a, {x: 3, z: 3}]}", [{"x": 1, "y": 1}, {"x": 1, "y": 2, "z": 3}]),
        ("'<<': 1", {"<<": 1}),
        ("<<: !include a.yaml", {"<<": {"!include": "a.yaml"}}),
        ("a: !Join [x, !Ref y]", {"a": {"!Join": ["x", {"!Ref": "y"}]}}),
        ("- &a [&a x]\n- *a", [["x"], "x"]),
        ("a: [\n  1,\n]", {"a": [1]}),
        ("a:\n- b\n  - c", {"a": ["b - c"]}),
        ("a: |\n  x", {"a": "x"}),
        ("a: >\n  x\n  y\n\n   z\n  w\n# c\nb: |+\n\n", {"a": "x y\n\n z\nw\n", "b": "\n"}),
        ("?\n- a\n:\n- b\n? c\n: - d", {'["a"]': ["b"], "c": ["d"]}),
        ("&m\n&k a: *k", {"a": "a"}),
        ('[a: b, "c":d, ? e, {f, g: }]', [{"a": "b"}, {"c": "d"}, {"e": None}, {"f": None, "g": None}]),
        ("-\t-1\n- \tx", [-1, "x"]),
        ("# Nothing.", None),
        ("a\n...\nb\n---\n", ["a", "b", None]),
    ],
)
def test_views(text, view):
    assert equal(read(text), view)


@pytest.mark.parametrize(
    "text",
    [
        *(
            "a: 1\na: 2",
            "{1: a, '1': b}",
            "a: b: c",
            "a: - b",
            "a:\n\tb: c",
            "a:\n  b: 1\n c: 2",
            "a: 1\nb",
            "- a\nb: c",
        ),
        *("a: 1\n  b: 2", "a: 'b", "a: 'b\nc'", 'a: "\\q"', '"a"b', '"a"#b', "[a", "[a,,b]", "[a]]", "{a: 1 b: 2}"),
        *(
            "a: [b,\nc]",
            "[a\n: b]",
            "[-]",
            "[\n---\n]",
            '"a\n---\nb"',
            "a: |x",
            "a: |0",
            "a: |\n   \n  b",
            "a: |\n\t\nb: c",
        ),
        *(
            "*a",
            "&a [*a]",
            "&a &b c",
            "- &a b\n- &c *a",
            "&a - b",
            "a: &x 1\n---\nb: *x",
            "!e!x a",
            "!!int a",
            "!!map []",
        ),
        *("<<: 1", "--- a: b", "%YAML 1.2\na", "%YAML 2.0\n---", "a: b\n%YAML 1.2\n---", "... a", "a: @b", "-\t- a"),
        *("a # b\nc", "a: \x07", "[a]\n[b]", "a:\n&x\n- b"),
    ],
)
def test_invalid_text_is_refused(text):
    with pytest.raises(Fail) as failure:
        read(text)
    assert failure.value.reason == "unreadable"


def test_a_refusal_names_its_cause():
    with pytest.raises(Fail, match='line 3 has the key "a" a second time'):
        read("a: 1\nb: 2\na: 3")
    with pytest.raises(Fail, match="encrypted"):
        read("$ANSIBLE_VAULT;1.1;AES256\n6162")


ALIAS_BOMB = "- &a0 x\n" + "".join(f"- &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12))
ALIAS_CHAIN = "- &a0 x\n" + "".join(f"- &a{n + 1} [*a{n}]\n" for n in range(200))


@pytest.mark.parametrize(
    "text",
    [ALIAS_BOMB, ALIAS_CHAIN, "[" * 101, "- " * 101, "[a: " * 51, "{" * 40 + "}" * 40, "#" * (17 << 20)],
    ids=lambda text: text[:12],
)
def test_limits(text):
    with pytest.raises(Fail) as failure:
        read(text)
    assert failure.value.reason == "limit"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_windows_saves_it(encoding):
    assert read("a: |\r\n  é\r\nb: 1\r\n".encode(encoding)) == {"a": "é\n", "b": 1}


@pytest.mark.parametrize("text", ["{}x", "{}[x]", "{}{{x: 1}}", "{}x: 1"])
def test_a_tag_that_the_view_leaves_out_is_still_compared(text):
    plain, tagged = read(text.format("")), read(text.format("!point "))
    assert plain == tagged
    assert FORMAT.meaning(plain) != FORMAT.meaning(tagged)


def test_an_alias_is_a_copy():
    first, second = read("- &a [1]\n- *a")
    assert first is not second


def test_the_states_fix_whether_the_view_lists_documents():
    several = FORMAT.arguments(Samples("a.yaml", [b"a\n---\nb", b"a"], 2))
    assert read("a", *several) == ["a"]
    assert read("[a, b]", *several) == [["a", "b"]]
    with pytest.raises(Fail, match="has 2 YAML documents"):
        read("a\n---\nb", *FORMAT.arguments(Samples("a.yaml", [b"[a, b]"], 2)))
