// Keeps a person's place when part of the page is replaced.

const LEAST_ROOM_REM = 6;
const MOST_FOR_SEND = 0.45; // of the screen's height
const announcer = document.getElementById("announcer");
let openFolds = [];
let wasTapped = false;

document.addEventListener("htmx:beforeSwap", () => {
  openFolds = [...document.querySelectorAll("#live details[id][open]")].map((fold) => fold.id);
});

document.addEventListener("htmx:afterSwap", () => {
  for (const id of openFolds) document.getElementById(id)?.setAttribute("open", "");
});

function settle(event) {
  // A live region that is itself replaced says nothing, so the words are copied to a lasting one.
  const news = [...document.querySelectorAll("[data-announce]")];
  announcer.textContent = news.map((part) => part.textContent.trim()).join(". ");
  document.querySelector("[data-keep-in-view]")?.scrollIntoView({ block: "nearest" });
  event.target.querySelector("[role=alert]:not([hidden])")?.scrollIntoView({ block: "nearest" });
  requestAnimationFrame(wasTapped ? showKeys : pinKeys); // once any keypad has shown its keys
  wasTapped = false;
}

// Pinned keys give way where they would hide an opened list, or leave no room to reach one.
function pinKeys() {
  const keys = document.querySelector(".dock");
  if (!keys) return;
  const score = document.querySelector(".scoreboard, .totals");
  const room = innerHeight - keys.offsetHeight - (score?.offsetHeight ?? 0);
  const isListOpen = document.querySelector(".folds [open]") !== null;
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const hidesCard = keys.matches(".send") && keys.offsetHeight > MOST_FOR_SEND * innerHeight;
  keys.classList.toggle("unpinned", room < LEAST_ROOM_REM * rem || isListOpen || hidesCard);
}

// Keys that are not pinned are scrolled to: they hold the next step, or the answer to the last.
function showKeys() {
  pinKeys();
  const keys = document.querySelector(".dock:not(.loose)");
  if (!keys || getComputedStyle(keys).position === "sticky") return;
  (keys.querySelector("[role=alert]:not([hidden])") ?? keys).scrollIntoView({ block: "nearest" });
}

function noteTap({ target }) {
  const key = target.closest("a:not([href^='#']), button:not([type=button])");
  wasTapped = Boolean(key?.closest(".screen, .send, .game > header"));
}

document.addEventListener("click", noteTap, true);
document.addEventListener("toggle", pinKeys, true);
for (const type of ["htmx:afterSettle", "redrawn"]) document.addEventListener(type, settle);
window.addEventListener("load", location.hash ? pinKeys : showKeys);
window.addEventListener("resize", pinKeys);
