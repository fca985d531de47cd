"""What spreadsheets, documents and slides share. It is no format itself."""
