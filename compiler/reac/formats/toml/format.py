"""How TOML files are read, compared and edited."""

from reac.formats.format import Format
from reac.formats.shape import FREE_FORM
from reac.formats.text.respellings import text_respellings
from reac.formats.toml import SIGNATURE
from reac.formats.toml.reader import toml_view
from reac.formats.toml.respellings import toml_spellings
from reac.formats.toml.writer import write_toml

FORMAT = Format(
    name="toml",
    signature=SIGNATURE,
    shape=FREE_FORM,
    read=toml_view,
    is_text=True,
    python=(3, 11),
    write=write_toml,
    respellings=text_respellings(toml_spellings),
)
