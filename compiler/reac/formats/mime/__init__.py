"""The encodings of MIME, which mail, iCalendar and vCard share."""
