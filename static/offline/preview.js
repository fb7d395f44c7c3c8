// The running score while there is no signal: the only rules outside scoring/. The server gives
// the options and its answer always replaces this one. A test holds the two together.

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const leader = ([home, away]) => (home === away ? null : Number(away > home));
const tilePips = (tile) => sum(tile.split("-").map(Number));

function score(play, leg, side, points) {
  leg.scores[side] += points;
  if (leg.scores[side] >= play.target) Object.assign(leg, { finished: true, winner: side });
}

// The side with the least, null if they are level, or undefined if that is not known.
function lightest(holders, measure) {
  const least = (side) => Math.min(...holders.filter((each) => each.side === side).map(measure));
  return Number.isNaN(least(0) + least(1)) ? undefined : leader([least(1), least(0)]);
}

function settle(play, leg, { out, left = [], lightest_tiles: tiles, misplayed_by: loser = null }) {
  leg.toCount = null;
  if (!play.score) return;
  const ending = loser === null ? (out ?? "blocked") : `misplay-${loser}`;
  const holders = play.counted[ending].map((side, index) => {
    const each = Array.isArray(left[index]) ? left[index].map(tilePips) : null;
    const tile = tiles?.[side] ?? (each ? Math.min(...each) : NaN);
    return { side, pips: each ? sum(each) : left[index], tile };
  });
  let winner = loser === null ? (out ?? lightest(holders, (holder) => holder.pips)) : 1 - loser;
  if (winner === null && play.tie === "lightest-tile")
    winner = lightest(holders, (holder) => holder.tile);
  leg.needsLightest = winner === undefined;
  if (winner === null && play.tie === "drawn-leg") leg.finished = true;
  if (winner === null || winner === undefined) return;
  const pipsOf = (side) =>
    sum(holders.filter((each) => each.side === side).map((each) => each.pips));
  const [own, others] = [pipsOf(winner), pipsOf(1 - winner)];
  const excess = ending === "blocked" ? Math.max(0, others - own) : others;
  const pips = { opponents: others, excess, all: others + own };
  score(play, leg, winner, play.score === "hands" ? 1 : (play.pipsWorth[pips[play.score]] ?? 0));
}

const PLAY = {
  peg(play, leg, { side, points, out, down }) {
    const worth = points + (out ? play.chipPoint : 0);
    const spare = play.target - leg.scores[side] - worth;
    const isIgnored = (play.exact && spare < 0) || (play.notOnDown && down && spare <= 0);
    if (!isIgnored) score(play, leg, side, worth);
    if (!out || leg.finished) return;
    if (play.counted[side].length) leg.toCount = side;
    else settle(play, leg, { out: side });
  },
  hand(play, leg, hand) {
    if (hand.out !== null && !play.score)
      PLAY.peg(play, leg, { side: hand.out, points: 0, out: true });
    else settle(play, leg, hand);
  },
  penalty(play, leg, { side, points }) {
    if (play.passesPenaltyOn && leg.scores[side] < points)
      leg.scores[1 - side] = Math.min(leg.scores[1 - side] + points, play.target - 1);
    else leg.scores[side] = Math.max(0, leg.scores[side] - points);
  },
  visit(play, leg, { side, score: scored, bust }) {
    const after = stillNeeds({ play }, leg, side) - scored;
    const counts = after > 1 || (after === 0 && play.finishes[3].includes(scored));
    if (counts && (!bust || play.noBust)) score(play, leg, side, scored);
    leg.due = 1 - side;
  },
};

// A kit that was stored by release 0.1.0 has no `start`.
const LEVEL = { points: [0, 0], legs: [0, 0], first: {} };

export const blankLeg = ({ start = LEVEL } = {}, number = null) => ({
  scores: [...start.points],
  finished: false,
  winner: null,
  toCount: null,
  due: start.first[number] ?? null,
});

export function canPreview({ play }, events) {
  return events.every(
    ({ type }) => ["result", "leg", "feat"].includes(type) || (play && type in PLAY),
  );
}

export function previewGame({ legs: bestOf, allLegs, play, start = LEVEL }, events) {
  const legs = {};
  for (const event of events.filter(({ type }) => type in PLAY)) {
    legs[event.leg] ??= blankLeg({ start }, event.leg);
    const leg = legs[event.leg];
    if (!leg.finished) PLAY[event.type](play, leg, event);
  }
  for (const { leg, winner, scores } of events.filter(({ type }) => type === "leg")) {
    if (!legs[leg]?.finished || legs[leg].stated)
      legs[leg] = { scores, finished: true, winner, stated: true };
  }
  const ended = Object.values(legs).filter((leg) => leg.finished);
  const wonBy = (side) => ended.filter((leg) => leg.winner === side).length;
  const won = start.legs.map((given, side) => given + wonBy(side));
  const toPlay = bestOf - sum(start.legs) - ended.length;
  const decided = toPlay <= 0 || (!allLegs && Math.abs(won[0] - won[1]) > toPlay);
  const result = decided ? null : events.filter(({ type }) => type === "result").pop();
  let openLeg = 1;
  while (legs[openLeg]?.finished) openLeg += 1;
  return {
    legs,
    decided,
    openLeg: decided ? null : openLeg,
    finished: decided || Boolean(result),
    winner: decided ? leader(won) : (result?.winner ?? null),
    legsWon: result ? (result.legs ?? null) : won,
    unplayed: Boolean(result?.unplayed),
  };
}

// `games` have a `worth` and a `score` from previewGame. A full set of them beats a stated score.
export function previewSection({ needsLegs }, games, stated) {
  const worthOf = (side) =>
    sum(games.filter(({ score }) => score.winner === side).map(({ worth }) => worth));
  const complete = games.length > 0 && games.every(({ score }) => score.finished);
  const lacksLegs = ({ score, kind }) =>
    kind.options.legs > 1 && !(score.finished && score.legsWon);
  return {
    games: !complete && stated ? stated.games : [0, 1].map(worthOf),
    finished: complete || Boolean(stated),
    legless: needsLegs && !stated?.legs ? games.filter(lacksLegs) : [],
  };
}

export function winnerOnPegs({ play }, scores) {
  const side = scores.findIndex((pegs) => pegs >= play.target);
  return side < 0 ? null : side;
}

export const scoredToLeave = (needed, left) => needed - left;
export const stillNeeds = ({ play }, leg, side) => play.target - leg.scores[side];

// How a visit can end from here: the numbers of darts that finish it, and whether it can bust.
export function endings({ play }, left) {
  const finishes = Object.keys(play.finishes).filter((darts) =>
    play.finishes[darts].includes(left),
  );
  return { finishes, canBust: left - Math.max(...play.visits) <= 1 };
}
