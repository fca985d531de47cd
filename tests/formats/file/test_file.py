"""A file's own properties."""

import bz2
import gzip
import io
import lzma
import tarfile
import zipfile
from contextlib import closing

import docx
import pytest
from PIL import Image

from reac.formats.file.format import FORMAT
from reac.formats.zip.writer import unzipped, zipped
from reac.runtime.failure import Fail
from reac.runtime.home import Home
from reac.runtime.serving.reply import ServedHome
from reac.runtime.values import ABSENT
from tests.formats.reading import mutations
from tests.support import reason, write_files


def saved(save):
    data = io.BytesIO()
    save(data)
    return data.getvalue()


def tarred(data):
    with tarfile.open(fileobj=data, mode="w") as archive:
        member = tarfile.TarInfo("notes.txt")
        member.size = 30000
        archive.addfile(member, io.BytesIO(b"x" * 30000))


def picture(kind):
    return saved(lambda data: Image.linear_gradient("L").save(data, kind))


def properties(folder, path, files=None):
    with closing(Home(write_files(folder, files or {}))) as home:
        return FORMAT.read(home, path)


TAR, WORD = saved(tarred), saved(docx.Document().save)
WORD_PARTS = unzipped(WORD)
WHOLE = {
    "a.gz": ("gzip", gzip.compress(b"notes" * 99, mtime=0)),
    "a.tar": ("tar", TAR),
    "a.tar.gz": ("gzip", gzip.compress(TAR, mtime=0)),
    "a.tar.bz2": ("bzip2", bz2.compress(TAR)),
    "a.txz": ("xz", lzma.compress(TAR)),
    "a.zip": ("zip", zipped({"a.txt": "notes"}, zipfile.ZIP_STORED)),
    "a.docx": ("docx", WORD),
    "a.JPG": ("jpeg", picture("JPEG")),
    "a.png": ("png", picture("PNG")),
    "a.gif": ("gif", picture("GIF")),
    "a.pdf": ("pdf", picture("PDF")),
}


@pytest.mark.parametrize("name", WHOLE)
def test_a_file_is_as_named_unless_it_is_cut_short_or_only_renamed(name, tmp_path):
    kind, data = WHOLE[name]
    view = properties(tmp_path, name, {name: data})
    assert (view["type"], view["is_as_named"], view["size"]) == (kind, True, len(data))
    assert not properties(tmp_path, name, {name: data[: len(data) // 2]})["is_as_named"]
    assert properties(tmp_path, name, {name: "notes\n"})["fault"] == f"is text, not {kind}"


@pytest.mark.parametrize(
    ("name", "data", "fault"),
    [
        ("a.jpg", WHOLE["a.png"][1], "is png, not jpeg"),
        ("a.tar.gz", TAR, "is tar, not gzip"),
        ("a.tar.gz", WHOLE["a.gz"][1], "is not a tar archive"),
        ("a.zip", WHOLE["a.zip"][1].replace(b"notes", b"noted"), "checksum"),
        ("a.docx", WHOLE["a.zip"][1], "is zip, not docx"),
        ("a.xlsx", WORD, "is docx, not xlsx"),
        ("a.docx", zipped({k: v for k, v in WORD_PARTS.items() if k[0] != "["}), "lacks [Content_Types].xml"),
        ("a.docx", zipped({**WORD_PARTS, "word/document.xml": "<w"}), "mangled XML"),
        ("a.odt", zipped({"mimetype": "application/vnd.oasis.opendocument.text"}), "lacks META-INF/manifest.xml"),
        ("a.csv", WORD, "is docx, not text"),
    ],
    ids=range(10),
)
def test_the_fault_is_named(name, data, fault, tmp_path):
    view = properties(tmp_path, name, {name: data})
    assert not view["is_as_named"]
    assert fault in view["fault"]


@pytest.mark.parametrize(
    ("data", "wanted"),
    [
        (b"a\nb\n", ("utf-8", False, "lf", True)),
        ("é\r\nb".encode("utf-8-sig"), ("utf-8", True, "crlf", False)),
        ("a\r\n".encode("utf-16"), ("utf-16", True, "crlf", True)),
        (b"\xe9\rb\n", ("legacy", False, "mixed", True)),
        (b"", ("utf-8", False, "none", False)),
        (b"a" * (2**20 - 1) + b"\r\n", ("utf-8", False, "crlf", True)),
    ],
    ids=range(6),
)
def test_how_text_is_written(data, wanted, tmp_path):
    view = properties(tmp_path, "notes", {"notes": data})
    assert (view["encoding"], view["bom"], view["line_ends"], view["final_newline"]) == wanted
    assert "is_as_named" not in view


def test_the_executable_bit_and_links(tmp_path):
    home = write_files(tmp_path / "home", {"bin/run": "#!/bin/sh\n", "bin/notes": "", "../outside": "x"})
    (home / "bin/run").chmod(0o744)
    for name, target in {"run": "./bin/run", "tools": "bin", "broken": "nowhere", "out": "../outside"}.items():
        (home / name).symlink_to(target)

    assert [properties(home, path)["executable"] for path in ("bin/run", "bin/notes", "run")] == [True, False, True]
    assert [properties(home, path)["link"] for path in ("run", "tools/run")] == ["./bin/run", False]
    assert properties(home, "run")["leads_to"] == "bin/run"
    assert properties(home, "tools") == {"link": "bin", "leads_to": "bin", "type": "folder"}
    assert properties(home, "broken") == {"link": "nowhere", "type": "link"}
    assert properties(home, "out") == {"link": "../outside", "type": "link"}
    assert properties(home, "bin/none") is properties(home, "none/none") is ABSENT


def test_a_served_home_does_not_claim_to_know_modes_or_links():
    with closing(ServedHome({"run": b"#!/bin/sh\n"}, {})) as home:
        view = FORMAT.read(home, "run")
    assert view["type"] == "text"
    assert not view.keys() & {"executable", "link"}


@pytest.mark.parametrize(
    ("make", "wanted"), [(lambda path: path.symlink_to("bin"), "ok"), (lambda path: path.mkdir(), "differs")]
)
def test_a_check_tells_a_link_to_a_folder_from_a_folder(make, wanted, tmp_path):
    check = {"kind": "value_equals", "file": "tools", "format": "file", "pointer": "/link", "value": "bin"}
    assert reason(tmp_path, check, {"bin/run": "", "tools": make}) == wanted


def test_an_archive_that_unpacks_hugely_is_over_the_limit(tmp_path):
    with pytest.raises(Fail, match="512 MiB"):
        properties(tmp_path, "a.gz", {"a.gz": gzip.compress(bytes(8 << 20)) * 65})


@pytest.mark.parametrize("name", WHOLE)
def test_a_mutated_file_still_has_properties(name, tmp_path):
    for data in mutations(WHOLE[name][1], 25):
        assert properties(tmp_path, name, {name: data})["size"] == len(data)
