// The organiser's door and boards. Each tap goes into the outbox. With no signal the page lists the
// taps that are waiting, and gives each board that they free the next tie that the site had ready.

import { element, makeNotice } from "../notices.js";
import { causeOf, parse } from "../pages.js";
import { keyPressedIn } from "../taps.js";
import * as outbox from "./outbox.js";
import { whenSteady } from "./steady.js";
import { flushNow, news } from "./sync.js";

const SLOW_MS = 1500;

const shelf = document.getElementById("taps");
const finder = document.querySelector("[data-finds]");

let latest = null; // the site's newest #live, until it is drawn
let receipts = 0;
let drawn = ""; // what the outbox held when it was last drawn

const all = (selector) => [...document.querySelectorAll(selector)];
const tapOf = (entry) => outbox.field(entry, "tap");
const waiting = () => outbox.ofPage().filter(({ saved }) => !saved);

// Taps

function keep(key) {
  const fields = new FormData(key.form ?? undefined);
  const [name, before] = [(fields.get("name") ?? "").trim(), waiting().map(tapOf)];
  let tap = key.name ? key.value : fields.get("tap");
  if (!name && before[before.length - 1] === tap) return;
  // The other name in a tie whose winner is still waiting here is a change of mind.
  const sameTie = tap.startsWith("won:") && tap.slice(0, -1);
  if (sameTie && before.some((each) => each.startsWith(sameTie)))
    tap = tap.replace("won", "correct");
  const label = key.dataset.words ?? key.getAttribute("aria-label") ?? key.textContent.trim();
  const about = { words: name ? `Add ${name}` : label, onward: key.dataset.then };
  const sent = new URLSearchParams({ id: outbox.newId(), tap, name });
  outbox.addFromPage(sent, { ...about, frees: key.dataset.frees });
  key.classList.add("on-its-way");
  markKeys();
  if (finder?.value) {
    finder.value = "";
    whenSteady(draw);
  }
  setTimeout(update, SLOW_MS);
  flushNow();
}

// Drawing

// The waiting taps, once the first has been waiting long enough to be worth showing.
function stuck() {
  const entries = waiting();
  return entries.length && Date.now() - entries[0].order >= SLOW_MS - 100 ? entries : [];
}

const summary = () => JSON.stringify([stuck(), outbox.ofPage().filter(({ saved }) => saved)]);

function update() {
  if (latest || summary() !== drawn) whenSteady(draw);
  else markKeys();
}

function markKeys() {
  const taps = waiting().map(tapOf);
  // One that has been answered stays marked until it is redrawn.
  for (const key of all("[name=tap], .on-its-way"))
    if (!latest) key.classList.toggle("on-its-way", taps.includes(key.value));
  // The bar shows an earlier result, which is not the one that its Undo would be meant for.
  const isBehind = taps.some((tap) => !tap.startsWith("legs:"));
  for (const key of all(".running > .latest-tap button")) key.disabled = isBehind;
}

function draw() {
  const focused = document.activeElement;
  if (latest) replaceLive();
  drawn = summary();
  markKeys();
  for (const bar of all(".running > .latest-tap")) bar.hidden = stuck().length > 0;
  moveBoardsOn(stuck());
  listTaps();
  find();
  const isTwin = (key) => (focused.id ? key.id === focused.id : key.value === focused.value);
  if (!focused.isConnected) all("#live [name=tap]").find(isTwin)?.focus({ preventScroll: true });
  document.getElementById("live").dispatchEvent(new CustomEvent("redrawn", { bubbles: true }));
}

function replaceLive() {
  const live = document.importNode(parse(latest).getElementById("live"), true);
  for (const { id } of all("#live details[id][open]"))
    live.querySelector(`#${id}`)?.setAttribute("open", "");
  document.getElementById("last-seen")?.remove();
  document.getElementById("live").replaceWith(live);
  window.htmx.process(live);
  latest = null;
}

// The site has said which taps free a board, and which ties are ready for one, in order.
function moveBoardsOn(entries) {
  for (const form of all(".called")) form.remove();
  for (const board of all(".moved-on")) board.classList.remove("moved-on");
  const boards = new Map(all("[data-on]").map((form) => [form.dataset.on, form]));
  const ready = new Map(all("[data-stands-by]").map((row) => [row.dataset.standsBy, row]));
  for (const row of ready.values()) row.hidden = false;
  const take = (tie) => {
    ready.get(tie)?.setAttribute("hidden", "");
    ready.delete(tie);
  };
  for (const entry of entries) {
    const form = boards.get(entry.frees);
    boards.delete(entry.frees);
    take(entry.frees);
    if (!form) continue;
    const [[tie, row] = []] = "closing" in form.dataset ? [] : ready;
    showCall(form.closest(".game"), entry, row);
    if (row) boards.set(tie, form);
    take(tie);
  }
  for (const list of all("#up-next"))
    list.hidden = list.previousElementSibling.hidden = !list.querySelector("li:not([hidden])");
}

function showCall(board, entry, row) {
  const call = element("form", { className: "called" });
  call.dataset.taps = "";
  const next = row ? "On next:" : "The next tie here is called when there is a signal.";
  call.append(rowFor(entry, "Undo"), element("p", { className: "quiet", textContent: next }));
  if (row) {
    const [winners, absences] = [".sides", ".buttons"].map((part) => row.querySelector(part));
    const more = element("details", { id: `absent-${entry.id}` });
    more.append(element("summary", { textContent: "Not here?" }), absences.cloneNode(true));
    call.append(winners.cloneNode(true), more);
  }
  board.querySelector(".called")?.remove();
  board.classList.add("moved-on");
  board.append(call);
}

function forget(entry) {
  outbox.remove(entry);
  whenSteady(draw);
}

function rowFor(entry, textContent) {
  const row = element("p", { className: "row", textContent: entry.words });
  const onclick = () => forget(entry);
  const key = { type: "button", className: "button small", value: entry.id, textContent, onclick };
  row.append(element("button", key));
  return row;
}

function listTaps() {
  const [entries, open] = [stuck(), document.getElementById("kept")?.open];
  for (const old of shelf.querySelectorAll("#kept, .refused")) old.remove();
  for (const entry of outbox.ofPage().filter(({ problem }) => problem)) {
    const notice = makeNotice(`${entry.words}. ${entry.problem}`, { OK: () => forget(entry) });
    notice.classList.add("refused");
    shelf.append(notice);
  }
  if (!entries.length) return;
  const list = element("details", { id: "kept", className: "notice", open });
  const cause = causeOf(entries[0].status ?? 0);
  const textContent = `${entries.length} kept on this phone, as ${cause}.`;
  list.append(element("summary", { textContent }), ...entries.map((each) => rowFor(each, "Undo")));
  shelf.prepend(list);
}

// At the door, typing narrows the squads to the names that match.
function find() {
  if (!finder) return;
  const typed = finder.value.trim().toLowerCase();
  for (const key of all("[data-name]"))
    key.hidden = !key.dataset.name.toLowerCase().includes(typed);
  for (const squad of all(".door section"))
    squad.hidden = !squad.querySelector("[data-name]:not([hidden])");
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches("[data-taps]")) return;
  event.preventDefault();
  const key = keyPressedIn(form);
  keep(key?.isConnected ? key : form.querySelector("button"));
});

// A second tap on a button whose first has just been answered is not another.
document.addEventListener("meant", ({ detail: key }) => {
  if (!key.matches(".on-its-way, :disabled")) keep(key);
});

news.addEventListener("receipt", ({ detail: { url, html, problem, onward } }) => {
  receipts += 1;
  if (url === location.pathname && html) latest = html;
  if (url === location.pathname && onward && !problem && !waiting().length) location.assign(onward);
});

document.addEventListener("htmx:beforeSend", ({ detail }) => {
  detail.requestConfig.receipts = receipts;
});

// A poll is drawn like a receipt, unless it is older than one or would close a list of choices.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const isNews = detail.shouldSwap && detail.serverResponse.includes('id="live"');
  const isOld = detail.requestConfig.receipts !== receipts;
  detail.shouldSwap = false;
  if (!isNews || isOld || document.activeElement.matches("#live select")) return;
  latest = detail.serverResponse;
  update();
});

news.addEventListener("change", update);
addEventListener("storage", update);
finder?.addEventListener("input", find);
setTimeout(update, SLOW_MS);
draw();
