"""Pictures: PNG, JPEG, GIF and BMP."""

from reac.formats.image.reader.types import image_type
from reac.formats.signature import Signature

SIGNATURE = Signature(
    names=("*.png", "*.apng", "*.jpg", "*.jpeg", "*.jpe", "*.jfif", "*.gif", "*.bmp"),
    sniff=lambda head: image_type(head) is not None,
)
