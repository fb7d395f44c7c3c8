"""A cup's groups: each one's table, under the league's tie-breaks, and who goes through."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from string import ascii_uppercase

from league.cards.scoreline import Part, Scoreline, worth
from league.fixtures.models import Match
from league.seasons.models import Entrant
from league.seasons.points import PointsScheme
from league.seasons.ranking import Meeting, rank, records
from league.seasons.rulebook import Rulebook
from league.seasons.tie_breaks import Record

MOST_GROUPS = len(ascii_uppercase)
LARGEST_GROUP = 12
PLAY_OFF_KEY = "group"  # in place of a table's key, on a `PlayOffPlace`


def group_name(number: int) -> str:
    return f"Group {ascii_uppercase[number]}"


@dataclass(frozen=True)
class Line:
    position: int
    entrant: Entrant
    record: Record
    split_by: str  # what put it below the side above, if they are level on points


@dataclass(frozen=True)
class Group:
    number: int
    lines: list[Line]
    qualifiers: int
    is_played: bool

    @property
    def name(self) -> str:
        return group_name(self.number)

    @property
    def level(self) -> list[Entrant]:
        """The sides that still share a place in the knockout when every match has been played."""
        for position, lines in groupby(self.lines, lambda line: line.position):
            sides = [line.entrant for line in lines]
            if self.is_played and position <= self.qualifiers and len(sides) > 1:
                return sides
        return []

    @property
    def had_play_off(self) -> bool:
        return any(line.record.play_off for line in self.lines)

    def through(self, place: int) -> Entrant | None:
        """Who finished in this place, counted from 0. None until that is settled."""
        there = [line.entrant for line in self.lines if line.position == place + 1]
        return there[0] if self.is_played and len(there) == 1 else None


def rank_group(
    number: int,
    sides: Sequence[Entrant],
    matches: Sequence[tuple[Match, Scoreline | None]],
    rulebook: Rulebook,
    play_offs: Mapping[int, int],
    qualifiers: int,
) -> Group:
    """`play_offs` gives places by entrant. They split only sides that no tie-break does."""
    by_id = {side.pk: side for side in sides}
    played = [
        (match.home_id, match.away_id, _meeting(match, scoreline, rulebook))
        for match, scoreline in matches
        if scoreline
    ]
    places = rank(records(by_id, played), played, rulebook.main_table.tie_breaks)
    lines: list[Line] = []
    for _, sharing in groupby(places, lambda place: place.position):
        level = list(sharing)
        why = level[0].split_by.words if level[0].split_by else ""

        def play_off(team: int) -> tuple[bool, int]:
            return team not in play_offs, play_offs.get(team, 0)

        level.sort(key=lambda place: play_off(place.team))
        for _, same in groupby(level, lambda place: play_off(place.team)):
            position = len(lines) + 1
            for place in same:
                record = place.record._replace(play_off=play_offs.get(place.team, 0))
                lines.append(Line(position, by_id[place.team], record, why))
                why = ""
            why = "a play-off"
    return Group(number, lines, qualifiers, len(played) == len(matches))


def _meeting(match: Match, scoreline: Scoreline, rulebook: Rulebook) -> Meeting:
    """Teams earn what they would in the league's main table. Players earn 2 for a win."""
    tables, sections = rulebook.parts(rulebook.main_table), tuple(scoreline.sections)
    as_in_league = tuple(Part(table.sections, table.scheme) for table in tables)
    is_teams = match.home.team_id is not None
    whole_card = Part(sections, tables[0].scheme if is_teams else PointsScheme())
    met = (is_teams and worth(as_in_league, scoreline)) or worth((whole_card,), scoreline)
    assert met
    # A match of one game is measured in its legs, as its score is given.
    home, away = met.home, met.away
    legs = None if home.legs is None or away.legs is None else (home.legs, away.legs)
    shown = match.rulebook.format.shown_score((home.games, away.games), legs)
    return Meeting.of(home._replace(games=shown[0]), away._replace(games=shown[1]))
