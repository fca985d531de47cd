"""Starting Chromium, and text that a page must not take for markup."""

import shutil

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
MARKUP = """</title></style>"'><script>window.ran=1</script><img src=x onerror="window.ran=1"> &amp; {{ 7*7 }}"""


def find_chromium():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    assert program, "this test needs Chromium on PATH"
    return program
