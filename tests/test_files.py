import os

import pytest

from reac.files import write_atomically


def test_a_write_goes_through_a_link_and_keeps_the_mode(tmp_path):
    write_atomically(tmp_path / "new/real", b"old")
    (tmp_path / "new/real").chmod(0o640)
    (tmp_path / "link").symlink_to("new/real")
    write_atomically(tmp_path / "link", b"new")
    assert (tmp_path / "new/real").read_bytes() == b"new"
    assert (tmp_path / "new/real").stat().st_mode & 0o777 == 0o640


def test_a_failed_write_leaves_the_old_file_alone(tmp_path, monkeypatch):
    def fill_disk(descriptor):
        raise OSError("no space")

    (tmp_path / "file").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", fill_disk)
    with pytest.raises(OSError, match="no space"):
        write_atomically(tmp_path / "file", b"new")
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("file", b"old")]
