"""Who is playing what: all that stays the same through a leg."""

from collections.abc import Sequence
from dataclasses import dataclass

from scoring.errors import IllegalMoveError, OptionError
from scoring.rules import Rules
from scoring.text import name_key
from scoring.tiles import Tile
from scoring.words import quoted


@dataclass(frozen=True, slots=True)
class Table:
    rules: Rules
    players: tuple[str, ...]
    sides: int
    deal: int
    draws: int  # that a hand allows
    tiles: frozenset[Tile]
    pegs_in_play: bool

    @classmethod
    def of(cls, rules: Rules, players: Sequence[str]) -> "Table":
        sides = rules.sides_for(len(players))
        keys = [name_key(player) for player in players]
        for player, key in zip(players, keys, strict=True):
            if not key:
                raise OptionError("Every player needs a name", "players")
            if keys.count(key) > 1:
                raise OptionError(f"Two players are called {quoted(player)}", "players")
        deal, draws = rules.deal_for(len(players)), rules.draws_for(len(players))
        return cls(
            rules, tuple(players), sides, deal, draws, frozenset(rules.tiles), rules.pegs_in_play
        )

    def seat(self, player: str) -> int:
        try:
            return self.players.index(player)
        except ValueError:
            raise IllegalMoveError(f"{quoted(player)} is not playing in this leg") from None

    def side(self, player: str) -> int:
        return self.seat(player) % self.sides

    def seats(self, side: int) -> range:
        return range(side, len(self.players), self.sides)

    @property
    def side_names(self) -> tuple[str, ...]:
        return tuple(" & ".join(self.players[side :: self.sides]) for side in range(self.sides))
