// One game: its scoreboard, and the pad for what comes next.

import { namesOf } from "../card.js";
import { wordsFor } from "../payloads.js";
import { blankLeg, endings, stillNeeds } from "../preview.js";

const AT_ANY_TIME = ["feat", "result", "unplayed"];

const isDarts = ({ kind }) => Boolean(kind.options.play?.visits);
const isChalked = (game) => game.events.some(({ type }) => type === "visit");

function askedPad(asked) {
  if (!["pips", "tiles"].includes(asked.get("pad"))) return asked.get("pad");
  return `pips-${asked.has("lightest_0") ? "level" : asked.get("out")}`;
}

function padFor(game, asked, leg) {
  const wanted = askedPad(asked);
  if (wanted === "visit" || game.kind.pads[wanted]) return wanted;
  if (!game.score.openLeg || game.score.finished) return null;
  if (!game.previewed) return "leg";
  if (leg.toCount !== null) return `pips-${leg.toCount}`;
  return isChalked(game) ? "visit" : game.kind.usual;
}

// Offering another pad in its place would enter something that was not meant.
function whatNeedsSignal(game, asked) {
  if (asked.has("fix")) return "Changing an earlier entry";
  const wanted = askedPad(asked);
  return wanted && wanted !== "visit" && !game.kind.pads[wanted] ? "That way of scoring" : null;
}

// Asked at a side's first visit of a leg, and of a side that is short: it decides whose 180 it is.
function mightThrow(card, game, due) {
  const visits = game.events.filter((e) => e.type === "visit" && e.leg === game.score.openLeg);
  return (due === null ? [0, 1] : [due]).flatMap((side) => {
    const names = card.lineUps[side].namesIn(game);
    const isShort = names.some(Boolean) && !names.every(Boolean);
    const hasThrown = due !== null && visits.some((visit) => visit.side === side);
    if (game.seats === 1 || (hasThrown && !isShort)) return [];
    const seats = names.map((name, seat) => ({
      value: `${side}:${seat}`,
      words: name || `${card.kit.sides[side]}, player ${seat + 1}`,
    }));
    return isShort ? seats.filter((_, seat) => names[seat]) : seats;
  });
}

function chalker(card, game, leg) {
  const players = mightThrow(card, game, leg.due);
  if (leg.due === null) {
    const [home, away] = [0, 1].map((side) => stillNeeds(game.kind.options, leg, side));
    return { chalking: true, players, needed: home === away && home, endings: [] };
  }
  const left = stillNeeds(game.kind.options, leg, leg.due);
  const { finishes, canBust } = endings(game.kind.options, left);
  const keys = finishes.map((darts) => ({ value: `${left}:${darts}`, words: `Out in ${darts}` }));
  const { noBust } = game.kind.options.play;
  return {
    chalking: true,
    players,
    due: leg.due,
    needed: left,
    thrower: `${namesOf(card, game, leg.due) || card.kit.sides[leg.due]} needs ${left}`,
    noBust: canBust && noBust,
    endings: canBust && !noBust ? [{ value: "bust", words: "Bust" }, ...keys] : keys,
  };
}

function scoreboard(card, game, leg, padName) {
  const { score, kind } = game;
  const inLegs = kind.options.legs > 1;
  const isPegged = !isDarts(game) && !kind.options.winnersOnly;
  const hasPoints =
    game.previewed && leg.scores && (isPegged || padName === "visit" || isChalked(game));
  const showsPoints = hasPoints && (inLegs ? score.openLeg : score.legs[1] || !score.finished);
  return card.kit.sides.map((name, side) => {
    const team = name + (score.winner === side ? " ✓" : "");
    const names = namesOf(card, game, side);
    const legs = inLegs ? score.legsWon?.[side] : undefined;
    const unit = legs === undefined ? "" : `leg${legs === 1 ? "" : "s"}`;
    if (!showsPoints) return { side, team, under: names, points: legs, unit };
    const points = isDarts(game) ? stillNeeds(kind.options, leg, side) : leg.scores[side];
    const under = [names, unit && `${legs} ${unit}`].filter(Boolean).join(" · ");
    return { side, team, under, points };
  });
}

function otherPads(game, padName, url) {
  const { score, kind } = game;
  const fitsNow = (name) =>
    AT_ANY_TIME.includes(name) || (score.openLeg && (name !== "leg" || kind.options.legs > 1));
  const others = Object.entries(kind.pads)
    .filter(([name]) => name !== kind.usual && !name.startsWith("pips") && fitsNow(name))
    .map(([name, { heading }]) => [name, heading]);
  if (isDarts(game) && score.openLeg) {
    others.unshift(
      padName === "visit" ? ["leg", "Say who won this leg"] : ["visit", "Chalk it visit by visit"],
    );
  }
  return others.map(([name, words]) => ({ url: `${url}?pad=${name}`, words }));
}

// Who goes first, until the leg in play has begun, and any handicap.
function startWords({ score, kind }) {
  const hasBegun = score.finished || score.legs[score.openLeg];
  const first = hasBegun ? null : kind.goesFirst?.[score.openLeg];
  return [first, ...(kind.handicap ?? [])].filter(Boolean).join(" · ");
}

function verdict({ winner, unplayed }, sides) {
  if (winner !== null) return `${sides[winner]} won`;
  return unplayed ? "Void" : "Drawn";
}

export function gameScreen(card, place, asked, mending) {
  const game = card.games.find(({ number }) => number === place.game);
  const { score, kind } = game;
  const onBoard = score.openLeg ?? Math.max(...Object.keys(score.legs));
  const leg = score.legs[onBoard] ?? blankLeg(kind.options, onBoard);
  const wanting = !mending && whatNeedsSignal(game, asked);
  const name = (card.open || mending) && !wanting ? padFor(game, asked, leg) : null;
  const pad = kind.pads[name];
  const isOtherPad = asked.has("pad") && name !== "visit" && name !== kind.usual;
  let aside = (mending || isOtherPad) && (mending?.problem ?? (pad?.heading || "Change it"));
  if (wanting) aside = `${wanting} needs a signal. It opens here as soon as there is one.`;
  return {
    number: game.number,
    title: game.title,
    summary: kind.summary,
    sides: scoreboard(card, game, leg, name),
    start: startWords(game),
    needsSignal:
      !score.finished && !kind.options.winnersOnly && !(game.previewed && kind.options.play),
    more: aside || !card.open ? [] : otherPads(game, name, place.url),
    aside,
    latest: game.latest ? wordsFor(game.latest.payload, card.kit) : "Nothing entered yet.",
    canUndo: game.canUndo && card.open,
    pad: pad?.name ?? name,
    html: pad?.html,
    tall: pad?.tall,
    leg: asked.get("leg") ?? score.openLeg,
    verdict: score.finished && !name && !aside && verdict(score, card.kit.sides),
    typed: [...asked],
    throwers: card.lineUps.map((lineUp) => lineUp.namesIn(game)),
    ...(name === "visit" && chalker(card, game, mending ? blankLeg() : leg)),
    ...(mending && { needed: null }), // what was needed then is not known
  };
}
