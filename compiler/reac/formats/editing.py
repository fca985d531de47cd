"""From an edited meaning back to the view that a real file with that meaning has."""

from typing import Any

from reac.formats.format import Format
from reac.formats.registry import FORMATS
from reac.formats.shape import Keys, Role


def view_with_meaning(format: Format, meaning: Any, like: Any) -> Any:
    """`like` is the view that the meaning was edited from. Files within the file go through their own formats."""
    if format.members:
        meaning = _with_member_views(format, meaning, (), _members_by_name(like))
    return format.view_of(meaning, like)


def _members_by_name(view: Any) -> dict[str, Any]:
    if isinstance(view, dict) and view.keys() >= {"name", "format", "view"}:
        return {view["name"]: view["view"]}
    inner = view.values() if isinstance(view, dict) else view if isinstance(view, list) else ()
    return {name: member for each in inner for name, member in _members_by_name(each).items()}


def _with_member_views(format: Format, node: Any, keys: Keys, originals: dict[str, Any]) -> Any:
    if isinstance(node, list):
        return [_with_member_views(format, each, (*keys, index), originals) for index, each in enumerate(node)]
    if not isinstance(node, dict):
        return node
    if "view" in node and format.shape.place_at((*keys, "view"), node["view"]).role is Role.EMBEDDED:
        inner = FORMATS[node["format"]]
        # A member that was renamed or copied is like any other of its format.
        like = originals.get(node["name"]) or node["view"]
        return {**node, "view": view_with_meaning(inner, node["view"], like)}
    return {key: _with_member_views(format, each, (*keys, key), originals) for key, each in node.items()}
