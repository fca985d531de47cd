"""Editing or creating a file in the code editor's tree."""

from typing import Any

from reac.importers.folders import Unfit
from reac.importers.openapps.classes import Step
from reac.importers.openapps.plan import Plan, selector
from reac.importers.openapps.state import Row
from reac.reference.normalising import normalised
from reac.task.matchers import Options
from reac.task.problems import quote


def _tidy(content: str) -> str:
    return str(normalised(content, Options(trim_lines=True)))


def edit_file(plan: Plan, step: Step) -> None:
    content, fragment = step["expected_content"], step["required_fragment"]
    if (content is None) == (fragment is None):
        raise Unfit("it needs exactly one of `expected_content` and `required_fragment`", "give just one")
    file, pointer, is_new = _open(plan, step["file_path"])
    old = file.get("content", "")
    if fragment is None:
        is_done, match = _tidy(content) == _tidy(old), {"equals": content}
    else:
        is_done, match = _tidy(fragment) in _tidy(old), {"contains": fragment}
        line_end = "\n" if old and not old.endswith("\n") else ""
        content = f"{old}{line_end}{fragment}\n"
    if is_done and not is_new:
        raise Unfit(f"it is already done: {quote(step['file_path'])} holds that text", "ask for other text")
    file["content"] = content
    _check_content(plan, "file-content", pointer, match)
    if fragment is not None and _tidy(old):
        kept = [line.strip() for line in _tidy(old).split("\n") if line]
        _check_content(plan, "old-lines-kept", pointer, {"contains_in_order": kept})
    if not is_new:
        plan.exceptions.append(f"{pointer}/content")


def _check_content(plan: Plan, name: str, pointer: str, match: dict[str, Any]) -> None:
    plan.check(name, "value_matches", pointer=f"{pointer}/content", match={**match, "trim_lines": True})


def _open(plan: Plan, path: str) -> tuple[Row, str, bool]:
    """The file's node, its pointer, and whether it is new. A file or folder that is missing is made."""
    names = path.split("/")
    if {"", ".", ".."} & set(names):
        raise Unfit(f"it cannot be done: no file has the path {quote(path)}", "write it as lib/a.py", "file_path")
    node, pointer, is_new = plan.app("codeeditor"), "/codeeditor", False
    for depth, name in enumerate(names, 1):
        kind = "file" if depth == len(names) else "folder"
        children = node.setdefault("children", [])
        pointer += "/children"
        node = next((child for child in children if child["name"] == name), None)
        if node is None:
            node = {"type": kind, "name": name, **({"path": path} if kind == "file" else {})}
            children.append(node)
            if is_new:
                plan.check("new-folder", "member_count", pointer=pointer, equals=1)
            else:
                plan.exceptions.append({"pointer": pointer, "added": {"at_most": 1}, "where": {"name": name}})
            is_new = True
        elif node["type"] != kind:
            raise Unfit(f"it cannot be done: {quote(name)} is not a {kind}", "choose another path", "file_path")
        pointer += "/" + selector("name", name)
    return node, pointer, is_new
