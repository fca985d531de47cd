"""Other ways to write the same page."""

from collections.abc import Iterator
from typing import Any

from reac.formats.format import Rewrite
from reac.formats.html.writer import write_html


def html_respellings(data: bytes, view: Any) -> Iterator[Rewrite]:
    yield Rewrite("minified", "is written without the white space between its blocks", write_html(view))
    reformatted = write_html(view, line_end="\r\n  ", quote="'")
    yield Rewrite("reformatted", "has a line for each block, and single quotes", reformatted)

    root = view["root"]
    head, *rest = root["children"]
    generator = {"name": "meta", "attributes": {"name": "generator", "content": "An editor"}, "children": []}
    signed = {**root, "children": [{**head, "children": [generator, *head["children"]]}, *rest]}
    yield Rewrite("generator", "names the program that saved it", write_html({**view, "root": signed}))
