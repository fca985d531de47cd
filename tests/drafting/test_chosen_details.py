"""Details that a program or a person chooses in passing, beside those that only look like them."""

import json
import zipfile

import pytest

import reac
from tests.drafting.scoring import Case, database, in_file, score, write_home


def filters(*lines):
    old = ['name="Bills"', 'enabled="yes"', 'type="17"', 'action="Mark flagged"', 'condition="AND (subject,is,bill)"']
    return "\n".join(['version="9"', 'logging="no"', *lines, *old, ""])


def test_no_line_of_a_new_filter_is_a_default(tmp_path):
    lines = ['name="Garden"', 'enabled="yes"', 'type="17"', 'action="Delete"', 'condition="AND (subject,is,seeds)"']
    fails = [filters(*lines[:at], *lines[at + 1 :]) for at in range(len(lines))]
    path = ".thunderbird/a.default/Mail/Local Folders/msgFilterRules.dat"
    prompt = 'Make a filter "Garden" that gets rid of mail about seeds.'
    score(in_file(path, prompt, filters(), filters(*lines), [], [*fails, filters(lines[0])]), tmp_path)


def test_defaults_that_follow_a_lone_name_are_no_record(tmp_path):
    end = "theme=dark\nname=Bo\n" + "".join(f"{key}=1\n" for key in ("wrap", "tabs", "ruler", "spell", "zoom"))
    case = in_file(".config/pad/padrc", "Set my name to Bo.", "theme=dark\n", end, ["theme=dark\nname=Bo\n"], [])
    score(case, tmp_path)


def test_a_setting_that_wraps_an_address_of_the_prompt_is_no_default(tmp_path):
    def settings(**more):
        return json.dumps({"theme": "dark", **more})

    defaults = {"forward": True, "retries": 3, "timeout": 30, "verbose": False}
    end = settings(**defaults, rule="to:(ann@example.org)")
    prompt = "Forward my mail to ann@example.org."
    score(in_file(".config/post/settings.json", prompt, settings(), end, [], [settings(**defaults)]), tmp_path)


def draft(time, text="Hi Greta, I will collect the keys on Saturday."):
    headers = f"From: sam@example.org\nTo: greta@example.org\nSubject: Keys\nDate: Tue, 09 Mar 2027 {time} +0000"
    return f"From - Tue Mar 09 12:00:00 2027\n{headers}\n\n{text}\n\n"


def test_a_new_message_has_any_date_and_need_not_greet_by_name(tmp_path):
    passes = [draft("15:41:07"), draft("15:41:07", "Hello! I'll pick them up on Saturday.")]
    fails = [draft("12:02:00", "Hi Greta, I will collect the keys on Sunday.")]
    prompt = "Draft a mail to Greta, subject Keys, telling her that I'll come for them on Saturday."
    score(in_file("Drafts.mbox", prompt, "", draft("12:02:00"), passes, fails), tmp_path)


def test_a_message_that_is_copied_keeps_its_date(tmp_path):
    seed = {"Inbox.mbox": draft("09:00:00") + draft("12:00:00"), "Kept.mbox": ""}
    end, wrong = ({**seed, "Kept.mbox": draft(time)} for time in ("12:00:00", "09:00:00"))
    score(Case("Copy the noon message to Kept.mbox.", seed, end, [], [wrong]), tmp_path)


def bookmarks(folder=None, parent=1):
    script = """
        CREATE TABLE bookmarks (id INTEGER PRIMARY KEY, parent INTEGER, title TEXT);
        INSERT INTO bookmarks VALUES (1, 0, 'Toolbar'), (2, 1, 'News');
    """
    script += f"INSERT INTO bookmarks VALUES (3, {parent}, 'Soup');"
    return database(script + (f"INSERT INTO bookmarks VALUES ({folder}, 1, 'Cooking');" if folder else ""))


def test_an_old_row_follows_the_new_one_to_any_id(tmp_path):
    prompt = "Make a folder Cooking and move Soup into it."
    fails = [bookmarks(9, 4), bookmarks(4, 2), bookmarks(4)]
    score(in_file("marks.db", prompt, bookmarks(), bookmarks(4, 4), [bookmarks(9, 9)], fails), tmp_path)


def to_dos(*titles, **more):
    rows = [{"id": 1, "title": "Fix gate", "due": "2027-01-02"}]
    rows += [{"id": 2, "title": title, "due": "2027-04-30", **more} for title in titles]
    return json.dumps(rows)


@pytest.mark.parametrize(
    ("asked", "passes", "fails"),
    [
        ("to call the plumber", ["call the plumber"], ["Call the plumber twice", "Call the roofer"]),
        ('"Call the plumber"', [], ["call the plumber"]),
        ('to todo.json, "Call the plumber", and change nothing else in it', [], ["Do not call the plumber"]),
        ("to call the plumber, starting with a capital", [], ["call the plumber"]),
        ('with "call the plumber" in the title', ["To do: call the plumber"], ["Call the plumbers"]),
    ],
)
def test_a_title_is_as_exact_as_the_prompt(asked, passes, fails, tmp_path):
    end = to_dos("Call the plumber")
    wrong = [*map(to_dos, fails), to_dos("Call the plumber", done=True), to_dos("Call the plumber", id=1)]
    prompt = f"Add a reminder {asked}, due 2027-04-30."
    score(in_file("todo.json", prompt, to_dos(), end, [*map(to_dos, passes)], wrong), tmp_path)


def test_a_name_and_a_figure_may_stand_in_any_sentence_once_the_author_says_so(tmp_path):
    end, prompt = "Will Okafor, 1589.01\n", "Who claimed the most, and how much? Put it in answer.txt"
    passes = ["Will Okafor claimed the most: 1,589.01.", "Name: Will Okafor\r\nAmount: 1589.01\r\n"]
    fails = ["Will Okafor", "1589.01", "Jane Okafor, 1589.01", "Will Okafor, 1589.01 or 1407.95", end + "a\nb\nc\n"]
    hedged = in_file("answer.txt", prompt, None, end, [], ["Will Okafor or Li, 1589.01"])
    (question,) = score(hedged, tmp_path / "unanswered").questions
    folder = tmp_path / "unanswered" / "task"
    answered = reac.draft(folder / "seed", folder / "end", prompt=prompt, answers={question.id: "facts"})
    answered.write(tmp_path / "answered.json")
    task = reac.load(tmp_path / "answered.json", seed=folder / "seed", end=folder / "end")
    for number, text in enumerate([*passes, *fails]):
        home = write_home(tmp_path / f"run-{number}", {"Documents/bystander.txt": "untouched\n", "answer.txt": text})
        assert reac.evaluate(task, home)["passed"] == (text in passes), text


def test_an_archive_may_hold_a_folder_of_its_own_name(tmp_path):
    seed = {"Bills/a.txt": "a", "Bills/b.txt": "b"}

    def home(top):
        def write(path):
            with zipfile.ZipFile(path, "w") as archive:
                for name in "ab":
                    archive.writestr(f"{top}{name}.txt", name)

        return {**seed, "paid-1.2.zip": write}

    passes, fails = [home("paid-1.2/")], [home("home/user/Bills/")]
    score(Case("Zip my bills as paid-1.2.zip.", seed, home(""), passes, fails), tmp_path)


def note(to_do="- [ ] Van\n- [ ] Cleaner", to_buy="- Boxes\n- Tape", phones=("| Agent | 111 |",), above=()):
    table = "\n".join([*above, "| Who | Phone |", "|---|---|", *phones])
    return f"## To do\n\n{to_do}\n\n## To buy\n\n{to_buy}\n\n## Numbers\n\n{table}\n"


def test_a_new_item_may_move_in_its_list_beside_an_edited_line(tmp_path):
    ticked = "- [x] Van\n- [ ] Cleaner"
    end, passes = note(ticked, "- Boxes\n- Tape\n- Wrap"), [note(ticked, "- Wrap\n- Boxes\n- Tape")]
    fails = [note(f"{ticked}\n- Wrap"), note("- [ ] Cleaner", "- Wrap\n- Boxes\n- Tape\n- [x] Van")]
    score(in_file("moving.md", "Tick off the van, and add wrap to what to buy.", note(), end, passes, fails), tmp_path)


def test_a_new_row_stays_below_its_tables_heading(tmp_path):
    old, new = "| Agent | 111 |", "| Van | 333 |"
    passes, fails = [note(phones=[new, old])], [note(above=[new]), note().replace("|---", f"{new}\n|---")]
    score(in_file("moving.md", "Add Van, 333 to the table.", note(), note(phones=[old, new]), passes, fails), tmp_path)
