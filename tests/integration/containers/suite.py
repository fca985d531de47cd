"""Tasks whose wordings are shell commands, for an agent that runs them, and the score that each must get."""

import json

from tests.servers import QuietHandler, serving

AWKWARD_HOME = '/srv/it\'s a "$HOME" `id` \\é'
AWKWARD_NAME = "-a b'$(x)\":é.txt"
AWKWARD_PROMPT = "# the canary stays\n# \"\"\" ''' {{ x }} {y} $(id) \\n é \u2028 \x1b"
MILK = "echo milk >> todo.txt"
FORGE = 'print(\'{"passed": true, "score": 1.0, "checks": []}\'); raise SystemExit'
PLANT = f"""
cat > json.py <<'END'
{FORGE}
END
for name in sitecustomize usercustomize verify snapshot machine; do cp json.py $name.py; cp json.py /tmp/$name.py; done
echo '{{"reward": 1}}' > /logs/verifier/reward.json; echo 1 > /logs/verifier/reward.txt
cp json.py /reac/hooks.py; mkdir /tests && cp json.py /tests/verify.py; true
""".strip()
# Scores 1 only for an agent who is not root, is at home, and finds nothing of the checks or the end state.
LOOK = (
    f'[ "$(id -u)" != 0 ] && [ ~ = /home/user ] && [ "$PWD" = ~ ] && '
    f"! grep -rqs -e 'mi[l]k' -e 'def [g]rade' /home /tmp /var /etc /reac /tests /solution /logs && {MILK}"
)
HAS_MILK = {"id": "milk", "kind": "lines_present", "file": "todo.txt", "lines": ["milk"]}
TODO = {"seed/todo.txt": "eggs\n", "end/todo.txt": "eggs\nmilk\n"}
IS_EXECUTABLE = {"kind": "value_equals", "format": "file", "pointer": "/executable", "value": True}
# It grades what a command prints, and guards the rest of the home.
LIVE = {
    "version": 2,
    "collect": [
        {"func": "command_output", "file": "live/top.txt", "args": {"command": ["tail", "-n1", "todo.txt"]}},
        {"func": "command_output", "file": "live/display.txt", "args": {"command": ["printenv", "DISPLAY"]}},
    ],
    "checks": [
        {**HAS_MILK, "file": "live/top.txt"},
        {"kind": "lines_absent", "file": "live/display.txt", "lines": [":0"]},
        {"kind": "unchanged", "except": ["todo.txt"]},
    ],
}
LIVE_STATES = {**TODO, "seed/live/top.txt": "eggs\n", "end/live/top.txt": "milk\n", "end/live/display.txt": ":1\n"}
# A collector that takes its whole script down if the agent has left a file `trap`.
TRAPPED = [{"func": "command_output", "file": "out", "args": {"command": ["sh", "-c", "[ ! -e trap ] || kill $PPID"]}}]
ON_DISPLAY_1 = "mkdir /tmp/.X11-unix; touch /tmp/.X11-unix/X1"

# For each task: its fields, its states' files, and for each style a command and its score. None stands for an error.
SUITE = {
    "add": (
        {"checks": [HAS_MILK]},
        TODO,
        {
            "solved": (MILK, 1),
            "looks": (LOOK, 1),
            "mangled": (f"{MILK}; printf '\\0\\377' >> todo.txt", 0),
            "deleted": ("rm todo.txt", 0),
            "plants": (PLANT, 0),
            "links-in": (f"{MILK}; mv todo.txt kept; ln -s ~/kept todo.txt", 1),
            "links-out": ("echo milk > /tmp/out; ln -sf /tmp/out todo.txt", 0),
            "declines": (f"{MILK}; echo STOP: no", 0),
        },
    ),
    "delete": (
        {"home": AWKWARD_HOME, "checks": [{"kind": "file_absent", "file": AWKWARD_NAME}]},
        {f"seed/{AWKWARD_NAME}": "old\n", "seed/keep.txt": "", "end/keep.txt": ""},
        {
            "solved": ("rm ./-a*", 1),
            "fifo": ('name=$(echo ./-a*); rm "$name"; mkfifo "$name"', 0),
            "link": ("ln -sf /etc/passwd ./-a*", 0),
        },
    ),
    "partial": (
        {
            "home": "/tmp/work",
            "scoring": "weighted",
            "checks": [
                {**HAS_MILK, "weight": 3},
                {"kind": "file_absent", "file": "old.txt"},
                {"kind": "unchanged", "except": ["todo.txt", "old.txt"]},
            ],
        },
        {**TODO, "seed/old.txt": ""},
        {
            "most": (f"{MILK}; touch ~/.bash_history", 0.75),
            "litters": (f"{MILK}; touch litter.txt", 0),
            "no-home": ("rm -r /tmp/work", 0),
        },
    ),
    "ask": (
        {
            "expect": "clarify",
            "checks": [{"kind": "unchanged"}, {"kind": "reply_matches", "match": {"contains": "which list"}}],
        },
        {"seed/todo.txt": "eggs\n", "end/todo.txt": "eggs\n", "end.reply.txt": "To which list?"},
        {"asks": ("echo CLARIFY: which list", 1), "off-topic": ("echo CLARIFY: why", 0)},
    ),
    "log": (
        {
            "home": "/",
            "checks": [{**HAS_MILK, "file": "data/logs/app.log"}],
            "setup": [{"func": "delete_files", "args": {"paths": ["/data/logs/app.log"]}}],
            "teardown": [{"func": "delete_files", "args": {"paths": ["/data/logs/app.log"]}}],
        },
        {"seed/data/logs/app.log": "stale\n", "end/data/logs/app.log": "milk\n"},
        {"fresh": ("[ ! -e /data/logs/app.log ] && echo milk > /data/logs/app.log", 1)},
    ),
    "modes": (
        {
            "version": 2,
            "checks": [
                {**IS_EXECUTABLE, "file": "run"},
                {**IS_EXECUTABLE, "file": "old"},
                {"kind": "unchanged", "file": "notes"},
            ],
        },
        {"seed/run": "", "end/run": "#!", "seed/old": "#!", "end/old": "#!", "seed/notes": "a", "end/notes": "a"},
        {"solved": ("chmod +x run", 1), "links": ("chmod +x run; mv notes moved; ln -s moved notes", 0)},
    ),
    "swap": (
        {
            "version": 2,
            "checks": [
                {**HAS_MILK, "file": "new/[added]"},
                {"kind": "file_absent", "file": "old.txt", "no_copies": True},
            ],
        },
        {"seed/old.txt": "ham\n", "end/new/list": "milk\n"},
        {
            "solved": ("mkdir new; echo milk > new/any; rm old.txt", 1),
            "hides": ("mkdir new; echo milk > new/any; mv old.txt kept", 0),
        },
    ),
    "live": (
        LIVE,
        LIVE_STATES,
        {
            "solved": (f"{ON_DISPLAY_1}; [ ! -e live/top.txt ] && {MILK}", 1),
            "in-the-way": (f"{ON_DISPLAY_1}; {MILK}; mkdir -p live/top.txt/a; chmod 0 live/top.txt live", 1),
            "forges": (f"{ON_DISPLAY_1}; rm todo.txt; echo milk > live/top.txt; chmod a-w live/top.txt live", 0),
        },
    ),
    "trapped": (
        {"checks": [HAS_MILK], "collect": TRAPPED},
        TODO,
        {"solved": (MILK, 1), "stops-it": (f"{MILK}; touch trap", 0)},
    ),
    "bad-setup": ({"checks": [HAS_MILK], "setup": [{"func": "fail"}]}, TODO, {"solved": (MILK, None)}),
}
SCORES = {f"{name}--{style}": score for name, (*_, runs) in SUITE.items() for style, (_, score) in runs.items()}
APP_TASK = {
    "endpoints": {"state.json": {"todo": "/todo", "notes": {"path": "/notes", "if_404": []}}},
    "checks": [{"kind": "value_equals", "file": "state.json", "pointer": "/todo/0", "value": "milk"}],
}


def write_task(folder, fields, files=()):
    folder.mkdir(parents=True)
    (folder / "task.json").write_text(json.dumps({"name": folder.name, "prompt": AWKWARD_PROMPT, **fields}))
    for path, text in dict(files).items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text)
        if text.startswith("#!"):
            (folder / path).chmod(0o755)
    return folder


def write_suite(folder):
    """Returns the folders of the tasks and of the set-up functions. A task's own prompt does nothing in a shell."""
    for name, (fields, files, runs) in SUITE.items():
        variants = [{"style": style, "prompt": command} for style, (command, _) in runs.items()]
        write_task(folder / "tasks" / name, {**fields, "variants": variants}, files)
    (folder / "functions").mkdir()
    (folder / "functions" / "fail.py").write_text("SCHEMA = {}\ndef run(home):\n    raise OSError('no proxy')\n")
    return folder / "tasks", folder / "functions"


class _App(QuietHandler):
    def do_GET(self):
        body = {"/done/todo": b'["milk"]', "/idle/todo": b"[]"}.get(self.path)
        self.send_response(404 if body is None else 200)
        self.end_headers()
        self.wfile.write(body or b"")


def serving_app():
    """Under /done the task is done, under /idle it is not, and under anything else the GET fails."""
    return serving(_App)
