"""What would speak for a reading. A proposer names cues without reading the prompt, and `evidence` tests them."""

from dataclasses import dataclass
from typing import Any

# The weights. A reading that wins by no more than a hint is a close call, and so a question.
HINT = 1.0
SIGN = 2.0
PROOF = 4.0


@dataclass(frozen=True)
class Says:
    """The prompt has a phrase of this class of `knowledge/english/`, and does not negate it.

    With `about`, in a clause that also has a word of that text.
    """

    word_class: str
    weight: float = SIGN
    about: str = ""


@dataclass(frozen=True)
class Gives:
    """The prompt spells out this text or number, whatever its case. Of a list or an object, each value in it.

    With `verbatim`, in quotes or with the same capitals: "a summary" does not give the name "Summary".
    """

    value: Any
    weight: float = SIGN
    verbatim: bool = False


@dataclass(frozen=True)
class Mentions:
    """The prompt has at least this share of the words of a name or a text, in any form and order."""

    text: str
    weight: float = SIGN
    share: float = 0.5


@dataclass(frozen=True)
class AnyOf:
    """One of these cues holds. Their own weights do not count."""

    cues: tuple["Cue", ...]
    weight: float = SIGN


@dataclass(frozen=True)
class AllOf:
    cues: tuple["Cue", ...]
    weight: float = SIGN


@dataclass(frozen=True)
class Unless:
    """The cue does not hold. Its own weight does not count."""

    cue: "Cue"
    weight: float = SIGN


@dataclass(frozen=True)
class Plainly:
    """The cue is known to hold. For what is so rarely asked that a prompt in another language should not raise it."""

    cue: "Cue"
    weight: float = SIGN


Cue = Says | Gives | Mentions | AnyOf | AllOf | Unless | Plainly

ALWAYS = AllOf(())
NEVER = AnyOf(())


@dataclass(frozen=True)
class If:
    """A value within a reading's checks or entries that hangs on a cue, such as a word that is required if it is given.

    A cue that cannot be told is taken to hold. Where it does not and there is no `otherwise`, the member is left out.
    """

    cue: Cue
    then: Any
    otherwise: Any = None
