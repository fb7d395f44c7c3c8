// What every screen says of the outbox: how many entries are waiting, and any that were refused.

import { payloadOf, wordsFor } from "../payloads.js";
import { appName, isForgetful } from "../storage.js";
import { isSignedOut } from "../sync.js";
import { gameUrl, placeOf } from "../urls.js";

const NOTHING_TO_CHANGE = ["send", "undo", "remove", "draw", "fill"];

function refusal({ kit, games }, entry) {
  const { screen, game: number } = placeOf(entry.url);
  const game = games.find((each) => each.number === number);
  const fields = new URLSearchParams(entry.fields);
  const isOutdated = screen === "game" && game?.fingerprint !== fields.get("fingerprint");
  let words = isOutdated ? "An entry" : wordsFor(payloadOf(fields, kit, game?.kind), kit);
  if (screen === "game") words = `Game ${number}: ${words}`;
  if (fields.has("seat"))
    words = `Naming ${fields.get("name") ?? "a player"} for game ${fields.get("game")}`;
  if (fields.has("places")) words = "Filling the card";
  const canMend = !isOutdated && !NOTHING_TO_CHANGE.includes(fields.get("pad"));
  const mendAt = canMend && `${game ? gameUrl(kit, game) : entry.url}?mend=${entry.id}`;
  return { id: entry.id, words, problem: entry.problem, mendAt, isSend: screen === "send" };
}

function saveState(unsaved, refused, held) {
  if (refused.length) return { state: "failed", stateWords: `${refused.length} refused` };
  if (unsaved.length) return { state: "waiting", stateWords: `${unsaved.length} waiting` };
  if (held.length) return { state: "waiting", stateWords: "Not on the card yet" };
  if (!navigator.onLine) return { state: "waiting", stateWords: "No signal" };
  return { state: "saved", stateWords: "✓ Saved" };
}

export function status(card, place, mending) {
  const unsaved = card.entries.filter(({ saved }) => !saved);
  const refused = unsaved.filter(({ problem }) => problem);
  const isShown = ({ id, part }) => (!place.part || part === place.part) && id !== mending?.id;
  const held = card.held.filter(({ game }) => !place.game || game === place.game);
  return {
    ...saveState(unsaved, refused, held),
    held: held.map(({ subject }) => subject).join(" and "),
    app: appName(),
    waiting: unsaved.length,
    heldUp: refused.length > 0,
    refused: refused.filter(isShown).map((entry) => refusal(card, entry)),
    signedOut: unsaved.length > 0 && isSignedOut(card.kit.id),
    forgetful: unsaved.length > 0 && isForgetful(),
  };
}
