"""How JSON Lines files are read, compared and edited."""

import json

from reac.formats.format import Format, Tables
from reac.formats.jsonl import SIGNATURE
from reac.formats.jsonl.reader import jsonl_records, jsonl_table, jsonl_view
from reac.formats.jsonl.respellings import jsonl_spellings
from reac.formats.shape import FREE_FORM
from reac.formats.text.respellings import text_respellings
from reac.formats.text.writer import write_lines

FORMAT = Format(
    name="jsonl",
    signature=SIGNATURE,
    shape=FREE_FORM,
    read=jsonl_view,
    read_scanned=lambda file, table: list(jsonl_records(file)),
    is_text=True,
    tables=Tables(jsonl_table),
    write=lambda view: write_lines(json.dumps(record, ensure_ascii=False) for record in view),
    respellings=text_respellings(jsonl_spellings),
)
