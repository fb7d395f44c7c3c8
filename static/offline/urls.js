// The addresses of a card. A `part` of one has its own line of entries, which waits for no other.

const GAME = "games/(\\d+)/(?:result/)?";
const ADDRESS = new RegExp(`^/cards/(\\d+)/(?:${GAME}|players/(home|away)/|(score|send)/)?$`);

export const SIDES = ["home", "away"];

export function placeOf(address) {
  const url = new URL(address, location.href);
  const found = url.origin === location.origin && ADDRESS.exec(url.pathname);
  if (!found) return null;
  const [, card, game, side, other] = found;
  const place = { card: Number(card), url: url.pathname, query: url.searchParams };
  if (game) return { ...place, screen: "game", part: `game-${game}`, game: Number(game) };
  if (side)
    return { ...place, screen: "players", part: `players-${side}`, side: SIDES.indexOf(side) };
  return { ...place, screen: other ?? "card", part: other };
}

export const isOfACard = (path) => /^\/cards\/\d+\//.test(path);
export const here = () => placeOf(location.href);
export const gameUrl = (kit, game) => `${kit.url}games/${game.number}/`;
export const playersUrl = (kit, side) => `${kit.url}players/${SIDES[side]}/`;

// Where the phone goes once it has an entry, as the server would have sent it.
export function addressAfter(fields, kit, from) {
  if (from.screen === "score") return `${kit.url}#send`;
  if (!fields.has("seat")) return from.url;
  return `${from.url}?game=${fields.get("game")}&seat=${fields.get("seat")}&onward=1`;
}
