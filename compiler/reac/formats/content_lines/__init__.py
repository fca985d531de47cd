"""The `NAME;PARAMETER=x:value` lines that iCalendar and vCard share."""

import codecs


def opens_with(head: bytes, component: str) -> bool:
    return head.removeprefix(codecs.BOM_UTF8).lstrip().lower().startswith(f"begin:{component}".encode())
