"""How JSON files are read, compared and edited."""

from reac.formats.format import Format
from reac.formats.json import SIGNATURE
from reac.formats.json.reader import json_view
from reac.formats.json.respellings import json_spellings
from reac.formats.json.writer import write_json
from reac.formats.shape import FREE_FORM
from reac.formats.text.respellings import text_respellings

FORMAT = Format(
    name="json",
    signature=SIGNATURE,
    shape=FREE_FORM,
    read=json_view,
    is_text=True,
    served_as="json",
    write=write_json,
    respellings=text_respellings(json_spellings),
)
