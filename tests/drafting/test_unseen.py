"""A request that no view shows is warned of."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import docx
import openpyxl
import pytest
from openpyxl.styles import Font

from reac.errors import Refusal
from tests.drafting.scoring import drafted


def workbook(text: str, font: str = "Calibri", width: int = 9) -> Callable[[Path], None]:
    def write(path: Path) -> None:
        book = openpyxl.Workbook()
        sheet = book.worksheets[0]
        sheet["A1"], sheet.column_dimensions["A"].width = text, width
        sheet["A1"].font = Font(name=font, size=11)
        book.save(path)

    return write


def letter(text: str, author: str) -> Callable[[Path], None]:
    def write(path: Path) -> None:
        document = docx.Document()
        document.add_paragraph(text)
        document.core_properties.author = author
        document.save(str(path))

    return write


def script(path: Path) -> None:
    path.write_text("b\n")
    path.chmod(0o755)


FONT = "a font or size that is some program's default"
CASES: list[tuple[str, str, Any, Any, list[str]]] = [
    ("a.sh", "Write b, with Unix line endings.", "x\r\na\r\n", "x\nb\n", ["line endings"]),
    ("a.sh", "Write b.", "x\r\na\r\n", "x\nb\n", []),
    ("a.sh", "Add b, and keep the line endings.", "a\r\n", "a\r\nb\r\n", []),
    ("a.sh", "Write b and make it executable.", "a\n", script, ["permissions"]),
    ("a.txt", "Write b and save it as UTF-8.", "a\n".encode("utf-16"), "b\n", ["the encoding"]),
    ("a.json", "Set a to 2 and sort the keys.", '{"b":1,"a":1}', '{"a":2,"b":1}', ["the order of keys"]),
    ("a.toml", "Set a to 2 and say why in a comment.", "a = 1\n", "# more\na = 2\n", ["comments"]),
    (
        "a.xlsx",
        "Write b in Arial, and make column A 30 wide.",
        workbook("a"),
        workbook("b", "Arial", 30),
        ["column widths", FONT],
    ),
    ("a.xlsx", "Write b and keep the column widths.", workbook("a"), workbook("b", "Arial"), []),
    ("a.docx", "Write b and make Ann the author.", letter("a", "Bo"), letter("b", "Ann"), ["metadata"]),
]


@pytest.mark.parametrize(("path", "prompt", "seed", "end", "unseen"), CASES, ids=[case[1] for case in CASES])
def test_warnings(path: str, prompt: str, seed: Any, end: Any, unseen: list[str], tmp_path: Path) -> None:
    result = drafted(tmp_path, prompt, seed={path: seed}, end={path: end})
    assert [warning.partition(", which")[0] for warning in result.warnings] == [
        f"{path} differs in {name}" for name in unseen
    ]
    assert [left.file for left in result.left_out if left.changed and not left.pointer] == [path] * len(unseen)


def test_a_refusal_says_what_is_not_seen(tmp_path: Path) -> None:
    with pytest.raises(Refusal) as refusal:
        drafted(tmp_path, "Convert a.sh to LF.", seed={"a.sh": "x\r\na\r\n"}, end={"a.sh": "x\na\n"})
    assert "a.sh differs in line endings" in refusal.value.diagnostics[0].message
