"""A report as one HTML page, which needs no script and no other file."""

from collections.abc import Sequence
from pathlib import Path

import jinja2

from reac.files import write_atomically
from reac.grading import findings
from reac.grading.rates import CurvePoint
from reac.resources import TEMPLATES, VERSION

CHECKS_SHOWN = 25


def write_page(report: findings.Report, path: Path) -> None:
    page = _environment().get_template("page.html.jinja").render(report=report, k=report.k)
    write_atomically(path, page.encode())


def _environment() -> jinja2.Environment:
    """Unlike the environment for code, it shortens and escapes every value that is not our own markup."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES / "report"),
        autoescape=True,
        finalize=lambda value: findings.excerpt(value) if type(value) is str else value,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    wording = findings.percent, findings.interval, findings.score, findings.rollout_name
    for function in (*wording, findings.short_of_k, findings.flips_sentence):
        environment.filters[function.__name__] = function
    environment.filters.update(number="{:,}".format, width="{:.2%}".format, across=_across)
    environment.globals.update(version=VERSION, checks_shown=CHECKS_SHOWN)
    return environment


def _across(point: CurvePoint, curve: Sequence[CurvePoint]) -> float:
    """How far along the chart a point lies, from 0 to 1."""
    return (point.k - 1) / (curve[-1].k - 1)
