"""A game's big visits and finishes, with who threw them."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from league.cards.models import CardGame
from scoring.dartboard import MAXIMUM, TON

Thrower = tuple[int, int | None]  # side, and seat if known


def thrower(feat: Mapping[str, Any], players_a_side: int) -> Thrower:
    """What names no thrower is the player's in singles, and nobody's in pairs."""
    return feat["side"], 0 if players_a_side == 1 else feat["player"]


def feat_name(kind: str, score: int) -> str:
    return str(score) if score == MAXIMUM else f"{score} {kind}"


def feats_in(line: CardGame) -> list[tuple[str, list[str]]]:
    """By thrower, who is the team where the card does not say which player."""
    names: dict[Thrower, str]
    names = {(seat.side, seat.seat): seat.player.name for seat in line.seated}
    thrown: dict[Thrower, list[str]] = defaultdict(list)
    for feat in sorted(line.game.feats, key=lambda f: (f["side"], f["kind"] == "finish")):
        if line.game.darts and feat["kind"] == "finish" and feat["score"] < TON:
            continue  # every chalked leg has a finish
        thrown[thrower(feat, line.seats)].append(feat_name(feat["kind"], feat["score"]))
    return [
        (names.get((side, seat), line.game.sides[side]), feats)
        for (side, seat), feats in thrown.items()
    ]
