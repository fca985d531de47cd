"""What each place of a document is."""

from reac.formats.document.reader.meaning import DOCUMENT_LATER_TOP, is_same_style
from reac.formats.document.reader.view import DOCUMENT_TOLERANCE
from reac.formats.office.places import SHARED_PLACES, choice, measure, paragraph_places, positions, switch
from reac.formats.shape import Place, Role, Shape

# What paragraphs anchor, by the list that gathers it.
_OBJECTS = {
    "footnotes": "footnote",
    "endnotes": "endnote",
    "text_boxes": "text box",
    "pictures": "picture",
    "shapes": "shape",
    "charts": "chart",
    "diagrams": "diagram",
    "formulas": "equation",
    "objects": "embedded object",
}
_LENGTHS = ("line_height", "space_before", "space_after", "indent_left", "indent_right", "indent_first")

SHAPE = Shape(
    top=(
        *("paragraphs", "tables", "headers", "footers", "pages", "comments", "background", "tracked_changes"),
        *_OBJECTS,
        *DOCUMENT_LATER_TOP,
    ),
    places=(
        *positions(DOCUMENT_TOLERANCE),
        *SHARED_PLACES,
        *paragraph_places("/headers"),
        *paragraph_places("/footers"),
        Place("/**/style", Role.SETTING, "style", is_look=True, judge=is_same_style, since=2),
        *(measure(f"/**/{key}", key.replace("_", " ")) for key in _LENGTHS),
        switch("/paragraphs/*/page_break", "page break", is_look=False),
        Place("/**/tab_stops", Role.SEQUENCE, "tab stop", is_look=True),
        Place("/**/tab_stops/*/alignment", Role.SETTING, "alignment", is_look=True),
        Place("/**/tables_after", Role.MEASURE, "number of tables that follow"),
        Place("/**/anchors", Role.DERIVED, "anchor"),
        Place("/**/anchors/*", Role.DERIVED, "anchor"),
        Place("/**/bookmarks", Role.RECORDS, "bookmark"),
        Place("/**/bookmarks/*", Role.CONTENT, "bookmark"),
        Place("/**/cross_references", Role.MEASURE, "number of cross-references"),
        measure("/**/header_rows", "number of repeated rows"),
        *(Place(f"/{key}", Role.SEQUENCE, noun) for key, noun in _OBJECTS.items()),
        *(Place(f"/{key}/*/text", Role.DERIVED, "text") for key in ("footnotes", "endnotes", "text_boxes", "formulas")),
        *(Place(f"/{key}/*/text", Role.CONTENT, "text") for key in ("shapes", "diagrams")),
        Place("/formulas/*/notation", Role.CONTENT, "equation"),
        Place("/charts/*/title", Role.CONTENT, "chart title"),
        Place("/form_fields", Role.SEQUENCE, "form field"),
        Place("/form_fields/*/checked", Role.SETTING, "check box"),
        Place("/form_fields/*/choices", Role.SEQUENCE, "choice"),
        Place("/form_fields/*/choices/*", Role.CONTENT, "choice"),
        *(Place(f"/form_fields/*/{key}", Role.CONTENT, key) for key in ("label", "value")),
        Place("/indexes", Role.SEQUENCE, "table of contents or index"),
        Place("/indexes/*/levels", Role.MEASURE, "number of levels"),
        Place("/pages", Role.SEQUENCE, "page setup", is_look=True),
        choice("/pages/*/orientation", "orientation", "portrait", "landscape"),
        measure("/pages/*/columns", "number of columns"),
        measure("/pages/*/*", "margin"),
        Place("/page_numbering", Role.SEQUENCE, "page numbering", is_look=True),
        measure("/page_numbering/*/start", "first page number"),
        switch("/page_border", "page border"),
        switch("/line_numbers", "line numbers"),
        switch("/protected", "protection", is_look=False),
        Place("/tracked_changes", Role.SETTING, "tracked changes"),
    ),
)
