"""Pictures for tests."""

import io
import random
import struct
import zlib

from PIL import Image, ImageDraw, ImageFilter

from reac.formats.image.format import FORMAT


def scene(size=(160, 120), seed=1):
    """Coloured shapes on a sky."""
    chance = random.Random(seed)
    ramp = Image.linear_gradient("L").resize((320, 240))
    picture = Image.merge("RGB", (ramp, ramp.point(lambda level: 140 + level // 4), ramp.rotate(180)))
    draw = ImageDraw.Draw(picture)
    for shape in [draw.ellipse, draw.rectangle] * 5:
        left, top = chance.randrange(280), chance.randrange(200)
        colour = tuple(chance.randrange(30, 230) for _ in range(3))
        shape((left, top, left + chance.randrange(20, 90), top + chance.randrange(20, 70)), colour)
    return picture.filter(ImageFilter.SMOOTH).resize(size)


def saved(picture, kind="png", **options):
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def view_of(data):
    return FORMAT.read(io.BytesIO(data))


def png_file(width, height, depth, colour_type, rows, interlace=0, **chunks):
    header = struct.pack(">IIBBHB", width, height, depth, colour_type, 0, interlace)
    parts = {"IHDR": header, **chunks, "IDAT": zlib.compress(rows), "IEND": b""}
    named = [name.encode() + body for name, body in parts.items()]
    framed = (struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in named)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)
