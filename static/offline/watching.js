// Looks after the entries that htmx sends from the server's screens.

import { isOwnScreen } from "./drawing.js";
import * as outbox from "./outbox.js";
import { addressAfter, here, placeOf } from "./places.js";
import { flushNow, onTheirWay } from "./sending.js";
import { kitOf, rememberPage } from "./stock.js";
import { canDraw, patience, requests, takeOver } from "./switching.js";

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
  const from = here().url;
  const giveUp = () => (isOwnScreen() || here().url !== from ? flushNow() : takeOver(after));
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

export function startWatching() {
  document.addEventListener("htmx:beforeSend", watch);
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (detail.requestConfig?.isAnswered?.() === false) detail.shouldSwap = false;
  });
  document.addEventListener("htmx:afterSettle", () => rememberPage(here().card));
}
