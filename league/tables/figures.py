"""What some games add up to for one player, or one pair."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache

from league.tables.outings import Outing
from scoring import Rules
from scoring.chalkboard import three_dart_average
from scoring.dartboard import MAXIMUM, TON
from scoring.pegboard import tile_worth

EIGHT = 8


@dataclass
class Figures:
    """A hand belongs to the side, so in pairs both partners have its figures."""

    played: int = 0
    won: int = 0
    drawn: int = 0
    form: str = ""  # W, D and L, oldest first

    maximums: int = 0
    finishes: list[int] = field(default_factory=list)
    chalked_games: int = 0  # the games that the next two rest on
    scored: int = 0
    darts: int = 0

    games_with_hands: int = 0  # the games that the next two rest on
    chip_outs: int = 0
    blocks_won: int = 0
    pegged_games: int = 0  # the games that the next three rest on
    pegged_hands: int = 0
    pegs: int = 0
    eights: int = 0

    @property
    def lost(self) -> int:
        return self.played - self.won - self.drawn

    @property
    def per_cent(self) -> float:
        return 100 * self.won / self.played if self.played else 0

    @property
    def merit(self) -> tuple[Fraction, int]:
        """The higher goes above."""
        return Fraction(self.won, self.played or 1), self.won

    @property
    def best_finish(self) -> int:
        return max(self.finishes, default=0)

    @property
    def high_finishes(self) -> int:
        return sum(finish >= TON for finish in self.finishes)

    @property
    def three_darts(self) -> float:
        return three_dart_average(self.scored, self.darts) or 0

    @property
    def pegs_a_hand(self) -> float:
        return self.pegs / self.pegged_hands if self.pegged_hands else 0

    def add(self, outing: Outing) -> None:
        self.played += 1
        self.won += outing.outcome == "W"
        self.drawn += outing.outcome == "D"
        self.form += outing.outcome
        self.maximums += outing.feats.count(("visit", MAXIMUM))
        self.finishes += [score for kind, score in outing.feats if kind == "finish"]
        self.chalked_games += outing.darts > 0
        self.scored += outing.scored
        self.darts += outing.darts
        if outing.hands:
            self._add_hands(outing)

    def _add_hands(self, outing: Outing) -> None:
        side, rules = outing.side, _rules(json.dumps(outing.rules))
        self.games_with_hands += 1
        self.pegged_games += rules.pegs_in_play
        for hand in outing.hands:
            self.chip_outs += hand.chipped_out == side
            self.blocks_won += hand.ending == "blocked" and hand.winner == side
            if not rules.pegs_in_play:
                continue
            ours = [points for by, points in hand.pegs if by == side]
            self.pegged_hands += 1
            self.pegs += sum(ours)
            if EIGHT in rules.peg_values:
                # A side's last tile is stored with its chip point.
                last = ours[-1:] if hand.chipped_out == side else []
                chipped = last == [tile_worth(rules, EIGHT, out=True)] != [EIGHT]
                self.eights += ours.count(EIGHT) + chipped


def figures(outings: Iterable[Outing]) -> Figures:
    total = Figures()
    for outing in outings:
        total.add(outing)
    return total


@lru_cache(maxsize=64)
def _rules(stored: str) -> Rules:
    return Rules.of(**json.loads(stored))
