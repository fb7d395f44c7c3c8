// Naming one side's players.

import { playersUrl } from "../urls.js";

const capitalised = (word) => word[0].toUpperCase() + word.slice(1);

function slotsOf(card, side) {
  const { namesIn, marksIn } = card.lineUps[side];
  return card.games.flatMap((game) =>
    namesIn(game).map((name, seat) => {
      const mark = marksIn(game)[seat];
      const isSecret = mark === "Named";
      return {
        name,
        seat,
        isOpen: !name && !mark,
        note: mark || "Not named",
        seen: isSecret ? "?" : name,
        game: game.number,
        seats: game.seats,
        title: `${capitalised(game.kind.discipline)} ${game.title.toLowerCase()}`,
        url: !isSecret && `${playersUrl(card.kit, side)}?game=${game.number}&seat=${seat}`,
      };
    }),
  );
}

// The place that was asked for or, going `onward` from it, the next that is empty.
function slotInHand(slots, asked) {
  const isAsked = ({ game, seat }) =>
    `${game}:${seat}` === `${asked.get("game")}:${asked.get("seat")}`;
  const at = slots.findIndex(isAsked);
  if (at >= 0 && !asked.has("onward") && slots[at].url) return slots[at];
  return [...slots.slice(Math.max(at, 0)), ...slots].find(({ isOpen }) => isOpen);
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
  const isPlaying = ([id, name]) =>
    lineUp.picked.includes(id) || slots.some((slot) => slot.name === name);
  const isNarrowed = lineUp.picked.length && !asked.has("all");
  const offered = isNarrowed ? lineUp.squad.filter(isPlaying) : lineUp.squad;
  return {
    team: card.kit.sides[side],
    tabs,
    slots: slots.map((slot) => ({ ...slot, current: slot === chosen })),
    place: chosen,
    question: chosen && question(chosen),
    shortcuts: card.open ? lineUp.shortcuts : [],
    squad: offered.map((player) => squadKey(player, slots, chosen)),
    wholeSquad: chosen && offered.length < lineUp.squad.length && `${chosen.url}&all=1`,
    signing: asked.has("new") || !lineUp.squad.length,
    newPlayer: chosen && `${chosen.url}&new=1${mending ? `&mend=${mending.id}` : ""}`,
    toDraw: lineUp.toDraw && card.games.every(({ events }) => !events.length),
    next: slotsOf(card, 1 - side).some(({ isOpen }) => isOpen) && tabs[1 - side],
  };
}
