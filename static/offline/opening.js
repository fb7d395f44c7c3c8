// On a card's pages, and on the page that stands in for any other when there is no signal.

import { bind } from "./bind.js";
import { here } from "./places.js";
import { readCard } from "./reading.js";
import { isSignedOut } from "./sending.js";
import { steer } from "./steering.js";
import { isTonight, kits } from "./stock.js";
import "./start.js";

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

// A link stands for its card, unless it is needed for signing in again.
const linked = noSignal && LINK.test(location.pathname) && likeliestCard();
if (linked && !isSignedOut(linked.id)) history.replaceState(null, "", linked.url);
const byDate = (a, b) => (a.night?.[0] > b.night?.[0] ? 1 : -1);
if (noSignal) bind(noSignal, { cards: kits().sort(byDate) });
if (here()) steer({ ownFirst: Boolean(noSignal) });
