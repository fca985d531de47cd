"""What speaks for taking an edit of a setting as a side effect of the work."""

from collections.abc import Sequence
from functools import cached_property

from reac.drafting.cues import HINT, PROOF, SIGN, AnyOf, Cue, Says
from reac.drafting.example import Work
from reac.drafting.mentions import speaks_of, written_in
from reac.drafting.nodes import Node
from reac.knowledge.applications import is_application_file, is_settings

SIDE_EFFECT = "nothing: it is a side effect"
# An application that writes this many new keys is writing out its defaults.
FLOOD = 4


class SideEffects:
    def __init__(self, work: Work) -> None:
        self.work = work
        self.are_possible = is_settings(work.path)

    @cached_property
    def is_beside_a_document(self) -> bool:
        """Whether this is an application's file, and the user's own changed too."""
        others = (diff for diff in self.work.example.diffs if diff.kind != "resaved")
        return is_application_file(self.work.path) and any(not is_application_file(diff.path) for diff in others)

    @cached_property
    def _request_is_met(self) -> Cue:
        """The prompt speaks of some edit of a setting, which may be all that it asks."""
        diffs = [diff for diff in self.work.example.diffs if is_settings(diff.path)]
        return speaks_of((node for diff in diffs[:20] for node in written_in(diff)), SIGN)

    def evidence(self, nodes: Sequence[Node], *, is_in_flood: bool = False) -> tuple[float, list[Cue]]:
        """The prior and the cues. Alone, an edit that the prompt does not name is still required, but asked about."""
        against = [speaks_of(nodes, -SIGN), speaks_of(nodes, -SIGN, share=1)]
        if self.is_beside_a_document:
            return HINT, [speaks_of(nodes, -PROOF), AnyOf((Says("more"), Says("less")), -SIGN)]
        prior = -HINT if is_in_flood else -HINT - SIGN
        return prior, [self._request_is_met, *against]
