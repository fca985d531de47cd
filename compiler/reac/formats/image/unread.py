"""What a picture's file holds beside its pixels, and a person might have asked to change."""

import hashlib
import io

# What programs write when nobody chose a resolution.
_USUAL_DPI = (0, 1, 72, 96)
_GPS_DIRECTORY = 0x8825
_EXIF_TAGS = {0x010E: "description", 0x010F: "camera", 0x0110: "camera model", 0x013B: "artist", 0x8298: "copyright"}
_PNG_TEXTS = ("Title", "Author", "Description", "Copyright")


def unread(data: bytes) -> dict[str, str]:
    from PIL import Image

    parts: dict[str, object] = {}
    try:
        with Image.open(io.BytesIO(data)) as picture:
            exif = Image.Exif()
            exif.load(picture.info.get("exif", b""))
            parts |= {f"its EXIF {name}": exif.get(tag) for tag, name in _EXIF_TAGS.items()}
            parts["its EXIF location"] = dict(exif.get_ifd(_GPS_DIRECTORY))
            parts |= {f"its {name.lower()}": picture.info.get(name) for name in _PNG_TEXTS}
            dpi = [round(value) for value in picture.info.get("dpi", ())]
            parts["its resolution"] = [value for value in dpi if value not in _USUAL_DPI]
            parts["its use of a palette"] = picture.mode == "P" and picture.format != "GIF"
            parts["its use of CMYK"] = picture.mode == "CMYK"
            parts["how often it loops"] = "loop" in picture.info and [picture.info["loop"]]
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        return {}
    return {name: hashlib.sha256(repr(value).encode()).hexdigest() for name, value in parts.items() if value}
