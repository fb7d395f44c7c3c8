// A stored card with the outbox laid over it: what this phone takes the card to be.

import { stateOf } from "./card-cache.js";
import * as outbox from "./outbox.js";
import { payloadOf } from "./payloads.js";
import { canPreview, previewGame, previewSection } from "./preview.js";
import { SIDES } from "./urls.js";

const NOTHING = { head: null, entries: [] };

function readLog(kit, kind, stored, waiting) {
  const kept = [...stored.entries];
  for (const { id, fields, problem } of waiting) {
    const payload = payloadOf(new URLSearchParams(fields), kit, kind);
    if (payload.type === "undo") kept.pop();
    else kept.push({ id, payload, problem, own: true });
  }
  const standing = new Map();
  for (const { id, payload } of kept.filter(({ problem }) => !problem)) {
    if (payload.type !== "correct") standing.set(id, payload);
    else if (payload.to) standing.set(payload.entry, payload.to);
    else standing.delete(payload.entry);
  }
  const head = waiting.length ? waiting[waiting.length - 1].id : stored.head;
  return { head, events: [...standing.values()], latest: kept.pop() };
}

function readGame(kit, game, stored, waiting) {
  const kind = kit.kinds[game.kind];
  const fits = (entry) => outbox.field(entry, "fingerprint") === game.fingerprint;
  const log = readLog(kit, kind, stored ?? NOTHING, waiting.filter(fits));
  const previewed = canPreview(kind.options, log.events);
  // Otherwise the legs that the server has seen finished stand in for their play.
  const stated = log.events.filter((event) => canPreview({}, [event]));
  const events = previewed ? log.events : [...(stored?.legs ?? []), ...stated];
  const canUndo = Boolean(log.latest && (previewed || log.latest.own));
  return { ...game, ...log, kind, previewed, canUndo, score: previewGame(kind.options, events) };
}

// As the server draws: pairs in which somebody plays twice stay together.
function drawnPlace(kit, side, seats) {
  const hasNobodyTwice = (run) => {
    const names = Object.keys(run).flatMap((place) => seats[place] || []);
    return new Set(names).size === names.length;
  };
  const partners = Object.assign({}, ...(kit.partnerLots?.[side] ?? []).filter(hasNobodyTwice));
  return (place) => partners[place] ?? place.replace(/\d+/, (game) => kit.lots[side][game]);
}

// `marks` stand for names: Skipped, or Named where the other side's line-up is still secret.
function readLineUp(kit, side, stored, waiting, { picked = [], shortcuts = [] } = {}) {
  let { toDraw } = stored;
  let [seats, marks] = [{ ...stored.seats }, { ...stored.marks }];
  const squad = [...stored.squad];
  const nameOf = (player) => squad.find(([id]) => String(id) === player)?.[1] ?? "";
  const placesIn = (value) => value.split(" ").map((each) => each.split(/:(?=\d+$)/));
  for (const entry of waiting.filter(({ problem }) => !problem)) {
    const get = (name) => outbox.field(entry, name);
    if (get("pad") === "draw") {
      const moved = drawnPlace(kit, side, seats);
      const drawn = (places) =>
        Object.fromEntries(Object.entries(places).map(([place, name]) => [moved(place), name]));
      if (toDraw) [seats, marks] = [drawn(seats), drawn(marks)];
      toDraw = false;
    } else if (get("pad") === "fill") {
      for (const [place, player] of placesIn(get("places"))) seats[place] = nameOf(player);
    } else {
      const [typed, place] = [get("name")?.trim(), `${get("game")}:${get("seat")}`];
      if (typed && !squad.some(([, name]) => name === typed)) squad.push([null, typed]);
      seats[place] = typed ?? nameOf(get("player"));
      marks[place] = get("skip") ? "Skipped" : "";
    }
  }
  const inGame = (places) => (game) =>
    Array.from({ length: game.seats }, (_, seat) => places[`${game.number}:${seat}`]);
  const fits = ({ value }) => placesIn(value).every(([place]) => !seats[place] && !marks[place]);
  const [namesIn, marksIn] = [inGame(seats), inGame(marks)];
  return { squad, picked, shortcuts: shortcuts.filter(fits), toDraw, namesIn, marksIn };
}

export function readCard(kit) {
  const [state, entries] = [stateOf(kit.id), outbox.entriesOf(kit.id)];
  const inPart = (key) => [state[key], entries.filter(({ part }) => part === key)];
  const games = kit.games.map((game) => readGame(kit, game, ...inPart(`game-${game.number}`)));
  const typed = readLog(kit, null, ...inPart("score"));
  const { sections: stated = {}, absent } = typed.events[typed.events.length - 1] ?? {};
  const sections = kit.sections.map((section) => {
    const own = games.filter((game) => game.section === section.key);
    const score = previewSection(section, own, stated[section.key]);
    const isPlayed = own[0]?.score.finished || !stated[section.key];
    const legs = isPlayed ? own[0]?.score.legsWon : stated[section.key].legs;
    return {
      ...section,
      own,
      stated: stated[section.key],
      ...score,
      shown: (kit.inLegs && legs) || score.games, // 2–1 for a best of three, not 1–0
    };
  });
  const lineUps = SIDES.map((name, side) =>
    readLineUp(kit, side, ...inPart(`players-${name}`), state[`selection-${name}`]),
  );
  const sending = entries.find(({ part }) => part === "send");
  const { sent, locked } = state.send;
  const open = !locked && !sending;
  // A card's page that was seen since then has shown them itself, and they may be dealt with.
  const { held = [], unseen = [] } = state.notices?.at >= state.send.at ? state.notices : {};
  const standing = { sending, sent, locked, open, held, unseen };
  return { kit, entries, games, typed, absent, sections, lineUps, ...standing };
}

export const namesOf = (card, game, side) =>
  card.lineUps[side].namesIn(game).filter(Boolean).join(" & ");
