"""Set-up and teardown: the registry of functions, and the script that calls them."""
