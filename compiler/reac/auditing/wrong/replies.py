"""The files right, and the answer not given."""

import re
from collections.abc import Iterator

from reac.auditing.scene import Scene
from reac.auditing.trial import Trial
from reac.runtime.values import shown
from reac.task.model import Reply, walk


def wrong_reply(scene: Scene) -> Iterator[Trial]:
    if not scene.reply or not any(isinstance(check, Reply) for check in walk(scene.task.checks)):
        return
    yield Trial("hollow/reply", "", "There is no reply", reply="")
    if scene.task.expect != "act":
        return  # A question or a refusal may well repeat the request.
    yield Trial("do-nothing/echo", "", "The reply only repeats the prompt", reply=scene.task.prompt)
    numbers = set(re.findall(r"\d+", scene.reply)) - set(re.findall(r"\d+", scene.task.prompt))
    # Of several numbers in a reply, any may be incidental.
    if len(numbers) == 1:
        wrong = re.sub(r"\d+", lambda match: f"1{match[0]}" if match[0] in numbers else match[0], scene.reply)
        yield Trial("superstring/reply", "", f"The reply has another number: {shown(wrong.strip())}", reply=wrong)
