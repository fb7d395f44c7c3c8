"""`Rules`: a game together with its house rules."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self, TypeVar

from scoring.errors import OptionError
from scoring.game import Entry, Game
from scoring.games import GAMES
from scoring.layout import possible_totals
from scoring.options import (
    DEAL,
    DOUBLE_BLANK,
    MISPLAY,
    NAME,
    PARTNERS,
    PEG_BACK,
    RESERVE,
    ROUNDS,
    SCORE,
    SET,
    SPINNER,
    Option,
)
from scoring.tiles import Tile, full_set
from scoring.words import listed, quoted, suggestion

Value = TypeVar("Value")
MOST_SIDES = 8


class Scorekeeping(NamedTuple):
    """The ways in which a game can be scored, and by how many, for a screen that offers it."""

    entry: Entry  # the kind of quick entry
    taps_moves: bool
    takes_logs: bool
    peg_board: bool
    lowest_wins: bool
    players: tuple[int, ...]  # how many can play, each for themselves unless `partners` is set
    pairs: bool  # a side may be two players


@dataclass(frozen=True)
class Rules:
    """A game and the options set for it, as an immutable value.

    Make one with `Rules.of`, and read an option's value with `rules[TARGET]`.
    """

    game: str
    settings: tuple[tuple[str, str], ...] = ()

    @classmethod
    def of(cls, game: str, options: Mapping[str, str] | None = None) -> Self:
        """Returns the rules of a game by name. Raises OptionError for a wrong game or option."""
        name = "-".join(game.casefold().split())
        if name not in GAMES:
            raise OptionError(f"There is no game {quoted(game)}: {suggestion(name, GAMES)}", "game")
        return cls(name).with_options(options or {})

    def with_options(self, options: Mapping[str, str]) -> Self:
        """Returns these rules with more options set, or set differently."""
        tidied = {key: self.option(key).tidy(str(text)) for key, text in options.items()}
        return type(self)(self.game, tuple(sorted((self.options | tidied).items())))

    def __getitem__(self, option: Option[Value]) -> Value:
        value: Value = self._values.get(option.key, option.absent)
        return value

    def __contains__(self, option: Option[object]) -> bool:
        return option in self.definition.defaults

    def option(self, key: str) -> Option[object]:
        """Returns this game's option with that key. Raises OptionError if it has none."""
        own = self.definition.options_by_key
        if key in own:
            return own[key]
        if key in option_keys():
            raise OptionError(f"{key} does not apply to {self.title.lower()}", key)
        raise OptionError(f"There is no option {quoted(key)}: {suggestion(key, own)}", key)

    @property
    def definition(self) -> Game:
        return GAMES[self.game]

    @property
    def options(self) -> dict[str, str]:
        """The options that were set, without the game's defaults."""
        return dict(self.settings)

    @property
    def in_force(self) -> dict[str, str]:
        """Every option's value: the one that was set, or else the game's default."""
        defaults = self.definition.defaults.items()
        return {option.key: text for option, text in defaults if text is not None} | self.options

    @cached_property
    def _values(self) -> dict[str, Any]:
        own = self.definition.options_by_key
        return {key: own[key].value(text) for key, text in self.in_force.items()}

    @property
    def title(self) -> str:
        return self[NAME] or self.definition.title

    @property
    def discipline(self) -> str:
        """What a league's tables call the game: "darts", "doms", or another game's own name."""
        return self[NAME].casefold() or self.definition.discipline

    @property
    def summary(self) -> str:
        """A short description, such as "Fives and threes to 61"."""
        return self.definition.summary(self)

    @cached_property
    def target(self) -> int:
        """The score that wins a leg, or 0 in a game that has none."""
        return self[self.definition.target]

    @cached_property
    def tiles(self) -> tuple[Tile, ...]:
        return full_set(self[SET]) if SET in self else self.definition.tiles

    @cached_property
    def pegs_in_play(self) -> bool:
        """Whether a tile can score as it is played, by the total of the open ends."""
        return self.definition.score_ends is not None

    @cached_property
    def counts_pips(self) -> bool:
        """Whether the pips left at the end of a hand affect the score."""
        return SCORE in self or self.definition.settle is not None

    @cached_property
    def has_boneyard(self) -> bool:
        return RESERVE in self or self.definition.draws_a_turn > 0

    @property
    def largest_side(self) -> int | None:
        """The most players that a side can have, or None if there is no limit."""
        if not self.tiles:
            return None
        return 2 if self.scorekeeping.pairs else 1

    @cached_property
    def scorekeeping(self) -> Scorekeeping:
        game, has_tiles = self.definition, bool(self.tiles)
        crowds = range(2, MOST_SIDES + 1)
        return Scorekeeping(
            entry=game.entry,
            taps_moves=game.shape == "line",
            takes_logs=has_tiles,
            peg_board=has_tiles and game.goal.on_peg_board,
            lowest_wins=game.goal.lowest_wins,
            players=tuple(filter(self._can_deal, crowds) if has_tiles else crowds),
            pairs=not has_tiles or self._can_deal_to_pairs,
        )

    @property
    def sentences(self) -> tuple[str, ...]:
        """The options in force as sentences, for a rules page."""
        return tuple(filter(None, (option.sentence(self) for option in self.definition.defaults)))

    @property
    def rounds(self) -> int:
        """The number of rounds in a leg, or 0 for a game that is not played in rounds."""
        return (self[ROUNDS] or self[SET] + 1) if ROUNDS in self else 0

    def engine(self, round_number: int) -> Tile:
        """Returns the double that a round starts from. After 0-0 it is the highest again."""
        number = self[SET] - (round_number - 1) % (self[SET] + 1)
        return Tile(number, number)

    def worth(self, tile: Tile) -> int:
        """Returns what a tile counts against a player who is left with it."""
        return tile.pips or self[DOUBLE_BLANK]

    @property
    def point_name(self) -> str:
        """What one step towards the target is called: "peg", "chalk" or "point"."""
        return "peg" if self.pegs_in_play else "chalk" if self[SCORE] == "hands" else "point"

    @property
    def largest_start(self) -> int:
        """The biggest handicap in points, which is 0 in a game with no target."""
        return max(0, self.target - self.definition.least_to_go)

    @property
    def peg_back(self) -> int:
        """The penalty for a false knock, or 0 if there is none."""
        return self[PEG_BACK]

    @cached_property
    def peg_values(self) -> tuple[int, ...]:
        """Every score that one tile or turn can make, before any chip point."""
        if turns := self.definition.turn_scores:
            return tuple(sorted(turns.first | turns.later))
        if not self.pegs_in_play:
            return ()
        totals = possible_totals(self[SET], self[SPINNER])
        return tuple(sorted({self.score_ends(total) for total in totals} - {0}))

    def score_ends(self, total: int) -> int:
        """Returns what a tile scores for leaving ends that add up to `total`."""
        score = self.definition.score_ends
        return score(self, total) if score else 0

    def score_pips(self, pips: int) -> int:
        """Returns what the winner of a hand scores for taking that many pips."""
        return self.definition.score_pips(self, pips)

    def sides_for(self, players: int) -> int:
        """Returns how many sides that many players make. Seat `s` is on side `s % sides`."""
        if not self.tiles:
            raise OptionError(f"{self.title} has no tiles to deal", "game")
        if players not in self.definition.deals:
            allowed = listed(self.definition.deals, "or")
            raise OptionError(f"{self.title} is for {allowed} players, not {players}", "players")
        if self[PARTNERS] and players != 4:
            raise OptionError(f"Partners need four players, not {players}", PARTNERS.key)
        sides = 2 if self[PARTNERS] else players
        if sides > 2 and self[MISPLAY] == "loses-hand":
            raise OptionError("A wrong tile can lose the hand only with two sides", MISPLAY.key)
        return sides

    def deal_for(self, players: int) -> int:
        """Returns how many tiles each player is dealt. Raises OptionError if there are too few."""
        self.sides_for(players)
        deal = self[DEAL] or self.definition.deals[players]
        if deal * players > len(self.tiles) - self.definition.set_aside:
            raise OptionError(
                f"A set of {len(self.tiles)} tiles is too small to deal {deal} each to "
                f"{players} players",
                DEAL.key,
            )
        return deal

    @property
    def deals(self) -> dict[int, int]:
        """The tiles dealt to each player, for each number of players that the set allows."""
        return {players: self.deal_for(players) for players in self.scorekeeping.players}

    def draws_for(self, players: int) -> int:
        """Returns how many tiles may be drawn in one hand, by everyone together."""
        if not self.has_boneyard:
            return 0
        undealt = len(self.tiles) - self.definition.set_aside - players * self.deal_for(players)
        return max(0, undealt - self[RESERVE])

    @property
    def _can_deal_to_pairs(self) -> bool:
        return PARTNERS in self and self.with_options({PARTNERS.key: "yes"})._can_deal(4)

    def _can_deal(self, players: int) -> bool:
        try:
            self.deal_for(players)
        except OptionError:
            return False
        return True


def option_keys() -> frozenset[str]:
    """Returns the keys of every game's options."""
    return frozenset(key for game in GAMES.values() for key in game.options_by_key)


def presets() -> dict[str, Rules]:
    """Returns the well-known ways to play, by title."""
    return {
        title: Rules.of(game.name, options)
        for game in GAMES.values()
        for title, options in game.presets.items()
    }
