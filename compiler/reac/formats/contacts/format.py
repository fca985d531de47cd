"""How vCard files are read, compared and edited."""

from reac.formats.contacts import SIGNATURE
from reac.formats.contacts.reader import CONTACT_LISTS, contacts_meaning, contacts_view
from reac.formats.contacts.respellings import contacts_spellings
from reac.formats.contacts.writer import write_contacts
from reac.formats.content_lines.respellings import refoldings
from reac.formats.format import Format
from reac.formats.shape import Place, Role, Shape
from reac.formats.text.respellings import text_respellings

_SHAPE = Shape(
    (
        Place("/contacts", Role.RECORDS, "contact", key=("name",)),
        Place("/contacts/*", Role.MAPPING, "field"),
        Place("/contacts/*/uid", Role.ID, "id"),
        Place("/contacts/*/modified", Role.TIME, "time of saving"),
        Place("/contacts/*/kind", Role.SETTING, "kind", choices=("group", "org", "location")),
        Place("/contacts/*/organization", Role.CONTENT, "organization"),
        Place("/contacts/*/birthday", Role.CONTENT, "birthday"),
        Place("/contacts/*/*/sha256", Role.DIGEST),
        Place("/contacts/*/other", Role.MAPPING, "property"),
        Place("/contacts/*/other/*", Role.RECORDS, "value"),
        *(Place(f"/contacts/*/{key}", Role.RECORDS, "entry") for key in CONTACT_LISTS),
        *(Place(f"/contacts/*/{key}", Role.RECORDS, "name") for key in ("nicknames", "categories", "members")),
        Place("/contacts/*/*/*/types", Role.RECORDS, "type"),
        Place("/contacts/*/*/*/types/*", Role.SETTING, "type", choices=("home", "work", "cell", "fax")),
        Place("/contacts/**", Role.CONTENT, "value", holds=str),
    ),
    top=("contacts",),
)

FORMAT = Format(
    name="contacts",
    signature=SIGNATURE,
    shape=_SHAPE,
    read=contacts_view,
    is_text=True,
    meaning=contacts_meaning,
    write=write_contacts,
    respellings=text_respellings(refoldings, contacts_spellings),
)
