// A double tap counts once, even where the first tap puts another key under the finger.

const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PX = 30;

const pressed = new WeakMap();
let lastTap = null;
let lastTouchAt = -Infinity;

// Safari before 15.4 does not say which button submitted a form.
export const keyPressedIn = (form) => pressed.get(form);
export const lastKey = () => lastTap?.key;
// biome-ignore lint/performance/useDomNodeTextContent: it is the first line as shown that is wanted
export const nameOf = (key) => key.getAttribute("aria-label") ?? key.innerText.split("\n")[0];

export function ignore(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function isDoubleTap(event) {
  if (!lastTap || Date.now() - lastTap.at > DOUBLE_TAP_MS) return false;
  const apart = Math.hypot(event.clientX - lastTap.x, event.clientY - lastTap.y);
  // Not every phone counts its taps in `detail`.
  const byFinger = Date.now() - lastTouchAt < DOUBLE_TAP_MS;
  return event.isTrusted && apart < DOUBLE_TAP_PX && (event.detail > 1 || byFinger);
}

function noteTap(event) {
  const key = event.target.closest("button, a[href]");
  if (key?.form) pressed.set(key.form, key);
  const isTyping = key?.matches("[data-keypad] [type=button]"); // 44 is two quick taps
  lastTap = key && !isTyping ? { key, at: Date.now(), x: event.clientX, y: event.clientY } : null;
}

function noteTouch() {
  lastTouchAt = Date.now();
}

addEventListener("touchend", noteTouch, true);
addEventListener("click", (event) => isDoubleTap(event) && ignore(event), true);
document.documentElement.addEventListener("click", noteTap, true);
