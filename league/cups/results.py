"""What a tie's card says, and so who goes through."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet

from league.cards.finding import card_of
from league.cards.models import Absent, Card, Score, Side, Standing
from league.cups.bracket import Through
from league.cups.models import Tie
from league.fixtures.models import Match
from league.seasons.models import Entrant

BY_SIDE = {Side.HOME.value: Through.HOME, Side.AWAY.value: Through.AWAY}
BY_ABSENCE = {
    Absent.HOME.value: Through.AWAY,
    Absent.AWAY.value: Through.HOME,
    Absent.BOTH.value: Through.NEITHER,
}


def ties_with_cards() -> QuerySet[Tie]:
    names = [
        f"match__{side}__{part}"
        for side in ("home", "away")
        for part in ("team__pub", "player", "partner")
    ]
    return Tie.objects.select_related(
        "round__competition",
        "match__card",
        "match__venue",
        "match__competition__season__league",
        *names,
    ).prefetch_related("match__card__scores")


@dataclass(frozen=True)
class TieResult:
    """Every game on the card counts, whatever its section."""

    tie: Tie

    @property
    def match(self) -> Match:
        return self.tie.match

    @cached_property
    def card(self) -> Card:
        return card_of(self.match)

    @cached_property
    def scores(self) -> list[Score]:
        """None at all, until every section has one."""
        scores = list(self.card.scores.all()) if self.card.sent_at else []
        return scores if len(scores) == len(self.match.rulebook.format.sections) else []

    @property
    def games(self) -> tuple[int, int]:
        return sum(score.home for score in self.scores), sum(score.away for score in self.scores)

    @property
    def absent(self) -> str:
        absences = {score.absent for score in self.scores}
        return absences.pop() if len(absences) == 1 else ""

    @property
    def figures(self) -> tuple[int, int] | None:
        """The score to show: for a tie of one game, its legs."""
        if not self.scores or self.absent:
            return None
        return self.match.rulebook.format.shown_score(self.games, self.scores[0].legs)

    @property
    def is_level(self) -> bool:
        return bool(self.scores) and not self.absent and self.games[0] == self.games[1]

    @property
    def decided_for(self) -> int | None:
        """A decider counts only while the score is level, and an award while there is a score."""
        counts = self.is_level or (self.tie.awarded and self.scores)
        return self.tie.decided_for if counts else None

    @property
    def needs_decider(self) -> bool:
        return self.is_level and self.decided_for is None

    @property
    def through(self) -> Through | None:
        if self.decided_for is not None:
            return BY_SIDE[self.decided_for]
        if not self.scores or self.is_level:
            return None
        if self.absent:
            return BY_ABSENCE[self.absent]
        return Through.HOME if self.games[0] > self.games[1] else Through.AWAY

    @property
    def winner(self) -> Entrant | None:
        through = self.through
        return next((self.match.sides[side] for side in Side if BY_SIDE[side] is through), None)

    @property
    def note(self) -> str:
        """Whatever the score leaves unsaid."""
        if self.decided_for is not None:
            words = "were awarded the tie" if self.tie.awarded else "won the decider"
            if self.winner and self.winner.player_id and not self.winner.partner_id:
                words = words.replace("were", "was")
            return f"{self.winner} {words}{f': {self.tie.how}' if self.tie.how else ''}"
        if self.absent:
            return "Neither side turned up, so both are out" if not self.winner else "Walkover"
        return "Level: it needs a decider" if self.is_level else ""

    @property
    def mark(self) -> str:
        standing = self.card.standing_on(self.match.league.today())
        return standing if standing in (Standing.PROVISIONAL, Standing.DISPUTED) else ""
