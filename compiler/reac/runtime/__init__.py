"""What gets linked into verify.py: standard library only, Python 3.8.

The linker copies top-level definitions, with their comments and without their annotations, so:

- a top-level name is defined once in the whole package;
- other runtime modules are imported as `from reac.runtime.x import name`, with no `as`;
- `typing` is for annotations alone (no `cast`, no dataclasses);
- a module has no statement at the top but imports, definitions and assignments;
- a function that every verifier carries imports `json` or `re` itself, since those take longer than a small task;
- a message never holds `str(error)` or `repr(text)`, which differ between Pythons.
"""
