"""Where new lines may stand: blocks, items, sections and scripts."""

from pathlib import Path

import pytest

from reac.drafting.drafting import draft
from tests.drafting.scoring import Case, drafted, score, write_home, wrong_verdicts


def card(name: str, number: int, more: str = "") -> str:
    return f"BEGIN:VCARD\nVERSION:3.0\nFN:{name}\nTEL:{number}\n{more}END:VCARD\n"


def calendar(*events: tuple[str, int]) -> str:
    inner = "".join(f"BEGIN:VEVENT\nSUMMARY:{name}\nDTSTART:2026030{day}\nEND:VEVENT\n" for name, day in events)
    return f"BEGIN:VCALENDAR\nVERSION:2.0\n{inner}END:VCALENDAR\n"


ANN, BOB, CY = card("Ann", 11), card("Bob", 22), card("Cy", 33)
HAIKU = "An old silent pond\nA frog jumps in\nSplash\n"
WORK, PI = "Host work\n    HostName w.example\n    User ann\n", "Host pi\n    HostName pi.lan\n    User root\n"
IF, GS = "alias l=ls\nif [ -f ~/.x ]; then\n  . ~/.x\n", "alias gs='git status'\n"
LL, VARS = "alias ll='ls -l'\n", "export A=/opt\nexport PATH=$A/bin\n"
FUNCTION = 'mkcd() {\n  mkdir -p "$1"\n  cd "$1"\n}\n'
LOOP = "for n in range(3):\n    a()\n"
PLAN = "# Work\n- mail\n\n# Shopping\n- tea\n"

# The file, the prompt, the seed, the end, and the states that must pass and fail.
CASES: dict[str, tuple[str, str, str, str, list[str], list[str]]] = {
    "a card": (
        "c.vcf",
        "Add Bob, 22, to my contacts list.",
        ANN + CY,
        ANN + BOB + CY,
        [BOB + ANN + CY, CY + BOB + ANN],
        [card("Ann", 22) + card("Bob", 11) + CY, card("Ann", 11, BOB) + CY, ANN + BOB + BOB + CY],
    ),
    "two cards": (
        "c.vcf",
        "Add Bob and Cy.",
        ANN,
        ANN + BOB + CY,
        [ANN + CY + BOB, BOB + CY + ANN],
        [ANN + card("Bob", 33) + card("Cy", 22)],
    ),
    "a field of a card": (
        "c.vcf",
        "Note that Ann is a vet.",
        ANN + BOB,
        card("Ann", 11, "NOTE:vet\n") + BOB,
        [ANN.replace("TEL", "NOTE:vet\nTEL") + BOB],
        [ANN + card("Bob", 22, "NOTE:vet\n"), ANN + "NOTE:vet\n" + BOB],
    ),
    "an event": (
        "c.ics",
        "Add Gym on 2 March.",
        calendar(("Vet", 1)),
        calendar(("Vet", 1), ("Gym", 2)),
        [calendar(("Gym", 2), ("Vet", 1))],
        [
            calendar(("Vet", 2), ("Gym", 1)),
            calendar(("Vet", 1)) + "BEGIN:VEVENT\nSUMMARY:Gym\nDTSTART:20260302\nEND:VEVENT\n",
        ],
    ),
    "a poem": (
        "n.txt",
        "Add this: An old silent pond / A frog jumps in / Splash",
        "Notes\n",
        "Notes\n" + HAIKU,
        [],
        [
            "Splash\nNotes\nA frog jumps in\nAn old silent pond\n",
            "An old silent pond\nNotes\nA frog jumps in\nSplash\n",
        ],
    ),
    "a name and its number": (
        "list.txt",
        "Add Bob and 22 to the list.",
        "Ann\n11\n",
        "Ann\n11\nBob\n22\n",
        ["Bob\n22\nAnn\n11\n"],
        ["Ann\n22\nBob\n11\n", "Ann\nBob\n22\n11\n"],
    ),
    "labelled records": (
        "a.txt",
        "Add Bob to the list.",
        "Name: Ann\nTel: 11\n",
        "Name: Ann\nTel: 11\n\nName: Bob\nTel: 22\n",
        ["Name: Bob\nTel: 22\n\nName: Ann\nTel: 11\n"],
        ["Name: Ann\nTel: 22\n\nName: Bob\nTel: 11\n"],
    ),
    "items": ("a.txt", "Add jam and oil.", "tea\n", "tea\njam\noil\n", ["oil\ntea\njam\n"], ["tea\njam\n"]),
    "items of a section": (
        "plan.md",
        "Add jam and oil under Shopping.",
        PLAN,
        PLAN + "- jam\n- oil\n",
        [PLAN.replace("- tea", "- oil\n- tea") + "- jam\n"],
        [PLAN.replace("- mail", "- mail\n- oil") + "- jam\n"],
    ),
    "flat settings": (
        ".nanorc",
        "Turn on softwrap and autoindent.",
        "set mouse\n",
        "set mouse\nset softwrap\nset autoindent\n",
        ["set autoindent\nset mouse\nset softwrap\n"],
        ["set mouse\nset softwrap\n"],
    ),
    "a host": (
        ".ssh/config",
        "Add an SSH host pi with hostname pi.lan and user root.",
        WORK,
        f"{WORK}\n{PI}",
        [WORK + PI, f"{WORK}\n\n{PI}\n", f"{PI}\n{WORK}", PI + WORK],
        [
            WORK.replace("ann", "root") + PI.replace("root", "ann"),
            WORK.replace("    User", f"{PI}    User"),
            WORK + "Host pi\n    HostName pi.lan\n",
        ],
    ),
    "a host with no blank line": (".ssh/config", "Add the host pi.", WORK, WORK + PI, [f"{WORK}\n{PI}"], [PI]),
    "an option of a host": (
        ".ssh/config",
        "Use port 2222 for work.",
        f"# mine\n{WORK}\n{PI}",
        f"# mine\n{WORK}    Port 2222\n\n{PI}",
        [f"# mine\n# too\n{WORK}".replace("    User", "    Port 2222\n    User") + PI],
        [f"{WORK}Host pi\n    Port 2222\n    HostName pi.lan\n    User root\n"],
    ),
    "a line commented out": (
        ".bashrc",
        "Comment out the ll alias.",
        LL + VARS,
        f"# {LL}{VARS}",
        [f"#{LL}{VARS}"],
        [VARS, f"# {LL}export PATH=$A/bin\nexport A=/opt\n", f"# alias\n{VARS}", f"# {LL}{LL}{VARS}"],
    ),
    "an alias after a block": (
        ".bashrc",
        "Add the alias gs for git status.",
        f"# mine\n{IF}fi\n",
        f"# mine\n{IF}fi\n{GS}",
        [f"# mine\n{GS}{IF}fi\n", f"# mine\n{IF}fi\n\n# git\n{GS}"],
        [f"# mine\n{IF}{GS}fi\n", f"# mine\n# git\n{IF}{GS}fi\n", f"# mine\n{IF}fi\n".replace("  .", f"{GS}  .")],
    ),
    "an alias before a block": (
        ".bashrc",
        "Add the alias gs for git status.",
        f"# mine\n{IF}fi\n",
        f"# mine\n{GS}{IF}fi\n",
        [f"# mine\n{IF}fi\n\n# git\n{GS}"],
        [f"# mine\n{IF}{GS}fi\n"],
    ),
    "blocks with no indent": (
        "run.sh",
        "Make it print hello.",
        "#!/bin/sh\nfor a in b; do\nls\ndone\ncat <<E\nx\nE\nexit\n",
        "#!/bin/sh\necho hello\nfor a in b; do\nls\ndone\ncat <<E\nx\nE\nexit\n",
        [],
        [
            "#!/bin/sh\nfor a in b; do\nls\necho hello\ndone\ncat <<E\nx\nE\nexit\n",
            "#!/bin/sh\nfor a in b; do\nls\ndone\ncat <<E\nx\necho hello\nE\nexit\n",
            "#!/bin/sh\nfor a in b; do\nls\ndone\ncat <<E\nx\nE\nexit\necho hello\n",
            "echo hello\n#!/bin/sh\nfor a in b; do\nls\ndone\ncat <<E\nx\nE\nexit\n",
        ],
    ),
    "a variable that needs another": (
        ".profile",
        "Set B to the lib of A.",
        "C=1\nA=/opt\nD=2\n",
        "C=1\nA=/opt\nD=2\nB=$A/lib\n",
        ["C=1\nA=/opt\nB=$A/lib\nD=2\n"],
        ["C=1\nB=$A/lib\nA=/opt\nD=2\n", "A=/opt\nC=1\nD=2\nB=$A/lib\n"],
    ),
    "a function": (
        ".zshrc",
        "Add a function mkcd.",
        LL + VARS,
        f"{LL}{VARS}\n{FUNCTION}",
        [LL + VARS + FUNCTION, f"{FUNCTION}\n{LL}{VARS}"],
        [LL + VARS + FUNCTION.replace("}\n", ""), LL + FUNCTION.replace("}\n", VARS + "}\n")],
    ),
    "a comment that is asked for": (
        ".bashrc",
        "Add the alias gs, with the comment Git tools.",
        f"# mine\n{VARS}",
        f"# mine\n{VARS}\n# Git tools\n{GS}",
        [f"# mine\n{VARS}# Git tools\n{GS}"],
        [f"# mine\n{VARS}{GS}"],
    ),
    "a step of a program": (
        "pack.sh",
        "Make pack.sh delete the build folder to save space.",
        "#!/bin/sh\nmake\ntar czf a.tgz .\n",
        "#!/bin/sh\nmake\ntar czf a.tgz .\nrm -rf build\n",
        [],
        ["#!/bin/sh\nmake\nrm -rf build\ntar czf a.tgz .\n"],
    ),
    "an option of a program": (
        "pack.sh",
        "Make pack.sh stop on errors.",
        "#!/bin/sh\nA=1\nmake\n",
        "#!/bin/sh\nset -e\nA=1\nmake\n",
        ["#!/bin/sh\nA=1\nset -e\nmake\n"],
        ["#!/bin/sh\nA=1\nmake\nset -e\n"],
    ),
    "a step commented out": (
        "run.sh",
        "Comment out echo b.",
        "echo a\necho b\n",
        "echo a\n# echo b\n",
        ["echo a\n#echo b\n"],
        ["echo a\n", "# echo a\n# echo b\n", "echo a\n# echo b\necho b\n"],
    ),
    "the owner's comments": (".bashrc", "Add the alias gs.", f"# mine\n{LL}", f"# mine\n{LL}{GS}", [], [LL + GS]),
    "a line in the writer's own words": (
        "diary.txt",
        "Add a line that describes the visit of Holt.",
        "Holt phoned\n",
        "Holt phoned\nHolt came and mended the old boiler\n",
        ["Holt phoned\nThe boiler is fine, says Holt\n"],
        ["Holt phoned\nSomebody came\n", "Holt phoned\n\n", "Holt came\n"],
    ),
    "an item with a capital, in its section": (
        "plan.md",
        "Add jam under Work.",
        PLAN,
        PLAN.replace("- mail", "- mail\n- jam"),
        [PLAN.replace("- mail", "- mail\n- Jam"), PLAN.replace("- mail", "- jam\n- mail")],
        [PLAN + "- Jam\n"],
    ),
    "an alias in other quotes": (
        ".bashrc",
        "Add the alias gs for git status.",
        f"{IF}fi\n",
        f"{IF}fi\n{GS}",
        [f'{IF}fi\nalias gs="git status"\n', f'alias gs="git status"\n{IF}fi\n'],
        [f"{IF}fi\nalias gs=git status\n", f'{IF}alias gs="git status"\nfi\n'],
    ),
    "quotes that keep a variable from expanding": (
        ".profile",
        "Add /opt/bin to PATH.",
        LL,
        f"{LL}export PATH=$PATH:/opt/bin\n",
        [f'{LL}export PATH="$PATH:/opt/bin"\n'],
        [f"{LL}export PATH='$PATH:/opt/bin'\n"],
    ),
    "a value of a project's environment": (
        "app/.env",
        "Set the port to 5433.",
        "HOST=db\nPORT=5432\n",
        "HOST=db\nPORT=5433\n",
        ['HOST=db\nPORT="5433"\n'],
        ["HOST=db\nPORT=\"5433'\n", 'HOST=db\nPORT="5433"\nPORT=5432\n'],
    ),
    "an indent that means nothing": (
        "style.css",
        "Give h1 a margin of 0.",
        "h1 {\n  color: red;\n}\np {\n}\n",
        "h1 {\n  color: red;\n  margin: 0;\n}\np {\n}\n",
        ["h1 {\n  color: red;\n\tmargin:  0;\n}\np {\n}\n"],
        ["h1 {\n  color: red;\n}\np {\n\tmargin: 0;\n}\n"],
    ),
    "an indent in a here-document": (
        "make.sh",
        "Also write the line b: 2.",
        "cat <<E\na: 1\nE\n",
        "cat <<E\na: 1\nb: 2\nE\n",
        [],
        ["cat <<E\na: 1\n  b: 2\nE\n"],
    ),
    "an indent that matters": ("a.py", "Call b after the loop.", LOOP, f"{LOOP}b()\n", [], [f"{LOOP}    b()\n"]),
    "patterns to ignore": (
        "app/.gitignore",
        "Ignore *.log and build/.",
        "*.pyc\n.idea/\n",
        "*.pyc\n.idea/\n*.log\nbuild/\n",
        ["build/\n*.pyc\n*.log\n.idea/\n"],
        ["*.pyc\n.idea/\n*.log\n"],
    ),
    "an exception to a pattern": (
        "app/.gitignore",
        "Stop ignoring keep.log.",
        "*.log\n",
        "*.log\n!keep.log\n",
        [],
        ["!keep.log\n*.log\n"],
    ),
    "a blank line before a block, and one more after it": (
        "money.journal",
        "Record the bakery.",
        "Rent\n  bank\n",
        "Rent\n  bank\n\nBakery\n  cash\n",
        ["Rent\n  bank\n\nBakery\n  cash\n\n"],
        ["Rent\n  bank\n\nBakery\n\n  cash\n"],
    ),
    "a step under its heading": (
        "pancakes.txt",
        'The batter should rest, so add "Let it rest".',
        "Pancakes\n\nMethod\nMix it\nFry it\n",
        "Pancakes\n\nMethod\nMix it\nLet it rest\nFry it\n",
        [],
        ["Pancakes\n\nMethod\nMix it\nFry it\nLet it rest\n"],
    ),
    "a step that the prompt calls one": (
        "a.txt",
        "Add the step dry.",
        "wash\nfold\n",
        "wash\ndry\nfold\n",
        [],
        ["dry\nwash\nfold\n"],
    ),
    "an instruction of a build": (
        "app/Dockerfile",
        "Upgrade pip too.",
        "FROM python\nRUN pip install a\n",
        "FROM python\n\nRUN pip install -U pip\nRUN pip install a\n",
        ["FROM python\nRUN pip install -U pip\n\nRUN pip install a\n"],
        ["RUN pip install -U pip\nFROM python\nRUN pip install a\n"],
    ),
    "places after the example's own comment": (
        ".bashrc",
        "Add the alias gs for git status.",
        f"{IF}fi\n{FUNCTION}",
        f"\n# git\n{GS}{IF}fi\n{FUNCTION}",
        [f"{IF}fi\n{GS}{FUNCTION}"],
        [f"{IF}fi\n{FUNCTION}".replace("  cd", f"{GS}  cd"), f"{IF}{GS}fi\n{FUNCTION}"],
    ),
    "a shebang": ("run.sh", "Add a shebang for bash.", "A=1\n", "#!/bin/bash\nA=1\n", [], ["A=1\n#!/bin/bash\n"]),
    "a command in a start-up file": (
        ".profile",
        "Have it link notes into /run/me.",
        f"{LL}mkdir /run/me\n",
        f"{LL}mkdir /run/me\nln -s notes /run/me\n",
        [],
        [f"{LL}ln -s notes /run/me\nmkdir /run/me\n"],
    ),
    "a value in a script": (
        ".bashrc",
        "Make the ll alias show all files.",
        LL + VARS,
        LL.replace("-l", "-la") + VARS,
        [VARS + LL.replace("-l", "-la")],
        [LL.replace("-l", "-la") + VARS + LL],
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_verdicts(name: str, tmp_path: Path) -> None:
    path, prompt, seed, end, passes, fails = CASES[name]
    others = ([{path: text} for text in each] for each in (passes, fails))
    score(Case(prompt, {path: seed}, {path: end}, *others), tmp_path)


@pytest.mark.parametrize("seed", ["tea\n", "# Work\nmail\n\n# Shop\ntea\n"], ids=["a list", "a section"])
def test_words_that_the_prompt_does_not_give_are_asked_about(seed: str, tmp_path: Path) -> None:
    prompt = "Add milk to my list."
    added = {"pass-example": "buy milk", "pass-bare": "Milk", "fail-other": "buy jam", "fail-twice": "milk\nmilk"}
    states = {name: write_home(tmp_path / name, {"list.txt": f"{seed}{line}\n"}) for name, line in added.items()}
    folder = tmp_path / "task"
    first = drafted(folder, prompt, seed={"list.txt": seed}, end={"list.txt": f"{seed}buy milk\n"})
    assert [(question.id, question.chosen) for question in first.questions] == [("new-lines", "typed")]
    answered = draft(folder / "seed", folder / "end", prompt=prompt, answers={"new-lines": "given-words"})
    assert wrong_verdicts(answered, folder, states) == []


def test_a_line_that_the_prompt_gives_whole_is_no_question(tmp_path: Path) -> None:
    result = drafted(tmp_path, "Add buy milk.", seed={"list.txt": "tea\n"}, end={"list.txt": "tea\nbuy milk\n"})
    assert result.questions == ()


def test_a_comment_that_may_be_deleted_is_listed(tmp_path: Path) -> None:
    result = drafted(tmp_path, "Drop the ll alias.", seed={".bashrc": LL + VARS}, end={".bashrc": f"# {LL}{VARS}"})
    assert any(left.reason == "a comment" and left.changed for left in result.left_out)
