"""Generated settings: each is a GVariant type, its value in the view, and its text as dconf reads it."""

from hypothesis import strategies as st

INTEGERS = {"y": (0, 8), "n": (1, 16), "q": (0, 16), "i": (1, 32), "u": (0, 32), "x": (1, 64), "t": (0, 64)}
WORDS = st.text("abé😀 -", max_size=5) | st.just("long " * 60)


def _integers(letter):
    signed, bits = INTEGERS[letter]
    low = -(2 ** (bits - 1)) if signed else 0
    return letter, st.integers(low, low + 2**bits - 1).map(lambda number: (number, str(number)))


def _joined(members, opening, closing):
    return [value for value, _ in members], opening + ", ".join(text for _, text in members) + closing


def _array(kind):
    name, values = kind
    return "a" + name, st.lists(values, max_size=3).map(lambda members: _joined(members, "[", "]"))


def _tuple(kinds):
    closing = ",)" if len(kinds) == 1 else ")"
    values = st.tuples(*(values for _, values in kinds)).map(lambda members: _joined(members, "(", closing))
    return "(" + "".join(name for name, _ in kinds) + ")", values


def _dictionary(kind):
    name, values = kind

    def spelled(members):
        text = ", ".join(f"'{key}': {text}" for key, (_, text) in members.items())
        return {key: value for key, (value, _) in members.items()}, "{" + text + "}"

    return "a{s" + name + "}", st.dictionaries(WORDS, values, max_size=3).map(spelled)


def _maybe(kind):
    name, values = kind

    def just(member):
        value, text = member
        return [value] if name.startswith("m") else value, "just " + text

    return "m" + name, values.map(just) | st.just((None, "nothing"))


def _typed(kind):
    name, values = kind

    def with_type(member):
        value, text = member
        return {"type": name, "value": value}, f"@{name} {text}"

    return values.map(with_type)


def _variant(kind):
    def bracketed(member):
        value, text = member
        return value, f"<{text}>"

    return "v", _typed(kind).map(bracketed)


BASIC = [
    *map(_integers, INTEGERS),
    ("b", st.sampled_from([(True, "true"), (False, "false")])),
    ("d", st.sampled_from([(0.1, "0.1"), (-2.0, "-2.0"), ("inf", "inf")])),
    ("s", WORDS.map(lambda word: (word, f"'{word}'"))),
]
KINDS = st.recursive(
    st.sampled_from(BASIC),
    lambda kinds: (
        st.one_of(*(kinds.map(wrap) for wrap in (_array, _dictionary, _maybe, _variant)))
        | st.lists(kinds, max_size=3).map(_tuple)
    ),
    max_leaves=5,
)
SETTINGS = KINDS.flatmap(_typed)
