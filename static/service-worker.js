// With no signal it opens and reloads pages, and keeps a form on the screen. A card's entries never
// pass through it: the outbox is in the page, so that it also works where there is no service
// worker. The server prepends SITE.

const FILES = `files-${SITE.release}`;
const SLOW_MS = 4000;
const BAD_GATEWAY = 502;
const CARD_PAGE = /^\/(me\/$|cards\/(\d+\/((games|players)\/\w+\/|score\/)?)?$)/;
const LINK = /^\/(sign-in\/.{20}|cards\/mark\/)/;
const TABLE_PAGE = /^\/(leagues\/[^/]+\/([^/]+\/)?)?$/;

let hasSignal = false; // the last page came from the site, so its files can too

const stored = (request) => caches.match(request, { ignoreVary: true });

// Only a phone that fills in cards needs these, so a player never downloads them.
async function storeCardPages() {
  const cache = await caches.open(FILES);
  if (await cache.match(SITE.noSignal, { ignoreVary: true })) return;
  await cache.addAll([...SITE.cardFiles, new Request(SITE.noSignal, { credentials: "omit" })]);
}

async function install() {
  await (await caches.open(FILES)).addAll(SITE.files);
  if (await stored(SITE.noSignal)) await storeCardPages();
  await self.skipWaiting();
}

async function activate() {
  for (const name of await caches.keys()) {
    if (name.startsWith("files-") && name !== FILES) await caches.delete(name);
  }
  await self.clients.claim();
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("message", (event) =>
  event.waitUntil(event.data === "claim" ? self.clients.claim() : storeCardPages()),
);
self.addEventListener("activate", (event) => event.waitUntil(activate()));

const after = (milliseconds, value) =>
  new Promise((resolve) => setTimeout(resolve, milliseconds, value));

async function page(request) {
  const { pathname: path, search } = new URL(request.url);
  const table =
    (await stored(request.url)) ?? (TABLE_PAGE.test(path) && (await stored("/last-table")));
  const standIn = table || (await stored(SITE.noSignal));
  const fetched = fetch(request).catch(() => standIn ?? Response.error());
  const isWanted =
    standIn && search !== "?wait" && (table || CARD_PAGE.test(path) || LINK.test(path));
  // One bar of signal is slower to fail than none.
  let response = await (isWanted ? Promise.race([fetched, after(SLOW_MS, standIn)]) : fetched);
  if (isWanted && response.status >= BAD_GATEWAY) response = standIn;
  hasSignal = response !== standIn;
  return response;
}

// A browser that is answered 204 stays on its page, with all that was typed. pwa.js then says why.
async function form(request) {
  try {
    return await fetch(request);
  } catch {
    for (const tab of await self.clients.matchAll()) tab.postMessage("a form got no answer");
    return new Response(null, { status: 204 });
  }
}

// Only our own forms. An upload goes by itself, as some Safaris lose a file on its way through here.
const isTypedForm = (request) =>
  request.mode === "navigate" &&
  request.headers.get("Content-Type") === "application/x-www-form-urlencoded" &&
  request.referrer.startsWith(`${location.origin}/`);

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const isFile = [...SITE.files, ...SITE.cardFiles].includes(new URL(request.url).pathname);
  if (request.method === "GET" && request.mode === "navigate") event.respondWith(page(request));
  else if (isTypedForm(request)) event.respondWith(form(request));
  else if (isFile && !hasSignal)
    event.respondWith(stored(request).then((file) => file ?? fetch(request)));
});
