// Runs on every page of a phone that is signed in or has entries waiting. It stores the coming
// cards, empties the outbox, and says what is still there. Entries go one at a time, each part's
// in order, and a card's Send last of all.

import { element } from "../notices.js";
import { ask, csrfToken, isOurPage } from "../requests.js";
import { catchUp, fetchKit, forget, kitOf, kits, restock } from "./card-cache.js";
import * as outbox from "./outbox.js";
import * as storage from "./storage.js";
import { here } from "./urls.js";

const FIRST_WAIT_MS = 30;
const LONGEST_WAIT_MS = 5000;
const NEVER_ACCEPTED = {
  400: "It does not fit this card any more.",
  404: "That match or game is no longer on the site.",
};
const PAGE_GONE = "That was not saved: its page has gone, or its code has been replaced.";

export const onTheirWay = new Set(); // the ids that htmx is sending
export const isSignedOut = (card) => Boolean(storage.read(`signed-out:${card}`));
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
  storage.askToKeep();
  const maker = entry.maker && { "Entry-Maker": entry.maker.id };
  const asPage = !entry.card && { "HX-Request": "true" };
  const answer = await ask(entry.url, {
    method: "POST",
    body: new URLSearchParams(entry.fields),
    headers: { "From-Outbox": "true", "X-CSRFToken": csrfToken(), ...maker, ...asPage },
  });
  if (!answer) return "no signal";
  return entry.card ? noteCardsAnswer(entry, answer) : notePagesAnswer(entry, answer);
}

// A refusal holds up no later entry. The page that made it, if open, hears of it in "receipt".
function notePagesAnswer(entry, { response, text }) {
  const isReceipt = response.headers.get("Entry-Received") === entry.id;
  const isOurs = !isReceipt && isOurPage(text);
  if (!isReceipt && !(isOurs && NEVER_ACCEPTED[response.status])) {
    outbox.update(entry, { status: isOurs ? response.status : 0 });
    return "not now";
  }
  const { problem, html } = isReceipt ? JSON.parse(text) : { problem: PAGE_GONE };
  if (problem) outbox.update(entry, { problem, saved: true });
  else outbox.remove(entry);
  news.dispatchEvent(new CustomEvent("receipt", { detail: { ...entry, problem, html } }));
  return "answered";
}

function noteCardsAnswer(entry, answer) {
  const { status, headers } = answer.response;
  if (status === 403) storage.write(`signed-out:${entry.card}`, true);
  else storage.erase(`signed-out:${entry.card}`);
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

// What is waiting, for pages that do not show it themselves

const paragraph = (textContent) => element("p", { textContent });
const titleOf = (card) => kitOf(card)?.title ?? "a card";
const linkTo = (card) => element("a", { href: `/cards/${card}/`, textContent: "Open that card" });

function button(textContent, action) {
  return element("button", {
    type: "button",
    className: "button wide",
    textContent,
    onclick: action,
  });
}

function ownWaiting(card, entries) {
  const words = paragraph(
    `Entries for ${titleOf(card)} are still on this phone (${entries.length}), in ${storage.appName()}. `,
  );
  if (entries.some(({ part }) => part === "send"))
    words.prepend(element("strong", { textContent: "The secretary has not got your card. " }));
  words.append(isSignedOut(card) ? "Sign in again, and they will go." : linkTo(card));
  return [words];
}

function adopt(entries) {
  for (const entry of entries) outbox.update(entry, { maker: outbox.account() });
  news.dispatchEvent(new Event("adopted"));
  showWaiting();
  flushNow();
}

function discard(entries) {
  if (confirm("Delete these entries? Nobody else has them.")) entries.forEach(outbox.remove);
  showWaiting();
}

function othersWaiting(card, entries) {
  const makers = [...new Set(entries.map(({ maker }) => maker.name))].join(" and ");
  const words = paragraph(
    `Entries by ${makers} for ${titleOf(card)} are still on this phone (${entries.length}). ` +
      "They go when their maker signs in here again.",
  );
  const fold = element("details", { id: `set-aside-${card}` });
  fold.append(
    element("summary", { textContent: "They cannot sign in here" }),
    // Only someone who may fill in the card has it open.
    card === here()?.card ? button("Send them in my name", () => adopt(entries)) : linkTo(card),
    button("Delete them", () => discard(entries)),
  );
  return [words, fold];
}

function byCard(entries, describe) {
  const cards = new Set(entries.map(({ card }) => card));
  const entriesOf = (card) => entries.filter((entry) => entry.card === card);
  return [...cards].flatMap((card) => describe(card, entriesOf(card)));
}

function pagesWaiting(entries) {
  const waiting = entries.filter(({ saved }) => !saved);
  const lines = [...new Map(waiting.map((entry) => [entry.part, entry])).values()];
  const stillHere = ({ part, title, url }) => {
    const count = waiting.filter((entry) => entry.part === part).length;
    const words = paragraph(`Entries for ${title} are still on this phone (${count}). `);
    words.append(element("a", { href: url, textContent: "Open that page" }));
    return words;
  };
  const refused = (entry) => [
    paragraph(`${entry.title}: “${entry.words}”. ${entry.problem}`),
    button("OK", () => {
      outbox.remove(entry);
      showWaiting();
    }),
  ];
  return [...lines.map(stillHere), ...entries.filter(({ saved }) => saved).flatMap(refused)];
}

function showWaiting() {
  const own = outbox.all();
  const elsewhere = own.filter(({ card, saved }) => card && !saved && card !== here()?.card);
  const parts = [
    ...byCard(elsewhere, ownWaiting),
    ...byCard(outbox.setAside(), othersWaiting),
    ...pagesWaiting(own.filter(({ card, part }) => !card && part !== outbox.partOfPage())),
  ];
  const notice = element("div", { id: "waiting", className: "notice bad" });
  notice.append(...parts);
  const old = document.getElementById("waiting");
  if (old?.textContent === notice.textContent) return;
  old?.remove();
  if (parts.length) document.querySelector("main").prepend(notice);
}

// For a page that has just come from the site.
export function noteAccount() {
  const { account: id, accountName: name } = document.body.dataset;
  if (!id || id === outbox.account()?.id) return;
  outbox.signIn({ id, name });
  for (const kit of kits()) storage.erase(`signed-out:${kit.id}`);
}

noteAccount();
showWaiting();
news.addEventListener("change", showWaiting);
document.addEventListener("redrawn", showWaiting);

// Old iPhones have no Background Sync, so every chance to send is taken.
flushNow();
addEventListener("online", flushNow);
document.addEventListener("visibilitychange", () => document.hidden || flushNow());
addEventListener("beforeunload", (event) => {
  if (storage.isForgetful() && outbox.everyones().length) event.preventDefault();
});
document.addEventListener("submit", ({ target }) => "signOut" in target.dataset && forget());

if (document.body.dataset.cards) restock(document.body.dataset.cards);
navigator.serviceWorker?.ready.then(({ active }) => active.postMessage("store the card pages"));
