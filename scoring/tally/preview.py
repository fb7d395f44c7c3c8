"""The rules as plain data, from which a phone with no signal previews the running score."""

from typing import Any

from scoring.dartboard import FINISHES_WITH, VISITS
from scoring.game import Goal
from scoring.games.darts import BUST
from scoring.options import CHIP_POINT, FINISH, OUT_ON_DOWN, PEG_BACK_SHORT, SCORE, TIE
from scoring.tally.hands import hand_endings, holders_to_count
from scoring.tally.terms import Terms
from scoring.tiles import total_pips


def preview_options(terms: Terms) -> dict[str, Any]:
    """Returns a two-sided game's terms as data. `play` is None if a phone cannot score play."""
    legs = range(1, terms.series.legs + 1)
    return {
        "legs": terms.legs,
        "allLegs": terms.all_legs,
        "start": {
            "points": terms.start.scores(2),
            "legs": terms.series.given,
            "first": {leg: side for leg in legs if (side := terms.starter(leg)) is not None},
        },
        "winnersOnly": terms.rules.scorekeeping.entry == "legs",
        "play": _play(terms),
    }


def _play(terms: Terms) -> dict[str, Any] | None:
    rules, game = terms.rules, terms.rules.definition
    if game.entry == "visits":
        finishes = {str(darts): sorted(scores) for darts, scores in FINISHES_WITH.items()}
        return {
            "target": rules.target,
            "visits": sorted(VISITS),
            "finishes": finishes,
            "noBust": not rules[BUST],
        }
    if not rules.tiles or type(game.goal) is not Goal or game.settle or game.turn_scores:
        return None
    return {
        "target": rules.target,
        "exact": rules[FINISH] == "exact",
        "chipPoint": int(bool(rules[CHIP_POINT])),
        "score": rules[SCORE] if rules.counts_pips else None,
        "tie": rules[TIE],
        "notOnDown": not rules[OUT_ON_DOWN],
        "passesPenaltyOn": rules[PEG_BACK_SHORT] == "opponent",
        # Whose pips are counted, by side, after each ending.
        "counted": {
            ending: [holder.side for holder in holders_to_count(terms, *how)]
            for ending, how in hand_endings(terms).items()
        },
        "pipsWorth": list(map(rules.score_pips, range(total_pips(rules.tiles) + 1))),
    }
