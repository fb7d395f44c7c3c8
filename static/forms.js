// No form is lost without a word. Scores have an outbox (offline/). Any other form that was
// not saved stays on the screen as it was typed, until it is sent again or given up.

import { showNotice } from "./notices.js";
import { causeOf, visit } from "./pages.js";
import { isPoll } from "./polls.js";
import { csrfToken, PATIENCE_MS } from "./requests.js";
import { ignore, keyPressedIn, lastKey, nameOf } from "./taps.js";

const SCOPE = ".game, .send, .screen";
const KEYS = "button, a[hx-get], label.key";
const SLOWEST_UPLOAD_BYTES_A_MS = 10;

const missed = [];

// Plain forms

function sendPlainForm(event) {
  const form = event.target;
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  event.preventDefault();
  if (form.matches(".htmx-request")) return;
  const key = keyPressedIn(form) ?? form.querySelector("button");
  const fields = new FormData(form);
  if (key.name) fields.append(key.name, key.value);
  if (csrfToken()) fields.set("csrfmiddlewaretoken", csrfToken());
  const bytes = [...fields.values()].reduce((total, value) => total + (value.size ?? 0), 0);
  visit(key.getAttribute("formaction") ?? form.getAttribute("action") ?? location.href, {
    key,
    failure: `“${nameOf(key)}” did not get through`,
    // The form may have been changed since, or the page redrawn without it.
    retry: () => (key.isConnected ? key.click() : location.reload()),
    method: "POST",
    body: form.enctype === "multipart/form-data" ? fields : new URLSearchParams(fields),
    within: PATIENCE_MS + bytes / SLOWEST_UPLOAD_BYTES_A_MS,
  });
}

// On the window, so that htmx and the phone's own screens have taken their forms first.
addEventListener("submit", sendPlainForm);

// Forms that htmx sends

// It would send the browser to the next page, which a weak signal may not bring.
document.addEventListener("htmx:beforeOnLoad", (event) => {
  const { xhr, requestConfig: request } = event.detail;
  const next = request.verb === "post" && xhr.getResponseHeader("HX-Redirect");
  if (!next) return;
  event.preventDefault();
  request.isAnswered = () => true;
  visit(next, { key: request.elt, failure: "That was saved, but the next page did not open" });
});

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
  const unsaved = watched.querySelector("[data-unsaved], [data-in-outbox]");
  unsaved?.scrollIntoView({ block: "nearest" });
  const busy = scope.matches(".htmx-request") || watched.querySelector(".game.htmx-request");
  if (busy && key !== lastKey()) missed.push({ scope: scope.id, name: nameOf(key) });
  return unsaved || busy;
}

document.addEventListener("click", (event) => mustWait(event) && ignore(event), true);

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.verb !== "post") return;
  detail.timeout = PATIENCE_MS;
  if (csrfToken()) detail.parameters.csrfmiddlewaretoken = csrfToken();
  showState("saving", "Saving…");
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const source = detail.requestConfig.elt;
  const isLookedAfter = detail.requestConfig.isAnswered || isPoll(source);
  if (!detail.successful && !isLookedAfter && source.closest(SCOPE)) {
    const key = keyPressedIn(source) ?? source;
    const cause = causeOf(detail.xhr.status);
    const failed = source.matches("form") ? "did not get through" : "did not open";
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

window.addEventListener("beforeunload", (event) => {
  if (document.querySelector("[data-unsaved]")) event.preventDefault();
});

// A page brought back by the Back button would offer keys for a card that has moved on.
window.addEventListener("pageshow", (event) => event.persisted && location.reload());
