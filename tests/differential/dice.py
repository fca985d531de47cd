"""Random words and values, from pools small enough that a task and a home often meet, and small edits to them."""

import copy
import random
import unicodedata
from collections.abc import Iterator, Sequence
from typing import Any

PLAIN = ("milk", "buy milk", "Buy Milk", "eggs", "lamp", "done", "a", "b", "Mira, Otto", "otto,mira", "café", "Straße")
NUMERALS = ("0", "1", "2", "1.0", "3.20", "3,20", "1,500", "-500", "007", "1e3", "+2", ".5", "true", "false", "-0")
PHRASES = ("pay $500.00 now", "at 1:30, sharp!", "9.750 kg", "v1.2.0 (beta)", "a  b\tc", " padded ", "x; y;z", "")
AWKWARD = (
    *('"', "'", '"""', "'''", "\\", "\\n", "a\nb", "a \r\nb\n", "a\rb", "\u2028", "\x85", "\x0c", "\ufeff", "\ufffd"),
    *("{{ 7 * 7 }}", "{% raw %}", "{# x", "{x}", "%s", "# coding: latin-1", "'); raise SystemExit #", "\n\n\ndef f():"),
    *("🥛", "e\u0301", "İ", "\ud83e", "\udcff", "\0", "a/b", "~1", "*", "[x]", "[a=b]", "<&>", "?", "Infinity", "\xa0"),
)
NUMBERS = (0, 1, 2, 3, -1, 40, 500, 1.0, 0.1, 1.1, 3.2, 9.75, -0.0, 1e21, 2**53 + 1, 2.0**53, 2**63, 10**30)
KEYS = ("id", "title", "done", "price", "tags", "0", "1")


class Dice(random.Random):
    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def pick(self, *choices: Any) -> Any:
        return self.choice(choices)

    def some(self, choices: Sequence[Any], most: int, least: int = 1) -> list[Any]:
        return self.sample(choices, min(len(choices), self.randint(least, most)))

    def times(self, least: int, most: int) -> range:
        return range(self.randint(least, most))

    def awkward(self) -> str:
        return "".join(self.choice(self.pick(AWKWARD, AWKWARD, PLAIN)) for _ in self.times(1, 3))

    def word(self) -> str:
        return self.awkward() if self.chance(0.2) else self.choice(self.pick(PLAIN, PLAIN, NUMERALS, PHRASES))

    def key(self) -> str:
        return self.awkward() if self.chance(0.15) else self.choice(KEYS)

    def scalar(self) -> Any:
        return self.word() if self.chance(0.55) else self.choice(self.pick(NUMBERS, NUMBERS, (True, False, None)))

    def value(self, depth: int = 2) -> Any:
        if not depth or self.chance(0.55):
            return self.scalar()
        return self.pick(
            lambda: [self.value(depth - 1) for _ in self.times(0, 4)],
            lambda: {self.key(): self.value(depth - 1) for _ in self.times(0, 3)},
            lambda: self.records(depth - 1),
            self.twins,
            lambda: [self.pick(48.85, 48.851, "48.86", 91), self.pick(2.35, 2.4, -179.9)],
        )()

    def twins(self) -> list[Any]:
        """Members that pair up in several ways, where likeness is not transitive."""
        pool = self.pick((1, 1.1, 1.2, 2, True), ("a", "A", "a ", "b"), (0, "0", "", None, False))
        wrap = self.pick(lambda value: value, lambda value: {"id": value, "done": self.choice(pool)})
        return [wrap(self.choice(pool)) for _ in self.times(2, 6)]

    def records(self, depth: int = 0) -> list[dict[str, Any]]:
        keys = [self.key() for _ in self.times(2, 4)]
        records = [{key: self.value(depth) for key in keys} for _ in self.times(1, 4)]
        return records + copy.deepcopy(records[:1] if self.chance(0.25) else [])

    def near(self, value: Any) -> Any:
        """A value that some option, or some careless comparison, takes for this one."""
        if isinstance(value, dict):
            return {key: self.near(member) if self.chance(0.4) else member for key, member in value.items()}
        if isinstance(value, list):
            return value[::-1] if self.chance(0.4) else [self.near(m) if self.chance(0.4) else m for m in value]
        if isinstance(value, str):
            return self._near_text(str.__str__(value))
        if value is None or isinstance(value, bool):
            return self.pick(int(bool(value)), str(bool(value)).lower(), "", not value)
        if isinstance(value, int | float) and abs(value) < 1e300:
            return self.pick(value + 1, round(value + 0.1, 6), float(value), str(value), -value, value == 1)
        return self.scalar()

    def _near_text(self, text: str) -> Any:
        return self.pick(
            *(text.upper(), text.swapcase(), f" {text}\t", text.replace(" ", "  "), text.replace("\n", " \r\n")),
            *(text + "!", text + " (old)", text + "0", text[:-1], ", ".join(text.split(",")[::-1])),
            *(unicodedata.normalize("NFD", text), int(text) if text.isascii() and text.isdigit() else text or None),
        )

    def edited(self, tree: Any) -> Any:
        """A copy with a few members changed, added, removed or moved."""
        tree = copy.deepcopy(tree)
        for _ in range(self.pick(1, 1, 1, 2, 3)):
            containers = [node for _, node in places(tree) if isinstance(node, dict | list) and node]
            if containers:
                self._edit(self.choice(containers))
        return tree

    def _edit(self, node: Any) -> None:
        key = self.choice(list(node) if isinstance(node, dict) else range(len(node)))
        member, action = node[key], self.pick("change", "change", "add", "add", "remove", "move")
        is_leaf = not isinstance(member, dict | list)
        if action == "change" and is_leaf:
            node[key] = self.near(member) if self.chance(0.6) else self.scalar()
        elif action == "remove":
            del node[key]
        elif action == "move" and isinstance(node, list):
            node.append(node.pop(key))
        else:
            new = self.pick(member, self.scalar()) if is_leaf else self.edited(member)
            if isinstance(node, list):
                node.insert(self.pick(key, len(node)), new)
            else:
                node[self.key()] = new


def places(node: Any, path: tuple[Any, ...] = ()) -> Iterator[tuple[tuple[Any, ...], Any]]:
    """Every path in a tree, with its value."""
    yield path, node
    for key, member in node.items() if isinstance(node, dict) else enumerate(node) if isinstance(node, list) else ():
        yield from places(member, (*path, key))
