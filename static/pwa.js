// Lets the site open with no signal, where the browser allows it: over https, or on this machine.

import { showNoticeAt } from "./notices.js";

const UNANSWERED = "That got no answer: there is no signal. Nothing here is lost, so try again.";
const LAST_TABLE = "/last-table";
const PAGES_KEPT = 12;
const SIGN_IN_LINK = /^\/(sign-in\/.{20}|cards\/mark\/)/;
const DAY = { weekday: "short", day: "numeric", month: "short" };

// Leaving the page cuts any of these short, and the next page tries again.
const quietly = (work) => work?.catch(() => {});

// A copy of `page` that says when it was made, without what its scripts have put on it.
function copyOf(page, what) {
  const copy = page.documentElement.cloneNode(true);
  const when = new Date().toLocaleString("en-GB", { ...DAY, hour: "2-digit", minute: "2-digit" });
  const notice = Object.assign(document.createElement("p"), {
    id: "last-seen",
    className: "notice",
  });
  notice.textContent = `No signal. This is the ${what} as you last saw it, on ${when}.`;
  for (const part of copy.querySelectorAll("#waiting, #stopped")) part.remove();
  for (const part of copy.querySelectorAll(".started, .htmx-request"))
    part.classList.remove("started", "htmx-request");
  copy.querySelector("body").removeAttribute("data-account"); // another may have signed in by then
  copy.querySelector("main").prepend(notice);
  const headers = { "Content-Type": "text/html; charset=utf-8" };
  return new Response(`<!doctype html>${copy.outerHTML}`, { headers });
}

// A table, or a page that makes entries, is kept as it is on the screen. That costs no request.
async function keepPage() {
  if (document.getElementById("last-seen")) return;
  if (document.querySelector("[data-keep-offline]")) {
    const [copy, tables] = [copyOf(document, "table"), await caches.open("tables")];
    for (const address of [location.href, LAST_TABLE]) await tables.put(address, copy.clone());
  } else if (document.querySelector("[data-keep-page]")) {
    const [copy, pages] = [copyOf(document, "page"), await caches.open("pages")];
    await pages.put(location.pathname, copy);
    for (const oldest of (await pages.keys()).slice(0, -PAGES_KEPT)) await pages.delete(oldest);
  }
}

// For pages that must open with no signal, though this phone has not been to them yet.
async function keepLinkedPages() {
  for (const { href, pathname } of document.querySelectorAll("[data-keep-too]")) {
    if (pathname === location.pathname || (await caches.match(href))) continue;
    const html = await (await fetch(href)).text();
    const page = new DOMParser().parseFromString(html, "text/html");
    if (page.querySelector("[data-keep-page]"))
      await (await caches.open("pages")).put(href, copyOf(page, "page"));
  }
}

function hasEntriesWaiting() {
  try {
    return Object.keys(localStorage).some((key) => key.startsWith("outbox:"));
  } catch {
    return false;
  }
}

// Until a page from the site says who has signed in, entries must not go down as the last person's.
function noteSignIn() {
  if (!SIGN_IN_LINK.test(location.pathname)) return;
  try {
    localStorage.removeItem("account");
    // Enough to know the link again with no signal, and too little to sign in with.
    localStorage.setItem("link", JSON.stringify(location.pathname.slice(-6)));
  } catch {
    // Storage is switched off.
  }
}

let submission = null; // the latest form's

// The service worker has kept the browser on this page. It tells every tab.
function sayFormIsUnanswered() {
  if (submission && !submission.defaultPrevented) showNoticeAt(submission.target, UNANSWERED);
  submission = null;
}

document.addEventListener("submit", (event) => {
  submission = event;
  noteSignIn();
});

if (navigator.serviceWorker && window.caches) {
  quietly(navigator.serviceWorker.register("/service-worker.js"));
  // A page that was on its way as the worker started has been missed.
  navigator.serviceWorker.ready.then(({ active }) => {
    if (!navigator.serviceWorker.controller) active.postMessage("claim");
  });
  navigator.serviceWorker.addEventListener("message", sayFormIsUnanswered);
  quietly(keepPage().then(keepLinkedPages));
  for (const type of ["htmx:afterSettle", "redrawn"])
    document.addEventListener(type, () => quietly(keepPage()));
  // An answer from the site shows that the signal is back.
  document.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (detail.successful) document.getElementById("last-seen")?.remove();
  });
}

if (document.body.dataset.cards || hasEntriesWaiting()) quietly(import("./offline/sync.js"));
if (navigator.standalone) quietly(import("./downloads.js"));
