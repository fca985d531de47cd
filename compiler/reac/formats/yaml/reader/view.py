"""A YAML file's view, which is its JSON, and its meaning, which has its tags too."""

from __future__ import annotations

import re
from typing import Any, BinaryIO

from reac.formats.yaml.reader.parser import YamlParser
from reac.formats.yaml.reader.schema import YamlTagged
from reac.runtime.failure import Fail
from reac.runtime.reading.text import read_text

YAML_SIZE_LIMIT = 16 << 20


class YamlDocuments(list):  # type: ignore[type-arg]
    """The view of a file of several documents, as against one document that is a list."""


def yaml_documents(file: BinaryIO) -> list[Any]:
    if file.seek(0, 2) > YAML_SIZE_LIMIT:
        raise Fail("limit", "is over the limit of 16 MiB for YAML")
    text = read_text(file).replace("\r\n", "\n").replace("\r", "\n")
    if text.startswith("$ANSIBLE_VAULT;"):
        raise Fail("unreadable", "is encrypted by Ansible Vault")
    parser = YamlParser(text)
    control = re.search("[\0-\b\v-\x1f]", text)
    if control:
        parser.cursor.at = control.start()
        raise parser.cursor.invalid("a control character")
    return parser.documents()


def yaml_view(file: BinaryIO, has_several: bool | None = None) -> Any:
    """`has_several` says whether the task's states hold several documents, so that pointers fit them all."""
    documents = yaml_documents(file)
    if has_several or (has_several is None and len(documents) > 1):
        return YamlDocuments(documents)
    if len(documents) > 1:
        raise Fail("unreadable", f"has {len(documents)} YAML documents, where the task's states have one")
    return documents[0] if documents else None


def yaml_meaning(view: Any) -> Any:
    tag = view.tag if isinstance(view, YamlTagged) else None
    if isinstance(view, dict):
        members = {
            f"{key.tag} {key}" if isinstance(key, YamlTagged) else key: yaml_meaning(member)
            for key, member in view.items()
        }
        return {"!": tag, **members} if tag else members
    if isinstance(view, list):
        view = [yaml_meaning(member) for member in view]
    if not tag:
        return view
    return {tag: str(view) if isinstance(view, str) else view}
