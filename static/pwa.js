// Lets the site open with no signal, where the browser allows it: over https, or on this machine.

const LAST_TABLE = "/last-table";
const SIGN_IN_LINK = /^\/(sign-in\/.{20}|cards\/mark\/)/;
const DAY = { weekday: "short", day: "numeric", month: "short" };

// Leaving the page cuts any of these short, and the next page tries again.
const quietly = (work) => work?.catch(() => {});

// It keeps the page as it is on the screen, so this costs no request.
async function keepTable() {
  if (!document.querySelector("[data-keep-offline]") || document.getElementById("last-seen"))
    return;
  const page = document.documentElement.cloneNode(true);
  const when = new Date().toLocaleString("en-GB", { ...DAY, hour: "2-digit", minute: "2-digit" });
  const notice = Object.assign(document.createElement("p"), {
    id: "last-seen",
    className: "notice",
  });
  notice.textContent = `No signal. This is the table as you last saw it, on ${when}.`;
  for (const part of page.querySelectorAll("#waiting, #stopped")) part.remove();
  page.querySelector("body").removeAttribute("data-account"); // another may have signed in by then
  page.querySelector("main").prepend(notice);
  const tables = await caches.open("tables");
  for (const address of [location.href, LAST_TABLE]) {
    const headers = { "Content-Type": "text/html; charset=utf-8" };
    await tables.put(address, new Response(`<!doctype html>${page.outerHTML}`, { headers }));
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

document.addEventListener("submit", noteSignIn);

if (navigator.serviceWorker && window.caches) {
  quietly(navigator.serviceWorker.register("/service-worker.js"));
  quietly(keepTable());
  document.addEventListener("htmx:afterSettle", () => quietly(keepTable()));
  // An answer from the site shows that the signal is back.
  document.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (detail.successful) document.getElementById("last-seen")?.remove();
  });
}

if (document.body.dataset.cards || hasEntriesWaiting()) quietly(import("./offline/sync.js"));
if (navigator.standalone) quietly(import("./downloads.js"));
