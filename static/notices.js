// Notices that say what went wrong, and offer what can be done about it.

export const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

// `actions` are its buttons: their words, and what each does.
export function makeNotice(words, actions = {}) {
  const notice = element("div", { className: "notice bad", textContent: words });
  notice.setAttribute("role", "alert");
  const buttons = element("div", { className: "buttons" });
  for (const [textContent, action] of Object.entries(actions)) {
    const button = element("button", { type: "button", className: "button small", textContent });
    button.addEventListener("click", () => {
      notice.remove();
      action();
    });
    notice.appendChild(buttons).append(button);
  }
  return notice;
}

// At the top of `scope` or, on a scoring screen, beside its keys.
export function showNotice(scope, words, actions) {
  const notice = makeNotice(words, actions);
  (scope.querySelector(".screen > .dock") ?? scope).prepend(notice);
  notice.scrollIntoView({ block: "nearest" });
  return notice;
}

// Above the part of the page that holds `key`, in place of the last such notice.
export function showNoticeAt(key, words, actions) {
  clearNoticeAt();
  const notice = Object.assign(makeNotice(words, actions), { id: "notice-at-key" });
  const part = key.isConnected && key.closest("main > *");
  if (part?.matches(".dock, .screen")) (part.querySelector(".dock") ?? part).prepend(notice);
  else if (part) part.before(notice);
  else document.querySelector("main").prepend(notice);
  notice.scrollIntoView({ block: "nearest" });
  return notice;
}

export const clearNoticeAt = () => document.getElementById("notice-at-key")?.remove();
