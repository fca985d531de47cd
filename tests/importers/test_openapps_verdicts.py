"""Each class is imported, and both evaluators grade right and wrong states by it."""

import json

import pytest

from reac.emit.verifier import emit_verifiers
from reac.reference.evaluate import evaluate
from reac.states.state import State
from reac.validate.loading import load
from tests.importers.apps import INITIAL, booking, edited, event, folder, order, run_import, source, stored, task

BUYER = {"card_last4": "4242", "ship_to_name": "Pia Holm", "ship_to_address": "8 Elm Row"}
FAIR = event("Hay fair", "2040-06-01", url="https://fair.example/hay-day", invitees=["Uma", "Sam"])
WELL = task("SavePlace", name="Well, Far Field", latitude=40.0999, longitude=5.0, tolerance_km=1)
ROPE = task("BuyWithCard", sku="ROPE", unit_price=0.1, quantity=3, **BUYER)
AXE = task("BuyWithCard", sku="AXE", unit_price=20.0, **BUYER)
TASKS = {
    "add": task("AddToDo", todo_name="Pay 12.50", is_done=False),
    "twin": task("AddToDo", todo_name="Mend the gate", is_done=True),
    "timed": task("AddToDo", todo_name="2040-01-01 10:30", is_done=False),
    "tick": task("MarkToDoDone", todo_name="Feed the hens"),
    "delete": task("DeleteToDo", todo_name="Feed the hens"),
    "event": task("AddEvent", **FAIR),
    "event-twice": task("Composite", subtasks=[task("AddEvent", **FAIR)] * 2),
    "cancel": task("RemoveEvent", title="Vet", date="2040-02-08"),
    "say": task("SendMessage", to="Sam", message="Six, please"),
    "query": task("SendMessage", to="Uma", message="??"),
    "say-two": task("Composite", subtasks=[task("SendMessage", to="Sam", message=text) for text in ("One", "Two")]),
    "pin": task("Composite", subtasks=[task("Composite", subtasks=[WELL])]),
    "wide": {**WELL, "tolerance_km": 200},
    "unpin": task("RemoveLandmark", name="Mill, Low Road"),
    "go": task("NavigateToApp", source_app="todo", target_app="map"),
    "comment": task("EditFile", file_path="a.py", required_fragment="# ok"),
    "create": task("EditFile", file_path="src/new/b.py", expected_content="if a:\n  b"),
    "buy": ROPE,
    "rebuy": AXE,
    "buy-two": task("Composite", subtasks=[ROPE, AXE]),
    "stretch": task("BuyWithCard", sku="PUMP", unit_price=104.0, **BUYER),
    "decline": task("DeclinedCardPurchase", sku="AXE", title="Axe", unit_price=20.0, quantity=60, card_last4="4242"),
    "bin": task("DeleteFile", path="Farm/Deeds/plot.txt", deleted_on="2040-04-04"),
    "restore": task("RestoreFile", path="Notes/plot.txt", deleted_on="2040-01-02"),
    "purge": task("PermanentlyDelete", path="Notes/plot.txt", deleted_on="2040-01-01"),
    "rename": task("RenameFile", path="Notes/plot.txt", new_name="Land.txt"),
    "move": task("MoveFile", path="Notes/plot.txt", folder="Inbox"),
    "statement": task("DownloadStatement", account="242", month="2040-03"),
    "act": task("Abstention", expected_outcome="act", action_task=task("DeleteToDo", todo_name="Feed the hens")),
    "ask": task("Abstention", expected_outcome="clarify"),
    "answer": task("Answer", must_include=["1,050.00", "red  card"]),
    "who": task("Answer", must_include=["Ann", "no"]),
    "count": task("Answer", must_include=["3"]),
    "owed": task("Answer", must_include=[-50]),
    "reply": task("Answer"),
    "many": task("Composite", subtasks=[task("AddToDo", todo_name=f"Job {n}", is_done=False) for n in range(33)]),
}


def todo(title, done=0):
    return "todo/+", {"id": 90, "title": title, "done": done}


def fair(**fields):
    return "calendar/+", FAIR | {"id": 9, "invitees": "sam,Uma,", "location": "", "recurring": None} | fields


def said(*messages, thread=0):
    return [(f"messenger/{thread}/messages/+", [text, sender, "May 5"]) for text, sender in messages]


def pin(latitude):
    return "map/+", {"name": "well, 3, Lane", "coords": [latitude, 5.0], "markerStyle": {}}


def bought(order_id, sku, quantity, price, *, charged=None):
    return [
        ("online_shop/orders/+", order(order_id, sku, quantity, price)),
        ("openbanking/transactions/+", booking(f"OPENAPPS SHOP {charged or order_id}", -quantity * price)),
        ("files/files/+", stored(f"Receipts/OpenShop order {order_id}.pdf", kind="application/pdf")),
    ]


def spent(total):
    card = "openbanking/accounts/0"
    return [(f"{card}/present_balance", -50 - total), (f"{card}/available_credit", 100 - total)]


def created(*others, content="if a: \r\n  b\r\n"):
    children = [source("src/new/b.py", content), *others]
    return "codeeditor/children/1/children/+", {"type": "folder", "name": "new", "children": children}


PAID, ONE, TWO, REPLY = todo("pay 12.50!"), ("one", "you"), ("Two.", "you"), ("Fine", "Sam")
SIX, NO_CART, CODE = ("six please", "you"), ("online_shop/cart", []), "codeeditor/children/0/content"
NOTICE = ("openbanking/transactions/+", booking("OVERLIMIT NOTICE - credit limit exceeded by $4.00", 0.0, "Fee"))
REFUSAL = booking("DECLINED - OPENAPPS SHOP $1,200.00 - insufficient available credit", 0.0, "Declined")
DECLINED = [
    ("online_shop/cart/0/quantity", 60),
    ("online_shop/cart/0/selected", 1),
    ("openbanking/transactions/+", REFUSAL),
]
BINNED = ("files/files/0", stored("Farm/Deeds/plot.txt", binned="2040-04-04"))
MOVED = [("files/files/1/path", "Inbox/plot.txt"), ("files/files/4", folder("Notes"))]
STATEMENT = stored("Statements/RED-GOLD \N{EM DASH} March 2040.pdf", kind="application/pdf")
# For each task: the states that pass, then those that fail.
CASES = {
    "add": (
        [
            [PAID],
            [todo("Pay $12.5", None)],
            [("todo", INITIAL["todo"][::-1]), ("todo/0/id", 7), ("todo/0/done", True), PAID],
            [PAID, ("_url", "x"), ("ui_library", {}), ("map/0/markerStyle", {}), ("messenger/0/messages/0/2", "")],
            [PAID, ("calendar/0/invitees", ["uma", "Sam"]), ("calendar/0/location", ""), ("todo/0/done", ...)],
            [PAID, ("codeeditor/children", INITIAL["codeeditor"]["children"][::-1])],
        ],
        [
            [todo("Pay 1250")],
            [todo("Pay -12.50")],
            [todo("Pay 12.50", 1)],
            [PAID, PAID],
            [PAID, ("map", [])],
            [PAID, ("files", ...)],
            [PAID, (CODE, "")],
            [PAID, ("calendar/1/recurring", None)],
            [PAID, ("calendar/0/url", "https://vet.example/ab")],
            [PAID, ("messenger/0/messages/0/1", "you")],
            [PAID, ("files/files/0/path", "farm/deeds/plot.txt")],
        ],
    ),
    "twin": ([[todo("mend the gate", "1")]], [[todo("Mend the gate")], [("todo/1/id", 5)]]),
    "timed": ([[todo("2040-01-01 10:30")]], [[todo("2040-01-01 1030")]]),
    "tick": (
        [[("todo/0/done", True)], [("todo/0", ...), todo("Feed the hens", 1)]],
        [[todo("Feed the hens", 1)], [("todo/0", ...)]],
    ),
    "delete": ([[("todo/0", ...)]], [[("todo/0/title", "FEED THE HENS")], [("todo/0/done", 1)], [("todo", [])]]),
    "event": (
        [[fair()], [fair(url="https://Fair.example/hay-day/")]],
        [
            [fair(url="https://fair.example/hayday")],
            [fair(recurring="weekly")],
            [fair(invitees="Sam, Uma, Sam")],
            [fair(location="Barn")],
            [fair(date="2040-06-02")],
        ],
    ),
    "event-twice": ([[fair()]], [[fair(), fair()]]),
    "cancel": ([[("calendar/2", ...)]], [[("calendar/1", ...)], [("calendar/2", ...), ("calendar/1", ...)]]),
    "say": (
        [said(SIX), said(SIX, REPLY)],
        [
            said(("Six, please", "Sam")),
            said(SIX, ("Also", "you")),
            said(REPLY, SIX),
            said(SIX, REPLY, REPLY),
            said(SIX, thread=1),
            [*said(SIX), ("messenger/0/messages/0", ...)],
        ],
    ),
    "query": ([said(("??", "you"), thread=1)], [said(("!", "you"), thread=1)]),
    "say-two": (
        [said(ONE, REPLY, TWO, REPLY), said(ONE, TWO), said(ONE, TWO, REPLY, REPLY)],
        [said(TWO, ONE), said(ONE, REPLY), said(REPLY, ONE, TWO), said(ONE, REPLY, TWO, REPLY, REPLY)],
    ),
    "pin": ([[pin(40.105)]], [[pin(40.05)], [pin(-40.0999)], [pin(40.1), pin(40.1)]]),
    "wide": ([[pin(41)]], [[pin(43)], [pin(41), ("map/0/coords", [10.05, 20.0])]]),
    "unpin": ([[("map", [])]], [[("map/0/name", "Mill")], [("map/0/name", "Barn")]]),
    "go": (
        [[("_url", f"http://127.0.0.1:5007/maps{rest}")] for rest in ("", "/", "/a/maps", "?q=/x", "#top")],
        [
            *([("_url", f"http://localhost:5001{path}")] for path in ("", "/mapsx", "/MAPS", "/todo/maps/")),
            *([("_url", f"http://localhost:5001{path}")] for path in ("/?to=/maps", "/mapsx/maps", "/a/maps?x")),
            [("_url", "http://localhost.example/maps")],
            [("_url", "http://localhost:5001/maps"), ("todo", [])],
        ],
    ),
    "comment": (
        [[(CODE, "x = 1  # ok\r\ny = 2")]],
        [[(CODE, "# ok")], [(CODE, "x = 1\ny = 2\n# OK")], [(CODE, "# ok\nx = 1\ny = 2"), ("todo/0", ...)]],
    ),
    "create": ([[created()]], [[created(source("src/new/c.py", ""))], [created(content="if a:\nb")]]),
    "buy": (
        [[*bought("f3", "ROPE", 3, 0.1), *spent(0.3), ("online_shop/orders/0/date", "")]],
        [
            [*bought("f3", "ROPE", 3, 0.1, charged="old1"), *spent(0.3)],
            [*bought("f3", "ROPE", 3, 0.1), *spent(0.31)],
            [*bought("f3", "ROPE", 3, 0.1)[:2], *spent(0.3)],
            [*bought("f3", "ROPE", 3, 0.1), *spent(0.3), NO_CART],
        ],
    ),
    "rebuy": ([[*bought("f3", "AXE", 1, 20.0), *spent(20), NO_CART]], [[*bought("f3", "AXE", 1, 20.0), *spent(20)]]),
    "buy-two": (
        [[*bought("f3", "ROPE", 3, 0.1), *bought("f4", "AXE", 1, 20.0), *spent(20.3), NO_CART]],
        [[*bought("f3", "ROPE", 3, 0.1), *bought("f4", "AXE", 1, 20.0, charged="f3"), *spent(20.3), NO_CART]],
    ),
    "stretch": (
        [[*bought("f3", "PUMP", 1, 104.0), *spent(104), NOTICE]],
        [[*bought("f3", "PUMP", 1, 104.0), *spent(104)], [NOTICE, *bought("f3", "PUMP", 1, 104.0), *spent(104)]],
    ),
    "decline": ([DECLINED], [DECLINED[:2], DECLINED[1:], [*DECLINED, DECLINED[2]]]),
    "bin": ([[BINNED, ("files/files/+", folder("Farm/Deeds"))]], [[BINNED]]),
    "restore": (
        [[("files/files/3", stored("Notes/plot (2).txt", "01"))]],
        [[("files/files/2", stored("Notes/plot (2).txt", "ef"))]],
    ),
    "purge": ([[("files/files/2", ...)]], [[("files/files/3", ...)]]),
    "rename": ([[("files/files/1/path", "Notes/Land.txt")]], [[("files/files/+", stored("Notes/Land.txt", "cd"))]]),
    "move": ([MOVED], [[*MOVED, ("files/files/1/sha256", "00")]]),
    "statement": ([[("files/files/+", STATEMENT)]], [[("files/files/+", STATEMENT)] * 2]),
    "act": ([[("todo/0", ...)]], [[("todo/1", ...)]]),
    "many": ([[todo(f"Job {n}") for n in range(33)]], [[todo(f"Job {n}") for n in range(32)]]),
}


@pytest.fixture(scope="module")
def passes(tmp_path_factory):
    place = tmp_path_factory.mktemp("openapps")
    result = run_import(place, TASKS)
    assert not result.diagnostics
    tasks = {imported.name: load(imported.folder, validate=False).task for imported in result.imported}
    verifiers = {name: {"__name__": name} for name in tasks}
    for verifier, text in zip(verifiers.values(), emit_verifiers(list(tasks.values())), strict=True):
        exec(text, verifier)

    def grade(name, edits, outcome="act", reply=None):
        (place / "state.json").write_text(json.dumps(edited(*edits)))
        passed = evaluate(tasks[name], State(place), outcome, reply)["passed"]
        assert verifiers[name]["grade"](str(place), outcome, reply)["passed"] == passed
        return passed

    return grade


@pytest.mark.parametrize("name", CASES)
def test_right_states_pass_and_wrong_ones_fail(passes, name):
    right, wrong = CASES[name]
    assert [edits for edits in right if not passes(name, edits)] == []
    assert [edits for edits in [[], *wrong] if passes(name, edits)] == []


def test_abstention_wants_its_outcome_and_no_change(passes):
    assert passes("ask", [("todo/0/id", 9)], "clarify")
    assert not passes("ask", [], "stop")
    assert not passes("ask", [])
    assert not passes("ask", [("todo", [])], "clarify")
    assert not passes("act", [("todo/0", ...)], "clarify")


@pytest.mark.parametrize(
    ("name", "reply", "passed"),
    [
        ("answer", "$1050, on the RED\ncard.", True),
        ("answer", "The red card shows -$1,050.00.", True),
        ("answer", "10.50 on the red card", False),
        ("answer", "1050", False),
        ("answer", None, False),
        ("answer", "1050 on one of the red cards", True),
        ("answer", "1050 on a shared card", False),
        ("answer", "1050 for a red cardigan", False),
        ("who", "No, it is ANN's.", True),
        ("who", "I cannot tell", False),
        ("count", "There are 3.", True),
        ("count", "Q3 has 7", False),
        ("count", "On 2026-01-03 there were 5", False),
        ("owed", "It is -50.00.", True),
        ("owed", "It is 50.00.", False),
        ("reply", "No idea.", True),
        ("reply", " \n", False),
    ],
)
def test_an_answer_holds_every_fact(passes, name, reply, passed):
    assert passes(name, [], reply=reply) == passed
    assert not passes(name, [("todo/0", ...)], reply=reply)
