"""Set-up, collection and teardown: the registry of functions, and the scripts that call them."""
