"""The report's page, in Chromium."""

import pytest

from reac.grading.report import report
from tests.grading.stores import plain_row, write_rows
from tests.integration.chromium import MARKUP

pytestmark = pytest.mark.integration


@pytest.fixture
def show(browser, tmp_path):
    """Open the page of some files' rows. It must load nothing else, and cause no message."""
    # Without the page's own policy, so that it is the escaping that is tested.
    page = browser.new_page(bypass_csp=True, offline=True)
    requests, messages = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: messages.append(message.text))
    path = tmp_path / "report.html"

    def show(*files):
        report([write_rows(tmp_path / f"<b>{number}.jsonl", rows) for number, rows in enumerate(files)], path)
        page.goto(path.as_uri())
        return page

    yield show
    page.close()
    assert (requests, messages) == ([path.as_uri()], [])


def test_the_charts_draw_the_figures(show):
    page = show([plain_row(f"r{n}", n < passed, f"task-{passed}") for passed in (1, 2, 3, 0) for n in range(4)])
    assert page.locator(".cards strong").all_inner_texts() == ["37.5%", "68.8%", "6.2%", "0.375", "0"]
    rows = page.locator(".tasks tbody tr").all()
    assert len(rows) == 4
    for passed, row in enumerate(rows):
        track, bar = (row.locator(part).evaluate("e => e.getBBox().width") for part in (".track", ".rate"))
        assert track > 100 and bar / track == pytest.approx(passed / 4, abs=0.01)
    heights = [point.bounding_box()["y"] for point in page.locator(".pass_at_k circle").all()]
    assert len(heights) == 4 and heights == sorted(set(heights), reverse=True)
    last = page.locator("details").last
    assert not last.locator("li").is_visible()
    last.locator("summary").click()
    assert last.locator("li").inner_text() == "task-3/r3 lacks the line"


def test_users_text_stays_text_and_fits_a_phone(show):
    check = {"id": MARKUP, "result": False, "reason": MARKUP, "description": MARKUP}
    before = [plain_row(MARKUP, True, MARKUP, style=MARKUP), plain_row("x" * 300, False, MARKUP)]
    after = [before[0] | {"passed": False, "checks": [check]}, {"task": MARKUP, "rollout": MARKUP, "error": MARKUP}]
    page = show(before, after)
    assert page.evaluate("window.ran") is None and page.locator("script, img, b").count() == 0
    for place in ("#flips td", ".tasks tbody th", ".styles tbody th", ".name", ".tag", ".failing li", ".errors li"):
        assert any(MARKUP in text for text in page.locator(place).all_inner_texts()), place
    assert "now fails" in page.locator("#flips tbody").inner_text()
    page.set_viewport_size({"width": 380, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 380
