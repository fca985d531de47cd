"""JSON with comments, as editors keep their settings."""

from reac.formats.format import Format
from reac.formats.json.respellings import json_spellings
from reac.formats.json.writer import write_json
from reac.formats.jsonc.reader import jsonc_view
from reac.formats.jsonc.respellings import jsonc_spellings
from reac.formats.shape import FREE_FORM
from reac.formats.text.respellings import text_respellings

_EDITOR_FILES = [
    f"{folder}/{name}.json"
    for folder in (".vscode", "user", "zed")
    for name in ("settings", "keybindings", "keymap", "launch", "tasks", "extensions")
]

FORMAT = Format(
    name="jsonc",
    since=1,
    names=(
        *("*.jsonc", "*.code-workspace", "*.code-snippets", "*.sublime-settings"),
        *("tsconfig.json", "tsconfig.*.json", "jsconfig.json", "jsconfig.*.json"),
        *("devcontainer.json", ".devcontainer.json", ".eslintrc.json", *_EDITOR_FILES),
    ),
    shape=FREE_FORM,
    read=jsonc_view,
    is_text=True,
    served_as="json",
    write=write_json,
    respellings=text_respellings(json_spellings, jsonc_spellings),
)
