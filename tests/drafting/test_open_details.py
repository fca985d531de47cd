"""What a request leaves open is free, and the wrong states that this might let in still fail."""

import json
import zipfile

import pytest

from tests.drafting.scoring import Case, database, drafted, in_file, score

TAGS = """CREATE TABLE tags(id INTEGER PRIMARY KEY, name); INSERT INTO tags VALUES (1, 'old');
CREATE TABLE links(book, tag); INSERT INTO links VALUES (7, 1)"""
LISTS = "CREATE TABLE items(id INTEGER PRIMARY KEY, list, track, position); INSERT INTO items VALUES (1, 1, 9, 0)"
PAID = """CREATE TABLE payments(id INTEGER PRIMARY KEY, payee, day);
INSERT INTO payments VALUES (1, 'Grocer', 9), (2, 'Grocer', 3), (3, 'Grocer', 3)"""
RECEIPTS = "CREATE TABLE receipts(payment); INSERT INTO receipts VALUES (2)"
NOTES = "CREATE TABLE notes(id INTEGER PRIMARY KEY, title, body)"


def tagged(tag, link):
    return database(TAGS, f"INSERT INTO tags VALUES ({tag}, 'club')", f"INSERT INTO links VALUES (8, {link})")


def listed(*places):
    rows = (f"INSERT INTO items(list, track, position) VALUES (2, {track}, {place})" for track, place in places)
    return database(LISTS, *rows)


def unpaid(ids, *more):
    return database(PAID, *more, f"DELETE FROM payments WHERE id IN ({ids})")


def noted(title, body):
    return database(NOTES, f"INSERT INTO notes(title, body) VALUES ('{title}', '{body}')")


def marks(*loose, inside="", key="children"):
    def mark(name):
        return {"id": ord(name), "name": name, "url": f"https://{name}.example"}

    folder = [{"id": 1, "name": "Food", key: [*map(mark, inside)]}] if inside else []
    return json.dumps({"bar": [*map(mark, loose), *folder]})


def archive(*names):
    def write(path):
        with zipfile.ZipFile(path, "w") as file:
            for name in names:
                file.writestr(name, name.rpartition("/")[2])

    return write


def photos(*names):
    return {f"Dump/{name}.jpg": name[0] for name in names}


def zipped(*names):
    return {"Bills/a.txt": "a.txt", "Bills/b.txt": "b.txt"} | ({"all.zip": archive(*names)} if names else {})


def mail(**folders):
    return {f"Mail/{folder}/cur/{name}": name[0] for folder, names in folders.items() for name in names.split()}


def associations(default, added=""):
    more = f"[Added Associations]\napplication/pdf={added}\n" if added else ""
    return f"[Default Applications]\napplication/pdf={default}\n{more}"


def styles(colour, other="#fff"):
    return f"h1 {{\n  color: {other};\n}}\na {{\n  color: {colour};\n}}\n"


def autostart(name, more=""):
    return {f".config/autostart/{name}": f"[Desktop Entry]\nExec=pad\n{more}"}


JOBS, JOB = "# jobs\nMAILTO=me\n0 7 * * * wake\n", "30 2 * * 0 backup\n"
PI, ANY = "Host pi\n  HostName pi.lan\n  User root\n", "Host *\n  Compression yes\n"
ANY_USER = "Host *\n  User me\n"
GS, BLOCK = "alias gs='git status'\n", "if true; then\n  . ~/.x\nfi\n"
IN_ORDER, SWAPPED = listed((4, 0), (5, 1)), listed((4, 1), (5, 0))

CASES = {
    "a column named after a table": in_file(
        "books.db", "Tag book 8 as club.", database(TAGS), tagged(2, 2), [tagged(5, 5)], [tagged(5, 2), tagged(2, 1)]
    ),
    "positions in any order": in_file(
        "music.db",
        "Put both tracks on the list, in any order.",
        listed(),
        IN_ORDER,
        [SWAPPED],
        [listed((4, 0), (5, 0)), listed((4, 0), (5, 7)), listed((4, 0), (4, 1)), listed((4, 0), (5, 1), (6, 1))],
    ),
    "positions that may be facts": in_file("race.db", "Enter the results.", listed(), IN_ORDER, [], [SWAPPED]),
    "records gathered in a folder": in_file(
        "marks.json",
        "Move a and b into a new folder Food.",
        marks(*"abc"),
        marks("c", inside="ab"),
        [marks("c", inside="ba")],
        [marks("c", inside="aab"), marks("c", inside="a"), marks(inside="bac")],
    ),
    "records gathered in order": in_file(
        "marks.json", "Move a and b into Food, sorted.", marks(*"ba"), marks(inside="ab"), [], [marks(inside="ba")]
    ),
    "steps gathered": in_file(
        "jobs.json",
        "Move a and b into Food.",
        marks(*"ab"),
        marks(inside="ab", key="steps"),
        [],
        [marks(inside="ba", key="steps")],
    ),
    "either of two rows": in_file(
        "pay.db",
        "The payment on day 3 is there twice.",
        database(PAID),
        unpaid("3"),
        [unpaid("2")],
        [unpaid("1"), unpaid("2, 3"), unpaid("1, 2")],
    ),
    "the newer of two rows": in_file(
        "pay.db", "Delete the newer duplicate.", database(PAID), unpaid("3"), [], [unpaid("2")]
    ),
    "a row by its id": in_file("pay.db", "Delete the duplicate, 2.", database(PAID), unpaid("2"), [], [unpaid("3")]),
    "a twin that is referred to": in_file(
        "pay.db", "Delete the duplicate.", database(PAID, RECEIPTS), unpaid("3", RECEIPTS), [], [unpaid("2", RECEIPTS)]
    ),
    "any of some files": Case(
        "Delete the duplicates, and keep one of each.",
        photos("ax", "ay", "az", "b"),
        photos("ax", "b"),
        [photos("az", "b")],
        [
            photos("b"),
            photos("ax", "ay", "b"),
            photos("az"),
            photos("az", "aq", "b"),
            photos("b") | {"Dump/ay.jpg": "c"},
        ],
    ),
    "the copies that the prompt describes": Case(
        "Delete the (1) duplicates, to keep one of each.", photos("a", "a (1)"), photos("a"), [], [photos("a (1)")]
    ),
    "a last newline in a note": in_file(
        "notes.db",
        "Add the note Gas, saying Call Bo.",
        database(NOTES),
        noted("Gas", "Call Bo"),
        [noted("Gas", "Call Bo\n")],
        [noted("Gas\n", "Call Bo"), noted("Gas", "Call\nBo")],
    ),
    "a boolean of git's": in_file(
        ".gitconfig",
        "Make pull rebase.",
        "[pull]\nrebase = no\n",
        "[pull]\nrebase = true\n",
        ["[pull]\nrebase = Yes\n"],
        ["[pull]\nrebase = off\n"],
    ),
    "a command of git's": in_file(
        ".gitconfig", "Use true as editor.", "[core]\n", "[core]\neditor = true\n", [], ["[core]\neditor = yes\n"]
    ),
    "an event with no filters": in_file(
        "app/.github/workflows/ci.yml",
        "Run it on a push too.",
        "on:\n  fork:\n",
        "on:\n  fork:\n  push:\n",
        ["on:\n  fork:\n  push: {}\n"],
        ["on:\n  fork:\n  push: {tags: [a]}\n", "on:\n  fork: {}\n"],
    ),
    "a colour": in_file(
        "site.css",
        "Make links white.",
        styles("blue"),
        styles("#ffffff"),
        [styles("white"), styles("#FFF")],
        [styles("#ffe"), styles("snow"), styles("blue", "white")],
    ),
    "a colour that is respelled": in_file(
        "site.css", "Write the links' colour in full.", styles("#f00"), styles("#ff0000"), [], [styles("red")]
    ),
    "an association beside a default": in_file(
        ".config/mimeapps.list",
        "Open PDFs with a by default.",
        associations("b"),
        associations("a", "a;"),
        [associations("a"), associations("a;", "a")],
        [associations("b", "a;"), associations("a", "c;"), associations("a;c;")],
    ),
    "an association that the example lacks": in_file(
        ".config/mimeapps.list",
        "Open PDFs with a by default.",
        associations("b", "b;"),
        associations("a", "b;"),
        [associations("a", "a;b;")],
        [associations("a", "a;"), associations("a")],
    ),
    "an association that is asked for": in_file(
        ".config/mimeapps.list",
        "Open PDFs with a by default, and offer c too.",
        associations("b"),
        associations("a", "c;"),
        [],
        [associations("a"), associations("a", "a;")],
    ),
    "a job with a comment": in_file(
        "crontab",
        "Back up on Sundays.",
        JOBS,
        JOBS + JOB,
        [JOBS.replace("0 7", f"# weekly\n{JOB}0 7")],
        [JOB + JOBS, f"{JOBS}# {JOB}", f"{JOBS}; weekly\n{JOB}", JOBS.replace("# jobs\n", "") + JOB],
    ),
    "a pattern that no exception bears on": in_file(
        "app/.gitignore", "Ignore dist/.", "!a.log\n", "!a.log\ndist/\n", ["# built\ndist/\n!a.log\n"], ["!a.log\n"]
    ),
    "a pattern before its exception": in_file(
        "app/.gitignore", "Ignore *.log.", "!a.log\n", "*.log\n!a.log\n", [], ["!a.log\n*.log\n"]
    ),
    "a host's options": in_file(
        ".ssh/config",
        "Add the host pi, as root at pi.lan.",
        ANY,
        PI + ANY,
        [f"{ANY}\n{PI}\n", f"Host pi\n\tuser root\n\tHostname pi.lan\n{ANY}"],
        [PI.replace("root", "Root") + ANY, f"  User root\nHost pi\n  HostName pi.lan\n{ANY}"],
    ),
    "a host that a wildcard would override": in_file(
        ".ssh/config", "Add the host pi, as root at pi.lan.", ANY_USER, PI + ANY_USER, [], [ANY_USER + PI]
    ),
    "an alias apart from an edited line": in_file(
        ".bashrc",
        "Set A to 2, and add the alias gs for git status.",
        f"B=1\n{BLOCK}A=1\n",
        f"B=1\n{BLOCK}A=2\n{GS}",
        [f"B=1\n{GS}{BLOCK}A='2'\n"],
        [f"B=1\n{BLOCK}A=2\n".replace("fi\n", f"{GS}fi\n"), f"B=1\n{GS}{BLOCK}A=1\n"],
    ),
    "a variable that needs an edited one": in_file(
        ".bashrc",
        "Set A to 2, and C to $A.",
        f"B=1\n{BLOCK}A=1\n",
        f"B=1\n{BLOCK}A=2\nC=$A\n",
        [],
        [f"B=1\nC=$A\n{BLOCK}A=2\n"],
    ),
    "the name of an autostart file": Case(
        "Start pad when I log in.",
        {},
        autostart("pad.desktop"),
        [autostart("org.Pad.desktop")],
        [autostart("pad.txt"), autostart("a.desktop") | autostart("b.desktop"), autostart("sub/pad.desktop")],
    ),
    "an autostart file that overrides another": Case(
        "Stop pad from starting.",
        {},
        autostart("pad.desktop", "Hidden=true\n"),
        [],
        [autostart("other.desktop", "Hidden=true\n")],
    ),
    "a message that moves": Case(
        "Archive the mail from Ann.",
        mail(In="a1:2,S b1:2,S"),
        mail(In="b1:2,S", Old="a2:2,S"),
        [mail(In="b1:2,S", Old="a3:2,S")],
        [mail(In="b1:2,S", Old="a3:2,ST"), mail(In="b1:2,S", Old="b3:2,S"), mail(In="b1:2,S", Old="a2:2,S a3:2,")],
    ),
    "messages that move": Case(
        "Archive my mail.",
        mail(In="a1:2,S b1:2,S"),
        mail(Old="a2:2,S b2:2,S"),
        [mail(Old="a1:2,S b1:2,S")],
        [mail(Old="a1:2,S a2:2,S"), mail(Old="a1:2,S a2:2,S b2:2,S")],
    ),
    "an archive's top folder": Case(
        "Zip up my bills as all.zip.",
        zipped(),
        zipped("a.txt", "b.txt"),
        [zipped("Bills/a.txt", "Bills/b.txt")],
        [zipped("Bills/a.txt", "b.txt"), zipped("Bills/a.txt"), zipped("home/Bills/a.txt", "home/Bills/b.txt")],
    ),
    "an archive whose layout is given": Case(
        "Zip up my bills as all.zip, with no folder.",
        zipped(),
        zipped("a.txt", "b.txt"),
        [],
        [zipped("Bills/a.txt", "Bills/b.txt")],
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_verdicts(name, tmp_path):
    score(CASES[name], tmp_path)


@pytest.mark.parametrize(
    ("name", "question"), [("positions that may be facts", "position"), ("the newer of two rows", "no-payments")]
)
def test_what_cannot_be_known_is_asked(name, question, tmp_path):
    case = CASES[name]
    result = drafted(tmp_path, case.prompt, seed=case.seed, end=case.end)
    assert [(each.id, each.chosen) for each in result.questions] == [(question, "exact")]


@pytest.mark.parametrize(("prompt", "count"), [("Back up on Sundays.", 1), (f"Add the job {JOB}", 0)])
def test_code_that_the_prompt_does_not_give_has_a_warning(prompt, count, tmp_path):
    result = drafted(tmp_path, prompt, seed={"crontab": JOBS}, end={"crontab": JOBS + JOB})
    assert sum("other lines that do the same" in warning for warning in result.warnings) == count
