"""A points scheme: what one match earns a team in a table."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from league.common.errors import Refusal
from scoring.dartboard import MAXIMUM, TON

MOST_POINTS = 1000


@dataclass(frozen=True)
class PointsScheme:
    """Everything that applies is added up: a close loss earns `loss` and `close_loss`."""

    win: int = 2
    draw: int = 1
    loss: int = 0
    close_loss: int = 0  # for losing by one game
    per_game: int = 0
    per_leg: int = 0
    per_feat: int = 0  # for each visit or finish at or above these marks
    high_visit: int = MAXIMUM
    high_finish: int = TON

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if type(value) is not int or abs(value) > MOST_POINTS:
                name = name.replace("_", " ")
                raise Refusal(f"Points ({name}) must be a whole number up to {MOST_POINTS}.")

    def points(
        self, won: int, lost: int, legs: int = 0, feats: Iterable[tuple[str, int]] = ()
    ) -> int:
        """The points for a side that won and lost these games. Feats are (kind, score)."""
        marks = {"visit": self.high_visit, "finish": self.high_finish}
        return (
            (self.win if won > lost else self.draw if won == lost else self.loss)
            + self.close_loss * (lost - won == 1)
            + self.per_game * won
            + self.per_leg * legs
            + self.per_feat * sum(score >= marks[kind] for kind, score in feats)
        )

    def for_each_side(self, absent: str) -> tuple["PointsScheme", "PointsScheme"]:
        """Home's and away's. In a walkover who turned up decides it, and nobody loses narrowly."""
        if not absent:
            return self, self
        if absent == "both":
            return (PointsScheme(win=0, draw=0),) * 2
        winner, loser = (
            replace(self, win=points, draw=points, loss=points, close_loss=0)
            for points in (self.win, self.loss)
        )
        return (loser, winner) if absent == "home" else (winner, loser)

    @property
    def feats(self) -> str:
        return f"each visit of {self.high_visit} or more and finish of {self.high_finish} or more"

    def __str__(self) -> str:
        parts = [
            (self.win, "a win"),
            (self.draw, "a draw"),
            (self.loss, "a loss"),
            (self.close_loss, "losing by one game"),
            (self.per_game, "each game won"),
            (self.per_leg, "each leg won"),
            (self.per_feat, self.feats),
        ]
        return ", ".join(f"{points} for {what}" for points, what in parts if points)
