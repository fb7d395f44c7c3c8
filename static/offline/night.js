// The organiser's taps on a competition night. Each is stored on the phone first, and they are
// sent in order until the site acknowledges them, so a weak signal or a reload loses none.

import { element, makeNotice } from "../notices.js";
import { causeOf, parse } from "../pages.js";
import { ask, csrfToken, isOurPage } from "../requests.js";
import { keyPressedIn } from "../taps.js";
import { askToKeep, erase, readAll, write } from "./storage.js";

const RETRY_MS = 4000;
const PATIENCE_MS = 12000;
const CLICK_FOLLOWS_MS = 100;
const LONGEST_PRESS_MS = 10000;

const shelf = document.getElementById("taps");
const prefix = `night:${shelf.dataset.night}:`;
const finder = document.querySelector("[data-finds]");

let isSending = false;
let trouble = ""; // why the oldest tap has not gone
let press = null; // settles when the finger that is down has made its tap

const waiting = () => readAll(prefix).sort((one, other) => one.number - other.number);

// Plain HTTP has no crypto.randomUUID.
function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

function keep(form, key) {
  const fields = new FormData(form);
  const [name, before] = [(fields.get("name") ?? "").trim(), waiting()];
  let tap = key.name ? key.value : fields.get("tap");
  if (before.length && !name && before[before.length - 1].tap === tap) return;
  // The other name in a tie whose winner is still waiting here is a change of mind.
  const sameTie = tap.startsWith("won:") && tap.slice(0, -1);
  if (sameTie && before.some((each) => each.tap.startsWith(sameTie)))
    tap = tap.replace("won", "correct");
  const label = key.dataset.words ?? key.getAttribute("aria-label") ?? key.textContent.trim();
  const entry = {
    id: newId(),
    number: Math.max(0, ...before.map((each) => each.number)) + 1,
    words: name ? `Add ${name}` : label,
    onward: key.dataset.then,
    tap,
    name,
  };
  askToKeep();
  write(prefix + entry.id, entry);
}

async function sendAll() {
  if (isSending) return;
  isSending = true;
  for (let [entry] = waiting(); entry; [entry] = waiting()) {
    trouble = await send(entry);
    show();
    if (trouble) break;
  }
  isSending = false;
}

// Gives the reason if the site did not acknowledge it. A pub's wifi can answer 200 too.
async function send({ id, tap, name, words, onward }) {
  const answer = await ask(location.pathname, {
    method: "POST",
    headers: { "From-Outbox": "1" },
    body: new URLSearchParams({ page: id, tap, name, csrfmiddlewaretoken: csrfToken() }),
    within: PATIENCE_MS,
  });
  const isJson = answer?.response.headers.get("Content-Type") === "application/json";
  const receipt = isJson && JSON.parse(answer.text);
  if (receipt?.received !== id)
    return causeOf(answer && isOurPage(answer.text) ? answer.response.status : 0);
  erase(prefix + id);
  if (receipt.problem) shelf.append(makeNotice(`${words}. ${receipt.problem}`, { OK: () => {} }));
  else if (onward && !waiting().length) location.assign(onward);
  await press; // a button that is replaced under a finger is never clicked
  redraw(receipt.html);
  return "";
}

function redraw(html) {
  const live = document.importNode(parse(html).getElementById("live"), true);
  const focused = document.activeElement?.closest("#live [name=tap]")?.value;
  document.getElementById("live").replaceWith(live);
  [...live.querySelectorAll("[name=tap]")]
    .find((key) => key.value === focused)
    ?.focus({ preventScroll: true });
  window.htmx.process(live);
  live.dispatchEvent(new CustomEvent("redrawn", { bubbles: true }));
}

// Marks the buttons whose taps are on their way and, if they are stuck, lists them.
function show() {
  const entries = waiting();
  const taps = new Set(entries.map((each) => each.tap));
  for (const key of document.querySelectorAll("#live [name=tap]"))
    key.classList.toggle("on-its-way", taps.has(key.value));
  // The bar still shows an earlier result, which is not the one that its Undo would be meant for.
  for (const key of document.querySelectorAll(".running > .latest-tap button"))
    key.disabled = entries.length > 0;
  find();
  const listing = entries.length && trouble ? trouble + entries.map((each) => each.id) : "";
  const shown = document.getElementById("waiting");
  if (shown?.dataset.listing === listing) return;
  shown?.remove();
  if (listing) shelf.prepend(waitingList(entries, listing));
}

function waitingList(entries, listing) {
  const list = element("details", { id: "waiting", className: "notice" });
  list.dataset.listing = listing;
  const summary = `${entries.length} kept on this phone, as ${trouble}. Carry on.`;
  list.append(element("summary", { textContent: summary }));
  for (const { id, words } of entries) {
    const row = element("p", { className: "row", textContent: words });
    const cancel = element("button", { className: "button small", textContent: "Cancel" });
    cancel.addEventListener("click", () => {
      erase(prefix + id);
      show();
    });
    row.append(cancel);
    list.append(row);
  }
  return list;
}

// At the door, typing narrows the squads to the names that match.
function find() {
  if (!finder) return;
  const typed = finder.value.trim().toLowerCase();
  for (const key of document.querySelectorAll("[data-name]"))
    key.hidden = !key.dataset.name.toLowerCase().includes(typed);
  for (const squad of document.querySelectorAll(".door section"))
    squad.hidden = !squad.querySelector("[data-name]:not([hidden])");
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches("[data-taps]")) return;
  event.preventDefault();
  keep(form, keyPressedIn(form) ?? form.querySelector("button"));
  if (finder) finder.value = "";
  show();
  sendAll();
});

document.addEventListener("pointerdown", () => {
  press = new Promise((done) => {
    for (const lifted of ["pointerup", "pointercancel"])
      document.addEventListener(lifted, () => setTimeout(done, CLICK_FOLLOWS_MS), { once: true });
    setTimeout(done, LONGEST_PRESS_MS);
  });
});

// News from another phone must not close a list that is being chosen from.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (isSending || document.activeElement?.matches("#live select")) detail.shouldSwap = false;
});

finder?.addEventListener("input", find);
document.addEventListener("htmx:afterSwap", show);
document.addEventListener("visibilitychange", sendAll);
addEventListener("online", sendAll);
setInterval(sendAll, RETRY_MS);
show();
sendAll();
