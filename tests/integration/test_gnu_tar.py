"""The tar reader against what GNU tar packs and unpacks."""

import hashlib
import os
import subprocess

import pytest

from reac.formats.tar.format import FORMAT

pytestmark = pytest.mark.integration


def described(path):
    if path.is_symlink():
        return os.readlink(path), False
    return hashlib.sha256(path.read_bytes()).hexdigest(), bool(path.stat().st_mode & 0o100)


@pytest.mark.parametrize("format", ["v7", "oldgnu", "gnu", "ustar", "pax"])
@pytest.mark.parametrize("suffix", [".tar", ".tar.gz"])
def test_the_view_is_what_tar_unpacks(format, suffix, tmp_path):
    source, unpacked, archive = tmp_path / "source", tmp_path / "unpacked", tmp_path / f"archive{suffix}"
    folder = source / ("é" * 30) / ("d" * (10 if format == "v7" else 80))
    folder.mkdir(parents=True)
    unpacked.mkdir()
    (folder / "notes.txt").write_text("Notes\n")
    (source / "run.sh").write_bytes(bytes(range(256)) * 4)
    (source / "run.sh").chmod(0o750)
    (source / "again.sh").hardlink_to(source / "run.sh")
    (source / "link").symlink_to("t" * (20 if format in ("v7", "ustar") else 150))
    subprocess.run(["tar", "-caf", archive, f"--format={format}", "-C", source, "."], check=True)
    subprocess.run(["tar", "-xf", archive, "-C", unpacked], check=True)
    with archive.open("rb") as file:
        entries = FORMAT.read(file)["entries"]
    found = {entry["name"]: (entry.get("link") or entry["sha256"], "executable" in entry) for entry in entries}
    assert found == {
        str(path.relative_to(unpacked)): described(path) for path in unpacked.rglob("*") if not path.is_dir()
    }
    assert len(found) == 4
