"""The runtime's XML view, whatever encoding a document declares."""

import io

import pytest

from reac.formats.xml.reader import xml_view


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "iso-8859-1"])
def test_text_is_decoded_once(encoding: str) -> None:
    data = f'<?xml version="1.0" encoding="{encoding}"?><a>caf\u00e9</a>'.encode(encoding)
    assert xml_view(io.BytesIO(data))["root"]["children"] == ["caf\u00e9"]
