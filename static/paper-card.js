// Completes names and results on the secretary's paper card, and moves on to the next box.
// It knows no rules: the server lists what each box can be given, and adds the card up.

const NEW = "+";
const LETTERS = 3; // the fewest that make a name: with two, the keys can often be read two ways
const ONE_NAME = /^\p{Lu}(?:[ '’-]\p{Lu}|[^\t\p{Lu}])+$/u; // with capitals only to start its words

const form = document.getElementById("paper");
const { squads, results } = JSON.parse(document.getElementById("completions")?.textContent ?? "{}");
const boxes = [...(form?.querySelectorAll("input[type=text]") ?? [])];
const list = Object.assign(document.createElement("ul"), { id: "names", className: "paper-list" });

let offered = [];
let picked = -1;
// The keys typed since the cursor was last moved by hand, which may have filled several boxes.
// They are all read again after each key: only what follows tells "cath a eve" from "cat h ann".
let run = null;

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

// The names that a text could mean, as `paper_forms.find_names` reads it.
function starting(text, names) {
  const typed = wordsOf(text);
  return typed.length ? names.filter((name) => startWords(typed, wordsOf(name))) : [];
}

// A side's squad, and the new players in its other boxes.
function squadOf(box) {
  const names = [...squads[box.dataset.side]];
  for (const other of boxes.filter((each) => each.dataset.side === box.dataset.side)) {
    const text = other.value.trim();
    const isSigning = isNew(text) || (wordsOf(text).length > 1 && !starting(text, names).length);
    if (other !== box && isSigning && !names.includes(text)) names.push(text);
  }
  return names;
}

function namesFor(box) {
  if (isNew(box.value)) return [];
  const names = squadOf(box);
  const found = starting(box.value, names);
  const initials = (name) => wordsOf(name).reduce((letters, word) => letters + word[0], "");
  const typed = wordsOf(box.value).join(" ");
  return found.length ? found : names.filter((name) => initials(name) === typed);
}

function nameFor(box) {
  const found = namesFor(box);
  const whole = found.filter((name) => wordsOf(name).join() === wordsOf(box.value).join());
  return [found, whole].find((names) => names.length === 1)?.[0];
}

// Each reader gives what some keys come to, UNFINISHED, or nothing if its box cannot take them.
const UNFINISHED = Symbol();

const nameReader = (names) => (keys) => {
  if (isNew(keys)) return UNFINISHED;
  const found = /^\p{L}/u.test(keys) ? starting(keys, names) : [];
  if (!found.length) return null;
  const isEnough = found.length === 1 && keys.length >= LETTERS && !keys.endsWith(" ");
  return isEnough ? found[0] : UNFINISHED;
};

const resultReader = (known) => (keys) => {
  const typed = keys.toLowerCase();
  const longer = (ways) => ways.some((way) => way !== typed && way.startsWith(typed));
  if (longer(Object.keys(known))) return UNFINISHED;
  if (Object.keys(known).includes(typed)) return known[typed];
  const words = Object.values(known);
  const word = words.find((each) => each.toLowerCase() === typed);
  return word ?? (longer(words.map((each) => each.toLowerCase())) ? UNFINISHED : null);
};

const totalReader = (keys) => (/^[0-9]/.test(keys) ? UNFINISHED : null);

// Every way to share the keys among the boxes, those with the longest names first.
function* readings(keys, [reader, ...others]) {
  if (!keys) yield [];
  if (!keys || !reader) return;
  let most = 0;
  while (most < keys.length && keys[most] !== "\t" && reader(keys.slice(0, most + 1))) most++;
  for (let length = most; length > 0; length--) {
    const [typed, rest] = [keys.slice(0, length), keys.slice(length)];
    const text = reader(typed);
    if (text === UNFINISHED) {
      if (!rest) yield [{ typed }];
    } else {
      const hasTab = rest[0] === "\t";
      for (const after of readings(hasTab ? rest.slice(1) : rest, others))
        yield [{ typed: hasTab ? `${typed}\t` : typed, text }, ...after];
    }
  }
}

// The likeliest reading of the keys, as a part for each box. Only the last can be unfinished.
function read(keys, readers, before) {
  const found = [...readings(keys, readers)];
  const best = found.find((parts) => parts.every((part) => part.text)) ?? found[0];
  if (best) return best;
  // They name nobody. A capital may have begun a stranger's name: Shaun is not "sh a un".
  const done = before.filter((part) => part.text);
  const rest = (count) => keys.slice(keysOf(done.slice(0, count)).length);
  const isOneName = (at) => ONE_NAME.test(rest(at)) && done[at].typed.length > 1;
  const from = [2, 1].map((back) => done.length - back).find((at) => at >= 0 && isOneName(at));
  return [...done.slice(0, from), { typed: rest(from) }];
}

const keysOf = (parts) => parts.map((part) => part.typed).join("");

function readerOf(box) {
  if (isName(box)) return nameReader(squadOf(box));
  return box.dataset.results ? resultReader(results[box.dataset.results]) : totalReader;
}

// A run has the boxes from this one on, what each held, and the one that the cursor is in.
function runFrom(box) {
  const rest = boxes.slice(boxes.indexOf(box));
  const was = rest.map((each) => (each === box ? "" : each.value));
  return { boxes: rest, was, readers: rest.map(readerOf), parts: [], box };
}

function show(parts) {
  const last = parts[parts.length - 1];
  const used = Math.max(parts.length, run.parts.length + 1);
  const [shown, { was }] = [run.boxes.slice(0, used), run];
  const box = run.boxes[last.text ? parts.length : parts.length - 1];
  Object.assign(run, { parts, box, hasMoved: Boolean(last.text) });
  for (const [at, each] of shown.entries()) {
    const value = parts[at] ? (parts[at].text ?? parts[at].typed) : was[at];
    if (each.value !== value) fill(each, value);
  }
  close();
  if (!box) return;
  if (last.text) return goTo(box);
  box.focus();
  if (isName(box)) offer(box, namesFor(box));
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
  run = null;
  fill(box, text);
  close();
  const next = boxes[boxes.indexOf(box) + 1];
  if (!next) return;
  goTo(next);
  run = { ...runFrom(next), hasMoved: true };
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
  if (inputType?.startsWith("delete")) {
    run = null;
    if (isName(box)) offer(box, namesFor(box));
  } else if (box.value && (run?.box === box || isName(box) || box.dataset.results)) {
    if (run?.box !== box) run = runFrom(box);
    const done = run.parts.filter((part) => part.text);
    show(read(keysOf(done) + box.value, run.readers, run.parts));
  }
}

function onKey(event) {
  const { target: box, key } = event;
  if (!boxes.includes(box)) return;
  const isTab = key === "Tab" && !event.shiftKey;
  if ((isTab || key === "Enter") && picked >= 0) {
    complete(box, offered[picked]);
  } else if (isTab && run?.box === box && run.hasMoved) {
    // The cursor has moved on already, so this Tab is from habit.
    run.hasMoved = false;
    if (run.parts.length) run.parts[run.parts.length - 1].typed += "\t";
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
  if (run?.box && run.box !== box) return; // the run itself has moved the cursor
  run = null;
  const name = isName(box) && nameFor(box);
  if (name && name !== box.value) fill(box, name);
  close();
}

// The running total leaves out a name or a result that is still being typed.
function onCheck({ detail }) {
  const box = document.activeElement;
  if (!boxes.includes(box)) return;
  const isUnfinished = box.dataset.results && readerOf(box)(box.value) === UNFINISHED;
  if (offered.length || isUnfinished) detail.parameters[box.name] = "";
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
