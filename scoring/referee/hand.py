"""The state of one hand: the players, what is known of their tiles, and who may lead."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cache
from operator import attrgetter
from typing import Any, NamedTuple, Self

from scoring.errors import IllegalMoveError, OptionError
from scoring.game import Settlement
from scoring.options import LEAD, NEXT_LEAD, TIE
from scoring.referee.moves import Draw, Knock, Move, Play
from scoring.results import Ending
from scoring.rules import Rules
from scoring.start import LEVEL, Start
from scoring.tiles import Tile, Triangle, total_pips
from scoring.words import listed, name_key, quoted


@dataclass(frozen=True, slots=True)
class Table:
    """What stays the same through a leg: its rules, its players and the size of the deal."""

    rules: Rules
    players: tuple[str, ...]
    sides: int
    deal: int
    draws: int  # that a hand allows
    tiles: frozenset[Tile]
    pegs_in_play: bool
    start: Start
    _seat_by_name: Mapping[str, int] = field(compare=False, repr=False)

    @classmethod
    def of(cls, rules: Rules, players: Sequence[str], start: Start = LEVEL) -> "Table":
        sides = rules.sides_for(len(players))
        start.check(rules, sides)
        keys = [name_key(player) for player in players]
        for player, key in zip(players, keys, strict=True):
            if not key:
                raise OptionError("Every player needs a name", "players")
            if keys.count(key) > 1:
                raise OptionError(f"Two players are called {quoted(player)}", "players")
        deal, draws = rules.deal_for(len(players)), rules.draws_for(len(players))
        tiles, seats = frozenset(rules.tiles), {name: seat for seat, name in enumerate(players)}
        return cls(
            rules, tuple(players), sides, deal, draws, tiles, rules.pegs_in_play, start, seats
        )

    def seat(self, player: str) -> int:
        try:
            return self._seat_by_name[player]
        except KeyError:
            raise IllegalMoveError(f"{quoted(player)} is not playing in this leg") from None

    def side(self, player: str) -> int:
        return self.seat(player) % self.sides

    def seats(self, side: int) -> range:
        """Returns the seats of a side's players."""
        return range(side, len(self.players), self.sides)

    @property
    def side_names(self) -> tuple[str, ...]:
        return tuple(" & ".join(self.players[side :: self.sides]) for side in range(self.sides))


class Denial(NamedTuple):
    """A knock, draw or block, by which a player claimed to hold none of the tiles it `covers`."""

    covers: frozenset[Tile]
    move: Move


@dataclass(slots=True)
class Rack:
    """One player's tiles: those that have been seen, and what their play says about the rest."""

    # One number for each unseen tile, oldest first: how many denials were made before it arrived,
    # and so say nothing about it.
    unseen: tuple[int, ...]
    known: set[Tile]
    denials: tuple[Denial, ...] = ()
    counted: int | None = None  # what all its tiles count, if only that was given

    def copy(self) -> "Rack":
        return Rack(self.unseen, self.known.copy(), self.denials, self.counted)

    @property
    def size(self) -> int:
        return len(self.known) + len(self.unseen)

    @property
    def pips(self) -> int | None:
        """The pips on all its tiles, or None if that is not known."""
        return self.counted if self.unseen else total_pips(self.known)

    @property
    def lightest_tile(self) -> int | None:
        """The pips on its lightest tile, or None if that is not known."""
        if self.size == 1:
            return self.pips
        return None if self.unseen else min(map(sum, self.known), default=None)

    def denial_of(self, tile: Tile) -> Denial | None:
        """Returns the first claim by which none of the unseen tiles can be `tile`, if any."""
        return next((denial for denial in self._denials_of_all if tile in denial.covers), None)

    def deny(self, tiles: frozenset[Tile], move: Move) -> None:
        """Records that by `move` the player claimed to hold none of `tiles`."""
        # A claim that says nothing new is dropped, or endless knocking would take quadratic time.
        if self.unseen and not any(tiles <= denial.covers for denial in self._denials_of_all):
            self.denials += (Denial(tiles, move),)

    def add(self, tile: Tile | None) -> None:
        """Adds a drawn tile, which is None if nobody saw it."""
        if tile is None:
            self.unseen += (len(self.denials),)
        else:
            self.known.add(tile)

    def reveal(self, tile: Tile) -> None:
        """Turns an unseen tile into `tile`: the oldest that it can be, which leaves most choice."""
        place = next(
            place
            for place, since in enumerate(self.unseen)
            if not any(tile in denial.covers for denial in self.denials[since:])
        )
        self.unseen = self.unseen[:place] + self.unseen[place + 1 :]
        self.known.add(tile)

    @property
    def _denials_of_all(self) -> tuple[Denial, ...]:
        """The claims made since the newest unseen tile arrived."""
        return self.denials[self.unseen[-1] :] if self.unseen else ()


class Lead(NamedTuple):
    """The seats that may lead a hand, and the value of the `lead` option that limits the tile."""

    seats: tuple[int, ...]
    rule: str = "any"


@dataclass
class Hand(ABC):
    """One hand in progress. Each shape that the tiles can make on the table has a subclass.

    A move changes a hand in place. Any field that is itself changed in place must be copied in
    `copy`, or it would change the legs that came before.
    """

    table: Table
    number: int
    deals: int  # in the leg so far, redeals included
    lead: Lead
    racks: list[Rack]
    draws_left: int
    played: tuple[Tile, ...] = ()
    leader: int | None = None
    turn: int | None = None  # None until somebody has moved
    over: bool = False  # set with `ending`, by `end`
    ending: Ending = "unfinished"
    out: int | None = None  # the side that chipped out
    misplayed_by: int | None = None  # the side that gave the hand away with a wrong tile
    settlement: Settlement | None = None  # None until play is over and the pips are counted

    @classmethod
    def deal(cls, table: Table, number: int, deals: int, lead: Lead) -> Self:
        """Returns a new hand in which no tile has been seen."""
        unseen = (0,) * table.deal
        racks = [Rack(unseen, set()) for _ in table.players]
        hand = cls(table, number, deals, lead, racks, table.draws)
        hand.set_out()
        return hand

    def set_out(self) -> None:  # noqa: B027
        """Prepares the table for the first move, in a game that needs it."""

    @abstractmethod
    def apply(self, move: Move) -> int:
        """Makes a move and returns what it scores. Raises a LogError if it is not legal."""

    @abstractmethod
    def other_moves(self) -> list[Move]:
        """Returns the legal moves that do not lay a tile."""

    def legal_plays(self) -> list[Play]:
        return []

    def copy(self) -> Self:
        hand = type(self)(*_field_reader(type(self))(self))
        hand.racks = [rack.copy() for rack in self.racks]
        return hand

    def share_unchanged_racks(self, earlier: Self) -> None:
        """Reuses an earlier hand's racks to save memory. This hand must not change afterwards."""
        pairs = zip(earlier.racks, self.racks, strict=True)
        self.racks = [old if old == new else new for old, new in pairs]

    def end(self, ending: Ending) -> None:
        self.over, self.ending = True, ending

    @property
    def due(self) -> tuple[int, ...]:
        """The seats that may move."""
        return () if self.over else self.lead.seats if self.turn is None else (self.turn,)

    @property
    def aside(self) -> tuple[Tile, ...]:
        """Tiles that are taken out before the deal."""
        return ()

    @property
    def unseen(self) -> frozenset[Tile]:
        """The tiles whose place is unknown: in the boneyard, or held but not yet shown."""
        known = (rack.known for rack in self.racks)
        return self.table.tiles.difference(self.played, self.aside, *known)

    def are_unseen(self, tiles: set[Tile]) -> bool:
        """`tiles <= self.unseen`, without building that set."""
        for rack in self.racks:
            if rack.known and not tiles.isdisjoint(rack.known):
                return False
        return tiles <= self.table.tiles and tiles.isdisjoint(self.played + self.aside)

    def check_unseen(self, tile: Tile, cannot: str) -> None:
        """Refuses a tile that is not in the set, or is known to be somewhere else."""
        if tile not in self.table.tiles:
            top = max(self.table.tiles)
            why = f"the set stops at {top}" if len(tile) == len(top) else "it is not in this set"
            raise IllegalMoveError(f"{cannot}: {why}")
        if tile in self.played or tile in self.aside:
            raise IllegalMoveError(f"{cannot}: it has been played already")
        for player, rack in zip(self.table.players, self.racks, strict=True):
            if tile in rack.known:
                raise IllegalMoveError(f"{cannot}: {player} holds it")

    def check_turn(self, seat: int, action: str) -> None:
        """Refuses a move by a player who is not due to make one."""
        players = self.table.players
        if seat in self.due:
            return
        if self.over:
            why = f'{self.how_it_ended}. To start the next hand, write "hand"'
        elif self.turn is None:
            why = f"it is for {listed((players[each] for each in self.lead.seats), 'or')} to lead"
        else:
            why = f"it is {players[self.turn]}’s turn"
        raise IllegalMoveError(f"{players[seat]} cannot {action}: {why}")

    @property
    def how_it_ended(self) -> str:
        if self.out is not None:
            return f"{self.table.side_names[self.out]} chipped out"
        if self.misplayed_by is not None:
            return f"{self.table.side_names[self.misplayed_by]} gave the hand away"
        return "the hand is blocked" if self.ending == "blocked" else "the leg is won"

    def foreign_move(self) -> IllegalMoveError:
        """Returns the error for a kind of move that this game does not have."""
        return IllegalMoveError(f"That is not a move in {self.table.rules.title}")


@cache
def _field_reader(shape: type) -> Callable[[Hand], tuple[Any, ...]]:
    """Returns a getter of all a hand's fields, which copies faster than `dataclasses.replace`."""
    return attrgetter(*(field.name for field in fields(shape)))


def may_hold(hand: Hand, seat: int) -> list[Tile]:
    """Returns every tile that a player is known to hold, or could be holding unseen."""
    rack = hand.racks[seat]
    unseen = [tile for tile in hand.unseen if not rack.denial_of(tile)] if rack.unseen else []
    return sorted([*rack.known, *unseen])


def show_tile(hand: Hand, seat: int, tile: Tile, verb: str) -> None:
    """Records that a player holds `tile`. Raises IllegalMoveError if they cannot."""
    rack = hand.racks[seat]
    if tile in rack.known:
        return
    cannot = f"{hand.table.players[seat]} cannot {verb} {tile}"
    hand.check_unseen(tile, cannot)
    if not rack.unseen:
        raise IllegalMoveError(f"{cannot}: it is not one of their tiles")
    if denial := rack.denial_of(tile):
        raise IllegalMoveError(f"{cannot}: {_proved_false(denial, hand.table.players[seat])}")
    rack.reveal(tile)


def _proved_false(denial: Denial, player: str) -> str:
    move = denial.move
    claim = "the hand was called blocked"
    if isinstance(move, Knock | Draw):
        who = "they" if move.player == player else move.player
        claim = f"{who} {'knocked' if isinstance(move, Knock) else 'drew'}"
    when = "earlier" if move.line is None else f"on line {move.line}"
    return f"{claim} {when}, when it would have gone"


def first_lead(table: Table) -> Lead:
    """Returns who leads a leg's first hand. A side that is fixed to may lead any tile."""
    side = table.start.first_side
    return _by_lead_option(table) if side is None else Lead(tuple(table.seats(side)))


def _by_lead_option(table: Table) -> Lead:
    return Lead(tuple(range(len(table.players))), table.rules[LEAD])


def next_lead(last: Hand) -> Lead:
    """Returns who leads the hand after `last`."""
    table, rule = last.table, last.table.rules[NEXT_LEAD]
    if last.leader is None or last.settlement is None:
        return _by_lead_option(table)
    winner = last.settlement.winner
    if winner is None and table.rules[TIE] == "replay":
        return Lead((last.leader,))
    if rule == "same":
        return _by_lead_option(table)
    if rule == "rotate":
        return Lead(((last.leader + 1) % len(table.players),))
    return Lead((last.leader,) if winner is None else tuple(table.seats(winner)))


def lead_after_gap(table: Table) -> Lead:
    """Returns who leads after hands that were not recorded, which may be anyone."""
    anyone, rules = _by_lead_option(table), table.rules
    return anyone if rules[NEXT_LEAD] == "same" and rules[TIE] != "replay" else Lead(anyone.seats)


def may_redeal(hand: Hand) -> bool:
    """Whether a hand may be dealt again: nobody has moved, and no tile seen could be led."""
    known = [tile for rack in hand.racks for tile in rack.known]
    no_double = hand.lead.rule == "highest-double" and not any(tile.is_double for tile in known)
    return hand.turn is None and (no_double or not known)


def lead_fault(hand: Hand, tile: Tile) -> str | None:
    """Returns why `tile` may not be led, going by the tiles seen, or None if it may."""
    if hand.lead.rule == "any":
        return None
    ranked = [
        (_rank(held), held, player)
        for player, rack in zip(hand.table.players, hand.racks, strict=True)
        for held in rack.known
    ]
    doubles_only = hand.lead.rule == "highest-double"
    if ranked:
        rank, best, holder = max(ranked)
        if rank > _rank(tile) and (best.is_double or not doubles_only):
            matched = "triple" if isinstance(best, Triangle) else "double"
            kind = f"highest {matched}" if best.is_double else "heaviest tile"
            return f"the {kind} leads, and {holder} holds {best}"
    if doubles_only and not tile.is_double:
        return "the highest double leads, and with no double the tiles are dealt again"
    return None


def check_lead(hand: Hand, player: str, tile: Tile) -> None:
    if fault := lead_fault(hand, tile):
        raise IllegalMoveError(f"{player} cannot lead {tile}: {fault}")


def _rank(tile: Tile) -> tuple[bool, int, int]:
    return tile.is_double, tile.pips, tile.high
