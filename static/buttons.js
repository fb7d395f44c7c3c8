// Copy and Print buttons. They are hidden until this runs, as they can do nothing without it.

const SAY_SO_MILLISECONDS = 4000;

async function copy(box) {
  // Plain HTTP has no clipboard API, and the older command copies only what is selected.
  box.focus({ preventScroll: true });
  box.setSelectionRange(0, box.value.length);
  try {
    await navigator.clipboard.writeText(box.value);
    return true;
  } catch {
    return document.execCommand("copy");
  }
}

async function copyAndSaySo(button) {
  button.dataset.label ??= button.textContent;
  if (await copy(document.getElementById(button.dataset.copy))) {
    button.textContent = "✓ Copied";
    button.focus();
    setTimeout(() => button.replaceChildren(button.dataset.label), SAY_SO_MILLISECONDS);
  } else {
    button.textContent = "Copy it from below";
  }
}

function showButtons() {
  for (const button of document.querySelectorAll("[data-copy], [data-print]"))
    button.hidden = false;
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-copy]")) copyAndSaySo(target.closest("[data-copy]"));
  if (target.closest("[data-print]")) print();
});

showButtons();
for (const type of ["htmx:afterSettle", "redrawn"]) document.addEventListener(type, showButtons);
