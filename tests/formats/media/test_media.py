import io
import math
import struct
import wave
from pathlib import Path

import mutagen
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from mutagen import id3

from reac.formats.media.format import FORMAT
from reac.formats.media.reader.sound import sounds_are_alike
from reac.formats.media.reader.tags import ID3_GENRES
from reac.runtime.failure import Fail

# Made by ffmpeg, each with the title "Scale".
SAMPLES = {path.name: path.read_bytes() for path in (Path(__file__).parent / "samples").iterdir()}
TEXTS = st.text("a é😀ÿ=/;\n", min_size=1, max_size=300)


def view_of(data):
    return FORMAT.read(io.BytesIO(data))


def retagged(name, edit, **options):
    file = io.BytesIO(SAMPLES[name])
    recording = mutagen.File(file, easy=options.pop("easy", False))
    edit(recording)
    file.seek(0)
    recording.save(file, **options)
    return file.getvalue()


def tune(notes=(440, 550, 660, 880), rate=8000, gains=(1,), lead=0):
    """Half a second a note."""
    waveform = [math.sin(math.tau * pitch * index / rate) for pitch in notes for index in range(rate // 2)]
    samples = [round(9000 * gain * level) for level in [0] * int(lead * rate) + waveform for gain in gains]
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((len(gains), 2, rate, 0, "NONE", ""))
        sound.writeframes(struct.pack(f"<{len(samples)}h", *samples))
    return file.getvalue()


@pytest.mark.parametrize("name", sorted(SAMPLES.keys() - {"clip.webm"}))
def test_a_sample_is_as_mutagen_reads_it(name):
    view, theirs = view_of(SAMPLES[name]), mutagen.File(io.BytesIO(SAMPLES[name])).info
    # Here mutagen counts the silence that the encoder added, and takes the two channels that MP4 states by default.
    assert view["duration"] == pytest.approx(1.2 if name in ("scale.mp3", "clip.mp4") else theirs.length, abs=0.01)
    assert view["streams"][-1]["sample_rate"] == getattr(theirs, "sample_rate", 48000)
    assert view["streams"][-1]["channels"] == (1 if name == "clip.mp4" else theirs.channels)
    assert view["tags"] == {"title": "Scale"}


@pytest.mark.parametrize("name", ["scale.mp3", "scale.ogg", "scale.opus", "clip.mp4"])
@settings(max_examples=15)
@given(TEXTS, TEXTS, st.integers(1, 99))
def test_tags_are_as_mutagen_wrote_them_and_leave_the_sound_alone(name, title, artist, track):
    tags = {"title": title, "albumartist": artist, "tracknumber": f"{track:02}/99"}
    view = view_of(retagged(name, lambda recording: recording.update(tags), easy=True))
    assert view["tags"] == {"title": title, "album_artist": artist, "track": str(track), "track_total": "99"}
    assert view["data"] == view_of(SAMPLES[name])["data"]


@pytest.mark.parametrize(("version", "encoding"), [(3, 0), (3, 1), (4, 2), (4, 3)])
def test_id3_is_the_same_in_each_version_and_encoding(version, encoding):
    def edit(recording):
        recording.tags.add(id3.COMM(encoding=encoding, lang="eng", text="Très bien"))
        recording.tags.add(id3.TCON(encoding=encoding, text="(8)"))
        recording.tags.add(id3.TDRC(encoding=encoding, text="2020-05-06"))
        recording.tags.add(id3.APIC(encoding=encoding, mime="image/png", desc="Front", data=b"\0picture"))
        if version == 3:
            recording.tags.update_to_v23()

    def edit_flac(recording):
        cover = mutagen.flac.Picture()
        cover.data = b"\0picture"
        recording.add_picture(cover)

    view = view_of(retagged("scale.mp3", edit, v2_version=version))
    assert view["tags"] == {"comment": "Très bien", "date": "2020-05-06", "genre": "Jazz", "title": "Scale"}
    assert view["covers"] == view_of(retagged("scale.flac", edit_flac))["covers"]


def test_id3v1_counts_only_where_there_is_no_later_tag():
    old = b"TAG" + b"Old".ljust(123, b"\0") + b"\7\x11"
    bare = retagged("scale.mp3", lambda recording: recording.tags.clear())
    assert view_of(bare + old)["tags"] == {"title": "Old", "track": "7", "genre": "Rock"}
    assert view_of(SAMPLES["scale.mp3"] + old) == view_of(SAMPLES["scale.mp3"])


def test_numbered_genres_are_mutagens():
    assert ID3_GENRES.split("|") == id3.TCON.GENRES[:126]


def test_flac_decodes_to_the_sound_of_the_wav():
    assert view_of(SAMPLES["scale.flac"])["sound"] == view_of(SAMPLES["scale.wav"])["sound"]


@pytest.mark.parametrize(
    ("changes", "is_alike"),
    [
        ({"rate": 22050}, True),
        ({"gains": (1, 1)}, True),
        ({"gains": (0.707, 0.707)}, True),
        ({"lead": 0.05}, True),
        ({"lead": 0.5}, False),
        ({"gains": (0.707,)}, False),
        ({"gains": (1, 0)}, False),
        ({"gains": (0,)}, False),
        ({"notes": (880, 660, 550, 440)}, False),
        ({"notes": (440, 550, 0, 880)}, False),
        ({"notes": (440, 550, 740, 880)}, False),
    ],
    ids=str,
)
def test_sound_is_alike_when_converted_and_not_when_edited(changes, is_alike):
    assert sounds_are_alike(view_of(tune(**changes))["sound"], view_of(tune())["sound"]) == is_alike


def test_what_is_not_decoded_is_named():
    assert list(FORMAT.unread(SAMPLES["clip.mp4"])) == ["its sound", "its video frames"]
    assert not FORMAT.unread(SAMPLES["scale.flac"])


@pytest.mark.parametrize("name", sorted(SAMPLES))
def test_a_file_that_is_cut_short_is_refused(name):
    with pytest.raises(Fail, match="cut short|not finished"):
        view_of(SAMPLES[name][: len(SAMPLES[name]) * 2 // 3])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is not a WAV"),
        (b"ID3\4\0\0\0\0\0\0 and no sound", "is not a WAV"),
        (b"RIFF\0\0\0\0AVI " + SAMPLES["scale.mp3"], "AVI"),
        (SAMPLES["clip.mp4"].replace(b"mp4a", b"enca"), "is encrypted"),
        (SAMPLES["scale.ogg"].replace(b"Scale", b"Whale"), "checksum"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_supported_is_refused_with_the_cause(data, cause):
    with pytest.raises(Fail, match=cause):
        view_of(data)


def test_a_long_video_is_read_in_pieces():
    class Measured(io.BytesIO):
        def read(self, size=-1):
            assert 0 <= size <= 1 << 20
            return super().read(size)

    longer = SAMPLES["clip.mp4"] + struct.pack(">I4s", 8 + (5 << 20), b"mdat") + bytes(5 << 20)
    assert FORMAT.read(Measured(longer))["data"] != view_of(SAMPLES["clip.mp4"])["data"]
