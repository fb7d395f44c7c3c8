// Big keys for typing numbers, in place of the phone's own keyboard. The darts chalker's also
// keep the screen awake, on phones that allow it.

const MOST_DIGITS = 4;

function startKeypad(keypad) {
  const boxes = [...keypad.closest("form").querySelectorAll("input[inputmode]")];
  const next = keypad.querySelector("[data-next]");
  const save = keypad.querySelector("[data-save]");
  let box;
  let fresh; // the first digit, or Minus, replaces what a box holds

  function choose(chosen) {
    box = chosen;
    fresh = true;
    for (const each of boxes) each.classList.toggle("in-hand", each === box);
    next.hidden = !emptyBox();
    save.hidden = !next.hidden;
  }

  const emptyBox = () => boxes.find((each) => each !== box && !each.value);

  keypad.closest("form").addEventListener("click", ({ target }) => {
    if (!target.matches("button[type=button]")) return;
    if ("minus" in target.dataset) box.value = `-${fresh ? "" : box.value}`.replace("--", "");
    if (target === next) return choose(emptyBox());
    if ("rubOut" in target.dataset) box.value = box.value.slice(0, -1);
    if ("digit" in target.dataset) {
      box.value = ((fresh ? "" : box.value) + target.dataset.digit).slice(0, MOST_DIGITS);
    }
    fresh = false;
  });

  for (const each of boxes) {
    each.inputMode = "none";
    each.addEventListener("focus", () => choose(each));
  }
  for (const key of keypad.closest("form").querySelectorAll("button[hidden]")) key.hidden = false;
  keypad.classList.add("started");
  choose(boxes.find((each) => !each.value) ?? boxes[0]);
}

let wakeLock = null; // a promise of it, or of null if the phone said no

// The phone lets go by itself whenever the page is hidden, so it is asked again on coming back.
function keepAwake() {
  if (!document.hidden && document.querySelector("[data-stay-awake]")) {
    wakeLock ??= navigator.wakeLock?.request("screen").catch(() => null);
  } else {
    wakeLock?.then((lock) => lock?.release());
    wakeLock = null;
  }
}

function startKeypads() {
  keepAwake();
  document.querySelectorAll("[data-keypad]:not(.started)").forEach(startKeypad);
}

startKeypads();
for (const type of ["htmx:afterSettle", "redrawn"]) document.addEventListener(type, startKeypads);
document.addEventListener("visibilitychange", keepAwake);
