// Keeps a person's place when htmx replaces part of the page.

const announcer = document.getElementById("announcer");
let openFolds = [];

document.addEventListener("htmx:beforeSwap", () => {
  openFolds = [...document.querySelectorAll("#live details[id][open]")].map((fold) => fold.id);
});

document.addEventListener("htmx:afterSwap", () => {
  for (const id of openFolds) document.getElementById(id)?.setAttribute("open", "");
});

document.addEventListener("htmx:afterSettle", (event) => {
  // A live region that is itself replaced says nothing, so the words are copied to a lasting one.
  const news = [...document.querySelectorAll("[data-announce]")];
  announcer.textContent = news.map((part) => part.textContent.trim()).join(". ");
  document.querySelector("[data-keep-in-view]")?.scrollIntoView({ block: "nearest" });
  event.target.querySelector("[role=alert]")?.scrollIntoView({ block: "nearest" });
});

// An opened list would be hidden behind the pinned keys, so they give way to it.
document.addEventListener(
  "toggle",
  ({ target }) => {
    const folds = target.closest(".folds");
    const keys = folds?.parentElement.querySelector(".dock");
    keys?.classList.toggle("unpinned", folds.querySelector("[open]") !== null);
    if (keys && target.open) target.querySelector("li")?.scrollIntoView({ block: "nearest" });
  },
  true,
);
