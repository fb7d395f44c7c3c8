// On every page of a phone that is signed in or has entries waiting: store cards, send entries.

import { element } from "../notices.js";
import { bind } from "./bind.js";
import { here } from "./drawing.js";
import * as outbox from "./outbox.js";
import { readCard } from "./reading.js";
import { flushNow, isSignedOut, news } from "./sending.js";
import { steer } from "./steering.js";
import { forget, isTonight, kitOf, kits, restock } from "./stock.js";
import { isForgetful } from "./store.js";

const LINK = /^\/(me\/$|sign-in\/.{20}|cards\/mark\/)/;
const noSignal = document.querySelector("[data-no-signal]");

function isBegun(kit) {
  const { sent, entries, games } = readCard(kit);
  return entries.length || (!sent && games.some(({ events }) => events.length));
}

// As the captain's link does with a signal: tonight's card, else the one in progress.
function likeliestCard() {
  const tonight = kits().filter(isTonight);
  return tonight.find(isBegun) ?? tonight[0] ?? kits().find(isBegun);
}

function showWaiting() {
  document.getElementById("waiting")?.remove();
  const elsewhere = outbox.all().filter(({ card, saved }) => !saved && card !== here()?.card);
  const kit = elsewhere.length && kitOf(elsewhere[0].card);
  if (!kit) return;
  const words = `Entries for ${kit.title} are still on this phone (${elsewhere.length}). `;
  const link = element("a", { href: kit.url, textContent: "Open that card" });
  const notice = element("p", { id: "waiting", className: "notice bad" });
  notice.append(words, isSignedOut(kit.id) ? "Sign in again, and they will go." : link);
  document.querySelector("main").prepend(notice);
}

// A link stands for its card, unless it is needed for signing in again.
const linked = noSignal && LINK.test(location.pathname) && likeliestCard();
if (linked && !isSignedOut(linked.id)) history.replaceState(null, "", linked.url);
const byDate = (a, b) => (a.night?.[0] > b.night?.[0] ? 1 : -1);
if (noSignal) bind(noSignal, { cards: kits().sort(byDate) });
const ready = here() ? steer({ ownFirst: Boolean(noSignal) }) : Promise.resolve();

showWaiting();
news.addEventListener("change", showWaiting);

// Old iPhones have no Background Sync, so every chance to send is taken.
flushNow();
addEventListener("online", flushNow);
document.addEventListener("visibilitychange", () => document.hidden || flushNow());
addEventListener("beforeunload", (event) => {
  if (isForgetful() && outbox.all().length) event.preventDefault();
});
document.addEventListener("submit", ({ target }) => "signOut" in target.dataset && forget());

const toStore = document.body.dataset.cards;
if (toStore) ready.then(() => restock(toStore));
navigator.serviceWorker?.ready.then(({ active }) => active.postMessage("store the card pages"));
