"""New files: answers, lists, tables, data, pictures and archives, and what they are called."""

import gzip
import json

import pytest
from PIL import Image, ImageFilter

from tests.drafting.scoring import Case, drafted, in_file, score
from tests.formats.image.pictures import scene

ROWS = "region,total\nEast,3\nWest,1.5\nNorth,1.5\n"
SHUFFLED = "region,total\nWest,1.50\nEast,3\nNorth,1.5\n"
TIES = "region,total\nEast,3\nNorth,1.5\nWest,1.5\n"
NOTE = "The boiler was serviced by Holt on 4 May, and all is well.\n"


def picture(change=lambda image: image, **options):
    image = Image.merge("RGB", [Image.linear_gradient("L"), Image.radial_gradient("L"), Image.new("L", (256, 256))])
    image.putpixel((9, 9), (255, 255, 255))
    return lambda path: change(image).save(path, **options)


def small(image, how=Image.Resampling.BICUBIC):
    return image.resize((64, 64), how)


def blurred(radius):
    return picture(lambda image: image.filter(ImageFilter.GaussianBlur(radius)))


def photo(blur=0, quality=92):
    return lambda path: scene().filter(ImageFilter.GaussianBlur(blur)).save(path, quality=quality)


def order(number, when):
    return json.dumps({"orders": [{"id": number, "item": "lamp", "created_at": f"2026-01-01T10:00:{when}Z"}]})


def new(path, prompt, end, passes, fails):
    return in_file(path, prompt, None, end, passes, fails)


CASES = {
    "a number": new(
        "n.txt", "Write the total to n.txt.", "1250.5\n", ["Total: $1,250.50"], ["1250\n", "1250.5 or 9\n", ""]
    ),
    "just the number": new("n.txt", "Write just the total to n.txt.", "0.3\n", ["0.30\n\n"], ["It is 0.3\n"]),
    "a code": new("n.txt", "Write the postcode to n.txt.", "02134\n", ["02134"], ["2134\n"]),
    "a list": new("n.txt", "List the late payers in n.txt.", "Ann\nBo\n", ["Bo\nAnn\n"], ["Ann\n", "Ann\nBo\nCy\n"]),
    "a sorted list": new("n.txt", "List them in n.txt, alphabetically.", "Ann\nBo\n", [], ["Bo\nAnn\n"]),
    "dictated lines": new("n.txt", "Write Ann, then Bo, in n.txt.", "Ann\nBo\n", [], ["Bo\nAnn\n"]),
    "own words": new(
        "n.txt",
        "In n.txt, describe the visit of Holt in your own words, with its day.",
        NOTE,
        ["Holt came on May 4.\nNo faults.\n"],
        ["\n", "Somebody came on May 4.\n", "Holt came on May 5.\n"],
    ),
    "rows": new("t.csv", "Total by region in t.csv.", ROWS, [SHUFFLED], [ROWS.replace(",", ";"), ROWS + "East,3\n"]),
    "sorted rows": new("t.csv", "Write t.csv, sorted by total.", ROWS, [TIES], [SHUFFLED]),
    "exported rows": new("t.csv", "Export the sheet to t.csv.", ROWS, [], [TIES]),
    "an encoding": new("t.csv", "Save t.csv as UTF-8.", "a,b\né,1\n", ["\ufeffa,b\né,1\n"], [b"a,b\n\xe9,1\n"]),
    "a Markdown table": new(
        "t.md",
        "Put a table in t.md.",
        "|a|b|\n|-|-|\n|x|1|\n",
        ["| a | b |\n|---|---|\n| x | 1 |\n"],
        ["|a|b|\n|-|-|\n|x|2|\n"],
    ),
    "float noise": new("t.json", "Total it in t.json.", json.dumps({"a": 0.1 + 0.2}), ['{"a": 0.3}'], ['{"a": 0.31}']),
    "generated fields": new("o.json", "Order a lamp in o.json.", order(1, 17), [order(8, 43)], ['{"orders": []}']),
    "compressed": new(
        "a.txt.gz", "Compress it to a.txt.gz.", gzip.compress(b"a\n"), [gzip.compress(b"a\n", 1)], ["a\n"]
    ),
    "a picture": new(
        "thumb.png",
        "Scale it to 64 by 64 as thumb.png.",
        picture(small),
        [picture(lambda image: small(image, Image.Resampling.BILINEAR))],
        [picture(), picture(lambda image: small(image).rotate(90)), picture(small, format="JPEG")],
    ),
    "a blurred copy": Case(
        "Blur a.png slightly, as a-soft.png.",
        {"a.png": picture()},
        {"a.png": picture(), "a-soft.png": blurred(1)},
        [{"a.png": picture(), "a-soft.png": blurred(1.2)}],
        [{"a.png": picture(), "a-soft.png": picture()}],
    ),
    "a blur that saving again does not give": in_file(
        "a.jpg", "Blur a.jpg.", photo(), photo(blur=1), [photo(blur=2)], [photo(quality=80)]
    ),
    "any name": Case(
        "Copy a.txt into Old under any name.",
        {"a.txt": "1"},
        {"a.txt": "1", "Old/kept.txt": "1"},
        [{"a.txt": "1", "Old/b": "1"}],
        [{"a.txt": "1", "Old/b": "2"}, {"a.txt": "1", "Old/b": "1", "Old/c": "1"}],
    ),
    "the name that it had": Case(
        "Copy the notes into Old.",
        {"a.txt": "1"},
        {"a.txt": "1", "Old/a.txt": "1"},
        [],
        [{"a.txt": "1", "Old/b.txt": "1"}],
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_verdicts(name, tmp_path):
    score(CASES[name], tmp_path)


@pytest.mark.parametrize(
    ("prompt", "seed", "end", "warning"),
    [
        ("Set a to 2.", {"a.json": '{"a": 1}'}, {"a.json": '{"a": 2'}, "a.json no longer reads as json"),
        ("Make a.zip.", {}, {"a.zip": "text"}, "the end state looks broken: a.zip"),
        ("Make a.xcf.", {}, {"a.xcf": b"gimp xcf v011\0"}, "a.xcf is checked byte for byte"),
        ("Set a to 2 and pretty-print it.", {"a.json": '{"a":1}'}, {"a.json": '{ "a": 2 }'}, "its layout or comments"),
    ],
)
def test_warnings(prompt, seed, end, warning, tmp_path):
    assert any(warning in each for each in drafted(tmp_path, prompt, seed=seed, end=end).warnings)
