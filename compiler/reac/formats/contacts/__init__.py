"""vCard files, of one card or many."""

from reac.formats.content_lines import opens_with
from reac.formats.signature import Signature

SIGNATURE = Signature(names=("*.vcf", "*.vcard"), sniff=lambda head: opens_with(head, "vcard"))
