"""How YAML files are read, compared and edited."""

import io
from collections.abc import Iterator
from typing import Any

from reac.formats.format import Format, Rewrite, Samples
from reac.formats.shape import FREE_FORM
from reac.formats.yaml import SIGNATURE
from reac.formats.yaml.reader.view import YamlDocuments, yaml_documents, yaml_meaning, yaml_view
from reac.runtime.failure import Fail


def _has_several_documents(data: bytes) -> bool:
    try:
        return len(yaml_documents(io.BytesIO(data))) > 1
    except Fail:
        return False


def _arguments(samples: Samples) -> tuple[bool]:
    return (any(map(_has_several_documents, samples.files)),)


def _view_of(meaning: Any, like: Any) -> Any:
    return YamlDocuments(meaning) if isinstance(like, YamlDocuments) and isinstance(meaning, list) else meaning


def _write(view: Any) -> bytes:
    from reac.formats.yaml.writer import write  # PyYAML is slow to import.

    return write(view)


def _respellings(data: bytes, view: Any) -> Iterator[Rewrite]:
    from reac.formats.yaml.respellings import respellings

    return respellings(data, view)


FORMAT = Format(
    name="yaml",
    signature=SIGNATURE,
    shape=FREE_FORM,
    read=yaml_view,
    arguments=_arguments,
    is_text=True,
    meaning=yaml_meaning,
    view_of=_view_of,
    write=_write,
    respellings=_respellings,
)
