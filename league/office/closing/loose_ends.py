"""Whether a season has run its course, and what is left to do if not."""

from dataclasses import dataclass

from league.cards.models import Standing
from league.cups.honours import cup_winners
from league.fixtures.models import Match
from league.office.closing.honours import champions
from league.seasons.models import Season
from league.tables.results import Fixture, SeasonResults, read_season
from scoring.words import listed


@dataclass(frozen=True)
class LooseEnds:
    unplayed: list[Fixture]
    disputed: list[Fixture]
    provisional: list[Fixture]
    cups: list[str]
    shared_titles: list[str]
    signings: int

    def __bool__(self) -> bool:
        return any(vars(self).values())


def loose_ends(results: SeasonResults) -> LooseEnds:
    season = results.season
    return LooseEnds(
        unplayed=results.to_play,
        disputed=[f for f in results.played if f.mark == Standing.DISPUTED],
        provisional=[f for f in results.played if f.mark == Standing.PROVISIONAL],
        cups=[cup.name for cup, winner, _ in cup_winners(season) if winner is None],
        shared_titles=[
            f"{listed(honour.winners)} are level at the top of {honour.title}"
            for honour in champions(results)
            if len(honour.winners) > 1
        ],
        signings=season.registrations.filter(approved=False, left_on=None).count(),
    )


def ready_to_close(season: Season) -> bool:
    """It is open, every match has a result, and every cup has a winner."""
    waiting = Match.objects.filter(competition__season=season, card__sent_at=None).standing()
    # For most of the season this one query settles it.
    if season.closed_on or waiting.filter(date__gte=season.league.today()).exists():
        return False
    results = read_season(season)
    cups_won = all(winner for _, winner, _ in cup_winners(season))
    return bool(results.played) and not results.to_play and cups_won
