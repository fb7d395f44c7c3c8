"""A game's log, read for showing: its score, and what each entry did."""

import uuid
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from league.play import log
from league.play.models import Game
from scoring import Event, HandScore, LegScore, event_from_data, score_game


@dataclass(frozen=True)
class SheetLine:
    id: uuid.UUID
    event: Event
    words: str


@dataclass(frozen=True)
class SideScore:
    name: str
    players: Sequence[str]
    points: int | None  # in the leg on the board
    legs: int | None
    won: bool


class ScoreSheet:
    def __init__(self, game: Game, players: Sequence[Sequence[str]]) -> None:
        self.terms = game.terms
        self.players = players
        self.entries = list(game.entries.all())
        self.head = log.head(self.entries)
        events = {id: event_from_data(data) for id, data in log.standing(self.entries).items()}
        self.score = score_game(self.terms, list(events.values()))
        self.lines = {
            id: SheetLine(id, event, words)
            for (id, event), words in zip(events.items(), self.score.lines, strict=True)
        }

    @cached_property
    def to_undo(self) -> str | None:
        """What Undo would take back."""
        if not (kept := log.not_undone(self.entries)):
            return None
        latest = kept[-1]
        if latest.id in self.lines:
            return self.lines[latest.id].words
        corrected = self.lines.get(uuid.UUID(latest.payload["entry"]))
        return f"Changed to: {corrected.words}" if corrected else "Removed an entry"

    @cached_property
    def leg(self) -> LegScore | None:
        """The leg on the board: the one in play, or the last once there is none."""
        legs = {leg.number: leg for leg in self.score.legs}
        number = self.score.open_leg or max(legs, default=0)
        return legs.get(number)

    @property
    def hand_to_count(self) -> HandScore | None:
        hands = self.leg.hands if self.leg else ()
        return hands[-1] if hands and hands[-1].awaiting_count else None

    @property
    def winner(self) -> str | None:
        return None if self.score.winner is None else self.terms.sides[self.score.winner]

    @property
    def pegs(self) -> Sequence[int] | None:
        """Where the pegs stand, for a game with a board and a leg whose score is known."""
        if self.leg:
            return self.leg.scores
        at_start = self.terms.rules.tiles and not self.score.finished
        return [0] * len(self.terms.sides) if at_start else None

    @cached_property
    def sides(self) -> list[SideScore]:
        unknown = [None] * len(self.terms.sides)
        return [
            SideScore(
                name,
                self.players[side],
                (self.pegs or unknown)[side],
                (self.score.legs_won or unknown)[side],
                self.score.winner == side,
            )
            for side, name in enumerate(self.terms.sides)
        ]
