"""`reac review --serve`, in Chromium."""

import json
import shutil
import signal
import subprocess
import sys

import pytest
from playwright.sync_api import expect

import reac
from tests.cli.running import reac as run
from tests.grading.stores import write_task
from tests.integration.chromium import MARKUP
from tests.reviewing import orders
from tests.support import write_files

pytestmark = pytest.mark.integration

# Refining drafts and audits the task, which is slow on a busy machine.
PATIENCE = 90_000


def heed_interrupts():
    """A shell's background job ignores Ctrl-C, and so would its children."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@pytest.fixture
def open_page(browser):
    """Start the command and open its address. The page must ask no other server, and cause no message."""
    pages, servers, requests, messages = [], [], [], []

    def open_page(task, rollouts, **options):
        command = [sys.executable, "-c", "from reac.cli import main; main()", "review", task, rollouts, "--serve"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        server = subprocess.Popen(command, **pipes, text=True, preexec_fn=heed_interrupts)
        servers.append(server)
        address = next(line for line in server.stdout if line.startswith("Open ")).split()[1]
        page = browser.new_page(viewport={"width": 1366, "height": 768}, **options)
        pages.append(page)
        own = address.partition("?")[0]

        def note_if_foreign(request):
            if not request.url.startswith((own, "data:")):
                requests.append(request.url)

        page.on("request", note_if_foreign)
        page.on("console", lambda message: messages.append(message.text))
        page.on("pageerror", lambda error: messages.append(error.message))
        page.goto(address)
        return page

    yield open_page
    for page in pages:
        page.close()
    for server in servers:
        server.send_signal(signal.SIGINT)
        assert (server.communicate(timeout=30)[1], server.returncode) == ("", 0)
    assert (requests, messages) == ([], [])


def test_the_whole_job(open_page, tmp_path):
    task, rollouts = orders.write_task(tmp_path / "task"), tmp_path / "rollouts"
    for name, count, changes in [
        ("right", 4, {}),
        ("turned", 3, {"total": "=C{row}*B{row}"}),
        ("summed", 2, {"total": "=B{row}+C{row}"}),
        ("painted", 1, {"logo": "red"}),
        ("idle", 1, {"total": None}),
    ]:
        home = orders.write_home(tmp_path / name, **changes)
        for number in range(count):
            shutil.copytree(home, rollouts / f"{name}-{number}")
    page = open_page(task, rollouts)
    expect(page.locator("nav .count")).to_have_text(["3", "2", "1", "4", "1"])

    expect(page.locator(".ours [data-cell=D2]")).to_have_text("=C2*B2")
    expect(page.locator(".theirs [data-cell=D2]")).to_have_text("=B2*C2")
    expect(page.locator(".ours td.differs")).to_have_count(8)
    expect(page.locator(".ours [data-cell=A1]")).to_have_css("font-weight", "700")
    page.keyboard.press("r")
    expect(page.locator(".ours [data-cell=D2]")).to_have_text("=B2+C2")
    page.keyboard.press("r")
    expect(page.locator("#tally")).to_have_text("2 labels; the task is wrong about 5 rollouts")
    expect(page.locator(".verdict")).to_have_text("passed, did something new")
    page.keyboard.press("u")
    expect(page.locator(".ours [data-cell=D2]")).to_have_text("=B2+C2")
    expect(page.locator("#tally")).to_have_text("1 label; the task is wrong about 3 rollouts")
    page.get_by_role("button", name="Wrong").click()

    expect(page.locator(".verdict")).to_have_text("passed, did something new")
    centre = """async (picture) => {
        await picture.decode();
        const canvas = new OffscreenCanvas(240, 120).getContext("2d");
        canvas.drawImage(picture, 0, 0);
        return [...canvas.getImageData(120, 60, 1, 1).data];
    }"""
    colours = [picture.evaluate(centre) for picture in page.locator(".picture > img").all()]
    assert colours == [[255, 0, 0, 255], [0, 128, 128, 255]]
    page.keyboard.press("w")
    expect(page.locator("nav .chip")).to_have_text(["right", "wrong", "wrong", "", ""])

    written = (task / "task.json").read_text()
    page.keyboard.press("p")
    expect(page.locator("#now-pass h3")).to_have_text("3 rollouts would now pass", timeout=PATIENCE)
    expect(page.locator("#now-fail .names")).to_have_text("painted-0")
    assert page.locator(".diff .added").count() and (task / "task.json").read_text() == written

    page.get_by_role("button", name="Apply").click()
    expect(page.locator("#notice")).to_contain_text("task.json was refined", timeout=PATIENCE)
    expect(page.locator(".jumps a")).to_have_text(["3 failed", "7 passed", "1 idle"])
    expect(page.locator("#tally")).to_have_text("3 labels")
    assert sorted(reac.load(task).states.outcomes) == ["fail-painted-0", "fail-summed-0", "pass-turned-0"]
    assert [reac.evaluate(task, rollouts / name)["passed"] for name in ("turned-2", "painted-0")] == [True, False]


def test_an_open_question_is_answered_on_the_page(open_page, tmp_path):
    task = tmp_path / "task"
    for home, zoom in ((task / "seed", 1), (task / "end", 2), (tmp_path / "rollouts/huge", 9)):
        write_files(home, {"app.json": {"theme": "light" if zoom == 1 else "dark", "zoom": zoom}})
    prompt = "Make the text bigger, and go dark."
    assert run("draft", task / "seed", task / "end", "--prompt", prompt, "-o", task / "task.json").exit_code == 0
    page = open_page(task, tmp_path / "rollouts")
    page.get_by_role("button", name="1 open question").click(timeout=PATIENCE)
    expect(page.locator("#preview")).to_contain_text("nothing to change", timeout=PATIENCE)
    expect(page.locator("#apply")).to_be_disabled()
    page.locator("#questions [value=exact]").check()
    expect(page.locator("#now-fail .names")).to_have_text("huge", timeout=PATIENCE)
    page.keyboard.press("a")
    expect(page.locator(".verdict")).to_have_text("failed", timeout=PATIENCE)
    assert list(json.loads((task / "task.json").read_text())["answers"].values()) == ["exact"]


def test_whatever_an_agent_wrote_is_text(open_page, tmp_path):
    name = MARKUP.replace("/", "")
    drawing = '<svg xmlns="http://www.w3.org/2000/svg" onload="top.ran=1"><script>top.ran=1</script></svg>'
    files = {"todo.txt": f"{MARKUP}\u202e\n", name: "x", "a.json": {MARKUP: [{MARKUP: MARKUP}]}, "a.svg": drawing}
    home = orders.write_home(write_files(tmp_path / "rollouts" / name, files), cells={"A2": MARKUP})
    ending = {"reply": MARKUP, MARKUP: MARKUP, "trace": "javascript:window.ran=1"}
    home.with_name(f"{name}.json").write_text(json.dumps(ending))
    # Without the page's own policy, so that it is the escaping that is tested.
    page = open_page(write_task(tmp_path / "task", prompt=MARKUP), tmp_path / "rollouts", bypass_csp=True)
    for place in (".reply", ".ours [data-cell=A2]", ".records th:last-child >> nth=0", "dd >> nth=0", ".task p"):
        expect(page.locator(place)).to_have_text(MARKUP)
    expect(page.locator(".text ins").filter(has_text="u202e")).to_have_text(f"{MARKUP}\\u202e")
    assert page.evaluate("window.ran") is None
    assert page.locator("body script, img:not([src^='data:']), main a").count() == 0


def test_two_hundred_groups_fit_a_laptop_and_can_be_sorted(open_page, tmp_path):
    for number in range(203):
        todo = f"eggs\n{number}\n" if number < 199 else "a\nb\nc\n"
        write_files(tmp_path / f"rollouts/r{number}", {"todo.txt": todo})
    page = open_page(write_task(tmp_path / "task"), tmp_path / "rollouts")
    expect(page.locator("nav .group")).to_have_count(200)
    page.locator("nav .group").last.click()
    expect(page.locator("main h2")).to_contain_text("4 rollouts")
    expect(page.get_by_role("button", name="Right")).to_be_in_viewport()
    assert page.evaluate("[document.body.scrollWidth, document.body.scrollHeight]") == [1366, 768]
    page.keyboard.press("s")
    expect(page.locator("nav .count").first).to_have_text("4")
    expect(page.locator("[aria-current]")).to_be_in_viewport()


def test_a_group_that_is_still_loading_takes_no_label(open_page, tmp_path):
    for number in range(3):
        write_files(tmp_path / f"rollouts/r{number}", {"todo.txt": f"eggs\n{number}\n"})
    page = open_page(write_task(tmp_path / "task"), tmp_path / "rollouts")
    expect(page.locator(".rollouts summary")).to_contain_text("r0")
    last = page.locator("nav .group").last
    held = []
    page.route(f"**/groups/{last.get_attribute('data-id')}?*", lambda route: held.append(route))
    last.click()
    page.keyboard.press("r")
    while not held:
        page.wait_for_timeout(10)
    held[0].continue_()
    expect(page.locator(".rollouts summary")).to_contain_text("r2")
    page.keyboard.press("w")
    expect(page.locator("nav .chip")).to_have_text(["", "", "wrong"])
    page.keyboard.press("u")
    expect(page.locator("#tally")).to_have_text("No labels yet")
