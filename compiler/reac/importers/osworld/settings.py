"""OSWorld's functions on JSON and preference files.

The guest's image holds most of these files, so their other contents are unknown and have no guard.
"""

import json
from typing import Any

from reac.importers.folders import json_bytes
from reac.importers.osworld.example import Json, untranslatable
from reac.importers.osworld.metric import Metric, Translation, matcher
from reac.task.pointers import escape, pointer_text

# The files that getters other than `vm_file` read.
VLC_FILE = ".config/vlc/vlcrc"
GIMP_FOLDER = ".config/GIMP/2.10"
# For each function: VLC's key, the rule that holds the value wanted, and the key's default.
_VLC = {
    "check_qt_bgcone": ("qt-bgcone", "expected_qt_bgcone", "1"),
    "check_qt_max_volume": ("qt-max-volume", "expected_qt_max_volume", "125"),
    "check_qt_minimal_view": ("qt-minimal-view", "expected_qt_minimal_view", "0"),
    "is_vlc_recordings_folder": ("input-record-path", "recording_file_path", None),
    "check_one_instance_when_started_from_file": (
        "one-instance-when-started-from-file",
        "expected_one_instance_when_started_from_file",
        "1",
    ),
}


def _guard_if_seeded(metric: Metric, *pointers: str) -> None:
    if metric.seed is None:
        metric.free = None
    metric.allow(*pointers)


def _json_settings(metric: Metric) -> None:
    wanted = metric.rules["expected"]
    for key, value in wanted.items():
        metric.check("setting", "value_equals", format="jsonc", pointer=f"/{escape(key)}", value=value)
    _guard_if_seeded(metric, *(f"/{escape(key)}" for key in wanted))
    metric.end = json_bytes({**metric.seed_view, **wanted})


def _key_binding(metric: Metric) -> None:
    wanted = metric.rules["expected"]
    where = {key: {"equals": value} for key, value in wanted.items()}
    metric.check("binding", "row_present", format="jsonc", where=where)
    metric.free = None
    metric.end = json_bytes([*metric.seed_view, wanted])


def _json_values(metric: Metric) -> None:
    format = "yaml" if metric.options.get("is_yaml") else "json"
    finished: Json = {}
    for rule in metric.rules.get("expect", ()):
        metric.check("expect", "value_matches", format=format, pointer=pointer_text(rule["key"]), match=matcher(rule))
        parent = finished
        for key in rule["key"][:-1]:
            parent = parent.setdefault(key, {})
        parent[rule["key"][-1]] = rule["ref"]
    for rule in metric.rules.get("unexpect", ()):
        pointer = pointer_text(rule["key"])
        metric.check("unexpect", "value_matches", format=format, pointer=pointer, match=_absent_or_not(matcher(rule)))
    metric.free = None
    if not metric.options.get("is_yaml") and _are_examples(metric.rules.get("expect", ())):
        metric.end = json_bytes(finished)


def _absent_or_not(match: Json) -> Json:
    return {"any_of": [{"empty": True}, {"not": match}]}


def _are_examples(rules: Any) -> bool:
    """Whether each rule's `ref` is itself a value that meets it."""
    return all(rule["method"].split(".")[0] in ("eq", "le", "ge", "re") for rule in rules)


def _preferences(metric: Metric) -> None:
    expected = metric.rules.get("expect", {})
    for key, rules in (("expect", expected), ("unexpect", metric.rules.get("unexpect", {}))):
        for name, rule in rules.items():
            match = matcher(rule) if key == "expect" else _absent_or_not(matcher(rule))
            metric.check(key, "value_matches", format="prefs", pointer=f"/prefs/{escape(name)}", match=match)
    metric.free = None
    if _are_examples(expected.values()):
        lines = [f"user_pref({json.dumps(name)}, {json.dumps(rule['ref'])});\n" for name, rule in expected.items()]
        metric.end = "".join(lines).encode()


def _gimp_setting(metric: Metric) -> None:
    key, value = metric.rules["key"], metric.rules["value"]
    start = "(" + (key if isinstance(key, str) else " ".join(key))
    ends = [{"ends_with": f" {value}" + ")" * count} for count in (1, 2, 3)]
    match = {"contains": f"{start} ", "any_of": ends}
    metric.check("setting", "line_count", format="text", match=match, at_least=1)
    metric.free, metric.end = None, f"{start} {value})\n".encode()


def _vlc_setting(key: str, rule: str, default: str | None) -> Translation:
    def translate(metric: Metric) -> None:
        wanted = str(metric.rules[rule])
        if wanted == default:
            raise untranslatable(f"a return of VLC's {key} to its default, with no seed,")
        metric.check("setting", "lines_present", format="text", lines=[f"{key}={wanted}"], allow_volatile=True)
        metric.free, metric.end = None, f"{key}={wanted}\n".encode()

    return translate


FUNCTIONS: dict[str, Translation] = {
    "check_json_settings": _json_settings,
    "check_json_keybindings": _key_binding,
    "check_json": _json_values,
    "check_thunderbird_prefs": _preferences,
    "check_config_status": _gimp_setting,
    **{name: _vlc_setting(*setting) for name, setting in _VLC.items()},
}
