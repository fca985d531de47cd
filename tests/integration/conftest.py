import pytest

from tests.integration.chromium import QUIET, find_chromium


@pytest.fixture(scope="module")
def browser():
    """Playwright is imported here, so that the tests without a browser do not need it."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)
        yield browser
        browser.close()
