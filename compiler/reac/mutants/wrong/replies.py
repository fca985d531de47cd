"""The files right, and the answer not given."""

import re
from collections.abc import Iterator

from reac.mutants.example import Example
from reac.mutants.mutant import Mutant
from reac.runtime.values import shown


def wrong_reply(example: Example) -> Iterator[Mutant]:
    """The example has a reply only where that is part of the work."""
    if not example.reply:
        return
    yield Mutant("hollow/reply", "", "There is no reply", reply="", is_certain=True)
    yield Mutant("do-nothing/echo", "", "The reply only repeats the prompt", reply=example.prompt)
    numbers = set(re.findall(r"\d+", example.reply)) - set(re.findall(r"\d+", example.prompt))
    # Of several numbers in a reply, any may be incidental.
    if len(numbers) == 1:
        wrong = re.sub(r"\d+", lambda match: f"1{match[0]}" if match[0] in numbers else match[0], example.reply)
        yield Mutant("superstring/reply", "", f"The reply has another number: {shown(wrong.strip())}", reply=wrong)
