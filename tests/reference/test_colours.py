"""What people call the colours of LibreOffice's, Excel's and CSS's palettes (model-labelled)."""

import itertools

import pytest

from reac.runtime.matching.colours import colour_name, is_colour_named

PALETTES = {
    "red": "FF0000 C9211E F10D0C FFC7CE C00000 9C0006 FF6D6D 8D281E DC143C C0504D",
    "orange": "FF8000 FFA500 ED7D31 FFC000 F79646 FFB66C FCE4D6 EA7500",
    "yellow": "FFFF00 FFEB9C FFF2CC FFFFA6 FFD700 E6E905 FFFFCC",
    "green": "00A933 00B050 92D050 C6EFCE 006100 E2EFDA 81D41A 70AD47 9BBB59 DDE8CB",
    "cyan": "00FFFF 40E0D0",
    "blue": "0000FF 2A6099 4472C4 0070C0 00B0F0 002060 DDEBF7 729FCF DEE6EF ADD8E6",
    "purple": "800080 7030A0 8064A2 55308D E4DFEC",
    "pink": "FFC0CB FF69B4 FF1493",
    "brown": "8B4513 7B3D00 833C0C A0522D",
    "grey": "808080 D9D9D9 CCCCCC 666666 F2F2F2 E7E6E6",
    "black": "000000 111111 1C1C1C",
    "white": "FFFFFF FFFAFA",
}
NEIGHBOURS = [{"red", "pink"}, {"orange", "yellow"}, {"grey", "white"}, {"grey", "black"}, {"blue", "cyan"}]
NEIGHBOURS += [{"pink", "purple"}, {"red", "brown"}]


@pytest.mark.parametrize("name", PALETTES)
def test_a_colour_has_its_name_and_no_distant_one(name):
    for value in PALETTES[name].split():
        assert colour_name("#" + value) == name, value
        called = {other for other in PALETTES if is_colour_named("#" + value, other)}
        assert name in called and all(other == name or {name, other} in NEIGHBOURS for other in called), value


@pytest.mark.parametrize(
    ("name", "fitting", "other"),
    [
        ("red", "#f00 FFFF0000 00FF0000 rgb(200,0,0) hsl(0,100%,50%) Crimson", "#ff000000 #ff69b4 #8b4513 none"),
        ("light red", "#FFC7CE #FFA6A6", "#FF0000 #C00000 #ADD8E6"),
        ("dark red", "#C00000 #9C0006", "#FF0000 #FFC7CE"),
        ("Light-Blue", "#00B0F0 #DDEBF7 lightblue", "#0000FF #002060 #90EE90"),
        ("dark blue", "#002060 navy #1F4E78", "#0000FF #00B0F0 #000000"),
        ("dark yellow", "#BF8F00 #808000", "#FFFF00 #006100"),
        ("light gray", "#D9D9D9 silver", "#404040 #FFFFFF"),
        ("yellow", "#FFC000", "#FFA500 #92D050 rgba(255,255,0,0)"),
    ],
)
def test_shades_and_spellings(name, fitting, other):
    assert [value for value in (fitting + " " + other).split() if is_colour_named(value, name)] == fitting.split()


def test_every_colour_has_a_basic_name_that_it_answers_to():
    for channels in itertools.product(range(0, 256, 17), repeat=3):
        value = "#" + bytes(channels).hex()
        assert colour_name(value) in PALETTES and is_colour_named(value, colour_name(value))
