// Decides whether each poll is sent. The page sets the pace, in common/poll.html.

import { element, makeNotice } from "./notices.js";
import { isOurPage, PATIENCE_MS } from "./requests.js";

const GONE = "This page is no longer on the site: it has been replaced or removed.";
const SHUT_OUT = "This page has stopped updating, as this phone is no longer signed in to it.";
const ENDINGS = { 403: SHUT_OUT, 404: GONE, 410: GONE };

const unanswered = new Map(); // each of htmx's requests, and the element that made it

export const isPoll = (source) => source.matches("[hx-trigger^=every]");

export function stopPolling(words = GONE) {
  if (document.getElementById("stopped")) return;
  const notice = Object.assign(makeNotice(`${words} `), { id: "stopped" });
  const href = document.querySelector(".brand")?.href ?? "/";
  notice.append(element("a", { href, textContent: "Go to the table" }));
  document.querySelector("main").prepend(notice);
  notice.scrollIntoView({ block: "nearest" });
}

// On a slow line, a poll would cut off the answer to the last one, or to a tap.
document.addEventListener("htmx:confirm", (event) => {
  const source = event.detail.elt;
  if (!isPoll(source)) return;
  const isBusy = [...unanswered.values()].some((each) => each === source || !isPoll(each));
  if (isBusy || document.hidden || document.getElementById("stopped")) event.preventDefault();
});

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (isPoll(detail.elt)) detail.timeout = PATIENCE_MS;
});

document.addEventListener("htmx:beforeSend", ({ detail: { xhr, elt: source } }) => {
  // A poll that was answered after a tap would put the older news back on the screen.
  for (const [request, each] of unanswered) if (isPoll(each) && !isPoll(source)) request.abort();
  unanswered.set(xhr, source);
  xhr.addEventListener("loadend", () => {
    unanswered.delete(xhr);
    const ending = isPoll(source) && source.isConnected && ENDINGS[xhr.status];
    if (ending && isOurPage(xhr.responseText)) stopPolling(ending);
  });
});
