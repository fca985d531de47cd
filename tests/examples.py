"""Finding the examples of a page, and running them as a reader would."""

import os
import re
import subprocess
import sys
from pathlib import Path

from tests.support import ROOT


def blocks(page, languages):
    """The language and the text of each fenced block. `languages` is a pattern, such as `sh|python`."""
    return re.findall(rf"(?ms)^```({languages})\n(.*?)^```", (ROOT / page).read_text())


def run_example(language, code, folder):
    """What the code prints, with this environment's `reac` on the PATH. It must succeed."""
    environment = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    command = ["bash", "-ec", code] if language == "sh" else [sys.executable, "-c", code]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, code + done.stdout + done.stderr
    return done.stdout
