"""Mailboxes and messages. The email package is not used: what it reads differs between Pythons."""
