"""OSWorld's functions on text documents."""

from difflib import SequenceMatcher

from reac.importers.osworld.example import Json
from reac.importers.osworld.finishing import set_in_font
from reac.importers.osworld.metric import Metric, Translation, compared, text_options

_BLANK = "/paragraphs/[text=]"
_TEXTS = "/paragraphs/*/text"


def _texts(view: Json) -> list[str]:
    return [paragraph.get("text", "") for paragraph in view.get("paragraphs", ())]


def _allow_rewording(metric: Metric) -> None:
    """The paragraphs that the work rewords, adds or removes may have any look."""
    before, after = _texts(metric.seed_view), _texts(metric.gold_view)
    if len(before) == len(after):
        changed = (index for index, text in enumerate(before) if text != after[index])
        metric.allow(*(f"/paragraphs/{index}" for index in changed))
        return
    before, after = list(filter(None, before)), list(filter(None, after))
    kept = sum(block.size for block in SequenceMatcher(None, before, after, autojunk=False).get_matching_blocks())
    metric.allow(_BLANK)
    for action, count in (("added", len(after) - kept), ("removed", len(before) - kept)):
        if count:
            metric.allow({"pointer": "/paragraphs", action: {"at_most": count}})


def _same_text(metric: Metric, options: Json) -> None:
    is_fuzzy = options.get("fuzzy_match") or options.get("content_only")
    match = {"loose": True} if is_fuzzy else text_options(options, ignore_blanks=True)
    skips_blanks = options.get("ignore_blanks", True) or options.get("delete_empty_lines") or is_fuzzy
    metric.same(
        "text",
        [_TEXTS],
        aspect="text",
        but=[_BLANK] if skips_blanks else [],
        compare=compared(_TEXTS, match),
        unordered=["/paragraphs"] if options.get("ignore_order") else [],
    )
    if options.get("ignore_order") and metric.seed is not None:
        metric.allow("/paragraphs")
    _allow_rewording(metric)


def _text_and(id: str, *places: str) -> Translation:
    """The gold file's text, and these places as they are there."""

    def translate(metric: Metric) -> None:
        _same_text(metric, {})
        held = metric.held(places)
        if held:
            metric.same(id, held, but=[_BLANK] if held[0].startswith("/paragraphs") else [])
        metric.allow(*held)

    return translate


def _runs(id: str, key: str) -> Translation:
    return _text_and(id, f"/paragraphs/*/runs/*/{key}")


def _objects(key: str, *compared_keys: str) -> Translation:
    def translate(metric: Metric) -> None:
        metric.same(key, [f"/{key}/*/{name}" for name in compared_keys])
        metric.allow(f"/{key}", _BLANK, "/paragraphs/*/anchors", "/paragraphs/*/runs/[holds=picture]")
        _allow_rewording(metric)

    return translate


def _tables(metric: Metric) -> None:
    cells = "/tables/*/rows/*/*/text"
    metric.same("tables", [cells], aspect="text", compare=compared(cells, {"trim_lines": True}))
    metric.allow("/tables", "/paragraphs/*/tables_after", _BLANK)
    _allow_rewording(metric)


def _tab_stops(metric: Metric) -> None:
    stops = "/paragraphs/*/tab_stops"
    # OSWorld's score falls with a stop's distance from its place.
    metric.same("tab-stops", [stops], but=[_BLANK], compare=compared(f"{stops}/*/left", {"tolerance": 18}))
    compare = []
    for index, text in enumerate(_texts(metric.gold_view)):
        if "\t" in text:
            left, _, right = (part.strip() for part in text.partition("\t"))
            spellings = [f"{left}{gap}{right}" for gap in ("\t", " \t", "\t ", " \t ")]
            match = {"one_of": list(dict.fromkeys([text, *spellings]))}
            compare += compared(f"/paragraphs/{index}/text", match)
    metric.same("text", [_TEXTS], aspect="text", compare=compare)
    metric.allow(stops)
    _allow_rewording(metric)


def _italic_size(metric: Metric) -> None:
    sizes = "/paragraphs/*/runs/[italic:=true]/size"
    metric.check("size", "values_match", pointer=sizes, match=14)
    metric.allow(sizes)


def _font(metric: Metric) -> None:
    parts = ["", "/tables/*/rows/*/*"] if metric.seed_view.get("tables") else [""]
    for part in parts:
        pointer = f"{part}/paragraphs/[text!=]/runs/*/font"
        metric.check("font", "values_match", pointer=pointer, match=metric.rules["font_name"])
    metric.allow("/**/font")
    metric.end = metric.seed and set_in_font(metric.seed, metric.rules["font_name"])


def _page_numbers(metric: Metric) -> None:
    numbered = {"where": {"text": {"contains": "{page}"}}}
    metric.check("page-numbers", "value_matches", pointer="/footers", match={"some": numbered})
    metric.allow("/footers")


def _page_breaks(metric: Metric) -> None:
    count = metric.rules.get("page_break_count")
    bound = {"at_least": 1} if count is None else {"equals": count}
    metric.check("page-breaks", "member_count", pointer="/paragraphs", matching="[page_break:=true]", **bound)
    metric.allow(_BLANK, "/paragraphs/*/page_break")


def _centered(metric: Metric) -> None:
    metric.check("centered", "value_equals", pointer="/paragraphs/0/alignment", value="center")
    metric.allow("/paragraphs/0/alignment")


def _spacings(metric: Metric) -> None:
    for index, match in enumerate(({"empty": True}, 2, 1.5)):
        pointer = f"/paragraphs/{index}/line_spacing"
        metric.check("spacing", "value_matches", pointer=pointer, match=match)
        metric.allow(pointer)


FUNCTIONS: dict[str, Translation] = {
    "compare_docx_files": lambda metric: _same_text(metric, metric.options),
    "compare_init_lines": lambda metric: _same_text(metric, {}),
    "compare_docx_lines": lambda metric: _same_text(metric, {"ignore_order": True}),
    "compare_unique_train_records": lambda metric: _same_text(metric, {"ignore_order": True}),
    "compare_docx_tables": _tables,
    "compare_docx_images": _objects("pictures", "sha256"),
    "compare_contains_image": _objects("pictures", "sha256"),
    "compare_insert_equation": _objects("formulas", "text"),
    "compare_line_spacing": _text_and("line-spacing", "/paragraphs/*/line_spacing", "/paragraphs/*/line_height"),
    "compare_subscript_contains": _runs("subscript", "subscript"),
    "compare_highlighted_text": _runs("highlight", "highlight"),
    "check_highlighted_words": _runs("highlight", "highlight"),
    "check_italic_font_size_14": _italic_size,
    "evaluate_strike_through_last_paragraph": _runs("strike", "strike"),
    "evaluate_colored_words_in_tables": _text_and("colors", "/tables/*/rows/*/*/paragraphs/*/runs/*/color"),
    "check_tabstops": _tab_stops,
    "compare_font_names": _font,
    "has_page_numbers_in_footers": _page_numbers,
    "contains_page_break": _page_breaks,
    "is_first_line_centered": _centered,
    "evaluate_spacing": _spacings,
}
