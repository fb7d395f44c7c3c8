// On every page of a phone that is signed in or has entries waiting: store cards, send entries.

import { element } from "../notices.js";
import * as outbox from "./outbox.js";
import { here } from "./places.js";
import { flushNow, isSignedOut, news } from "./sending.js";
import { forget, kitOf, restock } from "./stock.js";
import { isForgetful } from "./store.js";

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
if (toStore) restock(toStore);
navigator.serviceWorker?.ready.then(({ active }) => active.postMessage("store the card pages"));
