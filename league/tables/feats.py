"""A game's big visits and finishes, with who threw them."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from league.cards.models import CardGame
from league.play.feats import big_scores, feat_name
from scoring import Feat
from scoring.dartboard import TON

Thrower = tuple[int, int | None]  # side, and seat if known


def thrower(feat: Mapping[str, Any], players_a_side: int) -> Thrower:
    """What names no thrower is the player's in singles, and nobody's in pairs."""
    return feat["side"], 0 if players_a_side == 1 else feat["player"]


def feats_in(line: CardGame) -> list[tuple[str, list[str]]]:
    """By thrower, who is the team where the card does not say which player."""
    names: dict[Thrower, str]
    names = {(seat.side, seat.seat): seat.label for seat in line.seated}
    thrown: dict[Thrower, list[str]] = defaultdict(list)
    # Every chalked leg has a finish, but one that was typed in was thought worth noting.
    least = TON if line.game.darts else 0
    big = big_scores((Feat(**feat) for feat in line.game.feats), least, least)
    for feat in sorted(big, key=lambda feat: (feat.side, feat.kind == "finish")):
        thrown[thrower(vars(feat), line.seats)].append(feat_name(feat.kind, feat.score))
    return [
        (names.get((side, seat), line.game.sides[side]), feats)
        for (side, seat), feats in thrown.items()
    ]
