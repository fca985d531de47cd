"""Tags under one set of names, whichever container holds them."""

from __future__ import annotations

import re
import struct

from reac.formats.media.reader.recording import Recording
from reac.formats.mime.reader import mime_base64

TAG_SYNONYMS = {
    "albumartist": "album_artist",
    "album artist": "album_artist",
    "description": "comment",
    "discnumber": "disc",
    "tracknumber": "track",
    "part_number": "track",
    "tracktotal": "track_total",
    "totaltracks": "track_total",
    "disctotal": "disc_total",
    "totaldiscs": "disc_total",
    "year": "date",
    "date_released": "date",
    "date_recorded": "date",
    "unsyncedlyrics": "lyrics",
    "organization": "publisher",
}
# What programs note about themselves, or about the file that they converted.
TAG_BOOKKEEPING = (
    r"encoder.*|encoded[ _-]?by|software|major_brand|minor_version|compatible_brands|handler_name|vendor_id"
    r"|creation_time|duration|bps|number_of_(frames|bytes)|_statistics_.*|itun(smpb|norm|pgap)|waveformatextensible_.*"
)
# The genres that ID3v1 numbers.
ID3_GENRES = (
    "Blues|Classic Rock|Country|Dance|Disco|Funk|Grunge|Hip-Hop|Jazz|Metal|New Age|Oldies|Other|Pop|R&B|Rap|Reggae|Rock"
    "|Techno|Industrial|Alternative|Ska|Death Metal|Pranks|Soundtrack|Euro-Techno|Ambient|Trip-Hop|Vocal|Jazz+Funk"
    "|Fusion|Trance|Classical|Instrumental|Acid|House|Game|Sound Clip|Gospel|Noise|Alt. Rock|Bass|Soul|Punk|Space"
    "|Meditative|Instrumental Pop|Instrumental Rock|Ethnic|Gothic|Darkwave|Techno-Industrial|Electronic|Pop-Folk"
    "|Eurodance|Dream|Southern Rock|Comedy|Cult|Gangsta Rap|Top 40|Christian Rap|Pop/Funk|Jungle|Native American"
    "|Cabaret|New Wave|Psychedelic|Rave|Showtunes|Trailer|Lo-Fi|Tribal|Acid Punk|Acid Jazz|Polka|Retro|Musical"
    "|Rock & Roll|Hard Rock|Folk|Folk-Rock|National Folk|Swing|Fast-Fusion|Bebop|Latin|Revival|Celtic|Bluegrass"
    "|Avantgarde|Gothic Rock|Progressive Rock|Psychedelic Rock|Symphonic Rock|Slow Rock|Big Band|Chorus|Easy Listening"
    "|Acoustic|Humour|Speech|Chanson|Opera|Chamber Music|Sonata|Symphony|Booty Bass|Primus|Porn Groove|Satire|Slow Jam"
    "|Club|Tango|Samba|Folklore|Ballad|Power Ballad|Rhythmic Soul|Freestyle|Duet|Punk Rock|Drum Solo|A Cappella"
    "|Euro-House|Dance Hall"
)


def numbered_genre(number: int) -> str:
    names = ID3_GENRES.split("|")
    return names[number] if 0 <= number < len(names) else f"({number})"


def loosely_decoded(raw: bytes) -> str:
    """Text whose encoding nothing states."""
    raw = raw.partition(b"\0")[0]
    try:
        return raw.decode()
    except UnicodeDecodeError:
        return raw.decode("latin-1")


def add_tag(recording: Recording, name: str, value: str) -> None:
    recording.count_tag()
    name = TAG_SYNONYMS.get(name.lower(), name.lower())
    if not name or not value or re.fullmatch(TAG_BOOKKEEPING, name) or (name, value) == ("language", "und"):
        return
    numbered = re.fullmatch(r"([0-9]{1,9})(?:/([0-9]{1,9}))?", value)
    if numbered and name in ("track", "disc", "track_total", "disc_total"):
        value = str(int(numbered[1]))
        if int(numbered[2] or 0):
            add_tag(recording, name + "_total", numbered[2])
    values = recording.tags.setdefault(name, [])
    if value not in values:
        values.append(value)


def read_vorbis_comments(recording: Recording, block: bytes) -> None:
    at = 4 + struct.unpack_from("<I", block)[0]
    (count,) = struct.unpack_from("<I", block, at)
    at += 4
    for _ in range(count):
        (size,) = struct.unpack_from("<I", block, at)
        name, _, value = block[at + 4 : at + 4 + size].partition(b"=")
        at += 4 + size
        if name.lower() == b"metadata_block_picture":
            read_flac_picture(recording, mime_base64(value))
        else:
            add_tag(recording, name.decode("latin-1"), value.decode(errors="replace"))


def read_flac_picture(recording: Recording, block: bytes) -> None:
    # Past its kind, its media type, its description, and five numbers.
    at = 8 + struct.unpack_from(">I", block, 4)[0]
    at += 4 + struct.unpack_from(">I", block, at)[0]
    recording.add_cover(block[at + 20 :])
