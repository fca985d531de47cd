"""New pictures and tables on a slide, and words added to its notes."""

from pptx.util import Pt

from reac.drafting.mending import audit
from tests.drafting.prose.files import deck, picture
from tests.drafting.scoring import Case, score

LOGO = {"logo.png": picture("red").getvalue()}


def verdicts(folder, prompt, end, passes, fails, seed=()):
    def home(*edits):
        return {**LOGO, "deck.pptx": deck(*seed, *edits)}

    score(Case(prompt, home(), home(end), [*map(home, passes)], [*map(home, fails)]), folder)


def logo(left=500, top=20, width=120, height=60, text="logo.png"):
    def edit(made):
        shape = made.slides[1].shapes.add_picture(picture("red"), *map(Pt, (left, top, width, height)))
        shape._element.nvPicPr.cNvPr.set("descr", text)

    return edit


def test_a_picture_keeps_its_proportions_and_may_have_any_alternative_text(tmp_path):
    passes = [logo(text=""), logo(text="A red box"), logo(width=64, height=33), logo(left=0, top=480)]
    fails = [logo(height=120), logo(height=30), logo(left=900), logo(top=-200)]
    verdicts(tmp_path, "Put logo.png on the Costs slide.", logo(), passes, fails)
    assert not audit(tmp_path / "task").survivors


def test_alternative_text_that_is_asked_for_is_required(tmp_path):
    prompt = 'Put logo.png on the Costs slide, with the alt text "Logo".'
    verdicts(tmp_path, prompt, logo(text="Logo"), [], [logo(), logo(text="")])


def test_a_picture_that_the_example_stretches_may_keep_its_own_proportions(tmp_path):
    verdicts(tmp_path, "Put logo.png on the Costs slide.", logo(height=120), [logo()], [])


def table(top):
    def edit(made):
        shape = made.slides[1].shapes.add_table(2, 1, Pt(50), Pt(top), Pt(300), Pt(60))
        shape.table.cell(0, 0).text, shape.table.cell(1, 0).text = "Plan", "Team"

    return edit


def test_a_table_lies_on_its_slide(tmp_path):
    verdicts(tmp_path, "Add a table with Plan over Team to the Costs slide.", table(250), [table(450)], [table(530)])


def notes(text):
    def edit(made):
        made.slides[0].notes_slide.notes_text_frame.text = text

    return edit


def test_words_added_to_notes_start_a_line_only_if_that_is_asked(tmp_path):
    old, new = "Show the map.\nPause.", "Allow two minutes for this."
    end, run_on = notes(f"{old}\n{new}"), notes(f"{old} {new}")
    prompt = f'Add "{new}" to the notes of slide 1'
    fails = [notes(new), notes(f"Show the map. Pause. {new}")]
    verdicts(tmp_path / "open", f"{prompt}.", end, [run_on], fails, [notes(old)])
    verdicts(tmp_path / "asked", f"{prompt}, on a new line.", end, [], [run_on], [notes(old)])
