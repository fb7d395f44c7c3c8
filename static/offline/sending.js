// Empties the outbox: one entry at a time, each part's in order, and a card's Send last of all.

import * as outbox from "./outbox.js";
import { ask, csrfToken } from "./requests.js";
import { catchUp, fetchKit } from "./stock.js";
import * as store from "./store.js";

const FIRST_WAIT_MS = 30;
const LONGEST_WAIT_MS = 5000;
const NEVER_ACCEPTED = {
  400: "It does not fit this card any more.",
  404: "That match or game is no longer on the site.",
};

export const onTheirWay = new Set(); // the ids that htmx is sending
export const isSignedOut = (card) => Boolean(store.read(`signed-out:${card}`));
export const news = new EventTarget();
let running = false;
let wait = FIRST_WAIT_MS;
let timer;

export const isSending = () => running;

function nextEntry(passed) {
  const ahead = [];
  for (const entry of outbox.all().filter((each) => !each.saved)) {
    const holdsItUp = (each) =>
      each.card === entry.card && [each.part, "send"].includes(entry.part);
    const free = !entry.problem && !onTheirWay.has(entry.id) && !passed.has(entry.id);
    if (free && !ahead.some(holdsItUp)) return entry;
    ahead.push(entry);
  }
  return null;
}

// Nobody need hear of a mistake already undone or typed again, or of a Send that was not needed.
function isPastCaring(entry, state) {
  const pads = [entry, ...outbox.after(entry)].map((each) => outbox.field(each, "pad"));
  const isRetyped = pads.length > 1 && pads.every((pad) => pad === "score");
  return isRetyped || outbox.undoOf(entry) || (entry.part === "send" && state.send.sent);
}

async function send(entry) {
  const answer = await ask(entry.url, {
    method: "POST",
    body: new URLSearchParams(entry.fields),
    headers: { "From-Outbox": "true", "X-CSRFToken": csrfToken() },
  });
  if (!answer) return "no signal";
  const { status, headers } = answer.response;
  if (status === 403) store.write(`signed-out:${entry.card}`, true);
  else store.erase(`signed-out:${entry.card}`);
  if (status === 200 && headers.get("Entry-Received") === entry.id) {
    const { problem, state } = JSON.parse(answer.text);
    outbox.update(entry, problem ? { problem } : { saved: true });
    if (problem && isPastCaring(entry, state)) outbox.discard(entry);
    catchUp(entry.card, state);
    return "answered";
  }
  if (!NEVER_ACCEPTED[status]) return "not now";
  outbox.update(entry, { problem: NEVER_ACCEPTED[status] });
  return "answered";
}

async function flush() {
  if (running) return;
  running = true;
  clearTimeout(timer);
  const passed = new Set();
  try {
    for (let entry = nextEntry(passed); entry; entry = nextEntry(passed)) {
      const outcome = await send(entry);
      if (outcome === "no signal") break;
      if (outcome === "answered") wait = FIRST_WAIT_MS;
      else passed.add(entry.id);
      news.dispatchEvent(new Event("change"));
    }
  } finally {
    running = false;
    if (nextEntry(new Set())) timer = setTimeout(flush, wait);
    wait = Math.min(1.5 * wait, LONGEST_WAIT_MS);
  }
}

export function flushNow() {
  wait = FIRST_WAIT_MS;
  return flush();
}

// Saved entries are left behind if no answer brings their part: say, its last was discarded.
export async function tidy(card) {
  if (!outbox.spent(card).length) return;
  const state = await fetchKit(card, { always: true });
  if (state) catchUp(card, state);
}
