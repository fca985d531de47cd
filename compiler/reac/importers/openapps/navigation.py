"""Opening an app: a check on the browser's address, which the harness saves as `_url`."""

from typing import Any

from reac.importers.folders import Unfit
from reac.importers.openapps.classes import Step
from reac.importers.openapps.plan import Plan

_USUAL_SERVER = "http://localhost:5001"
_LOOPBACK = [f"http://{host}{end}" for host in ("localhost", "127.0.0.1") for end in ":/"]


def _path_of(app: str) -> str:
    return "/maps" if app == "map" else f"/{app}"


def navigate(plan: Plan, step: Step) -> None:
    source, path = _path_of(step["source_app"]), _path_of(step["target_app"])
    if source == path:
        raise Unfit("it is already done: the agent starts in that app", "choose another app", "target_app")
    server = plan.base_url or _USUAL_SERVER
    plan.seed["_url"] = server + ("" if step["source_app"] == "start_page" else source)
    plan.end["_url"] = server + path
    if plan.base_url:
        below = [{"starts_with": server + path + mark} for mark in "/?#"]
        plan.check("app-open", "value_matches", pointer="/_url", match={"any_of": [server + path, *below]})
    else:
        hosts = [{"starts_with": start} for start in _LOOPBACK]
        plan.check("on-this-machine", "value_matches", pointer="/_url", match={"any_of": hosts})
        note = f"The path is {path}, or starts with it, whatever the port."
        plan.check("app-open", "value_matches", note=note, pointer="/_url", match=_path_starts(path))


def _path_starts(path: str) -> dict[str, Any]:
    """No slash may stand between the host and `path`."""
    whole = {"ends_with": path, "not": {"contains_in_order": ["//", "/", path]}}
    below = [
        {"contains": path + mark, "not": {"before": path + mark, "contains_in_order": ["//", "/"]}} for mark in "/?#"
    ]
    return {"any_of": [whole, *below]}
