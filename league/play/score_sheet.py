"""A game's log, read for showing: its score, what each entry did, and its feats."""

import uuid
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile

from league.play import log
from league.play.models import Game
from league.play.operations import entries_of
from league.play.totals import tally
from scoring import (
    Chalkboard,
    Event,
    Feat,
    GameResult,
    GameScore,
    HandScore,
    LegScore,
    Round,
    round_sheet,
    score_game,
)
from scoring.dartboard import MAXIMUM, TON


@dataclass(frozen=True)
class SheetLine:
    """One entry that counts, with a sentence that says what it did."""

    id: uuid.UUID
    event: Event
    words: str


@dataclass(frozen=True)
class SideScore:
    """One side of the scoreboard."""

    name: str
    players: Sequence[str]
    points: int | None  # in the leg on the board: pegged, or left to throw
    legs: int | None
    won: bool


class ScoreSheet:
    """A game's log, scored and put into words for a page."""

    def __init__(
        self,
        game: Game,
        players: Sequence[Sequence[str]],
        entries: Sequence[log.LogEntry] | None = None,
    ) -> None:
        self.game = game
        self.terms = game.terms_for(players)
        self.players = players
        self.entries: list[log.LogEntry] = list(entries_of(game) if entries is None else entries)
        self.head = log.head(self.entries)
        payloads = log.current_payloads(self.entries)
        events, self.score = tally(self.terms, payloads.values())
        self.chalked = self.score.depth == "hand"  # if it is darts; the chalker also sets this
        self.lines = {
            id: SheetLine(id, event, words)
            for id, event, words in zip(payloads, events, self.score.lines, strict=True)
        }

    def position(self, before: SheetLine | None) -> GameScore:
        """Returns the game's score just before one entry or, given None, its score now."""
        if before is None:
            return self.score
        earlier = takewhile(lambda line: line is not before, self.lines.values())
        return score_game(self.terms, [line.event for line in earlier])

    def history(self) -> Iterator[tuple[log.LogEntry, str]]:
        """Yields every entry with its words. One since undone or changed reads as it did then."""
        for count, entry in enumerate(self.entries, 1):
            if entry.payload == log.UNDO:
                yield entry, "Undo"
            elif entry.id in self.lines and entry.id not in self._corrected:
                yield entry, self.lines[entry.id].words
            else:
                yield entry, str(ScoreSheet(self.game, self.players, self.entries[:count]).to_undo)

    @cached_property
    def _corrected(self) -> set[uuid.UUID]:
        return {
            uuid.UUID(e.payload["entry"]) for e in self.entries if e.payload["type"] == "correct"
        }

    @cached_property
    def to_undo(self) -> str | None:
        """The words of the entry that Undo would take back, or None if there is none."""
        if not (kept := log.not_undone(self.entries)):
            return None
        latest = kept[-1]
        if latest.id in self.lines:
            return self.lines[latest.id].words
        corrected = self.lines.get(uuid.UUID(latest.payload["entry"]))
        return f"Changed to: {corrected.words}" if corrected else "Removed an entry"

    @cached_property
    def leg(self) -> LegScore | None:
        """The leg to show: the one in play, or else the last. None if it has no entry yet."""
        legs = {leg.number: leg for leg in self.score.legs}
        number = self.score.open_leg or max(legs, default=0)
        return legs.get(number)

    @property
    def ends_on_a_stated_result(self) -> bool:
        latest = next(reversed(self.lines.values()), None)
        return latest is not None and isinstance(latest.event, GameResult)

    @property
    def hand_to_count(self) -> HandScore | None:
        """The latest hand, if its play is over and its pips have yet to be entered."""
        hands = self.leg.hands if self.leg else ()
        return hands[-1] if hands and hands[-1].awaiting_count else None

    @property
    def big_scores(self) -> list[Feat]:
        return big_scores(self.score.feats)

    @property
    def winner(self) -> str | None:
        return None if self.score.winner is None else self.terms.sides[self.score.winner]

    @property
    def pegs(self) -> Sequence[int] | None:
        """The scores in the leg that is shown, in a game of dominoes, if they are known."""
        if not self.terms.rules.tiles:
            return None
        if self.leg:
            return self.leg.scores
        return None if self.score.finished else self.terms.start.scores(len(self.terms.sides))

    @property
    def start_words(self) -> list[str]:
        """Who goes first, until the leg in play has begun, and any handicap."""
        leg = None if self.leg or self.score.finished else self.score.open_leg
        first = self.terms.first_words(leg) if leg else ""
        return list(filter(None, (first, *self.terms.handicap_words)))

    @property
    def rounds(self) -> list[Round]:
        """The score sheet so far, in a game of rounds."""
        sheet = round_sheet(self.terms.rules, self.leg)
        return [row for row in sheet if row.points or (row.is_next and self.score.open_leg)]

    @property
    def chalkboard(self) -> Chalkboard | None:
        """The board of the leg that is shown, once any of a darts game has been chalked."""
        if not self.chalked:
            return None
        return self.score.chalkboard or self.score.chalkboards.get(
            self.leg.number if self.leg else 0
        )

    @cached_property
    def sides(self) -> list[SideScore]:
        named = [list(filter(None, side)) for side in self.players]
        unknown = [None] * len(self.terms.sides)
        points = self.chalkboard.left if self.chalkboard else self.pegs
        if self.terms.legs > 1 and not self.score.open_leg:
            points = None  # the legs are the result
        return [
            SideScore(
                name,
                [] if " & ".join(named[side]) == name else named[side],
                (points or unknown)[side],
                (self.score.legs_won or unknown)[side],
                self.score.winner == side,
            )
            for side, name in enumerate(self.terms.sides)
        ]


# Which of a game's visits and finishes are worth listing, and what to call them.


def big_scores(feats: Iterable[Feat], high_visit: int = TON, high_finish: int = TON) -> list[Feat]:
    """Returns the feats that reach these scores. A big finish is not listed as a visit too."""
    marks = {"visit": high_visit, "finish": high_finish}
    big = [feat for feat in feats if feat.score >= marks[feat.kind]]
    for finish in [feat for feat in big if feat.kind == "finish"]:
        if (visit := replace(finish, kind="visit")) in big:
            big.remove(visit)
    return big


def feat_name(kind: str, score: int) -> str:
    """Returns a feat's short name, such as "180" or "121 finish"."""
    return str(score) if score == MAXIMUM else f"{score} {kind}"
