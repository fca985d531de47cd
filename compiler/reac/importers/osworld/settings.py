"""OSWorld's functions on JSON and preference files.

The guest's image holds most of these files, so their other contents are unknown and have no guard.
"""

import json
from collections.abc import Iterable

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


def _json_settings(metric: Metric) -> None:
    wanted = metric.rules["expected"]
    for key, value in wanted.items():
        metric.check("setting", "value_equals", format="jsonc", pointer=f"/{escape(key)}", value=value)
        metric.allow(f"/{escape(key)}")
    metric.end = json_bytes({**metric.seed_view, **wanted})


def _key_binding(metric: Metric) -> None:
    wanted = metric.rules["expected"]
    where = {key: {"equals": value} for key, value in wanted.items()}
    metric.check("binding", "row_present", format="jsonc", where=where)
    metric.free = None
    metric.end = json_bytes([*metric.seed_view, wanted])


def _json_values(metric: Metric) -> None:
    is_yaml = metric.options.get("is_yaml")
    format = "yaml" if is_yaml else "json"
    expected = metric.rules.get("expect", [])
    for rule in expected:
        metric.check("expect", "value_matches", format=format, pointer=pointer_text(rule["key"]), match=matcher(rule))
    for rule in metric.rules.get("unexpect", ()):
        _unexpected(metric, format, pointer_text(rule["key"]), rule)
    metric.free = None
    if not is_yaml and _are_examples(expected):
        metric.end = json_bytes(_holding(expected))


def _unexpected(metric: Metric, format: str, pointer: str, rule: Json) -> None:
    """The file is there, and the place does not meet the rule. It may be absent, and so may all around it."""
    place = {"file": metric.file, "format": format, "pointer": pointer}
    absent = {"kind": "value_absent", **place}
    other = {"kind": "value_matches", **place, "match": {"not": matcher(rule)}}
    metric.checks.append({"id": "unexpect", "kind": "any_of", "checks": [absent, other]})
    if not metric.rules.get("expect"):
        metric.check("present", "file_present")


def _holding(rules: list[Json]) -> Json:
    """An object that has each rule's `ref` at its keys."""
    top: Json = {}
    for rule in rules:
        *outer_keys, last_key = rule["key"]
        parent = top
        for key in outer_keys:
            parent = parent.setdefault(key, {})
        parent[last_key] = rule["ref"]
    return top


def _are_examples(rules: Iterable[Json]) -> bool:
    """Whether each rule's `ref` is itself a value that meets it."""
    return all(rule["method"].split(".")[0] in ("eq", "le", "ge", "re") for rule in rules)


def _preferences(metric: Metric) -> None:
    expected = metric.rules.get("expect", {})
    for name, rule in expected.items():
        metric.check("expect", "value_matches", format="prefs", pointer=f"/prefs/{escape(name)}", match=matcher(rule))
    for name, rule in metric.rules.get("unexpect", {}).items():
        _unexpected(metric, "prefs", f"/prefs/{escape(name)}", rule)
    metric.free = None
    if _are_examples(expected.values()):
        lines = [f"user_pref({json.dumps(name)}, {json.dumps(rule['ref'])});\n" for name, rule in expected.items()]
        metric.end = "".join(lines).encode()


def _gimp_setting(metric: Metric) -> None:
    """A setting is a line such as `(undo-levels 9)`, which may also close the lists around it."""
    key, value = metric.rules["key"], metric.rules["value"]
    start = "(" + (key if isinstance(key, str) else " ".join(key))
    ends = [{"ends_with": f" {value}" + ")" * count} for count in (1, 2, 3)]
    is_comment = {"starts_with": "#", "trim_lines": True}
    match = {"contains": f"{start} ", "any_of": ends, "not": is_comment}
    metric.check("setting", "line_count", format="text", match=match, at_least=1)
    metric.free = None
    metric.end = f"{start} {value})\n".encode()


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
