// Keeps a person's place when part of the page is replaced.

const LEAST_ROOM_PX = 100;
const announcer = document.getElementById("announcer");
let openFolds = [];
let wasUsingKeys = false;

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
  // Once any keypad has shown its keys.
  requestAnimationFrame(() => {
    pinKeys();
    if (wasUsingKeys)
      document.querySelector(".dock.unpinned")?.scrollIntoView({ block: "nearest" });
    wasUsingKeys = false;
  });
}

// Pinned keys give way where they would hide an opened list, or leave no room to reach one.
function pinKeys() {
  const keys = document.querySelector(".dock");
  if (!keys) return;
  const score = document.querySelector(".scoreboard, .totals");
  const room = innerHeight - keys.offsetHeight - (score?.offsetHeight ?? 0);
  const isListOpen = document.querySelector(".folds [open]") !== null;
  keys.classList.toggle("unpinned", room < LEAST_ROOM_PX || isListOpen);
}

function noteKeys({ target }) {
  wasUsingKeys = target.closest(".dock :is(a, button:not([type=button]))") !== null;
}

document.addEventListener("click", noteKeys, true);
document.addEventListener("toggle", pinKeys, true);
for (const type of ["htmx:afterSettle", "redrawn"]) document.addEventListener(type, settle);
window.addEventListener("load", pinKeys);
window.addEventListener("resize", pinKeys);
