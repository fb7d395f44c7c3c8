"""Who is playing what: all that stays the same through a leg."""

from collections.abc import Sequence
from typing import NamedTuple

from scoring.errors import IllegalMoveError, OptionError
from scoring.rules import Rules
from scoring.text import name_key
from scoring.tiles import Tile
from scoring.words import quoted


class Table(NamedTuple):
    rules: Rules
    players: tuple[str, ...]
    sides: int
    deal: int
    tiles: frozenset[Tile]

    @classmethod
    def of(cls, rules: Rules, players: Sequence[str]) -> "Table":
        sides = rules.sides_for(len(players))
        keys = [name_key(player) for player in players]
        for player, key in zip(players, keys, strict=True):
            if not key:
                raise OptionError("Every player needs a name", "players")
            if keys.count(key) > 1:
                raise OptionError(f"Two players are called {quoted(player)}", "players")
        deal = rules.deal_for(len(players))
        return cls(rules, tuple(players), sides, deal, frozenset(rules.tiles))

    def seat(self, player: str) -> int:
        if player not in self.players:
            raise IllegalMoveError(f"{quoted(player)} is not playing in this leg")
        return self.players.index(player)

    def side(self, player: str) -> int:
        return self.seat(player) % self.sides

    def seats(self, side: int) -> range:
        return range(side, len(self.players), self.sides)

    @property
    def side_names(self) -> tuple[str, ...]:
        return tuple(" & ".join(self.players[side :: self.sides]) for side in range(self.sides))
