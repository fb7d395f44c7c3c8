// The cards that this phone can draw by itself: each one's kit, and its parts as last seen.

import { ask, isOurPage } from "../requests.js";
import * as outbox from "./outbox.js";
import * as storage from "./storage.js";
import { here } from "./urls.js";

const DAY_MS = 24 * 60 * 60 * 1000;
// Cards that can wait come one at a time, leaving a weak signal to the page and its taps.
const BETWEEN_KITS_MS = 10000;

const missing = new Set(); // addresses that the site no longer has

const kitAddress = (card) => `/cards/${card}/kit/`;

export const isGone = (card) => missing.has(kitAddress(card));
export const kitOf = (card) => storage.read(`kit:${card}`);
export const kits = () => storage.readAll("kit:");
export const stateOf = (card) => storage.read(`state:${card}`) ?? {};

export function isTonight({ night }) {
  const [from, to] = (night ?? []).map(Date.parse);
  return from <= Date.now() && Date.now() < to;
}

// A part stays as it is while it has entries in the outbox: they are shown on top of it, and a
// newer copy might hold some of them already.
function remember(card, parts) {
  const state = stateOf(card);
  const busy = outbox.entriesOf(card).map((entry) => entry.part);
  for (const [key, part] of Object.entries(parts)) {
    if (!state[key] || (!busy.includes(key) && state[key].at <= part.at)) state[key] = part;
  }
  storage.write(`state:${card}`, state);
}

// For parts that were read after every saved entry. Once a part has nothing more waiting, the
// server's copy takes over from those entries.
export function catchUp(card, parts) {
  for (const entry of outbox.spent(card)) if (entry.part in parts) outbox.remove(entry);
  remember(card, parts);
}

export function rememberPage(card) {
  for (const holder of document.querySelectorAll("[data-remember]")) {
    catchUp(card, JSON.parse(holder.textContent));
    holder.remove();
  }
}

async function fetchData(address, query = "") {
  const answer = await ask(address + query);
  if (answer?.response.status === 404 && isOurPage(answer.text)) missing.add(address);
  const isData = answer?.response.headers.get("Content-Type") === "application/json";
  return isData ? JSON.parse(answer.text) : null;
}

// Gives the card's parts, if there was anything new.
export async function fetchKit(card, { always = false } = {}) {
  const seen = always ? "" : (kitOf(card)?.version ?? "");
  const fetched = await fetchData(kitAddress(card), `?seen=${seen}`);
  if (!fetched) return null;
  const { state, ...kit } = fetched;
  remember(card, state);
  storage.write(`kit:${card}`, kit);
  return state;
}

export const noteOpened = (card) => storage.write(`opened:${card}`, Date.now());

export async function restock(address) {
  const wanted = (await fetchData(address))?.cards;
  if (!wanted) return;
  const inUse = kits().filter(({ id }) => Date.now() - storage.read(`opened:${id}`) < DAY_MS);
  forget([...wanted, ...inUse].map(({ id }) => id));
  for (const { id, version, soon } of wanted) {
    // The card that is open fetches its own.
    if (id === here()?.card || kitOf(id)?.version === version) continue;
    if (!soon) await new Promise((resolve) => setTimeout(resolve, BETWEEN_KITS_MS));
    await fetchKit(id);
  }
}

export function forget(except = []) {
  const needed = [...except, ...outbox.everyones().map(({ card }) => card)];
  for (const { id } of kits()) {
    if (needed.includes(id)) continue;
    for (const kind of ["kit", "state", "opened", "signed-out"]) storage.erase(`${kind}:${id}`);
  }
}
