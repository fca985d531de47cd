"""Wait, as for an application to start."""

import time
from pathlib import Path

SCHEMA = {"properties": {"seconds": {"type": "number", "minimum": 0, "maximum": 600}}, "required": ["seconds"]}


def run(home: Path, seconds: float) -> None:
    time.sleep(seconds)
