"""OSWorld's steps for one call of templates/osworld/guest.py, with all that it needs in their arguments."""

import base64
import itertools
import json
import zlib
from collections.abc import Iterable, Iterator
from typing import Any

from reac.targets.container import program

Step = dict[str, Any]

_FOLDER = "/tmp/reac-osworld"
SCORE_FILE = f"{_FOLDER}/score.sqlite"
# Linux takes 128 KiB in one argument, and by default 2 MiB in all. These bytes are 100,000 characters of base64.
_ARGUMENT_BYTES = 75_000
_ARGUMENTS_IN_A_STEP = 8
_GZIP = 16 + zlib.MAX_WBITS


def call_steps(call: str, request: dict[str, Any], archive: Iterable[bytes] = ()) -> Iterator[Step]:
    """Plain steps do the work, since they have 120 s. Only one with a verification can fail, so such steps check it."""
    # Whatever the agent left in the folder goes first, a score of its own making above all.
    clear = f"[ -L {_FOLDER} ] || chmod -R u+rwx {_FOLDER}; rm -rf {_FOLDER} && mkdir {_FOLDER}"
    yield _execute(["sh", "-c", clear])
    yield _verified(["ls", "-ld", _FOLDER], f'[ -d {_FOLDER} ] && [ -z "$(ls -A {_FOLDER})" ]')
    arguments = _in_base64(_gzipped(itertools.chain([json.dumps(request).encode(), b"\n"], archive)))
    while batch := list(itertools.islice(arguments, _ARGUMENTS_IN_A_STEP)):
        yield _execute(["sh", "-c", f'printf %s "$@" >> {_FOLDER}/request', "sh", *batch])
    source = program("osworld/guest.py").read().decode()
    # OSWorld keeps the output in its cache folder.
    output = {"stdout": "result.json"} if call == "grade" else {}
    yield _execute(["python3", "-I", "-S", "-c", source, call, _FOLDER], **output)
    yield _verified(["cat", f"{_FOLDER}/reason"], f"[ -f {_FOLDER}/done ]")


def _execute(command: list[str], **parameters: str) -> Step:
    return {"type": "execute", "parameters": {"command": command, **parameters}}


def _verified(explanation: list[str], test: str) -> Step:
    """If the test fails, OSWorld raises an error that holds the explanation's output."""
    parameters = {"command": explanation, "verification": {"command_success": test}, "max_wait_time": 5}
    return {"type": "execute_with_verification", "parameters": parameters}


def _gzipped(blocks: Iterable[bytes]) -> Iterator[bytes]:
    """Its checksum shows a step that was lost."""
    compressor = zlib.compressobj(wbits=_GZIP)
    yield from map(compressor.compress, blocks)
    yield compressor.flush()


def _in_base64(blocks: Iterable[bytes]) -> Iterator[str]:
    """Base64 has no braces and no `~/`, which OSWorld would replace."""
    held = b""
    for block in blocks:
        held += block
        while len(held) > _ARGUMENT_BYTES:
            yield base64.b64encode(held[:_ARGUMENT_BYTES]).decode()
            held = held[_ARGUMENT_BYTES:]
    yield base64.b64encode(held).decode()
