"""From an edited meaning back to the view that a real file with that meaning has."""

from typing import Any

from reac.formats.format import Format
from reac.formats.registry import FORMATS
from reac.formats.shape import Keys, Role


def view_with_meaning(format: Format, meaning: Any, like: Any) -> Any:
    """`like` is the view that the meaning was edited from. Files within the file go through their own formats."""
    if format.members:
        meaning = _with_views(format, meaning, (), _member_views(like))
    return format.view_of(meaning, like)


def _member_views(view: Any) -> dict[object, Any]:
    """By name, and one of each format by that, in a tuple."""
    if isinstance(view, dict) and view.keys() >= {"name", "format", "view"}:
        return {view["name"]: view["view"], (view["format"],): view["view"]}
    if not isinstance(view, dict | list):
        return {}
    inner = view.values() if isinstance(view, dict) else view
    return {name: member for each in inner for name, member in _member_views(each).items()}


def _with_views(format: Format, node: Any, keys: Keys, originals: dict[object, Any]) -> Any:
    if isinstance(node, list):
        return [_with_views(format, each, (*keys, index), originals) for index, each in enumerate(node)]
    if not isinstance(node, dict):
        return node
    if "view" in node and format.shape.place_at((*keys, "view"), node["view"]).role is Role.EMBEDDED:
        inner = FORMATS[node["format"]]
        # A member that was renamed or copied is like any other of its format.
        like = originals.get(node["name"]) or originals.get((node["format"],)) or node["view"]
        return {**node, "view": view_with_meaning(inner, node["view"], like)}
    return {key: _with_views(format, each, (*keys, key), originals) for key, each in node.items()}
