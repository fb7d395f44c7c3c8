// Entries that the server has not yet acknowledged. Each is a form's fields, under a key of its own
// so that two tabs cannot overwrite each other. This shape is stored: add to it, never change it.
//
//   { id, order, card, part, url, fields: [[name, value], ...], saved, problem, maker }
//
// An entry is its maker's: while someone else is signed in it is set aside, neither shown nor sent.
//
// One made on a page that is no card, such as a night's, has no `card` or `maker`. It has its
// page's `title` and its own `words`. Once `saved`, it is kept only until any `problem` is read.

import * as storage from "./storage.js";
import { placeOf } from "./urls.js";

const PREFIX = "outbox:";

// Whoever was last signed in on this phone, as { id, name }.
export const account = () => storage.read("account");

// Release 0.1.0 recorded no maker.
const isOwn = ({ maker }) => !maker || maker.id === account()?.id;

export const everyones = () => storage.readAll(PREFIX).sort((a, b) => a.order - b.order);
export const all = () => everyones().filter(isOwn);
export const setAside = () => everyones().filter((entry) => !isOwn(entry));
export const find = (id) => storage.read(PREFIX + id);
export const field = (entry, name) => new URLSearchParams(entry.fields).get(name);
export const remove = (entry) => storage.erase(PREFIX + entry.id);

export function signIn(who) {
  storage.write("account", who);
  setAside()
    .filter(({ saved }) => saved)
    .forEach(remove);
}

export function entriesOf(card, part) {
  return all().filter((entry) => entry.card === card && (!part || entry.part === part));
}

// The entries of each part that has nothing more waiting.
export function spent(card) {
  const entries = entriesOf(card);
  const waiting = entries.filter(({ saved }) => !saved).map(({ part }) => part);
  return entries.filter(({ part }) => !waiting.includes(part));
}

// Plain HTTP has no crypto.randomUUID.
export function newId() {
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  const hex = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return hex.replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

function store(fields, about) {
  const order = Math.max(Date.now(), ...everyones().map((entry) => entry.order + 1));
  const entry = { id: fields.get("id"), order, fields: [...fields], ...about };
  storage.write(PREFIX + entry.id, entry);
  return entry;
}

export function add(address, fields) {
  const { card, part, url } = placeOf(address);
  return store(fields, { card, part, url, maker: account() });
}

// Pages that name the same part share one line of entries.
export const partOfPage = () => document.querySelector("[data-keep-page]")?.dataset.keepPage;
export const ofPage = () => all().filter(({ card, part }) => !card && part === partOfPage());

export function addFromPage(fields, about) {
  const [title] = document.title.split(" · ");
  return store(fields, { part: partOfPage(), url: location.pathname, title, ...about });
}

export function update(entry, changes) {
  const current = find(entry.id);
  if (current) storage.write(PREFIX + entry.id, { ...current, ...changes });
}

// A refused entry was never stored, so the mended one can take its id and its place in the line.
// A change to an earlier entry (`fix`) must stay one, or it would count beside that entry.
export function mend(entry, fields) {
  for (const name of ["id", "follows", "fix"]) fields.set(name, field(entry, name) ?? "");
  update(entry, { fields: [...fields], problem: null });
}

export const after = (entry) =>
  entriesOf(entry.card, entry.part).filter(({ order }) => order > entry.order);

// The Undo, further on in the outbox, that was meant for this entry.
export function undoOf(entry) {
  let above = 0;
  for (const later of after(entry)) {
    above += field(later, "pad") === "undo" ? -1 : 1;
    if (above < 0) return later;
  }
  return null;
}

export function discard(entry) {
  // Left behind, its Undo would take back the entry before.
  const dropped = [entry, undoOf(entry)].filter(Boolean);
  for (const gone of dropped) {
    const follows = field(find(gone.id), "follows") ?? "";
    for (const next of entriesOf(gone.card, gone.part)) {
      const fields = new URLSearchParams(next.fields);
      if (fields.get("follows") !== gone.id) continue;
      fields.set("follows", follows);
      update(next, { fields: [...fields] });
    }
    remove(gone);
  }
}
