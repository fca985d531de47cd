"""OSWorld's functions on text, CSV, PDF, picture and archive files. The work makes each anew."""

import csv
import io

from reac.importers.osworld.example import untranslatable
from reac.importers.osworld.metric import Metric, Translation, compared, matcher, text_options


def _text(metric: Metric) -> None:
    blank = ["/lines/[=]"] if metric.options.get("ignore_blanks") else []
    metric.same("text", format="text", but=blank, compare=compared("/lines", text_options(metric.options)))


def _csv(metric: Metric) -> None:
    match = text_options(metric.options, ignore_blanks=not metric.options.get("strict", True))
    metric.same("rows", format="csv", compare=compared("", match))


def _csv_records(metric: Metric) -> None:
    for key, kind in (("expect", "row_present"), ("unexpect", "row_absent")):
        for where in metric.rules.get(key, ()):
            metric.check(key, kind, format="csv", where=where)
    records = metric.rules.get("expect", [])
    columns = dict.fromkeys(key for record in [*records, *metric.rules.get("unexpect", ())] for key in record)
    table = io.StringIO()
    writer = csv.DictWriter(table, list(columns))
    writer.writeheader()
    writer.writerows(records)
    metric.end = table.getvalue().encode()


def _contains(metric: Metric) -> None:
    for text in metric.rules["expected"]:
        for line in filter(None, text.splitlines()):
            metric.check("contains", "line_count", format="text", contains=line, at_least=1)
    metric.end = "".join(f"{text}\n" for text in metric.rules["expected"]).encode()


def _exact_text(metric: Metric) -> None:
    metric.gold = metric.end = metric.rules["expected"].encode()
    _text(metric)


def _pdf_text(metric: Metric) -> None:
    metric.same("pages", ["/pages/*/text"])


def _pdf_pages(metric: Metric) -> None:
    count = matcher({"method": metric.rules["relation"], "ref": metric.rules["ref_value"]})
    if "not" in count:
        raise untranslatable("the relation `ne`")
    if "below" in count:
        count = {"at_most": count["below"] - 1}
    if "above" in count:
        count = {"at_least": count["above"] + 1}
    metric.check("pages", "member_count", pointer="/pages", **count)


def _free_type(metric: Metric) -> list[str]:
    """A gold file may hold another kind of picture than its name says."""
    named = metric.file.rpartition(".")[2].lower().replace("jpg", "jpeg")
    return [] if metric.gold is None or metric.gold_view.get("type") == named else ["/type"]


def _picture(metric: Metric) -> None:
    metric.same("picture", aspect="look", but=_free_type(metric))


def _picture_of_any_size(metric: Metric) -> None:
    metric.same("picture", aspect="look", but=[*_free_type(metric), "/width", "/height"])


def _picture_size(metric: Metric) -> None:
    if metric.rules.get("ignore_transparent"):
        raise untranslatable("the option `ignore_transparent`")
    for key in ("width", "height"):
        if metric.rules.get(key) is not None:
            metric.check(key, "value_equals", pointer=f"/{key}", value=metric.rules[key])


def _whole(id: str) -> Translation:
    return lambda metric: metric.same(id)


def _replacing(translation: Translation) -> Translation:
    def translate(metric: Metric) -> None:
        metric.free = None
        translation(metric)

    return translate


_FUNCTIONS: dict[str, Translation] = {
    "compare_text_file": _text,
    "diff_text_file": _text,
    "compare_config": _exact_text,
    "file_contains": _contains,
    "compare_csv": _csv,
    "check_csv": _csv_records,
    "compare_pdfs": _pdf_text,
    "compare_pdf_images": _whole("pages"),
    "check_pdf_pages": _pdf_pages,
    "compare_images": _picture_of_any_size,
    "check_structure_sim_resized": _picture_of_any_size,
    "check_structure_sim": _picture,
    "check_image_size": _picture_size,
    "compare_zip_files": _whole("archive"),
    "compare_archive": _whole("archive"),
    "compare_htmls": _whole("page"),
}
FUNCTIONS = {name: _replacing(translation) for name, translation in _FUNCTIONS.items()}
