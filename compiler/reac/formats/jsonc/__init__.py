"""JSON with comments, as editors keep their settings."""

from reac.formats.signature import Signature

_EDITOR_FILES = [
    f"{folder}/{name}.json"
    for folder in (".vscode", "user", "zed")
    for name in ("settings", "keybindings", "keymap", "launch", "tasks", "extensions")
]

SIGNATURE = Signature(
    since=1,
    names=(
        *("*.jsonc", "*.code-workspace", "*.code-snippets", "*.sublime-settings"),
        *("tsconfig.json", "tsconfig.*.json", "jsconfig.json", "jsconfig.*.json"),
        *("devcontainer.json", ".devcontainer.json", ".eslintrc.json", *_EDITOR_FILES),
    ),
)
