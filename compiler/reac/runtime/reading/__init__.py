"""What readers share: text, JSON, XML, zip and gzip, tables and cell addresses."""
