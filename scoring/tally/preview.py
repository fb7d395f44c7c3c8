"""The options from which a phone with no signal previews the running score of two sides."""

from typing import Any

from scoring.dartboard import FINISHES_WITH, VISITS
from scoring.game import Goal
from scoring.options import CHIP_POINT, FINISH, SCORE, TIE
from scoring.tally.hands import holders_to_count
from scoring.tally.terms import Terms
from scoring.tiles import total_pips


def preview_options(terms: Terms) -> dict[str, Any]:
    """`play` is None for a game whose hands only the referee can score."""
    return {"legs": terms.legs, "allLegs": terms.all_legs, "play": _play(terms)}


def _play(terms: Terms) -> dict[str, Any] | None:
    rules, game = terms.rules, terms.rules.definition
    if not rules.tiles:
        finishes = {str(darts): sorted(scores) for darts, scores in FINISHES_WITH.items()}
        return {"target": rules.target, "visits": sorted(VISITS), "finishes": finishes}
    if type(game.goal) is not Goal or game.settle or game.turn_scores:
        return None
    return {
        "target": rules.target,
        "exact": rules[FINISH] == "exact",
        "chipPoint": int(bool(rules[CHIP_POINT])),
        "score": rules[SCORE] if rules.counts_pips else None,
        "tie": rules[TIE],
        # Whose pips are counted, by side, after each ending.
        "counted": {
            ending: [holder.side for holder in holders_to_count(terms, out)]
            for ending, out in (("0", 0), ("1", 1), ("blocked", None))
        },
        "pipsWorth": list(map(rules.score_pips, range(total_pips(rules.tiles) + 1))),
    }
