"""Formatted text for Hypothesis, and what the views should make of it."""

from hypothesis import strategies as st

words = st.text("ab <&é日😀", max_size=6)
looks = st.fixed_dictionaries(
    {},
    optional={
        **dict.fromkeys(("bold", "italic", "underline"), st.booleans()),
        "font": st.sampled_from(["Arial", "Liberation Mono"]),
        "size": st.sampled_from([9, 10.5, 40]),
        "color": st.sampled_from(["#ff0000", "#12abef"]),
    },
)
paragraph_runs = st.lists(st.tuples(st.text("ab \t<&é日😀", max_size=4), looks), max_size=4)


def looks_by_character(runs, inherited):
    return [
        (character, {**inherited, **{key: value for key, value in look.items() if value}})
        for text, look in runs
        for character in text
    ]


def shown_by_character(paragraph):
    """The same of a view's paragraph, whose runs must be merged and must spell its text."""
    runs = [(run["text"], {key: run[key] for key in run if key != "text"}) for run in paragraph["runs"]]
    assert all(one[1] != following[1] for one, following in zip(runs, runs[1:], strict=False))
    assert "".join(text for text, _ in runs) == paragraph["text"]
    return [(character, look) for text, look in runs for character in text]
