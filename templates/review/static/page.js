// The server renders all that an agent wrote, escaped. This script only moves those fragments about.

const $ = (selector, within = document) => within.querySelector(selector);
const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];
const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

const rows = $$("nav .group");
const dialog = $("dialog");
const fragments = new Map();
const answers = {};
let progress = JSON.parse(document.body.dataset.progress);
// The row that is selected, and the same row once its group is on the screen.
let current = null;
let shown = null;
let previews = 0;
let queue = Promise.resolve();
let noticeTimer;

async function ask(path, body) {
  const headers = { "Content-Type": "application/json" };
  const options = body && { method: "POST", headers, body: JSON.stringify(body) };
  const response = await fetch(path + location.search, options).catch(() => {
    throw new Error("reac review has stopped. Start it again, and open the new address.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

// Keys may come faster than labels are written, and must take effect in their order.
function inTurn(action) {
  queue = queue.then(action).catch((error) => notify(error.message, true));
}

function notify(text, isBad = false) {
  const notice = $("#notice");
  notice.textContent = text;
  notice.className = isBad ? "bad" : "";
  notice.hidden = false;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (notice.hidden = true), isBad ? 15000 : 6000);
}

function paragraph(className, textContent) {
  return Object.assign(document.createElement("p"), { className, textContent });
}

// Groups

function fragmentOf(row) {
  const { id } = row.dataset;
  if (!fragments.has(id)) {
    const fragment = ask(`/groups/${id}`).then((response) => response.text());
    fragment.catch(() => fragments.delete(id));
    fragments.set(id, fragment);
    if (fragments.size > 30) fragments.delete(fragments.keys().next().value);
  }
  return fragments.get(id);
}

async function select(row) {
  if (!row) return;
  current?.removeAttribute("aria-current");
  current = row;
  row.setAttribute("aria-current", "true");
  row.scrollIntoView({ block: "nearest" });
  history.replaceState(null, "", row.hash);
  const detail = $("#detail");
  detail.setAttribute("aria-busy", "true");
  shown = null;
  try {
    const html = await fragmentOf(row);
    if (current !== row) return;
    detail.innerHTML = html;
    shown = row;
  } catch (error) {
    if (current !== row) return;
    detail.replaceChildren(paragraph("refusal", error.message));
  }
  detail.removeAttribute("aria-busy");
  showLabels();
  revealDifferences();
  // Fetched now, so that it shows at once after a label.
  const next = neighbour(1);
  if (next) fragmentOf(next);
}

function neighbour(step) {
  const listed = $$("nav .group");
  return listed[listed.indexOf(current) + step];
}

function nextSection() {
  const firsts = $$("nav .group:first-of-type");
  const at = firsts.findIndex((row) => row.parentElement === current.parentElement);
  select(firsts[(at + 1) % firsts.length]);
}

function sortRows() {
  const ordered = [...rows];
  if ($("#by-size").checked) ordered.sort((a, b) => b.dataset.size - a.dataset.size);
  for (const row of ordered) row.parentElement.append(row);
  current?.scrollIntoView({ block: "nearest" });
}

function rowOf(id) {
  return rows.find((row) => row.dataset.id === id);
}

function revealDifferences() {
  for (const box of $$("#detail .scroll")) {
    const cell = $("td.differs", box) ?? $("td.changed", box);
    if (cell) box.scrollLeft = cell.offsetLeft + cell.offsetWidth - box.clientWidth + 8;
  }
}

// Labels

function showLabels() {
  let labelled = 0;
  let disputed = 0;
  for (const row of rows) {
    const label = progress.labels[row.dataset.id];
    const isDisputed = Boolean(label) && label !== row.dataset.verdict;
    const chip = $(".chip", row);
    chip.className = `chip ${label ?? ""} ${isDisputed ? "disputed" : ""}`;
    chip.textContent = { pass: "right", fail: "wrong" }[label] ?? "";
    labelled += label ? 1 : 0;
    disputed += isDisputed ? Number(row.dataset.size) : 0;
  }
  const against = disputed ? `; the task is wrong about ${counted(disputed, "rollout")}` : "";
  $("#tally").textContent = labelled ? counted(labelled, "label") + against : "No labels yet";
  $("#undo").disabled = !progress.can_undo;
  for (const button of $$("[data-label]")) {
    button.setAttribute("aria-pressed", progress.labels[shown?.dataset.id] === button.dataset.label);
  }
}

// While a group loads, the last one is still on the screen, so no label is taken.
function label(verdict) {
  const row = shown;
  if (!row) return;
  if (verdict) select(neighbour(1));
  inTurn(async () => {
    try {
      progress = await (await ask(`/groups/${row.dataset.id}/label`, { verdict })).json();
    } catch (error) {
      select(row);
      throw error;
    }
    showLabels();
    if (progress.warnings.length) notify(progress.warnings.join("\n"), true);
  });
}

function undo() {
  inTurn(async () => {
    progress = await (await ask("/undo", {})).json();
    showLabels();
    select(rowOf(progress.group));
  });
}

// Refining

async function loadQuestions() {
  $("#questions").innerHTML = await (await ask("/questions")).text();
  const count = $$("#questions fieldset").length;
  $("#ask").textContent = counted(count, "open question");
  $("#ask").hidden = !count;
}

function preview() {
  const number = ++previews;
  if (!dialog.open) dialog.showModal();
  $("#apply").disabled = true;
  $("#preview").replaceChildren(paragraph("empty", "Refining, and grading every rollout again…"));
  inTurn(async () => {
    if (number !== previews) return;
    try {
      const html = await (await ask("/preview", { answers })).text();
      if (number !== previews) return;
      $("#preview").innerHTML = html;
      $("#apply").disabled = !$("[data-ticket]");
    } catch (error) {
      $("#preview").replaceChildren(paragraph("refusal", error.message));
    }
  });
}

function apply() {
  if ($("#apply").disabled) return;
  $("#apply").disabled = true;
  const flips = $$(".flips h3").map((heading) => heading.textContent.replace("would now", "changed to"));
  const { ticket } = $("[data-ticket]").dataset;
  $("#preview").replaceChildren(paragraph("empty", "Writing task.json, and grouping the rollouts again…"));
  inTurn(async () => {
    try {
      await ask("/apply", { ticket });
      sessionStorage.setItem("notice", `task.json was refined: ${flips.join(", and ")}.`);
      location.reload();
    } catch (error) {
      $("#preview").replaceChildren(paragraph("refusal", error.message));
    }
  });
}

// Keys and clicks

const moves = { j: 1, ArrowDown: 1, k: -1, ArrowUp: -1 };
const actions = {
  r: () => label("pass"),
  w: () => label("fail"),
  x: () => label(null),
  u: undo,
  p: preview,
  n: nextSection,
  s: () => $("#by-size").click(),
};

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const action = (dialog.open ? { a: apply } : actions)[event.key];
  if (!dialog.open && event.key in moves) {
    event.preventDefault();
    select(neighbour(moves[event.key]));
  } else if (action) {
    event.preventDefault();
    // A key that is held down would label groups that nobody has seen.
    if (!event.repeat) action();
  }
});

$("#detail").addEventListener("click", (event) => {
  const button = event.target.closest("[data-label]");
  if (button) label(button.getAttribute("aria-pressed") === "true" ? null : button.dataset.label);
});
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  if (!link) return;
  event.preventDefault();
  dialog.close();
  select(rowOf(link.hash.slice(1)));
});
// A click on the option that is chosen already confirms it, which no change event would tell.
$("#questions").addEventListener("click", (event) => {
  if (event.target.type !== "radio") return;
  answers[event.target.name] = event.target.value;
  preview();
});
$("#by-size").addEventListener("change", sortRows);
$("#undo").addEventListener("click", undo);
$("#ask").addEventListener("click", preview);
$("#refine").addEventListener("click", preview);
$("#apply").addEventListener("click", apply);
$("#close").addEventListener("click", () => dialog.close());

if (sessionStorage.getItem("notice")) notify(sessionStorage.getItem("notice"));
sessionStorage.removeItem("notice");
showLabels();
await select(rowOf(location.hash.slice(1)) ?? rows[0]);
await loadQuestions().catch((error) => $("#questions").replaceChildren(paragraph("warning", error.message)));
