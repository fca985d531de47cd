"""Other ways to write JSON with comments."""

import json
import re
from collections.abc import Iterator
from typing import Any

from reac.formats.format import Rewrite
from reac.formats.text.respellings import Text


def jsonc_spellings(source: Text, view: Any) -> Iterator[Rewrite]:
    text = json.dumps(view, indent=2) + "\n"
    yield Rewrite("comments", "has comments", source.encode("// Settings\n" + text.replace("\n", " /* ok */\n", 1)))
    yield Rewrite("trailing-commas", "has trailing commas", source.encode(re.sub(r"(\n *[\]}])", r",\1", text)))
