"""The dconf reader and writer against dconf's own program, on databases in a temporary folder."""

import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reac.formats.dconf.format import FORMAT
from reac.runtime.values import equal
from tests.formats.dconf.values import SETTINGS
from tests.support import write_files

pytestmark = pytest.mark.integration


def dumped(database):
    """With a profile of one file, dconf reads no user's settings and needs no bus."""
    profile = write_files(database.parent, {"profile": f"file-db:{database}\n"}) / "profile"
    environment = {"DCONF_PROFILE": str(profile), "PATH": "/usr/bin:/bin", "LC_ALL": "C.UTF-8"}
    return subprocess.run(["dconf", "dump", "/"], env=environment, capture_output=True, check=True).stdout


@given(st.lists(SETTINGS, min_size=1, max_size=8))
def test_what_dconf_compiles_is_read_and_what_is_written_dumps_alike(tmp_path_factory, settings):
    folder = tmp_path_factory.mktemp("dconf")
    lines = [f"key-{index}={text}" for index, (_, text) in enumerate(settings)]
    write_files(folder, {"keys/all": "\n".join(["[org/app]", *lines]), "keys/locks/all": "/org/app/key-0\n"})
    subprocess.run(["dconf", "compile", folder / "theirs", folder / "keys"], check=True)
    keys = {f"key-{index}": setting for index, (setting, _) in enumerate(settings)}
    view = FORMAT.read((folder / "theirs").read_bytes())
    assert equal(view, {"groups": {"org.app": keys}, "locks": ["/org/app/key-0"]})
    (folder / "ours").write_bytes(FORMAT.write(view))
    assert b"key-0=" in dumped(folder / "ours") == dumped(folder / "theirs")
