"""Wait, as for an application to start."""

import time

SCHEMA = {"properties": {"seconds": {"type": "number", "minimum": 0, "maximum": 600}}, "required": ["seconds"]}


def run(home, seconds):
    time.sleep(seconds)
