// What the server will make of an entry's fields, and how to say that.

import { scoredToLeave, winnerOnPegs } from "./preview.js";

const orNull = (text) => (/^-?\d+$/.test(text?.trim() ?? "") ? Number(text) : null);

// One for each of the server's pads, by its name.
function eventOf(fields, kit, kind) {
  const get = (name) => orNull(fields.get(name));
  const split = (name) => (fields.get(name) ?? "").split(":").map(orNull);
  const pair = (...names) => (names.map(get).includes(null) ? null : names.map(get));
  const left = (read) =>
    [0, 1, 2, 3].filter((n) => fields.has(`left_${n}`)).map((n) => read(`left_${n}`));
  const [leg, out, pad] = [get("leg"), fields.has("last_tile"), fields.get("pad")];
  const hand = {
    type: "hand",
    leg,
    out: get("out"),
    misplayed_by: orNull(fields.get("out")?.split("misplay-")[1]),
    lightest_tiles: pair("lightest_0", "lightest_1"),
  };
  const peg = { type: "peg", leg, out, down: fields.has("down") };
  const scores = pair("score_0", "score_1");
  const bothSides = (prefix) => pair(`${prefix}_home`, `${prefix}_away`);
  const sections = kit.sections
    .map(({ key }) => [key, { games: bothSides(key), legs: bothSides(`${key}_legs`) }])
    .map(([key, typed]) => [key, kit.inLegs?.[typed.games?.join("-")] ?? typed])
    .filter(([, { games }]) => games);
  const events = {
    undo: () => ({ type: "undo" }),
    remove: () => null,
    result: () => kind.results[fields.get("result")],
    unplayed: () => kind.results[fields.get("result")],
    leg: () => ({ type: "leg", leg, winner: get("winner"), scores: null }),
    "final-pegs": () => {
      if (!kind.options.play) return { type: pad };
      return { type: "leg", leg, winner: winnerOnPegs(kind.options, scores ?? []), scores };
    },
    hand: () => hand,
    pips: () => ({ ...hand, left: left(get) }),
    tiles: () => ({ ...hand, left: left((name) => fields.getAll(name)) }),
    peg: () => ({ ...peg, side: split("peg")[0], points: split("peg")[1] }),
    turn: () => ({ ...peg, side: get("side"), points: get("points") }),
    penalty: () => ({ type: "penalty", leg, side: get("side"), points: get("points") }),
    feat: () => ({
      type: "feat",
      side: split("thrower")[0],
      player: split("thrower")[1],
      kind: fields.get("kind"),
      score: get("score"),
    }),
    visit: () => {
      const typed = fields.get("needed")
        ? scoredToLeave(get("needed"), get("score"))
        : get("score");
      const score = fields.get("key") ? (split("key")[0] ?? 0) : typed;
      const side = split("thrower")[0] ?? get("side");
      return { type: "visit", leg, side, score, bust: fields.get("key") === "bust" };
    },
    score: () => ({ type: "score", sections: Object.fromEntries(sections) }),
  };
  return events[pad] ? events[pad]() : { type: pad };
}

export function payloadOf(fields, kit, kind) {
  const event = eventOf(fields, kit, kind);
  return fields.get("fix") ? { type: "correct", entry: fields.get("fix"), to: event } : event;
}

export function wordsFor(payload, { sides, sections }) {
  const { type, side, winner, out, points, score } = payload;
  const won = (what) =>
    winner === null ? `${what} was drawn` : `${sides[winner]} won ${what.toLowerCase()}`;
  const unplayed =
    winner === null ? "The game was void" : `The game was conceded to ${sides[winner]}`;
  const loser = sides[payload.misplayed_by];
  const stopped = loser ? `Wrong tile by ${loser}` : "Blocked";
  const ending = out === null ? stopped : `${sides[out]} chipped out`;
  const stated = ({ key, name }) => `${name} ${payload.sections[key]?.games.join("–") ?? "–"}`;
  const words = {
    result: () => (payload.unplayed ? unplayed : won("The game")),
    leg: () => won(`Leg ${payload.leg}`),
    hand: () => [ending, ...(payload.left ?? []).flat()].join(", "),
    peg: () => `${sides[side]} ${out ? "chipped out and " : ""}pegged ${points}`,
    penalty: () => `${sides[side]} had a penalty of ${points}`,
    visit: () => `${sides[side]} ${payload.bust ? "bust" : `scored ${score}`}`,
    feat: () => `${sides[side]} had a ${payload.kind} of ${score}`,
    score: () => sections.map(stated).join(", "),
    correct: () => "A change to an entry",
    undo: () => "Undo",
    send: () => "Send the card",
  };
  return words[type]?.() ?? "An entry";
}
