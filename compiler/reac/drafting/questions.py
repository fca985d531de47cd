"""Close calls as questions, and the answers that settle them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from reac.drafting.assembly import numbered, slug
from reac.drafting.choices import Choice
from reac.drafting.cues import HINT
from reac.drafting.evidence import Scores
from reac.drafting.selection import Labelled, Selection
from reac.errors import ReacError


@dataclass(frozen=True)
class Option:
    id: str
    text: str


@dataclass(frozen=True)
class Question:
    """A close call. `chosen` is the id of the option that the draft follows."""

    id: str
    text: str
    options: tuple[Option, ...]
    chosen: str

    def as_json(self) -> dict[str, Any]:
        return {"id": self.id, "text": self.text, "options": list(map(asdict, self.options)), "chosen": self.chosen}


def topics(scores: Mapping[Choice, Scores]) -> dict[str, list[Choice]]:
    """The choices that each question would settle, by its id. Of a topic with close calls, only those."""
    groups: dict[object, list[Choice]] = defaultdict(list)
    for choice in scores:
        if len(choice.readings) > 1:
            groups[choice.topic or choice].append(choice)
    ids = numbered(slug(group[0].topic or group[0].name) for group in groups.values())
    settled = {}
    for name, group in zip(ids, groups.values(), strict=True):
        settled[name] = [choice for choice in group if _margin(scores[choice]) <= HINT] or group
    return settled


def _margin(scores: Scores) -> float:
    first, second, *_ = scores.values()
    return first - second


def answered(scores: Mapping[Choice, Scores], answers: Mapping[str, str]) -> dict[Choice, Scores]:
    """The scores, with only the reading that was given as the answer wherever one was."""
    settled = dict(scores)
    for name, choices in topics(scores).items():
        for choice in choices:
            given = [reading for reading in scores[choice] if reading.name == answers.get(name)]
            settled[choice] = {given[0]: 0.0} if given else scores[choice]
    return settled


def usable_answers(
    scores: Mapping[Choice, Scores], given: Mapping[str, str], kept: Mapping[str, str]
) -> dict[str, str]:
    """Those `given` now must answer a question. Those `kept` from an earlier draft lapse if they no longer do."""
    options = {name: [option.id for option in _options(group)] for name, group in topics(scores).items()}
    for name, option in given.items():
        if name not in options:
            raise ReacError(f"there is no question {name}; the draft has {', '.join(options) or 'none'}")
        if option not in options[name]:
            raise ReacError(f"{option} is no answer to {name}; give one of {', '.join(options[name])}")
    return {name: option for name, option in {**kept, **given}.items() if option in options.get(name, ())}


def close_calls(selection: Selection, scores: Mapping[Choice, Scores], known: Sequence[Labelled]) -> list[Question]:
    """Where another reading scores nearly as well, and no labelled state tells against it."""

    def is_close(choice: Choice) -> bool:
        if choice not in selection.chosen:
            return False
        own, taken = selection.scores[choice], selection.chosen[choice]
        rivals = [reading for reading in own if reading is not taken and own[reading] >= own[taken] - HINT]
        drafts = (selection.chosen | {choice: rival} for rival in rivals)
        return any(all(selection.is_right(each, draft) for each in known) for draft in drafts)

    questions = []
    for name, group in topics(scores).items():
        close = next(filter(is_close, group), None)
        if close:
            others = f" The same goes for {len(group) - 1} more like it." if len(group) > 1 else ""
            questions.append(Question(name, close.question + others, _options([close]), selection.chosen[close].name))
    return questions


def _options(choices: Sequence[Choice]) -> tuple[Option, ...]:
    texts = {reading.name: reading.text for choice in choices for reading in choice.readings}
    return tuple(Option(name, text) for name, text in texts.items())
