// Draws the phone's own screens, from the templates in a card's kit.

import { parse, replacePage } from "../pages.js";
import { readCard } from "./card.js";
import { kitOf } from "./card-cache.js";
import * as outbox from "./outbox.js";
import { cardScreen } from "./screens/card.js";
import { gameScreen } from "./screens/game.js";
import { playersScreen } from "./screens/players.js";
import { scoreScreen } from "./screens/score.js";
import { status } from "./screens/status.js";
import { bind } from "./template.js";
import { here } from "./urls.js";

const SCREENS = { card: cardScreen, game: gameScreen, players: playersScreen, score: scoreScreen };

let drawn = null; // the markup of the latest

export const isOwnScreen = () => document.querySelector("main").hasAttribute("hx-disable");

// What a screen shows, as data for its template in cards/offline/.
function screenData(card, place) {
  const mending = outbox.find(place.query.get("mend")); // a refused entry
  const asked = new URLSearchParams(mending?.fields);
  for (const [name, value] of place.query) asked.set(name, value);
  return {
    url: place.url,
    back: card.kit.url + (place.game ? `#game-${place.game}` : ""),
    ...status(card, place, mending),
    ...SCREENS[place.screen](card, place, asked, mending),
    ...(mending && { typed: [...asked] }),
  };
}

function copyChoices(from, to) {
  for (const { id } of from.querySelectorAll("details[id][open]")) {
    to.querySelector(`#${id}`)?.setAttribute("open", "");
  }
  for (const { id, value } of from.querySelectorAll("input[type=date][id]")) {
    to.querySelector(`#${id}`)?.setAttribute("value", value);
  }
  for (const { type, name, value } of from.querySelectorAll("input:checked")) {
    const which = type === "radio" ? `[value="${value}"]` : "";
    to.querySelector(`input[name="${name}"]${which}`)?.setAttribute("checked", "");
  }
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
  for (const { value, nextElementSibling: label } of page.querySelectorAll("input[name=thrower]")) {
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
  if (quiet) copyChoices(document.querySelector("main"), page.querySelector("main"));
  const main = replacePage(page);
  if (quiet) main.querySelectorAll(".refused")[refusals]?.scrollIntoView({ block: "nearest" });
}
