// Changes a page that is being tapped, so that no tap is lost or goes to the wrong button.
//
// Nothing changes while a finger or key is down, as a button that is replaced then is never
// clicked. A finger that lands just after a change was aimed at what had been there, so the tap
// goes to that.

import { ignore } from "../taps.js";

const REACTION_MS = 300;
const CLICK_FOLLOWS_MS = 100;
const LONGEST_PRESS_MS = 10000;
const TARGETS = "button, a[href], summary, .latest-tap";
const FOLDED_AWAY = "details:not([open]) > :not(summary)";

let due = null; // the change that waits for the press to end
let press = null; // the timer that ends it
let aimedAt; // what the finger was meant for, if the page had just changed. Null is a blank place
let views = []; // where everything was before each recent change

export function whenSteady(change) {
  due = change;
  if (press) return;
  due = null;
  const isShown = (target) => !target.closest(FOLDED_AWAY);
  const targets = [...document.querySelectorAll(TARGETS)].filter(isShown);
  // The last first, as the bar at the foot covers the others.
  const boxes = targets.reverse().map((target) => [target, target.getBoundingClientRect()]);
  change();
  document.body.getBoundingClientRect(); // the browser may scroll, to keep its place
  views = [...recentViews(), { boxes, at: Date.now(), scrolled: scrollY }];
}

const recentViews = () => views.filter(({ at }) => Date.now() - at < REACTION_MS);

function endPressIn(milliseconds) {
  clearTimeout(press);
  press = setTimeout(() => {
    [press, aimedAt] = [null, undefined];
    if (due) whenSteady(due);
  }, milliseconds);
}

function noteAim({ clientX: x, clientY: y }) {
  const [view] = recentViews().filter(({ scrolled }) => scrolled === scrollY);
  const holds = ([, box]) => x >= box.left && x < box.right && y >= box.top && y < box.bottom;
  aimedAt = view && (view.boxes.find(holds)?.[0] ?? null);
  endPressIn(LONGEST_PRESS_MS);
}

const isSame = (one, other) =>
  one?.textContent === other?.textContent && one?.value === other?.value;

function redirect(event) {
  const [meant, hit] = [aimedAt, event.target.closest(TARGETS)];
  aimedAt = undefined;
  if (meant === undefined || isSame(meant, hit)) return;
  ignore(event);
  if (meant?.matches("[name=tap]"))
    document.dispatchEvent(new CustomEvent("meant", { detail: meant }));
  else if (meant?.isConnected || meant?.matches("button")) meant.click();
  else if (meant?.matches("a")) location.assign(meant.href);
  else if (meant?.matches("summary"))
    document.getElementById(meant.parentNode.id)?.toggleAttribute("open");
}

addEventListener("pointerdown", noteAim, true);
addEventListener("keydown", ({ key }) => key === " " && endPressIn(LONGEST_PRESS_MS), true);
for (const type of ["pointerup", "pointercancel", "keyup"])
  addEventListener(type, () => press && endPressIn(CLICK_FOLLOWS_MS), true);
addEventListener("click", redirect, true);
