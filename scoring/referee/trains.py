"""A hand of Mexican Train, with a train for each seat and then the Mexican train."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from scoring.errors import AmbiguousMoveError, OptionError
from scoring.games.mexican_train import FIRST_TURN
from scoring.options import SET
from scoring.referee.dealt import DealtHand
from scoring.referee.line import refusal
from scoring.referee.moves import MEXICAN, OWN, Draw, Knock, Play
from scoring.tiles import Tile, tiles_carrying
from scoring.words import listed, name_key


class Train(NamedTuple):
    number: int  # at its open end
    last: Tile | None = None


@dataclass
class TrainsHand(DealtHand):
    opens_with_a_lead: ClassVar[bool] = False

    trains: tuple[Train, ...] = ()
    marked: frozenset[int] = frozenset()
    started: frozenset[int] = frozenset()  # the seats whose first turn is over
    chaining: int | None = None  # the seat that may still add to its first turn's train
    knocked_since_mark: frozenset[int] = frozenset()

    def set_out(self) -> None:
        if any(name_key(player) in (OWN, MEXICAN) for player in self.table.players):
            raise OptionError(f'"{OWN}" and "{MEXICAN}" name trains, not players', "players")
        engine = self.table.rules.engine(self.number)
        self.trains = (Train(engine.high),) * (len(self.racks) + 1)

    @property
    def aside(self) -> tuple[Tile, ...]:
        return (self.table.rules.engine(self.number),)

    @property
    def open_doubles(self) -> list[int]:
        """The trains that end in a double which some tile could yet cover."""
        numbers = range(self.table.rules[SET] + 1)
        return [
            place
            for place, (number, last) in enumerate(self.trains)
            if last and last.is_double
            if any(Tile(number, other) not in self.played for other in numbers)
        ]

    def takes(self) -> frozenset[Tile]:
        # Each player who cannot go marks their train, so in the end all are open to all.
        return self._matching(self.open_doubles or list(range(len(self.trains))))

    @property
    def stuck(self) -> frozenset[int]:
        if self.open_doubles:
            return self.knocked
        all_open = len(self.marked) == len(self.racks)
        return self.knocked & self.knocked_since_mark if all_open else frozenset()

    def fits(self, seat: int) -> frozenset[Tile]:
        return self._matching(self._open_to(seat))

    def legal_plays(self) -> list[Play]:
        if self.chaining is None or self.over:
            return super().legal_plays()
        going_on = self.copy()
        going_on._go_on()
        return going_on._own_plays() + super().legal_plays()

    def _own_plays(self) -> list[Play]:
        """Returns the plays by which the player due could add to their own train."""
        plays = (play for play in DealtHand.legal_plays(self) if play.on in (None, OWN))
        own = self.trains[self.due[0]].number
        return [Play(play.player, play.tile, OWN) for play in plays if own in play.tile]

    def placings(self, seat: int, tile: Tile) -> list[Play]:
        player = self.table.players[seat]
        places = [place for place in self._open_to(seat) if self.trains[place].number in tile]
        if len(places) == 1:
            return [Play(player, tile)]
        return [Play(player, tile, self._word_for(place, seat)) for place in places]

    def play(self, seat: int, move: Play) -> None:
        if seat == self.chaining and not self.over:
            if seat not in self._named(seat, move):
                self.check_turn(seat, f"play {move.tile} on {move.on}")
            move = Play(move.player, move.tile, OWN, move.showing, line=move.line)
            self._go_on()
        super().play(seat, move)
        if move.tile.is_double:
            self.turn, self.chaining = seat, None
            return
        may_chain = self.table.rules[FIRST_TURN] == "chain" and seat not in self.started
        on_own = self.trains[seat].last == move.tile and not self.open_doubles
        self.chaining = seat if may_chain and on_own else None
        self.started |= {seat}

    def lay(self, seat: int, play: Play) -> None:
        place = self._place(seat, play)
        number = self.trains[place].number
        showing = play.tile.other_half(number) if play.showing is None else play.showing
        self.trains = (*self.trains[:place], Train(showing, play.tile), *self.trains[place + 1 :])
        if place == seat:
            self.marked -= {seat}

    def knock(self, seat: int, move: Knock) -> None:
        super().knock(seat, move)
        earlier = self.knocked_since_mark if seat in self.marked else frozenset()
        self.knocked_since_mark = earlier | {seat}
        self.marked |= {seat}
        self.started |= {seat}
        self.chaining = None

    def draw(self, seat: int, move: Draw) -> None:
        super().draw(seat, move)
        self.chaining = None

    def _go_on(self) -> None:
        """Gives the turn back to a player who is still laying a first-turn chain."""
        self.started -= {self.chaining}
        self.turn, self.chaining = self.chaining, None

    def _open_to(self, seat: int) -> list[int]:
        return self.open_doubles or [seat, len(self.racks), *sorted(self.marked - {seat})]

    def _matching(self, places: list[int]) -> frozenset[Tile]:
        numbers = {self.trains[place].number for place in places}
        return tiles_carrying(sum(1 << number for number in numbers))

    def _place(self, seat: int, play: Play) -> int:
        named, allowed = self._named(seat, play), self._open_to(seat)
        places = [place for place in named if place in allowed]
        if play.misplay:
            places = places or named
        elif not places:
            raise refusal(play, self._why_closed(named))
        else:
            shown = [f"{self._name(place)} needs a {self.trains[place].number}" for place in places]
            places = [place for place in places if self.trains[place].number in play.tile]
            if not places:
                raise refusal(play, self._must_cover() or listed(shown))
        if len(places) > 1:
            choices = listed((f'"on {self._word_for(place, seat)}"' for place in places), "or")
            raise AmbiguousMoveError(
                f"{play.player}’s {play.tile} could go on more than one train: add {choices}"
            )
        return places[0]

    def _named(self, seat: int, play: Play) -> list[int]:
        places = range(len(self.trains))
        if play.on is None:
            return list(places)
        words = {OWN: seat, MEXICAN: places[-1]} | dict(
            zip(self.table.players, places, strict=False)
        )
        if str(play.on) in words:
            return [words[str(play.on)]]
        if named := [place for place in places if play.on in self.trains[place]]:
            return named
        raise refusal(play, f"no train ends in {play.on}")

    def _why_closed(self, named: list[int]) -> str:
        return self._must_cover() or f"{self._name(named[0])} is not marked"

    def _must_cover(self) -> str | None:
        for place in self.open_doubles:
            return f"the {self.trains[place].last} on {self._name(place)} must be covered first"
        return None

    def _name(self, place: int) -> str:
        players = self.table.players
        return f"{players[place]}’s train" if place < len(players) else "the Mexican train"

    def _word_for(self, place: int, seat: int) -> str:
        return OWN if place == seat else (*self.table.players, MEXICAN)[place]
