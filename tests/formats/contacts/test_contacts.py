import hashlib
import io
from pathlib import Path

import pytest
import vobject
from hypothesis import given
from hypothesis import strategies as st

from reac.formats.contacts.format import FORMAT
from reac.runtime.failure import Fail

SAMPLES = Path(__file__).parent / "samples"
TEXTS = st.text("ab ,;:\\é😀\n", min_size=1, max_size=90).map(str.strip).filter(bool)


def read(data):
    return FORMAT.read(io.BytesIO(data))["contacts"]


def card(*lines, encoding="utf-8"):
    return read("\r\n".join(["BEGIN:VCARD", *lines, "END:VCARD"]).encode(encoding))[0]


@given(TEXTS, TEXTS, TEXTS, TEXTS, st.binary(min_size=1, max_size=200))
def test_reads_what_vobject_writes(name, family, street, note, photo):
    written = vobject.vCard()
    written.add("fn").value = name
    written.add("n").value = vobject.vcard.Name(family=family)
    written.add("adr").value = vobject.vcard.Address(street=street)
    written.add("note").value = note
    written.add("photo").value = photo
    written.photo.encoding_param = "b"
    assert read(written.serialize().encode()) == [
        {
            "name": name,
            "family_name": family,
            "addresses": [{"street": street}],
            "note": note,
            "photo": {"sha256": hashlib.sha256(photo).hexdigest()},
        }
    ]


def test_the_versions_read_alike():
    [old] = read((SAMPLES / "phone.vcf").read_bytes())
    new = read((SAMPLES / "book.vcf").read_bytes())[1]
    assert old["name"] == new["name"] == "Bäckerei Süd"
    assert old["phones"] == new["phones"] == [{"number": "+49305550100", "types": ["cell"]}]
    assert old["photo"] == new["photo"] == {"sha256": hashlib.sha256(b"hello").hexdigest()}
    assert (old["birthday"], new["birthday"]) == ("1990-04-15", "--04-15")


def test_labels_and_preference():
    assert read((SAMPLES / "book.vcf").read_bytes())[0]["emails"] == [
        {"address": "desk@example.org", "types": ["work"], "preferred": True},
        {"address": "night@example.org", "label": "Nights"},
    ]


@pytest.mark.parametrize(
    ("lines", "record"),
    [
        (["NOTE;QUOTED-PRINTABLE;CHARSET=windows-1251:=C4=E0=0D=0A=", " b: c"], {"note": "Да\n b: c"}),
        (["PHOTO;ENCODING=BASE64:", "aGVs", "bG8=", ""], {"photo": {"sha256": hashlib.sha256(b"hello").hexdigest()}}),
        (["BDAY;X-APPLE-OMIT-YEAR=1604:1604-04-15"], {"birthday": "--04-15"}),
        (["ORG:A;B;C", "ADR;TYPE=HOME:;;;;;;"], {"organization": "A", "department": "B;C"}),
        (["a.X-ABDATE:2020", "a.X-ABLABEL:_$!<Other>!$_"], {"other": {"x-abdate;label=Other": ["2020"]}}),
    ],
)
def test_what_phones_write(lines, record):
    assert card(*lines) == record


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_windows_saves_it(encoding):
    assert card("FN:Süd", encoding=encoding) == {"name": "Süd"}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"BEGIN:VCARD\nFN:a\n", "has no END"),
        (b"BEGIN:VCARD\nBEGIN:VCARD\nEND:VCARD\nEND:VCARD\n", "a card inside a card"),
        (b"name,phone\n", "line 1 is no NAME:value"),
    ],
)
def test_refusals(data, cause):
    with pytest.raises(Fail, match=cause):
        read(data)


def test_a_view_is_written_unless_it_holds_a_digest():
    with_labels, with_photo = read((SAMPLES / "book.vcf").read_bytes())
    written = FORMAT.write({"contacts": [with_labels]})
    assert read(written) == [with_labels]
    assert vobject.readOne(written.decode()).note.value == with_labels["note"]
    assert FORMAT.write({"contacts": [with_photo]}) is None


def test_cards_that_windows_copy_joined_are_read():
    one = b"\xef\xbb\xbfBEGIN:VCARD\r\nFN:Ann\r\nEND:VCARD\r\n"
    assert read(one + one + b"\x1a") == [{"name": "Ann"}, {"name": "Ann"}]
