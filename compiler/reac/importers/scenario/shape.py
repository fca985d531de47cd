"""What a scenario file holds."""

from reac.importers.json_input import TEXT, Schema, list_of, record

GRADING_STEP = "get_evaluation_results"

_CALL = record({"func": TEXT}, args={"type": ["object", "null"]})
_CONDITION = record({"func": TEXT, "expected_result": {"type": "boolean"}}, args={"type": ["object", "null"]})
_POINTS: Schema = {"type": "number", "minimum": 0, "maximum": 1_000_000, "description": "a number from 0 to 1000000"}
SCENARIO = record(
    {"instruction": TEXT},
    workflow=record({}, params={"type": "object", "additionalProperties": {"type": "integer"}}),
    environment=record({}, start=list_of(_CALL), end=list_of(_CALL)),
    evaluation={},
    rewards=list_of(record({"name": TEXT, "points": _POINTS, "conditions": list_of(_CONDITION)}, description=TEXT)),
)
GRADING_CALL = record({"args": record({"evaluation": list_of({"type": "object"})})})
DELETING_CALL = record({"args": record({"paths": list_of(TEXT)})})
TEAMS_ITEM = record({"scenarios": list_of(TEXT), "telemetry_file": TEXT})
FILE_CONDITION = record({"args": record({"path": TEXT})})
