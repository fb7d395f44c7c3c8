// Scoring a game that is on no card: at a night's board, or at any table. Each entry goes into the
// outbox before htmx sends it. If no answer comes it stays there, and the keys wait for it.

import { showNotice } from "../notices.js";
import { causeOf } from "../pages.js";
import { keyPressedIn, nameOf } from "../taps.js";
import * as outbox from "./outbox.js";
import { flushNow, news, onTheirWay } from "./sync.js";

const screen = () => document.getElementById("screen");

function wordsFor(form) {
  const key = keyPressedIn(form) ?? form.querySelector("button");
  const typed = [...form.querySelectorAll("input[inputmode]")].map((box) => box.value);
  return (!key.name && typed.join(", ")) || nameOf(key);
}

function watch({ detail: { xhr, requestConfig: request, elt } }) {
  const fields = new URLSearchParams(request.formData);
  if (request.verb !== "post" || !fields.has("id")) return;
  fields.delete("csrfmiddlewaretoken");
  const entry = outbox.addFromPage(fields, { words: wordsFor(elt) });
  onTheirWay.add(entry.id);
  request.isAnswered = () => xhr.getResponseHeader("Entry-Received") === entry.id;
  xhr.addEventListener("loadend", () => {
    onTheirWay.delete(entry.id);
    if (request.isAnswered()) outbox.remove(entry);
    else flushNow();
    show();
  });
}

function show() {
  const [entry] = outbox.ofPage().filter(({ id }) => !onTheirWay.has(id));
  const shown = screen().querySelector("[data-in-outbox]");
  const kept = `is kept on this phone, as ${causeOf(entry?.status ?? 0)}. It will go by itself.`;
  const words = entry && `“${entry.words}”${entry.problem ? `. ${entry.problem}` : ` ${kept}`}`;
  if (shown?.dataset.inOutbox === words) return;
  shown?.remove();
  if (!entry) return;
  const forget = () => outbox.remove(entry);
  const notice = showNotice(screen(), words, entry.problem ? { OK: forget } : { Cancel: forget });
  notice.classList.toggle("bad", Boolean(entry.problem));
  notice.dataset.inOutbox = words;
  screen().querySelector("[data-save-state]")?.replaceChildren();
}

// The screen that comes with a receipt shows any refusal itself.
news.addEventListener("receipt", ({ detail: entry }) => {
  if (entry.url !== location.pathname || !entry.html) return;
  outbox.remove(entry);
  document.getElementById("last-seen")?.remove();
  window.htmx.swap(screen(), entry.html, { swapStyle: "outerHTML" });
});

document.addEventListener("htmx:beforeSend", watch);
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.requestConfig?.isAnswered?.() === false) detail.shouldSwap = false;
});
document.addEventListener("htmx:afterSwap", show);
news.addEventListener("change", show);
screen().querySelector("[data-in-outbox]")?.remove(); // a stored page's has no working buttons
show();
