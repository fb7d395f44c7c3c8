// Naming one side's players.

import { playersUrl } from "../urls.js";

function slotsOf(card, side) {
  return card.games.flatMap((game) =>
    card.lineUps[side].namesIn(game).map((name, seat) => ({
      name,
      seat,
      game: game.number,
      seats: game.seats,
      title: `${game.kind.discipline === "doms" ? "Doms" : "Darts"} ${game.title.toLowerCase()}`,
      url: `${playersUrl(card.kit, side)}?game=${game.number}&seat=${seat}`,
    })),
  );
}

// The place that was asked for or, going `onward` from it, the next that is empty.
function slotInHand(slots, asked) {
  const isAsked = ({ game, seat }) =>
    `${game}:${seat}` === `${asked.get("game")}:${asked.get("seat")}`;
  const at = slots.findIndex(isAsked);
  if (at >= 0 && !asked.has("onward")) return slots[at];
  return [...slots.slice(Math.max(at, 0)), ...slots].find(({ name }) => !name);
}

function squadKey([id, name], slots, chosen) {
  const own = slots.filter((slot) => slot.name === name);
  return {
    name,
    games: own.length && `in ${own.map(({ game }) => game).join(", ")}`,
    inThisGame: own.some((slot) => slot.game === chosen?.game && slot !== chosen),
    field: id ? "player" : "name", // tonight's signings have no id yet
    value: id ?? name,
  };
}

function question({ game, seat, seats }) {
  return `Who plays game ${game}${seats > 1 ? ` (${seat + 1} of ${seats})` : ""}?`;
}

export function playersScreen(card, { side }, asked, mending) {
  const [slots, lineUp] = [slotsOf(card, side), card.lineUps[side]];
  const chosen = slotInHand(slots, asked);
  const tabs = card.kit.sides.map((team, each) => ({
    team,
    url: playersUrl(card.kit, each),
    current: each === side && "page",
  }));
  return {
    team: card.kit.sides[side],
    tabs,
    slots: slots.map((slot) => ({ ...slot, current: slot === chosen })),
    place: chosen,
    question: chosen && question(chosen),
    squad: lineUp.squad.map((player) => squadKey(player, slots, chosen)),
    signing: asked.has("new") || !lineUp.squad.length,
    newPlayer: chosen && `${chosen.url}&new=1${mending ? `&mend=${mending.id}` : ""}`,
    toDraw: lineUp.toDraw && card.games.every(({ events }) => !events.length),
    next: slotsOf(card, 1 - side).some(({ name }) => !name) && tabs[1 - side],
  };
}
