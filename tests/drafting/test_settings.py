"""Applications' settings files: the setting is checked, and noise that the one pair does not show is allowed."""

import json
from pathlib import Path
from typing import Any

import pytest

from tests.drafting.scoring import Case, in_file, score

QT = """[General]
lastOpenDir=/home/user
autoSave=false

[text]
font="Monospace,10"
lineNumbers=false
recentFilesNumber=10
textTabSize=4

[window]
size=@Size(700 500)
noToolbar=false
splitterPos=200
"""
QT_END = QT.replace("lineNumbers=false", "lineNumbers=true")

SPARSE = "[org/app/preferences/view]\nword-wrap=false\ntab-width=8\n"
SPARSE_END = SPARSE.replace("width=8", "width=4")

DEFAULTS = "[ui]\ntheme=light\ngrid=true\nruler=true\nsnap=true\nhints=true\nsound=true\ntips=true\nbeep=true\n"

FLAT = "# written 2026-01-01 10:00:07\nshow_hidden=0\ntree_view=0\ndelay=15\nwindow_width=800\nlast_dir=/tmp\n"
FLAT_END = FLAT.replace("tree_view=0", "tree_view=1").replace("10:00:07", "11:12:13")

VIMRC = 'set number\nset tabstop=8\n" set spell\nsyntax on\n'

PREFS = """// Mozilla User Preferences
user_pref("app.update.lastUpdateTime.background", 1790000107);
user_pref("browser.download.useDownloadDir", true);
user_pref("browser.startup.page", 1);
"""
PREFS_END = (
    PREFS.replace("1790000107", "1790000519") + 'user_pref("browser.startup.homepage", "https://example.org");\n'
)

GIT = '[user]\n\tname = Ada\n[remote "origin"]\n\tfetch = a\n\tfetch = b\n'
YAML = "font:\n  size: 11\n  family: Mono\nwindow:\n  opacity: 1.0\n  size: 11\n"
TOML = 'theme = "light"\nlast_opened = "a.txt"\n\n[editor]\nmouse = true\nrulers = [80]\n'


def xfconf(**properties: Any) -> str:
    lines = [f'<property name="{k.replace("_", "-")}" type="string" value="{v}"/>' for k, v in properties.items()]
    return f'<?xml version="1.0"?>\n<channel name="files" version="1.0">{"".join(lines)}</channel>'


def registry(*items: tuple[str, str, Any]) -> str:
    item = '<item oor:path="{}"><prop oor:name="{}" oor:op="fuse"><value>{}</value></prop></item>'
    return f'<?xml version="1.0"?><oor:items xmlns:oor="urn:oor">{"".join(item.format(*i) for i in items)}</oor:items>'


def options(wrap: str = "no", width: int = 800, more: str = "", toolbar: str = "yes") -> str:
    window = f"<window><width>{width}</width><height>600</height><toolbar>{toolbar}</toolbar></window>"
    return f"<config><editor><wrap>{wrap}</wrap></editor>{window}<recentFiles>{more}</recentFiles></config>"


def player(**changes: Any) -> str:
    window = {"width": 800, "height": 600}
    base = {"theme": "light", "repeat": False, "window": window, "recentFiles": [], "launchCount": 3, "plugins": ["eq"]}
    return json.dumps({**base, "updatedAt": "2026-01-01T10:00:07Z", **changes})


SAVE = ("/org.office/Save", "AutoSave", "false")
TIPS = ("/org.office/Misc", "ShowTips", "true")
RUN = ("/org.office/Setup", "LastTimeOpened", 1790000107)
MINUTES = ("/org.office/Save", "Minutes", 3)

CASES = {
    "ini": in_file(
        ".config/pad/pad.conf",
        "Show line numbers in Pad.",
        QT,
        QT_END,
        [
            QT_END.replace("700 500", "912 640").replace("=200", "=317").replace("/home/user", "/home/user/Documents"),
            QT_END + "geometry=@ByteArray(abc)\n[Recent Files]\nFile1=/home/user/a.txt\n",
        ],
        [
            QT.replace("700 500", "912 640"),
            QT_END.replace("noToolbar=false", "noToolbar=true"),
            QT_END.replace("Number=10", "Number=5"),
            QT_END.replace("Size=4", "Size=8"),
            QT_END + "noMenubar=true\n",
        ],
    ),
    "sparse ini": in_file(
        ".config/app/settings.conf",
        "Set the tab width to 4.",
        SPARSE,
        SPARSE_END,
        [SPARSE_END + "[org/app/state/window]\nwidth=900\nheight=700\n"],
        [SPARSE_END + "[org/app/preferences/window]\ntoolbar-visible=true\n", SPARSE_END + "auto-indent=true\n"],
    ),
    "the window's size is the task": in_file(
        ".config/app/app.ini",
        "Make the window 1200 pixels wide.",
        "[main]\nwindow_width=800\nwindow_x=3\n",
        "[main]\nwindow_width=1200\nwindow_x=70\n",
        ["[main]\nwindow_width=1200\nwindow_x=9\n"],
        ["[main]\nwindow_width=1100\nwindow_x=70\n"],
    ),
    "defaults written out": in_file(
        ".config/app/app.ini",
        "Switch to the dark theme.",
        "[ui]\ntheme=light\n",
        DEFAULTS.replace("light", "dark"),
        ["[ui]\ntheme=dark\n"],
        [DEFAULTS, DEFAULTS.replace("light", "dark").replace("snap=true", "snap=false")],
    ),
    "two settings": in_file(
        ".config/app/app.ini",
        "Hide the ruler and use dark colours.",
        "[ui]\nruler=true\n",
        "[ui]\nruler=false\nscheme=oblivion\n",
        [],
        ["[ui]\nruler=false\n", "[ui]\nruler=true\nscheme=oblivion\n"],
    ),
    "one request, two keys": in_file(
        ".config/app/app.ini",
        "Turn on autosave every 5 minutes.",
        "[ui]\nautosave=false\n",
        "[ui]\nautosave=true\nperiod=300\n",
        [],
        ["[ui]\nautosave=true\n", "[ui]\nautosave=true\nperiod=600\n"],
    ),
    "a list in one value": in_file(
        ".config/app/app.ini",
        "Enable the spell plugin.",
        "[ui]\nplugins=sort;time;\n",
        "[ui]\nplugins=sort;time;spell;\n",
        ["[ui]\nplugins=spell;sort;time\n"],
        ["[ui]\nplugins=spell;\n", "[ui]\nplugins=sort;time;spell;spell;\n"],
    ),
    "first save": in_file(
        ".config/app/app.ini",
        "Switch to the dark theme.",
        None,
        DEFAULTS.replace("light", "dark") + "window_width=800\n",
        [DEFAULTS.replace("light", "dark") + "window_width=933\nrecent_files=a\n"],
        [DEFAULTS, DEFAULTS.replace("light", "dark").replace("snap=true", "snap=false")],
    ),
    "rc without groups": in_file(
        ".config/top/toprc",
        "Turn on the tree view.",
        FLAT,
        FLAT_END,
        ["tree_view=1\nshow_hidden=0\ndelay=15\nwindow_width=1024\nlast_dir=/srv\n"],
        [FLAT_END.replace("hidden=0", "hidden=1"), FLAT.replace("hidden=0", "hidden=1")],
    ),
    "rc of commands": in_file(
        ".vimrc",
        "Make tabs 4 columns wide in Vim.",
        VIMRC,
        VIMRC.replace("=8", "=4"),
        [VIMRC.replace("set tabstop=8\n", "") + "set tabstop=4\n"],
        [VIMRC.replace("=8", "=4").replace("set number\n", ""), VIMRC.replace("set tabstop=8", '" set tabstop=4')],
    ),
    "a line commented out": in_file(
        ".nanorc",
        "Stop nano from wrapping lines.",
        "# mine\nset softwrap\nset mouse\n",
        "# mine\n# set softwrap\nset mouse\n",
        ["# mine\nset mouse\n"],
        ["# mine\nset softwrap\n# set mouse\n", "# mine\n# set softwrap\n# set mouse\n"],
    ),
    "prefs.js": in_file(
        ".mozilla/firefox/p/prefs.js",
        "Make https://example.org my home page.",
        PREFS,
        PREFS_END,
        ["".join(sorted(PREFS_END.replace("0519", "0999").splitlines(keepends=True)))],
        [PREFS_END.replace("true", "false"), PREFS_END.replace(".org", ".com")],
    ),
    "repeated keys": in_file(
        ".gitconfig",
        "Set my git email to ada@example.org.",
        GIT,
        GIT.replace("Ada\n", "Ada\n\temail = ada@example.org\n"),
        [GIT.replace("[user]\n", "[user]\n\temail = ada@example.org\n")],
        [
            GIT + "\temail = ada@example.org\n",
            GIT.replace("Ada\n", "Ada\n\temail = ada@example.org\n").replace("= a\n", "= c\n"),
        ],
    ),
    "yaml": in_file(
        ".config/term/term.yml",
        "Set the font size to 14.",
        YAML,
        YAML.replace("11", "14", 1),
        [],
        [YAML[:-3] + "14\n", YAML.replace("11", "14")],
    ),
    "toml": in_file(
        ".config/hx/config.toml",
        "Add a ruler at column 120.",
        TOML,
        TOML.replace("[80]", "[80, 120]"),
        [TOML.replace("[80]", "[120,80]").replace("a.txt", "b.txt")],
        [TOML.replace("[80]", "[120]"), TOML.replace("[80]", "[80, 120, 120]")],
    ),
    "json": in_file(
        ".config/player/config.json",
        "Use the dark theme.",
        player(),
        player(theme="dark", launchCount=4, updatedAt="2026-01-02T11:00:09Z"),
        [
            player(
                theme="dark",
                launchCount=9,
                recentFiles=[{"path": "a.ogg"}],
                window={"width": 999, "height": 7_00, "x": 4},
            )
        ],
        [player(launchCount=4), player(theme="dark", repeat=True), player(theme="dark", plugins=[])],
    ),
    "clearing the recent files": in_file(
        ".config/player/config.json",
        "Clear the list of recent files.",
        player(recentFiles=["a.ogg", "b.ogg"]),
        player(launchCount=4),
        [player(launchCount=7)],
        [player(recentFiles=["a.ogg"]), player(recentFiles=["c.ogg"])],
    ),
    "xml properties": in_file(
        ".config/xfce4/files.xml",
        "Open items with a single click.",
        xfconf(last_window_width=640, misc_thumbnails="always"),
        xfconf(last_window_width=640, misc_thumbnails="always", misc_single_click="true"),
        [
            xfconf(misc_single_click="true", last_window_width=900, misc_thumbnails="always"),
            xfconf(
                last_window_width=900, last_window_maximized="true", misc_thumbnails="always", misc_single_click="true"
            ),
        ],
        [
            xfconf(last_window_width=640, misc_thumbnails="never", misc_single_click="true"),
            xfconf(last_window_width=640, misc_thumbnails="always", misc_single_click="false"),
            xfconf(last_window_width=640, misc_thumbnails="always", misc_single_click="true", misc_trash="false"),
        ],
    ),
    "xml items that share a path": in_file(
        ".config/office/registrymodifications.xcu",
        "Save automatically every 3 minutes.",
        registry(SAVE, TIPS, RUN),
        registry((*SAVE[:2], "true"), MINUTES, TIPS, (*RUN[:2], 1790000519)),
        [registry(MINUTES, (*SAVE[:2], "true"), TIPS, (*RUN[:2], 1790000999))],
        [registry(SAVE, MINUTES, TIPS, RUN), registry((*SAVE[:2], "true"), MINUTES, (*TIPS[:2], "false"), RUN)],
    ),
    "xml elements": in_file(
        ".config/ed/options.xml",
        "Wrap long lines.",
        options(),
        options("yes"),
        [options("<![CDATA[y]]>es", 1111, "<file>a.txt</file>")],
        [options(width=900), options("yes", toolbar="no")],
    ),
    "the application's other files": Case(
        "Add milk to Documents/list.txt.",
        {"Documents/list.txt": "tea\n", ".config/pad/pad.conf": QT, ".config/pad/session.json": "[]"},
        {"Documents/list.txt": "tea\nmilk\n", ".config/pad/pad.conf": QT, ".config/pad/pad.log": "started\n"},
        [{"Documents/list.txt": "milk\ntea\n", ".config/pad/pad.conf": QT.replace("700", "801"), ".pad/x": ""}],
        [{"Documents/list.txt": "tea\nmilk\n", ".config/pad/pad.conf": QT_END}],
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_verdicts(name: str, tmp_path: Path) -> None:
    score(CASES[name], tmp_path)
