// Puts a screen on the page: one that the phone has drawn by itself, or the server's.

import { bind } from "./bind.js";
import { here } from "./places.js";
import { readCard } from "./reading.js";
import { screenData } from "./screens/all.js";
import { kitOf, rememberPage } from "./stock.js";

let drawn = null; // the markup of the phone's own screen, while that is showing

export const isOwnScreen = () => drawn !== null;

const parse = (html) => new DOMParser().parseFromString(html, "text/html");

function copyChoices(from, to) {
  for (const { id } of from.querySelectorAll("details[id][open]")) {
    to.querySelector(`#${id}`)?.setAttribute("open", "");
  }
  for (const { type, name, value } of from.querySelectorAll("input:checked")) {
    const which = type === "radio" ? `[value="${value}"]` : "";
    to.querySelector(`input[name="${name}"]${which}`)?.setAttribute("checked", "");
  }
}

function put(page, { keepTyping }) {
  const old = document.querySelector("main");
  const main = document.importNode(page.querySelector("main"), true);
  const focused = document.activeElement?.id;
  const scrolled = scrollY;
  if (keepTyping) copyChoices(old, main);
  document.querySelector(".masthead").replaceWith(page.querySelector(".masthead"));
  old.replaceWith(main);
  scrollTo(0, scrolled);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  return main;
}

function announce(main) {
  main.dispatchEvent(new CustomEvent("redrawn", { bubbles: true }));
}

export function isTyping() {
  const boxes = [...document.querySelectorAll("main input[inputmode], main input[name=name]")];
  return boxes.some((box) => box === document.activeElement || box.value !== box.defaultValue);
}

// The pads are the server's markup for any game, so their values and names are put in here.
function fillPad(page, { typed = [], throwers }) {
  for (const [name, value] of typed) {
    for (const box of page.querySelectorAll(
      `input[name="${CSS.escape(name)}"]:not([type=hidden])`,
    )) {
      if (["radio", "checkbox"].includes(box.type)) box.defaultChecked = box.value === value;
      else box.defaultValue = value;
    }
  }
  for (const { value, nextElementSibling: label } of page.querySelectorAll("[name=thrower]")) {
    const [side, seat] = value.split(":");
    label.textContent = throwers[side][seat] || label.textContent;
  }
}

// News of the outbox is a `quiet` redraw, which must not disturb a finger or what it has typed.
export function drawOwn({ quiet = false } = {}) {
  const place = here();
  const kit = kitOf(place.card);
  const data = screenData(readCard(kit), place);
  const page = parse(kit.screens[place.screen]);
  bind(page.body, data);
  page.querySelector("main").setAttribute("hx-disable", ""); // or htmx would send its pads
  fillPad(page, data);
  const state = page.querySelector(".save-state")?.cloneNode(true);
  const markup = page.body.innerHTML.replace(state?.outerHTML, "");
  if (quiet && (markup === drawn || isTyping()))
    return document.querySelector(".save-state")?.replaceWith(state);
  drawn = markup;
  document.title = kit.title;
  const refusals = document.querySelectorAll(".refused").length;
  const main = put(page, { keepTyping: quiet });
  if (quiet) main.querySelectorAll(".refused")[refusals]?.scrollIntoView({ block: "nearest" });
  announce(main);
}

export function drawServers(html) {
  const page = parse(html);
  const main = put(page, { keepTyping: false });
  drawn = null;
  document.title = page.title;
  window.htmx.process(main);
  rememberPage(here().card);
  announce(main);
}
