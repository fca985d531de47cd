import gzip
import hashlib
import io
import tarfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import reac
from reac.formats.format import Samples
from reac.formats.tar.format import FORMAT
from reac.formats.tar.reader import view as tar_view
from reac.runtime.failure import Fail

SAMPLES = Path(__file__).parent / "samples"
KIT = (SAMPLES / "kit.tar.gz").read_bytes()
PLAIN = gzip.decompress(KIT)


def read(data, name="archive"):
    return FORMAT.read(io.BytesIO(data), (), *FORMAT.arguments(Samples(name, [PLAIN], 2)))


def header(name, **fields):
    info = tarfile.TarInfo(name)
    for field, value in fields.items():
        setattr(info, field, value)
    return info


def packed(members, compression="", format=tarfile.PAX_FORMAT):
    out = io.BytesIO()
    options = {"preset": 0} if compression == "xz" else {}
    with tarfile.open(fileobj=out, mode=f"w:{compression}", format=format, **options) as archive:
        for info, content in members:
            info.size = len(content)
            archive.addfile(info, io.BytesIO(content))
    return out.getvalue()


NAMES = st.lists(st.text("abé ", min_size=1, max_size=24), min_size=1, max_size=3).map("/".join)


@given(
    st.dictionaries(NAMES, st.tuples(st.binary(max_size=1100), st.sampled_from([0o644, 0o755, 0o700])), max_size=4),
    st.sampled_from(["", "gz", "bz2", "xz"]),
    st.sampled_from([tarfile.USTAR_FORMAT, tarfile.GNU_FORMAT, tarfile.PAX_FORMAT]),
)
def test_reads_what_tarfile_writes(files, compression, format):
    members = [(header(name, mode=mode), content) for name, (content, mode) in files.items()]
    entries = read(packed(members, compression, format))["entries"]
    assert [(entry["name"], entry["sha256"], "executable" in entry) for entry in entries] == [
        (name, hashlib.sha256(content).hexdigest(), mode != 0o644) for name, (content, mode) in sorted(files.items())
    ]


def test_members_have_their_own_views():
    view = reac.show(SAMPLES / "kit.tar.gz", task_version=2)["view"]
    entries = {entry["name"]: entry for entry in view["entries"]}
    assert entries["kit/app.yaml"]["view"] == {"port": 80, "hosts": ["a", "b"]}
    assert entries["kit/run"] == {"name": "kit/run", "link": "bin/run.sh"}
    assert view["empty_folders"] == ["kit/empty"]


def test_how_it_was_packed_is_no_difference():
    assert FORMAT.meaning(read(KIT)) == FORMAT.meaning(read((SAMPLES / "kit.tar.xz").read_bytes()))


def test_it_reads_as_unpacking_leaves_it():
    linked = [(header("a"), b"old"), (header("b", type=tarfile.LNKTYPE, linkname="./a"), b""), (header("/a"), b"new")]
    assert read(packed(linked)) == read(packed([(header("a"), b"new"), (header("b"), b"old")]))


def test_which_members_get_a_view_does_not_depend_on_their_order(monkeypatch):
    monkeypatch.setattr(tar_view, "FILE_LIMIT", 10)
    members = [
        (header("a"), b"12345678\n"),
        (header("b"), b"1 2\n"),
        (header("c", type=tarfile.LNKTYPE, linkname="b"), b""),
    ]
    view = read(packed(members))
    assert [entry["format"] for entry in view["entries"]] == ["binary", "text", "text"]
    assert view == read(packed([*members[1:], members[0]]))


@pytest.mark.parametrize(
    ("data", "name", "cause"),
    [
        (PLAIN, "a.tar.gz", "is not compressed, though its name says gzip"),
        (KIT, "a.tar.xz", "is compressed by gzip, though its name says xz"),
        (KIT, "a.tar", "its name says plain tar"),
        (gzip.compress(b"text\n"), "a.tar.gz", "is not a tar archive"),
        (gzip.compress(KIT), "a.tar.gz", "is not a tar archive"),
        (b"", "a.tar", "is not a tar archive"),
        (KIT[:-4], "a.tgz", "cut short"),
        (KIT[:-8] + bytes(8), "a.tgz", "does not unpack"),
        (PLAIN[:1030], "a.tar", "cut short"),
        (PLAIN.replace(b"kit/bin", b"kit/bim"), "a.tar", "a header is mangled"),
        (b"\x28\xb5\x2f\xfd" + bytes(20), "a", "zstd, which is not supported"),
        (b"Salted__" + bytes(20), "a.tar.gz", "is encrypted"),
        (gzip.compress(header("a", size=1 << 40).tobuf(tarfile.GNU_FORMAT)), "a.tgz", "512 MiB unpacked"),
        (header("a", type=tarfile.XHDTYPE, size=1 << 30).tobuf(), "a.tar", "extended header"),
        (header("a", type=tarfile.GNUTYPE_SPARSE).tobuf(), "a.tar", "sparse"),
        (header("a", type=tarfile.LNKTYPE, linkname="b").tobuf(), "a.tar", "hard link"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(data, name, cause):
    with pytest.raises(Fail, match=cause):
        read(data, name)


@pytest.mark.parametrize("name", ["kit.tar.gz", "kit.tar.xz"])
def test_zeros_that_pad_the_compressed_file_are_passed_over(name):
    data = (SAMPLES / name).read_bytes()
    assert read(data.ljust(10240, b"\0")) == read(data)
