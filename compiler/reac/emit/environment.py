"""The Jinja environment. Nothing is escaped for a template: it passes each value through the filter of its language."""

import textwrap
from functools import cache
from typing import Any

import jinja2

from reac.emit.literals import escaped, python
from reac.resources import TEMPLATES, VERSION


def _docstring_lines(text: str) -> list[str]:
    # Python 3.13 cannot compile a docstring that holds a lone surrogate, even as an escape.
    text = text.encode(errors="backslashreplace").decode()
    lines = [line for paragraph in text.split("\n") for line in textwrap.wrap(paragraph, 100) or [""]]
    return list(map(_in_docstring, lines))


def _in_docstring(line: str) -> str:
    """Quotes stay as they are, unless three of them would end it."""
    if '"""' in line:
        return escaped(line)
    return '"'.join(map(escaped, line.split('"')))


@cache
def environment() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
        # Folding constants costs more than it saves.
        optimized=False,
    )
    templates.filters.update(py=python, docstring_lines=_docstring_lines)
    templates.globals.update(version=VERSION)
    return templates


def render(template_name: str, **context: Any) -> str:
    return environment().get_template(template_name).render(context)
