"""`reac snapshot` of a home in which Chromium is running."""

import shutil
import sqlite3
import time
from contextlib import closing

import pytest
from playwright.sync_api import sync_playwright

import reac
from tests.integration.chromium import QUIET, find_chromium

pytestmark = pytest.mark.integration

PROFILE = ".config/chromium"
ADDRESS = "http://127.0.0.1/recipes"


def start(playwright, home):
    chromium = find_chromium()
    browser = playwright.chromium.launch_persistent_context(home / PROFILE, executable_path=chromium, args=QUIET)
    # The page is made up here, so no request leaves the browser.
    browser.route("**", lambda route: route.fulfill(body="<title>Recipes</title>", content_type="text/html"))
    return browser


def query(path, sql):
    with closing(sqlite3.connect(path, timeout=0)) as database:
        return database.execute(sql).fetchall()


def test_the_copy_of_a_running_browsers_profile_is_whole_and_opens(tmp_path):
    home, state = tmp_path / "home", tmp_path / "state"
    history = f"{PROFILE}/Default/History"
    with sync_playwright() as playwright, closing(start(playwright, home)) as browser:
        browser.pages[0].goto(ADDRESS)
        with pytest.raises(sqlite3.OperationalError, match="locked"):
            query(home / history, "SELECT * FROM urls")
        # Chromium commits a visit some seconds after it. Until then each copy is sound, and lacks it.
        for _ in range(30):
            shutil.rmtree(state, ignore_errors=True)
            taken = reac.snapshot(home, state)
            assert all(query(state / path, "PRAGMA integrity_check") == [("ok",)] for path in taken.databases)
            if history in taken.databases and ADDRESS.encode() in (state / history).read_bytes():
                break
            time.sleep(1)
        assert query(state / history, "SELECT url, title FROM urls") == [(ADDRESS, "Recipes")]
        assert {f"{PROFILE}/SingletonLock", f"{PROFILE}/Default/GPUCache"} <= {each.path for each in taken.left_out}
        assert list(state.rglob("*-journal")) == []
        with closing(start(playwright, state)) as second:
            assert second.pages[0].goto(ADDRESS).ok
