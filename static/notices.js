// Says what went wrong, beside the keys that it is about.

export const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

// `actions` are its buttons: their words, and what each does.
export function showNotice(scope, words, actions = {}) {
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
  (scope.querySelector(".screen > .dock") ?? scope).prepend(notice);
  notice.scrollIntoView({ block: "nearest" });
  return notice;
}
