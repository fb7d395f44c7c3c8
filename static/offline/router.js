// Runs a card's pages, and chooses for each tap between the server's screens and the phone's own.
// The phone takes over when an answer is slow or entries are waiting, and hands back in a quiet
// moment once they have gone.

import { showNoticeAt } from "../notices.js";
import { parse, replacePage, startReading, visit } from "../pages.js";
import { stopPolling } from "../polls.js";
import { ask } from "../requests.js";
import { keyPressedIn, nameOf } from "../taps.js";
import { readCard } from "./card.js";
import {
  fetchKit,
  isGone,
  isTonight,
  kitOf,
  kits,
  noteOpened,
  rememberPage,
} from "./card-cache.js";
import * as outbox from "./outbox.js";
import { enter, settleRefusal } from "./pads.js";
import { drawOwn, isOwnScreen, isTyping } from "./renderer.js";
import * as storage from "./storage.js";
import { flushNow, isSending, isSignedOut, news, noteAccount, onTheirWay, tidy } from "./sync.js";
import { bind } from "./template.js";
import { addressAfter, here, isOfACard, placeOf } from "./urls.js";

const SLOW_MS = 2000;
const QUIET_MS = 2000;
const SIGN_IN_LINK = /^\/(sign-in\/.{20}|cards\/mark\/)/;

const requests = new Set(); // htmx's, until they are answered
let patience = SLOW_MS; // none, while the site is known to be slow
let lastTouch = 0;
let journey = 0;

// Taking over, and handing back

function canDraw(place) {
  const kit = place && kitOf(place.card);
  if (!kit?.screens[place.screen]) return false;
  return !place.game || kit.games.some(({ number }) => number === place.game);
}

const hasEntries = (place) => outbox.entriesOf(place.card, place.part).length > 0;

function takeOver(address = location.href) {
  journey += 1;
  history.replaceState(null, "", address);
  drawOwn();
  // Their answers are for a screen that has gone. The outbox sends each entry again.
  for (const request of [...requests]) request.abort();
  onTheirWay.clear();
  flushNow();
}

async function serversPage(address, within) {
  const askedAt = Date.now();
  const answer = await ask(address, { within });
  if (answer) patience = Date.now() - askedAt < SLOW_MS ? SLOW_MS : 0;
  const isIt =
    answer?.response.ok && !answer.response.redirected && answer.text.includes("data-remember");
  return isIt ? answer.text : null;
}

function drawServers(html) {
  const page = parse(html);
  // The page that stands in when there is no signal does not say who is signed in.
  Object.assign(document.body.dataset, page.body.dataset);
  noteAccount();
  replacePage(page);
  rememberPage(here().card);
}

async function go(address, { push }) {
  journey += 1;
  const [place, thisJourney] = [placeOf(address), journey];
  document.body.classList.add("htmx-request");
  // An entry still on its way is safest with the phone's own screens, which keep track of it.
  const staysOwn = isOwnScreen() || onTheirWay.size || hasEntries(place);
  const html = staysOwn ? null : await serversPage(address, patience);
  document.body.classList.remove("htmx-request");
  if (thisJourney !== journey) return;
  if (push) history.pushState(null, "", address);
  if (html && !hasEntries(place)) drawServers(html);
  else takeOver(address);
  startReading();
  document.querySelector("[data-keep-in-view]")?.scrollIntoView({ block: "nearest" });
}

function isQuiet() {
  const isChoosing = document.querySelector("main details[open], .switch-input:checked");
  const isMidway = isChoosing || isTyping() || /mend|lightest/.test(location.search);
  return isOwnScreen() && Date.now() - lastTouch > QUIET_MS && !hasEntries(here()) && !isMidway;
}

function saySaved() {
  const state = document.querySelector("[data-save-state]:empty");
  if (!document.querySelector(".disagreement")) state?.append("✓ Saved");
}

async function handBack(card) {
  const [address, touched] = [location.href, lastTouch];
  const html = isQuiet() && (await serversPage(address));
  if (html && isQuiet() && address === location.href && touched === lastTouch) {
    drawServers(html);
    saySaved();
  } else if (!isSending() && (await fetchKit(card))) {
    news.dispatchEvent(new Event("change")); // while sending, each answer brings the news
  }
  await tidy(card);
}

async function keepTryingToHandBack() {
  if (isOwnScreen() && !document.hidden) {
    if (isGone(here().card)) stopPolling();
    else await handBack(here().card);
  }
  setTimeout(keepTryingToHandBack, QUIET_MS);
}

// The server's screens

// An entry goes into the outbox before htmx sends it, and leaves when its answer is on the screen.
function watch({ detail: { xhr, requestConfig: request, elt } }) {
  const place = placeOf(request.path);
  const fields = new URLSearchParams(request.formData);
  const isEntry = request.verb === "post" && fields.has("id") && fields.get("pad") !== "dispute";
  const isStep = request.verb === "get" && elt.matches("a");
  requests.add(xhr);
  xhr.addEventListener("loadend", () => requests.delete(xhr));
  if (!place || !canDraw(here()) || !(isEntry || isStep)) return;

  for (const name of ["csrfmiddlewaretoken", "shown"]) fields.delete(name);
  const entry = isEntry && outbox.add(request.path, fields);
  if (entry) onTheirWay.add(entry.id);
  const after = isStep ? request.path : addressAfter(fields, kitOf(place.card), here());
  const from = location.pathname;
  const giveUp = () => (isOwnScreen() || location.pathname !== from ? flushNow() : takeOver(after));
  const timer = setTimeout(giveUp, patience);
  request.isAnswered = () =>
    entry ? xhr.getResponseHeader("Entry-Received") === entry.id : xhr.status === 200;
  // Before htmx sees the answer, as it may leave the page.
  xhr.addEventListener("readystatechange", () => {
    if (xhr.readyState !== XMLHttpRequest.DONE) return;
    clearTimeout(timer);
    if (entry) onTheirWay.delete(entry.id);
    if (!request.isAnswered()) setTimeout(giveUp);
    else if (entry && xhr.status === 200) outbox.update(entry, { saved: true });
    else if (entry) outbox.remove(entry); // the screen shows why, with what was typed
  });
}

// Taps

function onSubmit(event) {
  const form = event.target;
  if (event.defaultPrevented || !form.dataset.pad) return;
  event.preventDefault();
  enter(form, keyPressedIn(form));
}

function onClick(event) {
  if (event.defaultPrevented || event.metaKey || event.ctrlKey) return;
  const answer = event.target.closest("[data-retry], [data-discard]");
  if (answer) return settleRefusal(answer.dataset);
  const link = event.target.closest("a[href]:not([type], [download], [target])");
  if (link?.origin !== location.origin || (link.matches("[hx-get]") && !isOwnScreen())) return;
  const failure = `“${nameOf(link)}” did not open`;
  if (canDraw(placeOf(link.href))) {
    go(link.href, { push: link.pathname !== location.pathname });
  } else if (link.getAttribute("href").startsWith("#")) {
    return;
  } else if (isOfACard(link.pathname)) {
    visit(link.href, { key: link, failure });
  } else if (navigator.onLine || navigator.serviceWorker?.controller) {
    return; // a service worker has a page of its own for no signal
  } else {
    showNoticeAt(link, `${failure}: there is no signal.`);
  }
  event.preventDefault();
}

function followOtherTabs() {
  if (isOwnScreen()) drawOwn({ quiet: true });
  else if (canDraw(here()) && hasEntries(here()) && !onTheirWay.size) takeOver();
}

function onBackButton(event) {
  if (!canDraw(here())) return;
  event.stopImmediatePropagation(); // or the page would reload, which needs a signal
  go(location.href, { push: false });
}

// Opening a page

function isBegun(kit) {
  const { sent, entries, games } = readCard(kit);
  return entries.length || (!sent && games.some(({ events }) => events.length));
}

// As the captain's link does with a signal: tonight's card, else the one in progress.
function likeliestCard() {
  const tonight = kits().filter(isTonight);
  return tonight.find(isBegun) ?? tonight[0] ?? kits().find(isBegun);
}

// The service worker shows this page in place of any that it cannot fetch.
function fillNoSignalPage(page) {
  // The link that this phone signed in with stands for its card, unless it must sign in again.
  const path = location.pathname;
  const isOwnLink = SIGN_IN_LINK.test(path) && path.endsWith(storage.read("link") ?? "");
  const linked = (isOwnLink || path === "/me/") && likeliestCard();
  if (linked && !isSignedOut(linked.id)) history.replaceState(null, "", linked.url);
  const byDate = (a, b) => (a.night?.[0] > b.night?.[0] ? 1 : -1);
  bind(page, { cards: kits().sort(byDate) });
}

function arrive() {
  const noSignal = document.querySelector("[data-no-signal]");
  if (noSignal) fillNoSignalPage(noSignal);
  const place = here();
  if (!place) return;
  noteOpened(place.card);
  rememberPage(place.card);
  if (canDraw(place) && (noSignal || hasEntries(place))) drawOwn();
  fetchKit(place.card);
}

document.addEventListener("click", onClick);
document.addEventListener("submit", onSubmit);
addEventListener("popstate", onBackButton, true);
for (const type of ["click", "pointerdown", "keydown"]) {
  document.addEventListener(type, () => {
    lastTouch = Date.now();
  });
}

document.addEventListener("htmx:beforeSend", watch);
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.requestConfig?.isAnswered?.() === false) detail.shouldSwap = false;
});
document.addEventListener("htmx:afterSettle", () => here() && rememberPage(here().card));

news.addEventListener("change", () => isOwnScreen() && drawOwn({ quiet: true }));
news.addEventListener("adopted", followOtherTabs);
addEventListener("storage", followOtherTabs);
document.addEventListener("visibilitychange", followOtherTabs);
document.addEventListener("visited", arrive);

arrive();
setTimeout(keepTryingToHandBack, QUIET_MS);
