"""How JSON files with comments are read, compared and edited."""

from reac.formats.format import Format
from reac.formats.json.respellings import json_spellings
from reac.formats.json.writer import write_json
from reac.formats.jsonc import SIGNATURE
from reac.formats.jsonc.reader import jsonc_view
from reac.formats.jsonc.respellings import jsonc_spellings
from reac.formats.shape import FREE_FORM
from reac.formats.text.respellings import text_respellings

FORMAT = Format(
    name="jsonc",
    signature=SIGNATURE,
    shape=FREE_FORM,
    read=jsonc_view,
    is_text=True,
    served_as="json",
    write=write_json,
    respellings=text_respellings(json_spellings, jsonc_spellings),
)
