// Completes names and results on the secretary's paper card, and moves on to the next box.
// It knows no rules: the server lists what each box can be given, and adds the card up.

const NEW = "+";
const LETTERS = 3; // always as many, so that a card can be typed without looking at the screen

const form = document.getElementById("paper");
const { squads, results } = JSON.parse(document.getElementById("completions")?.textContent ?? "{}");
const boxes = [...(form?.querySelectorAll("input[type=text]") ?? [])];
const list = Object.assign(document.createElement("ul"), { id: "names", className: "paper-list" });

let offered = [];
let picked = -1;
// The box that was just moved on to, and the rest of what was completed before it. Someone who
// types a name in full, or presses Tab from habit, must not put the card out of step.
let arrival = null;
// A result taken from a letter that may only have gone on with the name: the H of Cath.
let doubt = null;

const wordsOf = (text) =>
  text
    .toLowerCase()
    .normalize("NFKD")
    .replace(/[\u0300-\u036f'’]/g, "")
    .match(/[\p{L}\p{N}_]+/gu) ?? [];

const isName = (box) => "side" in box.dataset;
const isNew = (text) => text.trim().startsWith(NEW);

function startWords(typed, words) {
  if (!typed.length) return true;
  const others = (at) => words.filter((_, other) => other !== at);
  return words.some(
    (word, at) => word.startsWith(typed[0]) && startWords(typed.slice(1), others(at)),
  );
}

// The names that a box could mean, as `paper_forms.find_names` reads it.
function namesFor(box) {
  const typed = wordsOf(box.value);
  if (!typed.length || isNew(box.value)) return [];
  const signed = boxes
    .filter((other) => other.dataset.side === box.dataset.side && isNew(other.value))
    .map((other) => other.value.trim());
  const names = [...new Set([...squads[box.dataset.side], ...signed])];
  const found = names.filter((name) => startWords(typed, wordsOf(name)));
  const initials = (name) => wordsOf(name).reduce((letters, word) => letters + word[0], "");
  return found.length ? found : names.filter((name) => initials(name) === typed.join(" "));
}

function nameFor(box) {
  const found = namesFor(box);
  const whole = found.filter((name) => wordsOf(name).join() === wordsOf(box.value).join());
  return [found, whole].find((names) => names.length === 1)?.[0];
}

const keysFor = (box) =>
  Object.keys(results[box.dataset.results] ?? {}).filter((keys) =>
    keys.startsWith(box.value.toLowerCase()),
  );

function resultFor(box) {
  const [keys, ...longer] = keysFor(box);
  return keys === box.value.toLowerCase() && !longer.length && results[box.dataset.results][keys];
}

function isRunOn(box) {
  const typed = box.value.toLowerCase();
  if (arrival?.box !== box || !typed || !arrival.rest.startsWith(typed)) return false;
  return typed.includes(" ") || !(isName(box) ? namesFor(box) : keysFor(box)).length;
}

function fill(box, text) {
  box.value = text;
  box.removeAttribute("aria-invalid");
  box.dispatchEvent(new Event("change", { bubbles: true }));
}

function goTo(box) {
  box.focus();
  box.select();
}

function complete(box, text) {
  const [whole, typed] = [text.toLowerCase(), box.value.toLowerCase()];
  const rest = whole.includes(typed) ? whole.slice(whole.indexOf(typed) + typed.length) : "";
  fill(box, text);
  close();
  const next = boxes[boxes.indexOf(box) + 1];
  if (!next) return;
  goTo(next);
  arrival = { box: next, rest, was: next.value };
}

function close() {
  list.remove();
  [offered, picked] = [[], -1];
  for (const box of form.querySelectorAll("[aria-expanded=true]")) {
    box.setAttribute("aria-expanded", "false");
    box.removeAttribute("aria-activedescendant");
  }
}

function offer(box, names) {
  close();
  const isUnknown = !names.length && !isNew(box.value) && box.value.trim().length >= LETTERS;
  offered = isUnknown ? [NEW + box.value.trim()] : names;
  if (!offered.length) return;
  list.replaceChildren(
    ...offered.map((name, at) => {
      const option = Object.assign(document.createElement("li"), { id: `name-${at}` });
      option.setAttribute("role", "option");
      option.textContent = isUnknown ? `Add “${name.slice(1)}” as a new player` : name;
      option.addEventListener("click", () => complete(box, name));
      return option;
    }),
  );
  box.after(list);
  box.setAttribute("aria-expanded", "true");
}

function pick(box, step) {
  picked = (Math.max(picked, step < 0 ? 0 : -1) + step + offered.length) % offered.length;
  for (const [at, option] of [...list.children].entries())
    option.setAttribute("aria-selected", at === picked);
  box.setAttribute("aria-activedescendant", `name-${picked}`);
}

function onInput({ target: box, inputType }) {
  form.toggleAttribute("data-unsaved", true);
  if (!boxes.includes(box)) return;
  if (doubt && isMisread(box)) return retype(box);
  if (isRunOn(box)) {
    arrival.runOn = box.value;
    if (box.value.toLowerCase() === arrival.rest) restore(box);
    return close();
  }
  if (arrival?.runOn && box.value.startsWith(arrival.runOn)) {
    box.value = box.value.slice(arrival.runOn.length);
    Object.assign(arrival, { rest: "", runOn: "" });
  }
  const isAdding = !inputType?.startsWith("delete");
  if (isName(box)) {
    const names = namesFor(box);
    if (isAdding && names.length === 1 && box.value.length >= LETTERS) complete(box, names[0]);
    else offer(box, names);
  } else if (isAdding && resultFor(box)) {
    const typed = box.value.toLowerCase();
    const mayRunOn = arrival?.box === box && arrival.rest.startsWith(typed);
    doubt = mayRunOn ? { box, rest: arrival.rest.slice(typed.length), was: arrival.was } : null;
    complete(box, resultFor(box));
  }
}

// What follows a doubtful result is no name, but is the real result or more of the first name.
function isMisread(box) {
  if (boxes[boxes.indexOf(doubt.box) + 1] !== box || !isName(box)) return false;
  const first = box.value[0]?.toLowerCase();
  const keys = [doubt.rest, ...Object.keys(results[doubt.box.dataset.results] ?? {})];
  return !namesFor(box).length && keys.some((each) => each && each[0] === first);
}

function retype(box) {
  const typed = box.value;
  box.value = arrival?.was ?? "";
  doubt.box.value = doubt.was;
  goTo(doubt.box);
  [arrival, doubt] = [doubt, null];
  for (const key of typed) {
    const target = document.activeElement;
    target.setRangeText(key, target.selectionStart, target.selectionEnd, "end");
    onInput({ target });
  }
}

function restore(box) {
  box.value = arrival.was;
  Object.assign(arrival, { rest: "", runOn: "" });
  box.select();
}

function onKey(event) {
  const { target: box, key } = event;
  if (!boxes.includes(box)) return;
  const isTab = key === "Tab" && !event.shiftKey;
  if ((isTab || key === "Enter") && isRunOn(box)) restore(box);
  if ((isTab || key === "Enter") && picked >= 0) {
    complete(box, offered[picked]);
  } else if (isTab && arrival?.box === box && box.value === arrival.was) {
    arrival = null;
  } else if (isTab && offered.length > 1 && !nameFor(box)) {
    pick(box, 1); // it could be either, so ask
  } else if (["ArrowDown", "ArrowUp"].includes(key) && offered.length) {
    pick(box, key === "ArrowDown" ? 1 : -1);
  } else if (key === "Escape") {
    close();
  } else if (key === "Backspace" && !box.value && !event.repeat && box !== boxes[0]) {
    goTo(boxes[boxes.indexOf(box) - 1]);
  } else {
    return;
  }
  event.preventDefault();
}

function onLeave({ target: box }) {
  if (!boxes.includes(box)) return;
  if (isRunOn(box)) box.value = arrival.was;
  const name = isName(box) && nameFor(box);
  if (name && name !== box.value) fill(box, name);
  arrival = null;
  close();
}

// The running total leaves out a name or a result that is still being typed.
function onCheck({ detail }) {
  const box = document.activeElement;
  if (!boxes.includes(box)) return;
  if (isRunOn(box)) detail.parameters[box.name] = arrival.was;
  else if (offered.length || keysFor(box).length) detail.parameters[box.name] = "";
}

if (form) {
  list.setAttribute("role", "listbox");
  list.setAttribute("aria-label", "Players");
  list.addEventListener("mousedown", (event) => event.preventDefault()); // the box keeps the focus
  for (const box of boxes.filter(isName)) {
    box.removeAttribute("list");
    box.setAttribute("role", "combobox");
    box.setAttribute("aria-controls", list.id);
    box.setAttribute("aria-expanded", "false");
  }
  form.addEventListener("input", onInput);
  form.addEventListener("keydown", onKey);
  form.addEventListener("focusout", onLeave);
  form.addEventListener("htmx:configRequest", onCheck);
  // Focus alone can leave a box behind the pinned total or the photo.
  for (const box of boxes)
    box.addEventListener("focus", () => box.scrollIntoView({ block: "nearest" }));
  form.addEventListener("submit", () => form.removeAttribute("data-unsaved"));
  form.querySelector("input[autofocus]")?.select();
  addEventListener("beforeunload", (event) => "unsaved" in form.dataset && event.preventDefault());
}
