"""Each decoder against Pillow."""

import binascii
import io
import random
import struct

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops, ImageOps, ImageSequence

from reac.formats.image.reader.jpeg.components import jpeg_basis
from reac.formats.image.reader.jpeg.segments import JpegPicture
from reac.formats.image.reader.png import PNG_COLOUR_TYPES, PNG_PASSES, PngPicture
from reac.runtime.failure import Fail
from tests.formats.image.pictures import png_file, saved, scene, view_of

SIDES = st.integers(1, 21)
PNG_KINDS = [(kind, depth) for kind, (_, depths) in PNG_COLOUR_TYPES.items() for depth in depths]


def as_pillow_shows(data):
    """The view of what Pillow decodes, by way of a plain PNG."""
    return view_of(saved(ImageOps.exif_transpose(Image.open(io.BytesIO(data))).convert("RGBA"), exif=b""))


def distance(first, second):
    looks = (binascii.a2b_base64(view["look"]) for view in (first, second))
    return max(abs(a - b) for a, b in zip(*looks, strict=True))


def random_png(width, height, kind, depth, interlace, chance):
    """Any bytes are rows, so every filter meets every neighbour."""
    rows = b""
    for left, top, across, down in PNG_PASSES if interlace else [(0, 0, 1, 1)]:
        size = (len(range(left, width, across)) * PNG_COLOUR_TYPES[kind][0] * depth + 7) // 8
        for _ in range(top, height, down) if size else ():
            rows += bytes([chance.randrange(5)]) + chance.randbytes(size)
    palette = {"PLTE": chance.randbytes(3 << depth), "tRNS": chance.randbytes(2)} if kind == 3 else {}
    return png_file(width, height, depth, kind, rows, interlace, **palette)


@pytest.mark.parametrize(("kind", "depth"), PNG_KINDS)
@pytest.mark.parametrize("interlace", [0, 1])
@pytest.mark.parametrize("size", [(1, 1), (1, 9), (9, 1), (13, 21), (33, 5), (2, 1300)])
def test_png_pixels_are_pillows(size, kind, depth, interlace):
    if size[1] > 100 and (interlace or depth != 8):
        size = (3, 3)
    data = random_png(*size, kind, depth, interlace, random.Random(depth))
    ((raster, _),) = PngPicture(data).frames()
    theirs = Image.open(io.BytesIO(data))
    if theirs.mode.startswith("I"):
        assert raster.planes[0] == theirs.tobytes("raw", "I;16B")[::2]
    else:
        assert raster.planes == [band.tobytes() for band in theirs.convert("RGBA").split()]


def test_a_colour_key_and_the_low_bytes_of_a_deep_png_count():
    def deep(pixels):
        return view_of(png_file(2, 1, 16, 0, b"\0" + pixels, tRNS=b"\1\2"))

    assert deep(b"\1\2\5\5")["transparent"]
    assert not deep(b"\1\3\5\5")["transparent"]
    assert deep(b"\1\3\5\5")["pixels"] != deep(b"\1\4\5\5")["pixels"]


@given(SIDES, SIDES, st.sampled_from(["1", "L", "P", "RGB"]), st.sampled_from(["gif", "bmp"]), st.integers())
def test_gif_and_bmp_pixels_are_pillows(width, height, mode, kind, seed):
    noise = Image.frombytes("RGB", (width, height), random.Random(seed).randbytes(3 * width * height))
    data = saved(noise.convert(mode), kind)
    assert view_of(data) == {**as_pillow_shows(data), "type": kind}


def test_a_gif_that_fills_its_code_table_is_pillows():
    data = saved(Image.frombytes("L", (150, 150), random.Random(1).randbytes(22500)), "gif")
    assert view_of(data)["pixels"] == as_pillow_shows(data)["pixels"]


def bmp_file(width, height, depth, compression, table, pixels):
    header = struct.pack("<IiiHHI20x", 40, width, height, 1, depth, compression)
    return b"BM" + struct.pack("<I4xI", 0, 54 + len(table)) + header + table + pixels


@pytest.mark.parametrize(
    "data",
    [
        bmp_file(4, 2, 8, 1, random.Random(1).randbytes(1024), b"\4\7\0\0\0\3\1\2\3\0\1\5\0\1"),
        bmp_file(5, 2, 4, 2, random.Random(1).randbytes(64), b"\5\x12\0\0\0\4\x34\x56\1\x70\0\1"),
        bmp_file(2, -2, 16, 3, struct.pack("<3I", 0xF800, 0x7E0, 0x1F), b"\x12\x34\x56\x78\x9a\xbc\xde\xf0"),
        bmp_file(2, 1, 32, 0, b"", b"\1\2\3\0\4\5\6\0"),
    ],
    ids=["runs of 8 bits", "runs of 4 bits", "bit fields, top down", "unused alpha"],
)
def test_rarer_bmp_pixels_are_pillows(data):
    assert view_of(data)["pixels"] == as_pillow_shows(data)["pixels"]


@pytest.mark.parametrize(
    ("kind", "options"),
    [("gif", {"disposal": 1}), ("gif", {"disposal": 2}), ("png", {}), ("png", {"blend": 1})],
)
def test_an_animation_is_its_frames_as_they_are_shown(kind, options):
    frames = [scene((40, 30)).quantize(16).convert("RGBA") for _ in range(4)]
    for index, frame in enumerate(frames):
        frame.paste("red", (8 * index, 5, 8 * index + 6, 15))
    data = saved(frames[0], kind, save_all=True, append_images=frames[1:], duration=50, **options)
    shown = [frame.convert("RGBA") for frame in ImageSequence.Iterator(Image.open(io.BytesIO(data)))]
    view = view_of(data)
    assert (view["frames"], view["duration"]) == (4, 0.2)
    assert view["look"].split() == [view_of(saved(shown[index]))["look"] for index in (0, 2, 3)]


@settings(max_examples=30)
@given(SIDES, SIDES, st.booleans(), st.integers(0, 2), st.integers(0, 3), st.integers(5, 100))
def test_jpeg_luma_is_pillows_within_rounding(width, height, progressive, subsampling, restarts, quality):
    noise = Image.frombytes("RGB", (width, height), random.Random(quality).randbytes(3 * width * height))
    options = {"progressive": progressive, "subsampling": subsampling, "restart_marker_blocks": restarts}
    data = saved(noise, "jpeg", quality=quality, **options)
    theirs = Image.open(io.BytesIO(data))
    theirs.draft("L", theirs.size)
    ours = Image.frombytes("L", theirs.size, JpegPicture(data).components[0].samples(jpeg_basis()))
    assert ImageChops.difference(ours, theirs).getextrema()[1] <= 1


@pytest.mark.parametrize(
    ("mode", "size", "options"),
    [
        ("L", (99, 70), {}),
        ("RGB", (99, 70), {"subsampling": 1}),
        ("RGB", (99, 70), {"keep_rgb": True}),
        ("CMYK", (99, 70), {"progressive": True}),
        ("RGB", (1101, 1030), {"restart_marker_rows": 1}),
        ("RGB", (1101, 1030), {"progressive": True}),
    ],
)
def test_a_jpeg_looks_as_pillow_shows_it(mode, size, options):
    data = saved(scene(size).convert(mode), "jpeg", **options)
    ours, theirs = view_of(data), as_pillow_shows(data)
    assert (ours["width"], ours["height"], ours["grey"]) == (*size, mode == "L")
    assert distance(ours, theirs) <= 5


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("kind", ["jpeg", "png"])
def test_a_picture_is_turned_as_its_exif_says(kind, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    data = saved(scene((64, 32)), kind, exif=exif, subsampling=0)
    ours, theirs = view_of(data), as_pillow_shows(data)
    assert (ours["width"], ours["height"]) == (theirs["width"], theirs["height"])
    assert distance(ours, theirs) <= 3


JPEG = saved(scene(), "jpeg")


@pytest.mark.parametrize(
    ("data", "reason", "cause"),
    [
        (b"", "unreadable", "is not a PNG"),
        (saved(scene(), "tiff"), "unreadable", "TIFF format"),
        (saved(scene())[:-20], "unreadable", "cut short"),
        (saved(scene()).replace(b"IDAT", b"IDAT\0")[:-1] + b"\0" * 9, "unreadable", "checksum"),
        (png_file(9, 9, 8, 0, bytes(50)), "unreadable", "too few pixels"),
        (png_file(1, 1, 8, 0, b"\5\0"), "unreadable", "unknown filter"),
        (png_file(9000, 9000, 1, 0, b""), "limit", "64 megapixels"),
        (b"GIF89a\xff\xff\xff\xff\x80\0\0" + bytes(6) + b",\0\0\0\0\1\0\1\0\0\2\0;", "limit", "64 megapixels"),
        (saved(scene(), "gif")[:-30], "unreadable", "cut short"),
        (saved(scene(), "bmp")[:-30], "unreadable", "cut short"),
        (JPEG[:-200], "unreadable", "cut short"),
        (JPEG[:-200] + b"\xff\xd9", "unreadable", "mangled or cut short"),
        (JPEG.replace(b"\xff\xc0", b"\xff\xc9"), "unreadable", "arithmetic-coded"),
        (JPEG.replace(struct.pack(">HH", 120, 160), b"\xf0\0\xf0\0"), "limit", "128 megapixels"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_picture_that_cannot_be_read_is_refused_with_the_cause(data, reason, cause):
    with pytest.raises(Fail, match=cause) as raised:
        view_of(data)
    assert raised.value.reason == reason


def test_no_more_of_a_png_is_unpacked_than_its_size_needs():
    assert view_of(png_file(1, 1, 8, 0, bytes(1 << 22))) == view_of(png_file(1, 1, 8, 0, bytes(2)))
