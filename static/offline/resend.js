// Keeps trying an entry that did not get through, for players who are busy throwing.

const RETRY_MS = 5000;

const tryAgain = () => document.querySelector("[data-unsaved] button")?.click();

addEventListener("online", tryAgain);
setInterval(tryAgain, RETRY_MS);
