// Says whether each entry was saved. One that was not stays on screen until it is sent again:
// it carries its own id, so the server keeps it once however often it arrives.

const CAUSES = {
  0: "there is no signal",
  403: "this phone is signed out. Open your link again",
};
const pressed = new WeakMap();

function showState(name, words) {
  for (const state of document.querySelectorAll("[data-save-state]")) {
    state.dataset.saveState = name;
    state.textContent = words;
  }
}

function offerRetry(source, cause) {
  const isEntry = source.matches("form");
  const notice = document.createElement("p");
  notice.className = "notice bad row";
  notice.setAttribute("role", "alert");
  notice.dataset.unsaved = isEntry;
  notice.textContent = `${isEntry ? "Not saved" : "Not opened"}: ${cause}.`;
  const retry = notice.appendChild(document.createElement("button"));
  retry.type = "button";
  retry.className = "button small";
  retry.textContent = "Try again";
  retry.addEventListener("click", () => (pressed.get(source) ?? source).click());
  (source.closest(".game, .dock, .send, .screen") ?? source).prepend(notice);
  notice.scrollIntoView({ block: "nearest" });
}

// Safari before 15.4 does not say which button submitted a form.
document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button?.form && button.type === "submit") pressed.set(button.form, button);
});

document.addEventListener("htmx:beforeRequest", ({ detail }) => {
  for (const old of detail.target.querySelectorAll("[data-unsaved]")) old.remove();
  if (detail.requestConfig.verb === "post") showState("saving", "Saving…");
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (!detail.successful) {
    offerRetry(detail.requestConfig.elt, CAUSES[detail.xhr.status] ?? "the site had a fault");
  }
  if (document.querySelector("[data-unsaved=true]")) showState("failed", "Not saved");
});

// A page brought back by the Back button would offer keys for a card that has moved on.
window.addEventListener("pageshow", (event) => event.persisted && location.reload());
