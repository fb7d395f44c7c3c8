// Sends each tap on a card's pages to the server's screens or the phone's own.

import { showNotice } from "../notices.js";
import { keyPressedIn, nameOf } from "../taps.js";
import { drawOwn, isOwnScreen } from "./drawing.js";
import { enter, settleRefusal } from "./entering.js";
import { here, placeOf } from "./places.js";
import { news, onTheirWay } from "./sending.js";
import { fetchKit, noteOpened, rememberPage } from "./stock.js";
import { canDraw, go, hasEntries, startHandingBack, takeOver } from "./switching.js";
import { startWatching } from "./watching.js";

// The browser's own error page would take the card away, with no way back to it.
function needSignal(event, key) {
  if (navigator.onLine) return;
  event.preventDefault();
  document.getElementById("needs-signal")?.remove();
  const words = `“${nameOf(key)}” needs a signal. What you have entered is safe on this phone.`;
  showNotice(document.querySelector("main"), words).id = "needs-signal";
}

function onSubmit(event) {
  const form = event.target;
  if (event.defaultPrevented) return;
  if (!form.dataset.pad) return needSignal(event, keyPressedIn(form) ?? form);
  event.preventDefault();
  enter(form, keyPressedIn(form));
}

function onClick(event) {
  if (event.defaultPrevented || event.metaKey || event.ctrlKey) return;
  const answer = event.target.closest("[data-retry], [data-discard]");
  if (answer) return settleRefusal(answer.dataset);
  const link = event.target.closest("a[href]");
  if (!link || (link.matches("[hx-get]") && !isOwnScreen())) return;
  if (canDraw(placeOf(link.href))) {
    event.preventDefault();
    go(link.href, { push: link.pathname !== location.pathname });
  } else if (!navigator.serviceWorker?.controller) {
    needSignal(event, link); // a service worker has a page of its own to say so
  }
}

function followOtherTabs() {
  if (isOwnScreen()) drawOwn({ quiet: true });
  else if (canDraw(here()) && hasEntries(here()) && !onTheirWay.size) takeOver();
}

function onBackButton(event) {
  event.stopImmediatePropagation(); // htmx would reload, which needs a signal
  if (canDraw(here())) go(location.href, { push: false });
  else location.reload();
}

export function steer({ ownFirst }) {
  const { card } = here();
  noteOpened(card);
  rememberPage(card);
  if (canDraw(here()) && (ownFirst || hasEntries(here()))) drawOwn();

  document.addEventListener("click", onClick);
  document.addEventListener("submit", onSubmit);
  addEventListener("popstate", onBackButton, true);
  news.addEventListener("change", () => isOwnScreen() && drawOwn({ quiet: true }));
  addEventListener("storage", followOtherTabs);
  document.addEventListener("visibilitychange", followOtherTabs);

  startWatching();
  startHandingBack();
  fetchKit(card);
}
