"""The media reader against ffprobe, and the picture reader against ffmpeg where Pillow cannot serve."""

import json
import subprocess

import pytest
from PIL import Image

from reac.formats.image.reader.likeness import pictures_look_alike
from reac.formats.image.reader.png import PngPicture
from reac.formats.media.format import FORMAT
from tests.formats.image.pictures import saved, scene, view_of

pytestmark = pytest.mark.integration

SOUND = ["-f", "lavfi", "-i", "aevalsrc=0.4*sin(900*t*t)|0.3*sin(900*t*t)+0.05*random(0):d=2"]
VIDEO = ["-f", "lavfi", "-i", "testsrc=d=2:s=64x48:r=10"]
TAGS = {"title": "Été", "artist": "A; B", "date": "2020"}
FILES = {
    "a.wav": "-c:a pcm_s24le -ar 96000",
    "a.flac": "-ac 6",
    "a.mp3": "-q:a 2",
    "b.mp3": "-ac 1 -ar 22050 -id3v2_version 3",
    "a.ogg": "",
    "a.opus": "-ac 1",
    "a.m4a": "-ac 1",
    "b.m4a": "-c:a alac -ar 96000",
    "c.m4a": "-ar 96000",
    "video.mp4": "-movflags faststart",
    "video-fragments.mp4": "-bf 0 -movflags frag_keyframe+empty_moov",
    "video-keys.mp4": "-movflags use_metadata_tags",
    "video.mov": "",
    "video.mkv": "",
    "video.webm": "-deadline realtime",
    "video.ogv": "",
}


def made(path, options):
    inputs = [*VIDEO, *SOUND] if path.name.startswith("video") else SOUND
    tags = [word for name, value in TAGS.items() for word in ("-metadata", f"{name}={value}")]
    subprocess.run(["ffmpeg", "-v", "error", *inputs, *tags, *options.split(), path], check=True)
    with path.open("rb") as file:
        return FORMAT.read(file)


@pytest.mark.parametrize("name", FILES)
def test_streams_duration_and_tags_are_ffprobes(name, tmp_path):
    view = made(tmp_path / name, FILES[name])
    command = ["ffprobe", "-v", "error", "-of", "json", "-show_format", "-show_streams", tmp_path / name]
    theirs = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert view["duration"] == pytest.approx(float(theirs["format"]["duration"]), abs=0.1)
    assert view["tags"] == TAGS
    for ours, stream in zip(view["streams"], theirs["streams"], strict=True):
        assert (ours["kind"], ours["codec"]) == (stream["codec_type"], stream["codec_name"].partition("_")[0])
        sizes = ("width", "height", "channels", "sample_rate")
        assert [ours.get(size, 0) for size in sizes] == [int(stream.get(size, 0)) for size in sizes]


@pytest.mark.parametrize(
    "options",
    [
        "-compression_level 0",
        "-compression_level 12",
        "-frame_size 333",
        *(f"-ch_mode {mode}" for mode in ("indep", "left_side", "right_side", "mid_side")),
    ],
)
@pytest.mark.parametrize("depth", ["16", "32"])
def test_flac_decodes_as_ffmpeg_decodes_it(options, depth, tmp_path):
    view = made(tmp_path / "a.flac", f"-ar 16000 -sample_fmt s{depth} {options}")
    subprocess.run(["ffmpeg", "-v", "error", "-i", "a.flac", "-c:a", "pcm_s32le", "a.wav"], cwd=tmp_path, check=True)
    with (tmp_path / "a.wav").open("rb") as file:
        assert view["sound"] == FORMAT.read(file)["sound"]


def converted(path, *options):
    command = ["ffmpeg", "-v", "error", "-i", path, *options, "-"]
    return subprocess.run(command, capture_output=True, check=True).stdout


@pytest.mark.parametrize("disposal", [0, 1, 2])
def test_translucent_frames_are_blended_and_disposed_of_as_ffmpeg_does(disposal, tmp_path):
    frames = [scene((24, 18), seed).convert("RGBA") for seed in range(3)]
    for index, frame in enumerate(frames):
        frame.putalpha(Image.linear_gradient("L").rotate(90 * index).resize(frame.size))
    frames[0].save(tmp_path / "a.png", save_all=True, append_images=frames[1:], duration=40, disposal=disposal, blend=1)
    rasters = [raster for raster, _ in PngPicture((tmp_path / "a.png").read_bytes()).frames()]
    theirs = converted(tmp_path / "a.png", "-f", "rawvideo", "-pix_fmt", "rgba")
    for channel in range(4):
        ours = b"".join(raster.planes[channel] for raster in rasters)
        samples = zip(ours, theirs[channel::4], theirs[3::4], strict=True)
        assert max(abs(first - second) * alpha for first, second, alpha in samples) <= 4 * 255


@pytest.mark.parametrize("sampling", ["yuvj420p", "yuvj422p", "yuvj444p"])
def test_a_jpeg_by_ffmpeg_looks_like_its_source(sampling, tmp_path):
    scene((203, 151)).save(tmp_path / "a.png")
    jpeg = converted(tmp_path / "a.png", "-q:v", "3", "-pix_fmt", sampling, "-f", "mjpeg")
    assert pictures_look_alike(view_of(jpeg)["look"], view_of(saved(scene((203, 151))))["look"])
