from pathlib import Path

import pytest

from reac.formats.document.reader.view import read_document
from reac.formats.slides.reader.view import read_slides

CASES = Path(__file__).parents[2] / "corpus" / "cases"


@pytest.mark.parametrize(
    ("case", "reader"),
    [
        ("abw-change-word", read_document),
        ("docx-replace-name", read_document),
        ("odt-heading-and-bold", read_document),
        ("pptx-retitle-slide", read_slides),
    ],
)
def test_only_the_passing_states_look_like_the_end(case, reader):
    files = (CASES / case).glob("*/Documents/*." + case.partition("-")[0])
    views = {file.parts[-3]: reader(file.read_bytes()) for file in files}
    assert sorted(state for state in views if views[state] == views["end"]) == ["end", "pass-1", "pass-2"]
    assert sorted(state for state in views if views[state] == views["seed"]) == ["fail-1", "seed"]
