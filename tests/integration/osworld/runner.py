"""Runs examples in OSWorld's own DesktopEnv, in its own Python: `runner.py PORT`, with the runs as JSON on stdin."""

import json
import logging
import sys
from importlib.machinery import ModuleSpec
from pathlib import Path
from unittest.mock import MagicMock

import requests

# What OSWorld's other steps and metrics import.
UNUSED = (
    "PIL PyPDF2 acoustid borb bs4 cv2 docx dotenv easyocr fastdtw fitz formulas imagehash librosa lxml mutagen odf "
    "openpyxl pandas pdfplumber playwright pptx pydrive pypdf pytz rapidfuzz requests_toolbelt scipy skimage "
    "tldextract xmltodict yaml"
)


class Absent:
    """An importer that makes up those libraries and their modules."""

    def find_spec(self, name, path, target=None):
        return ModuleSpec(name, self, is_package=True) if name.partition(".")[0] in UNUSED.split() else None

    def create_module(self, spec):
        return MagicMock()

    def exec_module(self, module):
        pass


class Provider:
    """In place of the one that runs a virtual machine."""

    def __init__(self, port):
        self.port = port

    def start_emulator(self, *arguments):
        pass

    def get_ip_address(self, path):
        return "127.0.0.1" + f":{self.port}" * 4

    def revert_to_snapshot(self, path, snapshot):
        requests.post(f"http://127.0.0.1:{self.port}/revert", json={}).raise_for_status()


def play(env, example, action):
    """The score, or the error's text. The action is FAIL, or a shell command on the guest."""
    try:
        env.reset(json.loads(Path(example).read_bytes()))
        if action == "FAIL":
            env.step(action, pause=0)
        else:
            requests.post(f"{env.controller.http_server}/execute", json={"command": action, "shell": True})
        return env.evaluate()
    except Exception as error:
        return str(error)


if __name__ == "__main__":
    logging.disable()
    sys.meta_path.append(Absent())
    from desktop_env import desktop_env

    desktop_env.create_vm_manager_and_provider = lambda *_, **__: (None, Provider(sys.argv[1]))
    env = desktop_env.DesktopEnv(path_to_vm="guest", require_a11y_tree=False)
    print(json.dumps({name: play(env, *run) for name, run in json.load(sys.stdin).items()}))
