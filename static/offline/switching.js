// Chooses between the server's screens and the phone's own. The phone takes over when an answer
// is slow or entries are waiting, and hands back in a quiet moment once they have gone.

import { drawOwn, drawServers, isOwnScreen, isTyping } from "./drawing.js";
import * as outbox from "./outbox.js";
import { here, placeOf } from "./places.js";
import { ask } from "./requests.js";
import { flushNow, isSending, news, onTheirWay, tidy } from "./sending.js";
import { fetchKit, kitOf } from "./stock.js";

const SLOW_MS = 2000;
const QUIET_MS = 2000;

export const requests = new Set(); // htmx's, until they are answered
export let patience = SLOW_MS; // none, while the site is known to be slow
let lastTouch = 0;
let journey = 0;

export function canDraw(place) {
  const kit = place && kitOf(place.card);
  if (!kit?.screens[place.screen]) return false;
  return !place.game || kit.games.some(({ number }) => number === place.game);
}

export const hasEntries = (place) => outbox.entriesOf(place.card, place.part).length > 0;

export function takeOver(address = location.href) {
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

export async function go(address, { push }) {
  const [place, thisJourney] = [placeOf(address), (journey += 1)];
  document.body.classList.add("htmx-request");
  // An entry still on its way is safest with the phone's own screens, which keep track of it.
  const staysOwn = isOwnScreen() || onTheirWay.size || hasEntries(place);
  const html = staysOwn ? null : await serversPage(address, patience);
  document.body.classList.remove("htmx-request");
  if (thisJourney !== journey) return;
  if (push) history.pushState(null, "", address);
  if (html && !hasEntries(place)) drawServers(html);
  else takeOver(address);
  const main = Object.assign(document.querySelector("main"), { tabIndex: -1 });
  if (push) main.focus({ preventScroll: true });
  const anchor = location.hash && document.getElementById(location.hash.slice(1));
  if (anchor) anchor.scrollIntoView();
  else if (place.screen !== "players") scrollTo(0, 0);
}

function isQuiet() {
  const isChoosing = document.querySelector("main details[open], #last-tile:checked");
  const isMidway = isChoosing || isTyping() || /mend|lightest/.test(location.search);
  return isOwnScreen() && Date.now() - lastTouch > QUIET_MS && !hasEntries(here()) && !isMidway;
}

async function handBack() {
  if (isOwnScreen() && !document.hidden) {
    const [address, touched] = [location.href, lastTouch];
    const html = isQuiet() && (await serversPage(address));
    if (html && isQuiet() && address === location.href && touched === lastTouch) {
      drawServers(html);
      document.querySelector("[data-save-state]")?.append("✓ Saved");
    } else if (!isSending() && (await fetchKit(here().card))) {
      news.dispatchEvent(new Event("change")); // while sending, each answer brings the news
    }
    await tidy(here().card);
  }
  setTimeout(handBack, QUIET_MS);
}

export function startHandingBack() {
  for (const type of ["click", "pointerdown", "keydown"]) {
    document.addEventListener(type, () => (lastTouch = Date.now()));
  }
  setTimeout(handBack, QUIET_MS);
}
