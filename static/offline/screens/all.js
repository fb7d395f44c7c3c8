// What each of the phone's own screens shows, as data for its template in cards/offline/.

import * as outbox from "../outbox.js";
import { cardScreen } from "./card.js";
import { gameScreen } from "./game.js";
import { playersScreen } from "./players.js";
import { scoreScreen } from "./score.js";
import { waiting } from "./waiting.js";

const SCREENS = { card: cardScreen, game: gameScreen, players: playersScreen, score: scoreScreen };

export function screenData(card, place) {
  const mending = outbox.find(place.query.get("mend")); // a refused entry
  const asked = new URLSearchParams(mending?.fields);
  for (const [name, value] of place.query) asked.set(name, value);
  return {
    url: place.url,
    back: card.kit.url + (place.game ? `#game-${place.game}` : ""),
    ...waiting(card, place, mending),
    ...SCREENS[place.screen](card, place, asked, mending),
    ...(mending && { typed: [...asked] }),
  };
}
