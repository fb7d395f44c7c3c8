// For an iPhone's home-screen app, which has no Back button: a file opened there fills the screen
// for good. So the file is fetched, and handed to the phone's Share sheet over the page.

import { element, showNoticeAt } from "./notices.js";

const FILE = /\.\w+$|^\/api\//;

const isFile = (link) =>
  link?.origin === location.origin &&
  (link.matches("[download], [type]") || FILE.test(link.pathname));

function fileName(link, response, type) {
  const given = /filename="([^"]+)"/.exec(response.headers.get("Content-Disposition"))?.[1];
  const name = given || link.download || link.pathname.split("/").filter(Boolean).pop();
  return name.includes(".") ? name : `${name}.${type.split("/")[1]}`;
}

async function fetchFile(link) {
  try {
    const response = await fetch(link.href);
    const type = response.headers.get("Content-Type").split(";")[0];
    if (!response.ok || type === "text/html") return null;
    return new File([await response.blob()], fileName(link, response, type), { type });
  } catch {
    return null;
  }
}

function save(file) {
  const files = [file];
  // Closing the sheet without choosing counts as an error.
  if (navigator.canShare?.({ files })) return navigator.share({ files }).catch(() => {});
  element("a", { href: URL.createObjectURL(file), download: file.name, target: "_blank" }).click();
}

async function offer(link) {
  showNoticeAt(link, "Fetching the file…").classList.remove("bad");
  const file = await fetchFile(link);
  if (!file)
    return showNoticeAt(link, "The file did not come.", { "Try again": () => offer(link) });
  // The sheet opens only straight after a tap, and the first may be long past.
  const actions = { "Save or share it": () => save(file) };
  showNoticeAt(link, `${file.name} is ready.`, actions).classList.remove("bad");
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (event.defaultPrevented || !isFile(link)) return;
  event.preventDefault();
  offer(link);
});
