"""Paragraphs and tables as the `document` and `slides` views show them, whichever format they came from."""

from __future__ import annotations

from typing import Any

from reac.formats.office.reader.budget import ViewAllowance

RUN_KEYS = (
    "bold",
    "italic",
    "underline",
    "strike",
    "superscript",
    "subscript",
    "caps",
    "small_caps",
    "font",
    "size",
    "color",
    "highlight",
    "link",
    "field",
)
SLIDE_PARAGRAPH_KEYS = ("alignment", "list", "numbering", "number", "bullet", "level", "line_spacing")
PARAGRAPH_KEYS = (
    "style",
    *SLIDE_PARAGRAPH_KEYS,
    "line_height",
    "space_before",
    "space_after",
    "indent_left",
    "indent_right",
    "indent_first",
    "fill",
    "borders",
    "page_break",
)
ALIGNMENT_NAMES = {
    "center": "center",
    "ctr": "center",
    "right": "right",
    "end": "right",
    "r": "right",
    "justify": "justify",
    "both": "justify",
    "just": "justify",
    "distribute": "justify",
    "dist": "justify",
}
TAB_STOP_LIMIT = 64
# Programs leave these for their own use.
OWN_BOOKMARKS = ("_", "OLE_LINK", "bookmark=", "docs-internal-guid")
BOX_SIDES = ("top", "left", "bottom", "right")


class ParagraphDraft:
    """A paragraph being read. `objects` are the pictures, notes and so on that it anchors, by kind."""

    def __init__(self, allowance: ViewAllowance) -> None:
        self.allowance = allowance
        self.runs: list[tuple[dict[str, Any], list[str]]] = []
        self.objects: list[list[Any]] = []
        self.anchors: list[str] = []
        self.bookmarks: list[str] = []
        self.cross_references = 0

    def write(self, text: str, look: dict[str, Any]) -> None:
        if not text or look.get("hidden"):
            return
        self.allowance.spend(1, len(text) + len(look.get("link") or ""))
        shown = {key: look[key] for key in RUN_KEYS if look.get(key)}
        if shown.get("color") == "#000000":
            del shown["color"]
        if "link" in shown:
            # LibreOffice adds a slash to a bare host.
            shown["link"] = shown["link"].rstrip("/")
        self.add_to_runs(text, shown)

    def add_to_runs(self, text: str, look: dict[str, Any]) -> None:
        """A line break shows no formatting, and programs give it different ones. So it joins a neighbour's run."""
        is_break = text == "\n"
        if self.runs:
            last_look, pieces = self.runs[-1]
            if "holds" not in last_look and (last_look == look or is_break):
                pieces.append(text)
                return
            if not last_look and pieces[-1] == "\n":
                self.runs[-1] = self.allowance.kept(look), [*pieces, text]
                return
        self.runs.append((self.allowance.kept({} if is_break else look), [text]))

    def write_field(self, name: str, look: dict[str, Any]) -> None:
        """A field that is recomputed whenever the file is shown, so its stored text means nothing."""
        self.write("{" + name + "}", {**look, "field": name})

    def hold(self, kind: str, content: dict[str, Any], in_line: bool) -> None:
        """Anchor an object. Only one in the line has a place among the runs: programs move the others' anchors."""
        self.allowance.spend(3)
        self.objects.append([kind, content])
        if in_line:
            self.runs.append(({"holds": kind}, []))
        else:
            self.anchors.append(kind)

    def mark(self, bookmark: str) -> None:
        if bookmark and not bookmark.startswith(OWN_BOOKMARKS):
            self.allowance.spend(1, len(bookmark))
            self.bookmarks.append(bookmark)

    def is_empty(self) -> bool:
        return not (self.runs or self.objects)

    def finished(self, layout: dict[str, Any], keys: tuple[str, ...] = PARAGRAPH_KEYS) -> dict[str, Any]:
        self.allowance.spend(6)
        runs = [{"text": "".join(pieces), **look} for look, pieces in self.runs]
        shown = {key: layout.get(key) for key in keys}
        if shown["line_spacing"] == 1:
            shown["line_spacing"] = None
        if shown["list"] != "number" or shown["numbering"] == "1":
            shown["numbering"] = None
        if shown["list"] != "bullet":
            shown["bullet"] = None
        if "borders" in shown:
            shown["borders"] = " ".join(side for side in BOX_SIDES if layout.get("border_" + side))
        if "tabs" in layout and any("\t" in run["text"] for run in runs):
            stops = sorted(layout["tabs"].items())
            shown["tab_stops"] = [self.allowance.kept({"left": at, "alignment": kind}) for at, kind in stops if kind]
        shown.update(anchors=sorted(self.anchors), objects=self.objects)
        shown.update(bookmarks=sorted(self.bookmarks), cross_references=self.cross_references)
        return {**self.allowance.kept({"text": "".join(run["text"] for run in runs), **shown}), "runs": runs}


def joined_text(allowance: ViewAllowance, paragraphs: list[dict[str, Any]]) -> str:
    text = "\n".join(paragraph["text"] for paragraph in paragraphs)
    allowance.spend(2, len(text))
    return text


def is_blank_story(paragraphs: list[dict[str, Any]]) -> bool:
    return not any(paragraph["runs"] or "anchors" in paragraph for paragraph in paragraphs)


def merged_cell(allowance: ViewAllowance, towards: str) -> dict[str, Any]:
    """A place in a table's grid that the cell to the "left" or "up" covers."""
    allowance.spend(4)
    return {"text": "", "paragraphs": [], "merged": towards}


def table_of_rows(rows: list[list[dict[str, Any]]]) -> dict[str, Any]:
    """Drop the grid columns in which no cell starts, as some programs do when they save."""
    used = {column for row in rows for column, cell in enumerate(row) if cell.get("merged") != "left"}
    return {"rows": [[cell for column, cell in enumerate(row) if column in used] for row in rows if row]}
