"""Reading a page by the HTML standard's algorithm. html.parser builds no tree, and differs between Pythons."""
