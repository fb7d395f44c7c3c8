// What the phone keeps. Where its storage is off or full, things last only as long as the page.

const IN_AN_APP = "the app where you tapped your link";

const inMemory = new Map();
let hasAsked = false;

export const isForgetful = () => inMemory.size > 0;

// Browsers may otherwise clear what a site has stored: Safari does after seven days unused.
export function askToKeep() {
  if (!hasAsked) navigator.storage?.persist?.().catch(() => {});
  hasAsked = true;
}

// Each has its own storage, so waiting entries go only from the one in which they were made.
// Others name themselves as well as Safari or Chrome, so those two come last.
const APPS = [
  [/WhatsApp|WAiOS|WA4A/, "WhatsApp’s own browser"],
  [/FBAN|FBAV|FB_IAB/, "Facebook’s or Messenger’s own browser"],
  [/GSA\//, "the Google app"],
  [/; wv\)/, IN_AN_APP],
  [/SamsungBrowser/, "Samsung Internet"],
  [/Edg(A|iOS)?\//, "Edge"],
  [/Firefox|FxiOS/, "Firefox"],
  [/Chrome|CriOS/, "Chrome"],
  // An iPhone lends Safari's name, but not its storage, to a page that opens inside another app.
  [/iPhone.*Safari/, "Safari (or the app that this page opened in)"],
  [/Safari/, "Safari"],
];

export function appName() {
  if (navigator.standalone || matchMedia("(display-mode: standalone)").matches)
    return "the Chipout app on your home screen";
  return APPS.find(([mark]) => mark.test(navigator.userAgent))?.[1] ?? IN_AN_APP;
}

function tryTo(use, otherwise) {
  try {
    return use();
  } catch {
    return otherwise;
  }
}

export function read(key) {
  return JSON.parse(inMemory.get(key) ?? tryTo(() => localStorage.getItem(key), null));
}

export function write(key, value) {
  const text = JSON.stringify(value);
  try {
    localStorage.setItem(key, text);
    inMemory.delete(key);
  } catch {
    inMemory.set(key, text);
  }
}

export function erase(key) {
  inMemory.delete(key);
  tryTo(() => localStorage.removeItem(key));
}

export function readAll(prefix) {
  const keys = new Set([...tryTo(() => Object.keys(localStorage), []), ...inMemory.keys()]);
  return [...keys]
    .filter((key) => key.startsWith(prefix))
    .map(read)
    .filter(Boolean);
}
