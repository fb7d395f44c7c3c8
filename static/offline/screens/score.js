// Typing just the match score.

import { SIDES } from "../urls.js";

const boxes = (prefix, pair) =>
  (pair ?? []).map((score, side) => [`${prefix}_${SIDES[side]}`, score]);

export function scoreScreen(card, _place, _asked, mending) {
  const typed = card.sections.flatMap(({ key, stated }) => [
    ...boxes(key, (card.kit.inLegs && stated?.legs) || stated?.games),
    ...boxes(`${key}_legs`, stated?.legs),
  ]);
  return { open: card.open || mending, canUndo: card.open && card.typed.latest, typed };
}
