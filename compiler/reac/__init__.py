"""reac compiles a task for a computer-use agent into a verifier.

The names in `__all__` are the public API, and each command is a thin call of one of them. All else is private.
"""

import importlib
from typing import TYPE_CHECKING, Any

from reac.errors import Diagnostic, ReacError, Refusal
from reac.resources import VERSION as __version__

if TYPE_CHECKING:
    from reac.drafting.drafting import draft
    from reac.drafting.mending import audit
    from reac.grading.grade import grade
    from reac.grading.report import report
    from reac.grading.rewards import Rewards
    from reac.grading.solving import solve_rate
    from reac.importers.openapps.importing import import_openapps
    from reac.importers.osworld.importing import import_osworld
    from reac.importers.scenario.importing import import_scenario
    from reac.reference.evaluate import CheckResult, Result
    from reac.refining.planning import refine
    from reac.reviewing.labels import label
    from reac.reviewing.review import review
    from reac.showing import show
    from reac.states.snapshot import snapshot
    from reac.targets.compiling import compile
    from reac.validate.evaluating import evaluate
    from reac.validate.loading import LoadedTask, load

__all__ = [
    "CheckResult",
    "Diagnostic",
    "LoadedTask",
    "ReacError",
    "Refusal",
    "Result",
    "Rewards",
    "__version__",
    "audit",
    "compile",
    "draft",
    "evaluate",
    "grade",
    "import_openapps",
    "import_osworld",
    "import_scenario",
    "label",
    "load",
    "refine",
    "report",
    "review",
    "show",
    "snapshot",
    "solve_rate",
]

# Imported on first use, so that a command pays only for the libraries that it needs.
_MODULES = {
    "CheckResult": "reference.evaluate",
    "LoadedTask": "validate.loading",
    "Result": "reference.evaluate",
    "Rewards": "grading.rewards",
    "audit": "drafting.mending",
    "compile": "targets.compiling",
    "draft": "drafting.drafting",
    "evaluate": "validate.evaluating",
    "grade": "grading.grade",
    "import_openapps": "importers.openapps.importing",
    "import_osworld": "importers.osworld.importing",
    "import_scenario": "importers.scenario.importing",
    "label": "reviewing.labels",
    "load": "validate.loading",
    "refine": "refining.planning",
    "report": "grading.report",
    "review": "reviewing.review",
    "show": "showing",
    "snapshot": "states.snapshot",
    "solve_rate": "grading.solving",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _MODULES:
            raise AttributeError(f"module 'reac' has no attribute '{name}'")
        return getattr(importlib.import_module(f"reac.{_MODULES[name]}"), name)
