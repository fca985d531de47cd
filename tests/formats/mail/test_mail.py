import hashlib
import io
import mailbox
import tempfile
from datetime import UTC, datetime, timedelta, timezone
from email.headerregistry import Address
from email.message import EmailMessage
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import reac
from reac.formats.mail.format import FORMAT
from reac.formats.mail.reader.mbox import mbox_pieces
from reac.runtime.failure import Fail

SAMPLES = Path(__file__).parent / "samples"
INBOX = (SAMPLES / "Inbox").read_bytes()
WORDS = st.lists(st.text("abé€😀,;\"'=", min_size=1, max_size=12), min_size=1, max_size=12).map(" ".join)
NAMES = st.text("ab é,.", min_size=1, max_size=10).map(lambda name: " ".join(name.split())).filter(bool)


def read(data, *arguments):
    return FORMAT.read(io.BytesIO(data), (), *arguments)["messages"]


def message(headers, body=""):
    [found] = read(f"Subject: s\n{headers}\n\n{body}".encode())
    return found


@given(
    NAMES,
    WORDS,
    st.lists(WORDS | st.just("From here at 9:30\nTo: there"), min_size=1, max_size=4).map("\n".join),
    st.sampled_from(["8bit", "quoted-printable", "base64"]),
    st.datetimes(datetime(1980, 1, 1), datetime(2090, 1, 1), timezones=st.just(timezone(timedelta(minutes=-210)))),
    st.binary(max_size=200),
)
def test_reads_what_the_mailbox_module_writes(name, file_name, text, encoding, date, attached):
    written = EmailMessage()
    written["Subject"] = name
    written["From"] = Address(name, "desk", "example.org")
    written["To"] = "b@example.org, A@example.org"
    written["Date"] = date
    written.set_content(text, cte=encoding)
    written.add_attachment(attached, "application", "octet-stream", filename=file_name)
    alone = written.as_bytes()
    with tempfile.TemporaryDirectory() as folder:
        box = mailbox.mbox(f"{folder}/box")
        box.add(written)
        box.add(written)
        box.close()
        first, second = read(Path(folder, "box").read_bytes())
    assert [first] == [second] == read(alone)
    assert (first["subject"], first["from_name"], first["text"]) == (name, name, text)
    assert (first["from"], first["to"]) == ("desk@example.org", ["a@example.org", "b@example.org"])
    assert first["date"] == date.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    [attachment] = first["attachments"]
    assert (attachment["name"], attachment["sha256"]) == (file_name, hashlib.sha256(attached).hexdigest())


def test_a_thunderbird_folder():
    breakfast, bill = reac.show(SAMPLES / "Inbox", task_version=2)["view"]["messages"]
    assert breakfast == {
        "subject": "Frühstück at eight",
        "from": "desk@example.org",
        "from_name": "Desk, Front",
        "to": ["bread@example.org", "guest@example.org"],
        "names": {"bread@example.org": "Bäckerei"},
        "date": "2026-03-02T09:00:00Z",
        "id": "1@example.org",
        "tags": ["$label1"],
        "read": True,
        "starred": True,
        "text": "Breakfast is served at eight.\nFrom Monday on.",
    }
    assert (bill["text"], bill["links"]) == ("Café & room: pay here", ["https://example.org/pay"])
    assert bill["attachments"][0]["view"]["rows"] == [["Room", "80"], ["Cafe", "12"]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_as_windows_saves_it(encoding):
    assert read(INBOX.decode().replace("\n", "\r\n").encode(encoding)) == read(INBOX)


@pytest.mark.parametrize("size", [1, 7, 100])
def test_a_separator_may_span_blocks(size):
    blocks = (INBOX[at : at + size] for at in range(0, len(INBOX), size))
    assert list(mbox_pieces(blocks)) == list(mbox_pieces(iter([INBOX])))


def test_a_sentence_starts_no_message():
    assert len(read(b"From \nSubject: a\n\nFrom now on\nNote: b\n\nFrom - Mon\n")) == 1


ALTERNATIVES = "--b\n\nOther words\n--b\nContent-Type: text/html\n\n{}\n--b--\n"
HTML = (
    "<title>t</title><style>p {}</style><p>See\n <a href='http://a.org/'>http://a.org</a>&nbsp;to<b>day</b>.<br>"
    "<i class='a hidden b'>Bye</i><p hidden>z</p>"
    "<div style='display: none'><div>x</div>y</div><!-- c --><blockquote><p>When?</p></blockquote>"
)


@pytest.mark.parametrize(
    ("type", "body"),
    [
        ("text/plain", "See http://a.org today.\n\nBye\n>When?\n"),
        ("text/plain; format=flowed; delsp=yes", "See http://a.org to \nday.\n Bye\n> Wh \n> en?"),
        ("text/html", HTML),
        ("multipart/alternative; boundary=b", ALTERNATIVES.format(HTML)),
    ],
)
def test_the_text_is_the_same_however_it_is_sent(type, body):
    assert message(f"Content-Type: {type}", body) == {"subject": "s", "text": "See http://a.org today.\nBye\n> When?"}


@pytest.mark.parametrize(
    ("header", "key", "value"),
    [
        ('To: Team: a@x.org (A), "b@y.org, c" <B@x.org>;, c@x.org', "to", ["a@x.org", "b@x.org", "c@x.org"]),
        ("To: a@x.org b@x.org\nTo: c@x.org", "to", ["a@x.org", "b@x.org", "c@x.org"]),
        ("To: undisclosed-recipients:;", "to", None),
        ("From: =?utf-8?b?ww==?=\n =?UTF-8?b?qQ?= <a@x.org>", "from_name", "é"),
        ("From: =?punycode?q?a-?= <a@x.org>", "from_name", "a-"),
        ("Date: 2 Mar 99 23:30 EST", "date", "1999-03-03T04:30:00Z"),
        ("Date: 31 Feb 2026 09:00:00 +0000", "date", "31 Feb 2026 09:00:00 +0000"),
        ("Status: RO\nX-Status: F", "starred", True),
        ("X-Mozilla-Status: 0000\nStatus: RO", "read", None),
        ("Content-Type: multipart/encrypted; boundary=b", "encrypted", True),
    ],
)
def test_headers(header, key, value):
    assert message(header).get(key) == value


@pytest.mark.parametrize("status", ["X-Status: D", "X-Mozilla-Status: 0001\nX-Mozilla-Status2: 00200000"])
def test_a_deleted_message_is_not_live(status):
    assert read(f"From \nSubject: a\n{status}\n\nb\n".encode()) == []


def test_in_brief_the_whole_text_still_counts():
    one, other = (read(b"Subject: a\n\n" + b"word " * 100 + end, None, True)[0] for end in (b"yes", b"no"))
    assert one["text"] == other["text"]
    assert one["text_sha256"] != other["text_sha256"]


NESTED = "".join(f"Content-Type: multipart/mixed; boundary=b{n}x\n\n--b{n}x\n" for n in range(40))


@pytest.mark.parametrize(
    ("data", "container", "cause"),
    [
        (b"Subject: a\n\nb", "mbox", "not an mbox file"),
        (b"From here to there\n", None, "not an mbox file"),
        (b"Dear all,\n", None, "is not mail"),
        (INBOX, "eml", "holds 2 messages"),
        (NESTED.encode(), None, "30 levels"),
        (b"Content-Type: multipart/mixed; boundary=b\n\n" + b"--b\n" * 10_001, None, "10,000 parts"),
        (b"Subject: " + b"a" * (1 << 20), None, "1 MiB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(data, container, cause):
    with pytest.raises(Fail, match=cause):
        read(data, container)


def test_a_file_whose_lines_end_in_cr_alone_reads_the_same():
    note = (SAMPLES / "note.eml").read_bytes().replace(b"\r\n", b"\n")
    assert read(note.replace(b"\n", b"\r")) == read(note)
    assert message("To: a@example.org", "one\rtwo")["text"] == "one\ntwo"
