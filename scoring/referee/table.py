"""Who is playing what: all that stays the same through a leg."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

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
    _seat_by_name: Mapping[str, int] = field(compare=False, repr=False)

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
        tiles, seats = frozenset(rules.tiles), {name: seat for seat, name in enumerate(players)}
        return cls(rules, tuple(players), sides, deal, draws, tiles, rules.pegs_in_play, seats)

    def seat(self, player: str) -> int:
        try:
            return self._seat_by_name[player]
        except KeyError:
            raise IllegalMoveError(f"{quoted(player)} is not playing in this leg") from None

    def side(self, player: str) -> int:
        return self.seat(player) % self.sides

    def seats(self, side: int) -> range:
        return range(side, len(self.players), self.sides)

    @property
    def side_names(self) -> tuple[str, ...]:
        return tuple(" & ".join(self.players[side :: self.sides]) for side in range(self.sides))
