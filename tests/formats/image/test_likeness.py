import pytest
from PIL import Image, ImageEnhance, ImageFilter, ImageOps

from reac.formats.image.format import FORMAT
from reac.formats.image.reader.likeness import pictures_look_alike
from tests.formats.image.pictures import saved, scene, view_of

SOURCE = scene((480, 360))
SMALL = SOURCE.resize((200, 150))
GREY = SMALL.convert("L")


def look_alike(found, wanted):
    return pictures_look_alike(*(view_of(x if isinstance(x, bytes) else saved(x))["look"] for x in (found, wanted)))


def patched(picture, colour):
    picture = picture.copy()
    picture.paste(colour, (150, 10, 164, 22))
    return picture


RIGHT = {
    "bilinear": SOURCE.resize(SMALL.size, Image.Resampling.BILINEAR),
    "lanczos": SOURCE.resize(SMALL.size, Image.Resampling.LANCZOS),
    "jpeg": saved(SMALL, "jpeg", quality=50),
    "gif": saved(SMALL, "gif"),
    "opaque alpha": SMALL.convert("RGBA"),
}
WRONG = {
    "mirrored": ImageOps.mirror(SMALL),
    "cropped": SMALL.crop((4, 3, 196, 147)).resize(SMALL.size),
    "paler": ImageEnhance.Color(SMALL).enhance(0.5),
    "brighter": ImageEnhance.Brightness(SMALL).enhance(1.1),
    "patched": patched(SMALL, "black"),
    "with a hole": patched(SMALL.convert("RGBA"), (0, 0, 0, 0)),
    "grey": GREY,
    "another": scene(SMALL.size, seed=2),
}
WRONG_GREY = {
    "brighter": ImageEnhance.Brightness(GREY).enhance(1.08),
    "more contrast": ImageEnhance.Contrast(GREY).enhance(1.3),
    "faint patch": patched(GREY, GREY.getpixel((157, 16)) + 35),
    "mirrored": ImageOps.mirror(GREY),
    "two levels": GREY.point(lambda level: 255 * (level > 127)),
}


@pytest.mark.parametrize("name", RIGHT)
def test_another_programs_result_is_alike(name):
    assert look_alike(RIGHT[name], SMALL)


@pytest.mark.parametrize("name", WRONG)
def test_a_wrong_picture_is_not(name):
    assert not look_alike(WRONG[name], SMALL)


def test_half_the_saturation_of_a_muted_picture_is_not_alike():
    muted = ImageEnhance.Color(SMALL).enhance(0.15)
    assert look_alike(saved(muted, "jpeg", quality=50), muted)
    assert not look_alike(ImageEnhance.Color(muted).enhance(0.5), muted)


@pytest.mark.parametrize("kind", ["png", "jpeg"])
def test_sharpness_tells_a_blur_and_a_sharpening_from_saving_again(kind):
    def sharpness(picture, quality=90):
        return view_of(saved(picture, kind, quality=quality))["sharpness"]

    assert sharpness(SMALL, quality=70) == pytest.approx(sharpness(SMALL), rel=0.05)
    assert sharpness(SMALL.filter(ImageFilter.GaussianBlur(1))) < 0.8 * sharpness(SMALL)
    assert sharpness(SMALL.filter(ImageFilter.SHARPEN)) > 1.1 * sharpness(SMALL)


def test_sharpness_is_the_mean_step_between_pixels_and_is_not_compared():
    board = Image.frombytes("L", (2, 2), bytes([0, 40, 40, 0]))
    view = view_of(saved(board))
    assert view["sharpness"] == 40
    assert view_of(saved(board.resize((1, 1))))["sharpness"] == 0
    assert not any("sharpness" in compared(view) for compared in (FORMAT.meaning, *FORMAT.aspects.values()))


def greyed_in_two_ways(*colours):
    """Stripes, by the weights of Rec. 709 and of Rec. 601."""
    stripes = Image.new("RGB", (len(colours), 1))
    stripes.putdata(colours)
    stripes = stripes.resize((160, 120), Image.Resampling.NEAREST)
    return stripes.convert("L", (0.2126, 0.7152, 0.0722, 0)), stripes.convert("L")


def test_another_formula_for_grey_is_alike():
    assert look_alike(*greyed_in_two_ways((220, 30, 30), (40, 200, 60), (30, 40, 200), (240, 240, 240)))


def test_an_edge_that_only_one_formula_shows_is_taken_for_an_edit():
    assert not look_alike(*greyed_in_two_ways((220, 30, 30), (20, 138, 10), (240, 240, 240)))


@pytest.mark.parametrize("name", WRONG_GREY)
def test_the_leeway_for_grey_lets_no_other_edit_through(name):
    assert not look_alike(WRONG_GREY[name], GREY)


def test_one_pixel_changes_the_meaning_and_not_the_look():
    edited = SMALL.copy()
    edited.putpixel((5, 5), (0, 0, 0))
    assert view_of(saved(edited))["pixels"] != view_of(saved(SMALL))["pixels"]
    assert look_alike(edited, SMALL)


def test_grey_and_transparency_are_told_by_the_pixels():
    view = view_of(saved(GREY.convert("RGBA")))
    assert (view["grey"], view["transparent"]) == (True, False)
    assert view == view_of(saved(GREY))
    assert view_of(saved(GREY.convert("RGB"), "jpeg"))["grey"]
    assert not view_of(saved(patched(GREY.convert("RGB"), (90, 90, 99))))["grey"]


def test_the_colour_under_a_transparent_pixel_does_not_count():
    first, second = (view_of(saved(patched(SMALL.convert("RGBA"), (red, 0, 0, 0)))) for red in (0, 255))
    assert first == second
    assert first["transparent"]


@pytest.mark.parametrize("found", [None, 1, "", "é", "AAAA", "a b"])
def test_what_is_no_fingerprint_is_like_none(found):
    assert not pictures_look_alike(found, view_of(saved(SMALL))["look"])


def test_a_resolution_that_somebody_chose_is_named_as_unread():
    assert list(FORMAT.unread(saved(SMALL, dpi=(300, 300)))) == ["its resolution"]
    assert not FORMAT.unread(saved(SMALL, dpi=(72, 72)))
