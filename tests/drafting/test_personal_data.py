"""Calendars, contacts, mail and the settings of known applications."""

import json

import pytest

from tests.drafting.scoring import Case, in_file, score


def calendar(*events):
    inner = "".join(
        f"BEGIN:VEVENT\nUID:{uid}\nSUMMARY:{name}\nDTSTART:20270302T{hour}0000Z\n{more}END:VEVENT\n"
        for uid, name, hour, more in events
    )
    return f"BEGIN:VCALENDAR\nVERSION:2.0\n{inner}END:VCALENDAR\n"


def card(*lines, name="Ann Holt"):
    return f"BEGIN:VCARD\nVERSION:3.0\nFN:{name}\n" + "".join(f"{line}\n" for line in lines) + "END:VCARD\n"


def message(number, subject="Rent", text="It is paid.", to="bo@example.org", more=""):
    head = f"Message-ID: <{number}@x>\nDate: Tue, 2 Mar 2027 10:00:{number:02} +0000\n{more}"
    return f"From - Tue Mar  2 10:00:00 2027\n{head}From: ann@example.org\nTo: {to}\nSubject: {subject}\n\n{text}\n\n"


def code(run, **settings):
    return {
        ".config/Code/User/settings.json": "// mine\n" + json.dumps({"editor.tabSize": 4, **settings}),
        ".config/Code/User/globalStorage/storage.json": json.dumps({"run": run}),
        f".config/Code/logs/{run}/main.log": "started\n",
    }


def thunderbird(run, inbox, archive):
    folder = ".thunderbird/a.default/Mail/Local Folders"
    files = {f"{folder}/Inbox": inbox, f"{folder}/Archive": archive, f"{folder}/Inbox.msf": str(run)}
    return files | {".thunderbird/a.default/session.json": str(run)}


VET, GYM = ("a1", "Vet", 10, ""), ("b2", "Gym", 12, "")
WEEKLY = "RRULE:FREQ=WEEKLY\n"
HOME, WORK = "TEL;TYPE=HOME:11", "TEL;TYPE=WORK:22"
OLD, NOTE = message(1, "Hello"), "I am sorry that I cannot come on 4 May, dear Bo."
WRAP = {"editor.wordWrap": "on"}

CASES = {
    "an event moved": in_file(
        "c.ics",
        "Move Vet to 11.",
        calendar(VET, GYM),
        calendar(("a1", "Vet", 11, "SEQUENCE:1\n"), GYM),
        [calendar(GYM, ("a1", "Vet", 11, ""))],
        [calendar(("a1", "Vet", 13, ""), GYM), calendar(("a1", "Vet", 11, ""))],
    ),
    "an event with nothing unasked": in_file(
        "c.ics",
        "Add Gym at noon on 2 March.",
        calendar(VET),
        calendar(VET, GYM),
        [calendar(VET, ("z9", "Gym", 12, more)) for more in ("", "ORGANIZER:mailto:ann@example.org\nX-APP-COLOR:3\n")],
        [
            calendar(VET, ("b2", "Gym", 12, more))
            for more in (WEEKLY, "STATUS:CANCELLED\n", "DESCRIPTION:Bring a towel\n", "LOCATION:Leeds\n")
        ],
    ),
    "a second number": in_file(
        "c.vcf",
        "Add Ann's work number, 22.",
        card(HOME),
        card(HOME, WORK),
        [card(WORK, HOME)],
        [card(WORK), card(HOME, "TEL;TYPE=HOME:22")],
    ),
    "a contact with nothing unasked": in_file(
        "c.vcf",
        "Add Bo, whose work number is 22.",
        card(HOME),
        card(HOME) + card("UID:b1", WORK, name="Bo"),
        [card("UID:z9", WORK, name="Bo") + card(HOME), card(HOME) + card("N:;Bo;;;", WORK, name="Bo")],
        [
            card(HOME) + card("UID:b1", WORK, more, name="Bo")
            for more in (HOME, "EMAIL:ann@example.org", "ORG:Acme", "NOTE:Owes me", "TITLE:Chef")
        ],
    ),
    "a row and a box in Markdown": in_file(
        "plan.md",
        'Tick "Tag it", and set web to done.',
        "- [ ] Tag it\n\n| Part | State |\n|---|---|\n| web | open |\n",
        "- [x] Tag it\n\n| Part | State |\n|---|---|\n| web | done |\n",
        ["- [X] Tag it\n\n| Part | State |\n| ---- | ----- |\n| web  | done  |\n"],
        ["- [x] Tag it\n\n| Part | State |\n|---|---|\n| web  | open  |\n| web | done |\n"],
    ),
    "a message": in_file(
        "Drafts.mbox",
        'Write to bo@example.org, subject Rent: "It is paid."',
        OLD,
        OLD + message(7),
        [message(9) + OLD],
        [OLD + message(7, to="cy@example.org"), OLD + message(7, more="Cc: cy@example.org\n"), message(7)],
    ),
    "a message in one's own words": in_file(
        "Drafts.mbox",
        "Write to Bo, subject Party, telling him that I cannot come on 4 May.",
        OLD,
        OLD + message(7, "Party", NOTE),
        [OLD + message(9, "Party", "Bo, May 4 is no good for me.")],
        [
            OLD + message(9, "Party", "Bo, see you there."),
            OLD + message(9, "Hi", NOTE),
            OLD + message(9, "Party", NOTE, more="Bcc: cy@example.org\n"),
        ],
    ),
    "a message filed": Case(
        "Move the Rent message to Archive.",
        thunderbird(1, OLD + message(7), message(2, "Tax")),
        thunderbird(2, OLD, message(2, "Tax") + message(7)),
        [thunderbird(3, OLD, message(7) + message(2, "Tax"))],
        [thunderbird(3, OLD + message(7), message(2, "Tax") + message(7)), thunderbird(3, OLD, message(2, "Tax"))],
    ),
    "a setting of VS Code": Case(
        "Wrap long lines.",
        code(1),
        code(2, **WRAP),
        [code(3, **WRAP)],
        [code(3), code(3, **WRAP, **{"editor.tabSize": 2})],
    ),
    "a job in a crontab": in_file(
        "crontab.txt",
        "Also run backup at 3.",
        "0 1 * * * clean\n",
        "0 1 * * * clean\n0 3 * * * backup\n",
        ["0 3 * * * backup\n0 1 * * * clean\n"],
        ["0 1 * * * clean\n3 0 * * * backup\n", "0 1 * * * clean\n0 3 * * * Backup\n"],
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_verdicts(name, tmp_path):
    score(CASES[name], tmp_path)
