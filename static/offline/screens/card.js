// The card: a row for each game, and Send.

import { namesOf } from "../card.js";
import { isTonight } from "../card-cache.js";
import { gameUrl, SIDES } from "../urls.js";

// Beside the names: legs, or the pegs of a game of one leg.
function figuresOf({ events, score, kind }) {
  if (!events.length || score.unplayed) return null;
  if (kind.options.legs > 1) return score.legsWon;
  return kind.discipline === "doms" ? score.legs[1]?.scores : null;
}

// Under the names: Drawn, and the scores in legs that agree with the winner.
function smallKeys({ score, kind }) {
  const isOffered = ([value, { legs, winner, unplayed }]) =>
    legs ? !unplayed && score.finished && winner === score.winner : value === "drawn";
  const isDrawn = score.finished && score.winner === null;
  return Object.entries(kind.results)
    .filter(isOffered)
    .map(([value, { legs }]) => ({
      value,
      words: legs?.join("–") ?? "Drawn",
      pressed: String(legs ? `${legs}` === `${score.legsWon}` : isDrawn),
    }));
}

function sideKey(card, game, side) {
  const [team, names] = [card.kit.sides[side], namesOf(card, game, side)];
  const won = game.score.winner === side;
  return {
    side,
    won,
    names: names || team,
    note: won ? `✓ Won${game.score.unplayed ? ": conceded" : ""}` : names && team,
    figure: figuresOf(game)?.[side].toString(),
    type: won && "button", // so that tapping the winner again enters nothing
  };
}

const isSkipped = (card, game, side, seat) => card.lineUps[side].marksIn(game)[seat] === "Skipped";

function throwerName(card, game, side, seat) {
  const team = card.kit.sides[side];
  const unnamed = game.seats > 1 && seat !== null ? `${team}, player ${seat + 1}` : team;
  return card.lineUps[side].namesIn(game)[seat] || unnamed;
}

// The 180s and high finishes so far, and the keys for another.
function featsOf(card, game) {
  const words = ({ side, player = null, kind, score }) =>
    `${throwerName(card, game, side, player)}: ${score}${kind === "finish" ? " finish" : ""}`;
  const feats = game.events.filter(({ type }) => type === "feat").map(words);
  const seats = [...Array(Math.max(game.seats, 1)).keys()];
  const throwers = [0, 1].flatMap((side) =>
    seats
      .filter((seat) => !isSkipped(card, game, side, seat))
      .map((seat) => ({
        side,
        value: `${side}:${seat}`,
        name: throwerName(card, game, side, seat),
      })),
  );
  const canUndo = card.open && game.canUndo && game.latest.payload.type === "feat";
  return {
    feats: feats.join(", "),
    lastFeat: canUndo && words(game.latest.payload),
    throwers: card.open && game.kind.pads.feat && !game.score.unplayed ? throwers : [],
    fold: `feat-${game.number}`,
  };
}

// A key that gives the game to a side, if the other has nobody to play it.
function unopposed(card, game) {
  const isEmpty = (side) =>
    card.lineUps[side].namesIn(game).every((_, seat) => isSkipped(card, game, side, seat));
  const [side, other] = [0, 1].filter((each) => !isEmpty(each));
  if (side === undefined || other || game.score.finished || !card.open) return null;
  return { value: `to-${side}`, words: `No opponent: give it to ${card.kit.sides[side]}` };
}

function gameRow(card, game) {
  const { score, kind } = game;
  const fixed = score.decided || !card.open;
  const keys = fixed || score.unplayed ? [] : smallKeys(game);
  const feats = featsOf(card, game);
  return {
    ...feats,
    unopposed: unopposed(card, game),
    number: game.number,
    anchor: `game-${game.number}`,
    label: `Game ${game.number}`,
    url: gameUrl(card.kit, game),
    title: game.title + (game.worth > 1 ? `, worth ${game.worth}` : ""),
    summary: kind.brief,
    start: kind.startWords?.join(" · "),
    deeper: kind.discipline === "doms" ? "Hands" : "Legs",
    sides: [0, 1].map((side) => sideKey(card, game, side)),
    fixed,
    keys,
    inLegs: keys.some(({ value }) => value !== "drawn"),
    extras: score.finished || keys.length,
    badge: score.finished && score.winner === null && (score.unplayed ? "Void" : fixed && "Drawn"),
    canUndo: score.finished && !fixed && game.canUndo && !feats.lastFeat,
  };
}

function gapIn({ name, own, finished, legless }) {
  const numbered = (games) =>
    `game${games.length > 1 ? "s" : ""} ${games.map(({ number }) => number).join(", ")}`;
  if (finished) return legless.length ? `${name}: legs are missing for ${numbered(legless)}.` : "";
  const toPlay = own.filter(({ score }) => !score.finished);
  return `${name}: no result yet${toPlay.length < own.length ? ` for ${numbered(toPlay)}` : ""}.`;
}

function whoWon({ name, shown: [home, away] }, sides) {
  const who = home === away ? "level at" : `${sides[Number(away > home)]} won`;
  return `${name}: ${who} ${Math.max(home, away)}–${Math.min(home, away)}.`;
}

function namingWords(named, seats) {
  if (named === seats) return "Change the players";
  return named ? `Name the players (${named} of ${seats})` : "Name the players";
}

function typingWords({ typed, games }) {
  if (typed.events.length) return "Change the match score";
  return games.length ? "Or type just the match score" : "Type the match score";
}

function walkoverWords({ absent, kit }) {
  const team = kit.sides[SIDES.indexOf(absent)];
  return team ? `Walkover: ${team} did not turn up.` : "Neither side turned up, so both lose.";
}

// Each score has its team's name, so that it cannot be read the wrong way round.
function textMessage(card) {
  const { title, date, night, sides } = card.kit;
  const score = ({ name, shown }) => `${name}: ${sides[0]} ${shown[0]}, ${sides[1]} ${shown[1]}.`;
  const result = card.absent ? [walkoverWords(card)] : card.sections.map(score);
  const words = [`${title}${night ? `, ${date}` : ""}.`, ...result].join(" ");
  return `sms:?&body=${encodeURIComponent(words)}`; // iPhones need the &, and Android the ?
}

// The night that is going on, which lasts into the small hours.
function tonight({ nightEndsAt = 0 }) {
  const now = new Date();
  const minutesBack = nightEndsAt * 60 + now.getTimezoneOffset();
  return new Date(now - minutesBack * 60000).toISOString().slice(0, 10);
}

export function cardScreen(card) {
  const seats = card.lineUps.flatMap((lineUp) => card.games.flatMap(lineUp.namesIn));
  const [day, night] = [card.kit.day, tonight(card.kit)];
  const marks = card.lineUps.flatMap((lineUp) => card.games.flatMap(lineUp.marksIn));
  const named = seats.filter((name, place) => name || marks[place]).length;
  const gaps = card.sections.map(gapIn).filter(Boolean).join(" ");
  const sections = card.sections.map(({ name, shown, own }) => ({
    name,
    score: shown.join("–"),
    games: own.map((game) => gameRow(card, game)),
  }));
  return {
    open: card.open,
    otherNight: !card.sent && card.kit.night && !isTonight(card.kit),
    naming: seats.length && card.open && namingWords(named, seats.length),
    nobodyNamed: !named && gaps,
    sections,
    typing: typingWords(card),
    walkover: card.absent && walkoverWords(card),
    scoreline: card.sections.map(({ name, games }) => `${name} ${games.join("–")}`).join(", "),
    gaps,
    summary: gaps || card.sections.map((each) => whoWon(each, card.kit.sides)).join(" "),
    docked: !gaps || card.sent,
    sent: card.sent && !card.locked,
    locked: card.sent && card.locked,
    sending: card.sending?.id,
    textMessage: textMessage(card),
    tonight: night,
    playedOn: !gaps && !card.absent && !isTonight(card.kit) && (day && day < night ? day : night),
    unseen: card.unseen.map(({ words }) => words).join(" "),
    changesSeen: Math.max(0, ...card.unseen.map(({ id }) => id)),
    toSend: !card.sent && !card.sending,
  };
}
