"""Files that an app serves over HTTP, in place of a folder."""
