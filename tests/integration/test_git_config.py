"""Git's dialect of key files, against git."""

import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reac.formats.keyfile.reader import git_entries
from reac.runtime.failure import Fail

pytestmark = pytest.mark.integration

# Not a tab within a value, which git kept as a space until 2.45.
PIECES = ["a", "B c", " ", '"', '"x # y"', "#", ";", "\\\n", "\\n", '\\"', "\\\\", "\\q", "=", "é", "[s]"]
VALUES = st.lists(st.sampled_from(PIECES), max_size=5).map("".join)
HEADINGS = st.sampled_from(["[Core]", '[remote "Or\\"ig.in"]', "[a.B]", "[a] k = v", "[a b]", "[a] # c"])
ENTRIES = st.builds("{}{}{}".format, st.sampled_from(["k", "\tKey-2", "  z"]), st.sampled_from(["=", " = "]), VALUES)
LINES = HEADINGS | ENTRIES | ENTRIES | st.sampled_from(["", "\tbare", "# c", "; c", "2k = v"])


@settings(max_examples=5 * settings().max_examples)
@given(st.lists(LINES, max_size=6))
def test_the_entries_are_gits(lines):
    text = "\n".join(["[first]", *lines, ""])
    done = subprocess.run(["git", "config", "--file", "-", "--list", "-z"], input=text.encode(), capture_output=True)
    if done.returncode:
        with pytest.raises(Fail):
            list(git_entries(text.split("\n"), ()))
        return
    listed = [entry if "\n" in entry else entry + "\ntrue" for entry in done.stdout.decode().split("\0")[:-1]]
    assert [f"{group}.{key}\n{value}" for group, key, value in git_entries(text.split("\n"), ())] == listed
