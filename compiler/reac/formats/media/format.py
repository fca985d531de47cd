"""How sound and video files are read, compared and edited."""

import io

from reac.formats.format import Format
from reac.formats.media import SIGNATURE
from reac.formats.media.reader.sound import sounds_are_alike
from reac.formats.media.reader.view import media_look, media_text, media_values, media_view
from reac.formats.media.respellings import respellings, sabotage
from reac.formats.shape import Place, Role, Shape

# In seconds. Encoders pad sound to whole frames, and a video is cut at a frame.
_DURATION = {"tolerance": 0.15}


def _unread(data: bytes) -> dict[str, str]:
    """What is not decoded. Its digest tells that it was kept, and nothing of whether a new one is right."""
    view = media_view(io.BytesIO(data))
    kinds = {stream["kind"] for stream in view["streams"]} if "sound" not in view else set()
    names = {"audio": "its sound", "video": "its video frames", "subtitle": "its subtitles"}
    return {name: view["data"] for kind, name in names.items() if kind in kinds}


FORMAT = Format(
    name="media",
    signature=SIGNATURE,
    shape=Shape(
        (
            Place("/type", Role.SETTING, "type", choices=("wav", "flac", "mp3", "ogg", "mp4", "webm")),
            Place("/duration", Role.MEASURE, "duration", options=_DURATION),
            Place("/streams", Role.SEQUENCE, "stream", key=("kind",)),
            *(Place(f"/streams/*/{name}", Role.MEASURE, name) for name in ("width", "height", "channels")),
            Place("/streams/*/sample_rate", Role.MEASURE, "sample rate"),
            Place("/tags", Role.MAPPING, "tag"),
            Place("/tags/*", Role.CONTENT, "tag"),
            Place("/covers", Role.SEQUENCE, "cover picture"),
            Place("/covers/*", Role.DIGEST, "cover picture"),
            Place("/sound", Role.DIGEST, "sound", is_look=True, judge=sounds_are_alike),
            Place("/data", Role.DIGEST, "sound and frames"),
        ),
        top=("type", "duration", "streams", "tags", "covers", "sound", "data"),
        is_typed=True,
    ),
    read=media_view,
    aspects={"look": media_look, "values": media_values, "text": media_text},
    unread=_unread,
    respellings=respellings,
    sabotage=sabotage,
)
