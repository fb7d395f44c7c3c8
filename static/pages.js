// Fetches the next page and then puts it in place of this one. Left to itself on a weak signal,
// a browser leaves first, and ends on its own error page with the card and the typing gone.

import { clearNoticeAt, showNoticeAt } from "./notices.js";
import { ask, isOurPage } from "./requests.js";

const SHOWN_ANYWAY = [409, 422, 429]; // the form again, with what is wrong
const CAUSES = {
  0: "there is no signal",
  403: "this phone is signed out. Open your link or code again, then come back",
  413: "it is too large",
  503: "the site cannot save just now",
};

let shownPath = location.pathname;

export const causeOf = (status) => CAUSES[status] ?? "the site had a fault";
export const parse = (html) => new DOMParser().parseFromString(html, "text/html");

export function replacePage(page) {
  const main = document.importNode(page.querySelector("main"), true);
  const [focused, scrolled] = [document.activeElement?.id, scrollY];
  document.querySelector(".masthead").replaceWith(page.querySelector(".masthead") ?? "");
  document.querySelector("main").replaceWith(main);
  if (page.title) document.title = page.title;
  shownPath = location.pathname;
  window.htmx.process(main);
  scrollTo(0, scrolled);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  main.dispatchEvent(new CustomEvent("redrawn", { bubbles: true }));
  return main;
}

// As a browser does on reaching a new page.
export function startReading() {
  const main = Object.assign(document.querySelector("main"), { tabIndex: -1 });
  main.focus({ preventScroll: true });
  const anchor = location.hash && document.getElementById(location.hash.slice(1));
  if (anchor) anchor.scrollIntoView();
  else scrollTo(0, 0);
}

// A page can take another's place only if it runs the same scripts for the same person.
function kindOf(page) {
  const scripts = [...page.head.querySelectorAll("script[src]")];
  return [page.body.dataset.account, ...scripts.map((each) => each.getAttribute("src"))].join();
}

function whyNot(answer) {
  if (!answer) return causeOf(0);
  const { status, ok } = answer.response;
  if (!isOurPage(answer.text)) return causeOf(ok ? 0 : status);
  if (ok || SHOWN_ANYWAY.includes(status)) return null;
  const page = parse(answer.text);
  const isSignedOut = status === 403 && !page.body.dataset.account;
  const explanation = status < 500 && !isSignedOut && page.querySelector("main p")?.textContent;
  return explanation ? explanation.trim().replace(/\.$/, "") : causeOf(status);
}

// Goes to `address` from `key`. If that fails the page stays, and says `failure` and the cause.
export async function visit(address, { key, failure, retry, ...request }) {
  const [from, busy] = [location.pathname, key.form ?? document.body];
  clearNoticeAt();
  busy.classList.add("htmx-request");
  const answer = await ask(address, request);
  busy.classList.remove("htmx-request");
  const cause = whyNot(answer);
  if (cause) {
    const again = retry ?? (() => visit(address, { key, failure, ...request }));
    return showNoticeAt(key, `${failure}: ${cause}.`, { "Try again": again });
  }
  if (location.pathname !== from) return; // they have gone on to something else
  const { url, redirected } = answer.response;
  const page = parse(answer.text);
  const isRefusal = request.method === "POST" && !redirected;
  const next = isRefusal ? location.href : url + new URL(address, location.href).hash;
  if (!isRefusal && kindOf(page) !== kindOf(document)) {
    // Only a change of address makes a browser load a page.
    return url === location.href.split("#")[0] ? location.reload() : location.assign(next);
  }
  const isNew = new URL(next).pathname !== from;
  history[isNew ? "pushState" : "replaceState"](null, "", next);
  const main = replacePage(page);
  if (isNew) startReading();
  main.dispatchEvent(new CustomEvent("visited", { bubbles: true }));
}

addEventListener("popstate", () => location.pathname === shownPath || location.reload());
