// No tap is lost without a word. A league's cards have an outbox (offline/). Anything else that
// was not saved holds up its screen until it is sent again or given up.

import { showNotice } from "./notices.js";
import { csrfToken } from "./offline/requests.js";
import { ignore, keyPressedIn, lastKey, nameOf } from "./taps.js";

const SCOPE = ".game, .send, .screen";
const KEYS = "button, a[hx-get], label.key";
const CAUSES = {
  0: "there is no signal",
  403: "this phone is signed out. Open your link or code again, then come back",
  503: "the site cannot save just now",
};

const missed = [];

function showState(name, words) {
  for (const state of document.querySelectorAll("[data-save-state]")) {
    state.dataset.saveState = name;
    state.textContent = words;
  }
}

// Keys ignore the pointer while they wait, so a tap on one lands on what is behind it.
function keyAt({ target, clientX: x, clientY: y }) {
  const under = (key) => {
    const box = key.getBoundingClientRect();
    return x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
  };
  return target.closest(KEYS) ?? [...target.querySelectorAll(KEYS)].find(under);
}

function mustWait(event) {
  const scope = event.target.closest(SCOPE);
  const key = scope && keyAt(event);
  if (!key || key.closest("[role=alert]")) return false;
  // Sending waits for every game on the card.
  const watched = scope.matches(".send") ? document : scope;
  const unsaved = watched.querySelector("[data-unsaved]");
  unsaved?.scrollIntoView({ block: "nearest" });
  const busy = scope.matches(".htmx-request") || watched.querySelector(".game.htmx-request");
  if (busy && key !== lastKey()) missed.push({ scope: scope.id, name: nameOf(key) });
  return unsaved || busy;
}

document.addEventListener("click", (event) => mustWait(event) && ignore(event), true);

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.verb !== "post") return;
  if (csrfToken()) detail.parameters.csrfmiddlewaretoken = csrfToken();
  showState("saving", "Saving…");
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const source = detail.requestConfig.elt;
  const isLookedAfter = detail.requestConfig.isAnswered || source.matches("[data-poll]");
  if (!detail.successful && !isLookedAfter && source.closest(SCOPE)) {
    const key = keyPressedIn(source) ?? source;
    const cause = CAUSES[detail.xhr.status] ?? "the site had a fault";
    const failed = source.matches("form") ? "was not saved" : "did not open";
    const actions = { "Try again": () => key.click(), Cancel: () => showState("", "") };
    const words = `“${nameOf(key)}” ${failed}: ${cause}.`;
    showNotice(source.closest(SCOPE), words, actions).toggleAttribute("data-unsaved");
  }
  if (document.querySelector("[data-unsaved]")) showState("failed", "Not saved");
  if (detail.requestConfig.verb === "get" && !source.matches("a")) return; // only a poll
  if (detail.successful || !isLookedAfter) reportMissed();
});

function reportMissed() {
  for (const { scope, name } of missed.splice(0)) {
    const words = `“${name}” was not entered: the tap before it was still on its way. Tap it again.`;
    showNotice(document.getElementById(scope) ?? document.querySelector("main"), words);
  }
}

document.addEventListener("redrawn", reportMissed);

// News from another phone must not wipe a game that this one is still trying to save.
document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  const busy = detail.target.matches(".game.htmx-request");
  if (busy || detail.target.querySelector("[data-unsaved]")) detail.shouldSwap = false;
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const isNews = detail.requestConfig?.elt.matches("[data-poll]");
  if (isNews && detail.target.matches(".htmx-request")) detail.shouldSwap = false;
});

window.addEventListener("beforeunload", (event) => {
  if (document.querySelector("[data-unsaved]")) event.preventDefault();
});

// A page brought back by the Back button would offer keys for a card that has moved on.
window.addEventListener("pageshow", (event) => event.persisted && location.reload());
