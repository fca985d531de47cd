"""Other ways to pack a tar archive, and wrong ways."""

import tarfile
from collections.abc import Iterator
from typing import Any

from reac.formats.format import Rewrite
from reac.formats.tar.reader.headers import TarMember
from reac.formats.tar.writer import tarred, untarred


def repackings(data: bytes, view: Any) -> Iterator[Rewrite]:
    members, compression = untarred(data), view["compression"]
    yield Rewrite("repacked", "is packed at another time, by another user", tarred(members, compression))
    dotted = {f"./{name}": member for name, member in members.items()}
    yield Rewrite("leading-dot", "has ./ before its names", tarred(dotted, compression))
    empty_folders = view.get("empty_folders", ())
    needed = [name for name, (member, _) in members.items() if member.type != "folder" or name in empty_folders]
    pax = tarred({name: members[name] for name in reversed(needed)}, compression, tarfile.PAX_FORMAT)
    yield Rewrite("entry-order", "is a pax archive, in another order and without its folders' entries", pax)


def mispackings(data: bytes, view: Any) -> Iterator[Rewrite]:
    members, compression = untarred(data), view["compression"]
    for name, (member, content) in members.items():
        if member.type == "file" and member.is_executable:
            plain = {**members, name: (TarMember("file", False, "", member.start, member.size), content)}
            yield Rewrite("not-executable", f"holds {name} without its executable bit", tarred(plain, compression))
            break
    if view["entries"]:
        nested = {f"home/user/{name}": member for name, member in members.items()}
        yield Rewrite("full-paths", "holds its files under their full paths", tarred(nested, compression))
