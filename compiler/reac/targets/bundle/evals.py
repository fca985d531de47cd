"""Adding our tasks to an eval file that may be someone's own."""

import tomllib
from collections.abc import Collection, Sequence

from reac.files import decode_text, encoding_of


def merge_eval(data: bytes | None, wanted: Sequence[str], stale: Collection[str]) -> bytes | None:
    """The file with `wanted` in its `tasks` and `stale` not, and all else kept; None if nothing is left to keep.

    Raises ValueError for one that is no eval file.
    """
    if data is None:
        # Task names need no escapes.
        return ("tasks = [\n" + "".join(f'    "{name}",\n' for name in wanted) + "]\n").encode() if wanted else None
    text = decode_text(data)
    values = tomllib.loads(text)
    listed = values.get("tasks", [])
    if not isinstance(listed, list):
        raise ValueError("`tasks` is not an array")
    kept = [name for name in listed if not isinstance(name, str) or name not in stale]
    held = {name for name in kept if isinstance(name, str)}
    added = [name for name in wanted if name not in held]
    if not added and kept == listed:
        return data
    if data == merge_eval(None, listed, ()):
        ours = set(wanted)
        return merge_eval(None, [name for name in kept if name not in ours] + list(wanted), ())
    if not kept and not added and values.keys() == {"tasks"} and "#" not in text:
        return None
    return encoding_of(data).encode(_edited(text, added, stale))


def lists_nothing(data: bytes) -> bool:
    return not tomllib.loads(decode_text(data)).get("tasks")


def _edited(text: str, added: Sequence[str], stale: Collection[str]) -> str:
    import tomlkit

    document = tomlkit.parse(text.replace("\r\n", "\n"))
    tasks = document.setdefault("tasks", tomlkit.array())
    for index in reversed(range(len(tasks))):
        if isinstance(tasks[index], str) and tasks[index] in stale:
            del tasks[index]
    tasks.extend(added)
    return tomlkit.dumps(document).replace("\n", "\r\n" if "\r\n" in text else "\n")
